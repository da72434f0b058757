import type { Evaluation } from "@plumbline/contracts";
import { confirmingArmIds } from "@plumbline/eval-quality";
import type { Outcome } from "../store/manifest.js";
import type { TrialLog } from "../store/trial-log.js";
import { countedTrials } from "../trials/counted-trials.js";
import { TrialExecutor } from "../trials/executor.js";
import { costOfConfirming, planTrials } from "../trials/plan.js";
import { runPlanned } from "../trials/run-planned.js";
import type { OpenRun } from "./open-run.js";
import type { Sitting } from "./sitting.js";

export async function runTrials(
  evaluation: Evaluation,
  { evaluator, testbed, folder }: OpenRun,
  log: TrialLog,
  { begin, advance, concurrency, signal }: Sitting,
): Promise<void> {
  const planned = evaluator.kind === "records" ? [] : planTrials(evaluation, folder.manifest.shard);
  const plannedTrials = planned.length + costOfConfirming(evaluation, planned, () => 1);
  await folder.update({ plannedTrials });
  await begin("trials", planned.length);
  if (evaluator.kind === "records") {
    for (const record of evaluator.records) log.append({ kind: "judged", ...record });
    return;
  }
  const executor = new TrialExecutor({ testbed, evaluator, log, concurrency, signal });
  const recordOf = log.record.bind(log);
  await runPlanned(evaluation, planned, { executor, recordOf, concurrency, advance });
}

export function outcomeOfTrials(evaluation: Evaluation, log: TrialLog): Outcome {
  if (log.openTrials().length === 0) return { status: "finished" };
  const { openTrials } = countedTrials(evaluation, log);
  const armIds = evaluation.arms.flatMap(({ id }) => [id, ...Object.values(confirmingArmIds(id))]);
  const { length } = openTrials.filter(({ armId }) => armIds.includes(armId));
  if (length === 0) return { status: "finished" };
  return {
    status: "incomplete",
    message: `${length} trial(s) could not run; each yields no record`,
  };
}
