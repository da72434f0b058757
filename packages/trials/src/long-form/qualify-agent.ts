import {
  armsAmong,
  type Evaluation,
  type Probe,
  probesToFileUnder,
  profileOf,
} from "@plumbline/contracts";
import { probeStateOf, probesOf, score, type TrialResult } from "@plumbline/eval-quality";
import { type Evaluator, EvaluatorError } from "@plumbline/evaluators";
import { allFinished, mapConcurrently } from "@plumbline/helpers";
import { type Outcome, QualificationReport, RunFile, TrialLog } from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import { TrialExecutor } from "../execution/executor.js";
import {
  CASES_PER_SLOT,
  costOfPlan,
  type PlannedTrial,
  planTrials,
  trialsOn,
} from "../execution/plan.js";
import type { ActiveRun } from "../lifecycle/active-run.js";

/**
 * Tries an exploring agent on the arms whose right answer is known, scoring each attempt alone.
 * Gives the outcome that stops the run, or nothing. Once passed, it is not repeated.
 */
export async function qualifyAgent(
  evaluation: Evaluation,
  parts: { evaluator: Evaluator; testbed: Testbed },
  active: ActiveRun,
): Promise<Outcome | undefined> {
  const { folder } = active;
  const { exploration } = profileOf(evaluation);
  if (!exploration) return;
  if ((await folder.read(RunFile.qualification, QualificationReport))?.passed) return;
  const { attempts, minimumAgreement } = exploration.qualification;
  const known = evaluation.arms.filter(
    ({ source }) => source.kind === "clean" || source.kind === "mutation",
  );
  const probes = probesToFileUnder(evaluation)
    .filter(({ armId }) => known.some(({ id }) => id === armId))
    .map((probe) => ({ ...probe, controlArmId: undefined }));
  const results = await makeAttempts(
    { ...evaluation, arms: armsAmong(known, probes), trials: attempts },
    parts,
    active,
  );
  const measured = probes.map((probe) => measure(evaluation, probe, results, attempts));
  const passed = measured.every(({ agreement }) => agreement >= minimumAgreement);
  await folder.write(RunFile.qualification, {
    attempts,
    minimumAgreement,
    passed,
    probes: measured,
  });
  if (passed) return;
  const message = `the evaluator's agreement fell below ${minimumAgreement}; see ${RunFile.qualification}`;
  return { status: "stopped", message };
}

async function makeAttempts(
  evaluation: Evaluation,
  { evaluator, testbed }: { evaluator: Evaluator; testbed: Testbed },
  { folder, begin, advance, concurrency, signal }: ActiveRun,
): Promise<TrialResult[]> {
  const plan = planTrials(evaluation);
  await begin("qualification", costOfPlan(plan));
  const log = await TrialLog.open(folder, testbed.redactor.json(evaluation), RunFile.attempts);
  const executor = new TrialExecutor({
    evaluator,
    testbed,
    log,
    concurrency,
    signal,
    label: "attempt",
  });
  const attempt = async (trial: PlannedTrial): Promise<void> => {
    const execution = await executor.run(trial);
    if (execution.status === "open") throw new EvaluatorError(execution.problem);
    advance();
  };
  await mapConcurrently(plan.cases, concurrency * CASES_PER_SLOT, (one) =>
    allFinished(trialsOn(plan.arms, one).map(attempt)),
  ).finally(() => log.close());
  return log.results();
}

function measure(
  evaluation: Evaluation,
  probe: Probe,
  results: readonly TrialResult[],
  count: number,
): QualificationReport["probes"][number] {
  const expectedOutcome = probe.expects === "pass" ? "passed-clean-control" : "caught";
  const alone = {
    ...evaluation,
    trials: 1,
    defects: evaluation.defects
      .filter(({ id }) => id === probe.id)
      .map((defect) => ({ ...defect, controlArmId: undefined })),
    contract: evaluation.contract && { ...evaluation.contract, probes: [probe] },
  };
  const attempts = Array.from({ length: count }, (_, position) => position + 1).flatMap((attempt) =>
    probesOf(
      score(
        alone,
        results.filter(({ index }) => index === attempt),
      ),
    )
      .filter(({ id }) => id === probe.id)
      .map(({ state, verdict, reasons }) => {
        const outcome = probeStateOf(state);
        const agrees = outcome === expectedOutcome && verdict !== "Invalid";
        return { attempt, outcome, agrees, reasons: agrees ? [] : reasons };
      }),
  );
  const agreement = attempts.filter(({ agrees }) => agrees).length / count;
  return { probeId: probe.id, armId: probe.armId, expectedOutcome, agreement, attempts };
}
