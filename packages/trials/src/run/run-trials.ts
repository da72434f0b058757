import { type Case, type Evaluation, stepOf, type TrialRecord } from "@plumbline/contracts";
import { checkTrial, type ResultOf } from "@plumbline/eval-quality";
import { countedTrials, type Outcome, type TrialLog } from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import { TrialExecutor } from "../execution/executor.js";
import { armIdsOf, costOfConfirming, costOfPlan, planTrials } from "../execution/plan.js";
import { runPlanned } from "../execution/run-planned.js";
import type { ActiveRun } from "../lifecycle/active-run.js";
import type { OpenRun } from "./open-run.js";

export async function runTrials(
  evaluation: Evaluation,
  { evaluator, testbed, folder }: OpenRun,
  log: TrialLog,
  { begin, advance, concurrency, signal }: ActiveRun,
): Promise<void> {
  const plan = evaluator.records
    ? { cases: [], arms: [] }
    : planTrials(evaluation, folder.manifest.shard);
  const plannedTrials = costOfPlan(plan) + costOfConfirming(evaluation, plan, () => 1);
  await folder.update({ plannedTrials });
  await begin("trials", costOfPlan(plan));
  if (evaluator.records) {
    const cases = new Map(evaluation.cases.map((one) => [one.id, one]));
    for (const record of evaluator.records) {
      const { observations, ...rest } = withoutSecrets(record, cases.get(record.caseId), testbed);
      log.append({ kind: "judged", ...rest, transcript: { steps: observations.map(stepOf) } });
    }
    return;
  }
  const executor = new TrialExecutor({ testbed, evaluator, log, concurrency, signal });
  const resultOf: ResultOf = (trial) => log.result(trial);
  await runPlanned(evaluation, plan, { executor, resultOf, concurrency, advance });
}

/** A harness's record, stored as one of our own trials would be. */
function withoutSecrets(
  record: TrialRecord,
  theCase: Case | undefined,
  { evaluation, redactor }: Testbed,
): TrialRecord {
  const shown = redactor.json(record);
  if (shown === record || !theCase) return shown;
  const checked = checkTrial(evaluation, theCase, record.observations, redactor.text);
  // Paths stay as they are, since the harness's findings quote them.
  const observations = record.observations.map((one) => {
    const { leakedSecret } = redactor.observation(one);
    return { ...redactor.json(one), leakedSecret };
  });
  return { ...shown, observations, checked, redacted: true };
}

export function outcomeOfTrials(evaluation: Evaluation, log: TrialLog): Outcome {
  if (log.openTrials().length === 0) return { status: "finished" };
  const { openTrials } = countedTrials(evaluation, log);
  const armIds = armIdsOf(evaluation);
  const { length } = openTrials.filter(({ armId }) => armIds.includes(armId));
  if (length === 0) return { status: "finished" };
  return {
    status: "incomplete",
    message: `${length} trial(s) could not run; each yields no record`,
    triedEveryTrial: true,
  };
}
