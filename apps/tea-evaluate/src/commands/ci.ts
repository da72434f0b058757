import { reportTier, writeReport } from "@plumbline/reports";
import { runTier, type Tier } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { withProgress } from "../progress.js";
import { type RunFlags, runOptionsOf } from "../run-flags.js";

type Flags = RunFlags & { tier: Tier };

export default async function ci(flags: Flags, context: Context): Promise<Ending> {
  const result = await withProgress("ci", context, (controls) =>
    runTier(context.evaluation, flags.tier, { ...runOptionsOf(flags), ...controls }),
  );
  const report = await reportTier(result, context);
  await Promise.all(report.runs.map((run) => writeReport(run)));
  return report;
}
