import type { Evaluation } from "@plumbline/contracts";
import type { ResultOf } from "@plumbline/eval-quality";
import { countedTrials, type Outcome, type TrialLog } from "@plumbline/runs";
import { TrialExecutor } from "../execution/executor.js";
import { armIdsOf, costOfConfirming, costOfPlan, planTrials } from "../execution/plan.js";
import { runPlanned } from "../execution/run-planned.js";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { logRecords } from "./import-records.js";
import type { OpenRun } from "./open-run.js";

export async function runTrials(
  evaluation: Evaluation,
  { evaluator, testbed, folder }: OpenRun,
  log: TrialLog,
  { begin, advance, concurrency, signal }: ActiveRun,
): Promise<void> {
  if (evaluator.records) {
    await begin("trials", 0);
    return logRecords(evaluator.records, testbed, log);
  }
  const plan = planTrials(evaluation, folder.manifest.shard);
  const plannedTrials = costOfPlan(plan) + costOfConfirming(evaluation, plan, () => 1);
  await folder.update({ plannedTrials });
  await begin("trials", costOfPlan(plan));
  const executor = new TrialExecutor({ testbed, evaluator, log, concurrency, signal });
  const resultOf: ResultOf = (trial) => log.result(trial);
  await runPlanned(evaluation, plan, { executor, resultOf, concurrency, advance });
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
