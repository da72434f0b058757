import type { Evaluation } from "@plumbline/contracts";
import type { Outcome } from "../store/manifest.js";
import type { TrialLog } from "../store/trial-log.js";
import { allFinished } from "../trials/attempts.js";
import { countedTrials, EarlyStop } from "../trials/early-stop.js";
import { TrialExecutor } from "../trials/executor.js";
import { planTrials } from "../trials/plan.js";
import type { OpenRun } from "./open-run.js";
import type { Sitting } from "./sitting.js";

export async function runTrials(
  evaluation: Evaluation,
  { evaluator, testbed, folder }: OpenRun,
  log: TrialLog,
  { begin, advance, concurrency, signal }: Sitting,
): Promise<void> {
  const planned = evaluator.kind === "records" ? [] : planTrials(evaluation, folder.manifest.shard);
  await folder.update({ plannedTrials: planned.length });
  await begin("trials", planned.length);
  if (evaluator.kind === "records") {
    for (const record of evaluator.records) log.append({ kind: "judged", ...record });
    return;
  }
  const executor = new TrialExecutor({ testbed, evaluator, log, concurrency, signal });
  const earlyStop = new EarlyStop(evaluation, log);
  const pending = planned.map(async (trial) => {
    const execution = await executor.run(trial, () => earlyStop.isNeeded(trial));
    if (execution.status === "judged") earlyStop.note(trial);
    advance(execution.status === "judged" && execution.reused);
  });
  await allFinished(pending);
}

export function outcomeOfTrials(evaluation: Evaluation, log: TrialLog): Outcome {
  const { openTrials } = countedTrials(evaluation, log);
  const { length } = openTrials.filter(({ armId }) =>
    evaluation.arms.some(({ id }) => id === armId),
  );
  if (length === 0) return { status: "finished" };
  return {
    status: "incomplete",
    message: `${length} trial(s) could not run; each yields no record`,
  };
}
