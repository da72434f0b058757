import { loadEvaluation } from "@plumbline/contracts";
import { formatCount, plural } from "@plumbline/display";
import { reportRun } from "@plumbline/reports";
import { ExitCode, notingFailedStart } from "@plumbline/runs";
import { type CallCount, countCalls, resumeRun, runEvaluation } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { withProgress } from "../progress.js";
import { commandAfterDryRun, type RunFlags, runOptionsOf } from "../run-flags.js";

type Flags = RunFlags & { resume?: string | true; dryRun?: boolean };

export default async function run(flags: Flags, context: Context): Promise<Ending> {
  const { resume, dryRun, partition } = flags;
  const options = runOptionsOf(flags);
  const load = () => loadEvaluation(context.evaluation, { partition });
  if (dryRun) return presentCount(countCalls(await load(), options), context);

  const result = await withProgress("run", context, async (controls) =>
    resume
      ? resumeRun(context.evaluation, {
          ...options,
          ...controls,
          partition,
          id: resume === true ? undefined : resume,
        })
      : notingFailedStart(context.evaluation, async () =>
          runEvaluation(await load(), { ...options, ...controls }),
        ),
  );
  return reportRun(result, context);
}

function presentCount(count: CallCount, { terminal }: Context): Ending {
  const { trials, targetCalls, calibrationCalls, judgeCalls } = count;
  terminal.out.closing({
    tone: "neutral",
    result: "Dry run",
    summary: `${plural(trials, "trial")}; stored answers and early catches lower these counts, and retries and failing cases raise them`,
    facts: [
      ["Calls to the target", formatCount(targetCalls)],
      ["Calls to calibrate the judge", formatCount(calibrationCalls)],
      ["Calls to judge trials", formatCount(judgeCalls)],
    ],
    next: commandAfterDryRun(),
  });
  return { exitCode: ExitCode.ok, summary: "nothing was called", json: count };
}
