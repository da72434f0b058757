import type { Evaluation } from "@plumbline/contracts";
import type { ResultOf } from "@plumbline/eval-quality";
import { sum } from "@plumbline/helpers";
import { countedTrials, describeRun, type Outcome, type TrialLog } from "@plumbline/runs";
import { TrialExecutor } from "../execution/executor.js";
import { armIdsOf, costOfConfirming, costOfPlan, planTrials } from "../execution/plan.js";
import { runPlanned } from "../execution/run-planned.js";
import { runUntilDecided } from "../execution/until-decided.js";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { logRecords } from "./import-records.js";
import type { OpenRun } from "./open-run.js";

export async function runTrials(
  evaluation: Evaluation,
  { evaluator, testbed, testbedOf, redacted, folder }: OpenRun,
  log: TrialLog,
  { begin, advance, concurrency, signal }: ActiveRun,
): Promise<void> {
  if (evaluator.records) {
    await begin("trials", 0);
    return logRecords(evaluator.records, testbed, log);
  }
  const plan = planTrials(evaluation, folder.manifest.shard);
  const plannedTrials = costOfPlan(plan) + costOfConfirming(evaluation, plan, () => 1);
  const earlierStops = Object.values(folder.manifest.stoppedAfter ?? {});
  await folder.update({ plannedTrials, stoppedAfter: undefined });
  await begin("trials", costOfPlan(plan));
  const executor = new TrialExecutor({ testbed, testbedOf, evaluator, log, concurrency, signal });
  const resultOf: ResultOf = (trial) => log.result(trial);
  const runner = { executor, resultOf, concurrency, advance };
  if (!folder.manifest.untilDecided) return runPlanned(evaluation, plan, runner);
  const stoppedAfter = await runUntilDecided(
    await describeRun(folder, redacted, log),
    plan,
    runner,
    earlierStops,
  );
  if (!stoppedAfter) return;
  const counted = [Math.max(...Object.values(stoppedAfter)), ...Object.values(stoppedAfter)];
  await folder.update({ stoppedAfter, plannedTrials: sum(counted) * evaluation.trials });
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
