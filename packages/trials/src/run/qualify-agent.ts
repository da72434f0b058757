import type { Evaluation, Probe, TrialRecord } from "@plumbline/contracts";
import { score } from "@plumbline/eval-quality";
import { EvaluatorError, type LiveEvaluator } from "@plumbline/evaluators";
import { type QualificationReport, RunFile, TrialLog } from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import { allFinished } from "../execution/attempts.js";
import { TrialExecutor } from "../execution/executor.js";
import { planTrials } from "../execution/plan.js";
import type { ActiveRun } from "../lifecycle/active-run.js";

/** Tries an exploring agent on the arms whose right answer is known, scoring each attempt alone. */
export async function qualifyAgent(
  evaluation: Evaluation,
  { attempts, minimumAgreement }: { attempts: number; minimumAgreement: number },
  parts: { evaluator: LiveEvaluator; testbed: Testbed },
  active: ActiveRun,
): Promise<QualificationReport> {
  const known = evaluation.arms.filter(
    ({ source }) => source.kind === "clean" || source.kind === "mutation",
  );
  const probes = evaluation.probes
    .filter(({ armId }) => known.some(({ id }) => id === armId))
    .map((probe) => ({ ...probe, controlArmId: undefined }));
  const records = await makeAttempts({ ...evaluation, probes, trials: attempts }, parts, active);
  const measured = probes.map((probe) => measure(evaluation, probe, records, attempts));
  const passed = measured.every(({ agreement }) => agreement >= minimumAgreement);
  return { attempts, minimumAgreement, passed, probes: measured };
}

async function makeAttempts(
  evaluation: Evaluation,
  parts: { evaluator: LiveEvaluator; testbed: Testbed },
  { folder, begin, advance, concurrency, signal }: ActiveRun,
): Promise<TrialRecord[]> {
  const planned = planTrials(evaluation);
  await begin("qualification", planned.length);
  const log = await TrialLog.read(folder.path(RunFile.attempts));
  const executor = new TrialExecutor({ ...parts, log, concurrency, signal, label: "attempt" });
  const pending = planned.map(async (trial) => {
    const execution = await executor.run(trial);
    if (execution.status === "open") throw new EvaluatorError(execution.problem);
    advance();
  });
  await allFinished(pending).finally(() => log.close());
  return log.records();
}

function measure(
  evaluation: Evaluation,
  probe: Probe,
  records: readonly TrialRecord[],
  count: number,
): QualificationReport["probes"][number] {
  const expectedOutcome = probe.expects === "pass" ? "passed-clean-control" : "caught";
  const alone = { ...evaluation, probes: [probe], trials: 1 };
  const attempts = Array.from({ length: count }, (_, position) => position + 1).flatMap((attempt) =>
    score(
      alone,
      records.filter(({ index }) => index === attempt),
    ).probes.map(({ state, verdict, reasons }) => {
      const agrees = state === expectedOutcome && verdict !== "Invalid";
      return { attempt, outcome: state, agrees, reasons: agrees ? [] : reasons };
    }),
  );
  const agreement = attempts.filter(({ agrees }) => agrees).length / count;
  return { probeId: probe.id, armId: probe.armId, expectedOutcome, agreement, attempts };
}
