import { loadEvaluation } from "@plumbline/contracts";
import { reportRun } from "@plumbline/reports";
import { UsageError } from "@plumbline/runs";
import { preflightEvaluation } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { withProgress } from "../progress.js";
import { type RunFlags, runOptionsOf } from "../run-flags.js";

export default async function preflight(flags: RunFlags, context: Context): Promise<Ending> {
  const loaded = await loadEvaluation(context.evaluation, { partition: flags.partition });
  if (loaded.evaluation.contract?.hasPartitionPlan && !flags.partition) {
    throw new UsageError("a partitionPlan needs --partition development or --partition held-out");
  }
  const run = await withProgress("preflight", context, (controls) =>
    preflightEvaluation(loaded, { ...runOptionsOf(flags), ...controls }),
  );
  return reportRun(run, context);
}
