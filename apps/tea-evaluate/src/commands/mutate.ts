import { loadEvaluation } from "@plumbline/contracts";
import { ExitCode } from "@plumbline/runs";
import {
  countMutationCalls,
  type MutationCalls,
  resumeMutation,
  runMutation,
} from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { commandAfterDryRun, type RunFlags, runOptionsOf } from "../run-flags.js";
import { describeCalls, type MutationFlags, presentMutation } from "../views/mutation.js";
import { withProgress } from "../views/progress.js";

type Flags = RunFlags &
  MutationFlags & { maxMutants?: number; resume?: string | true; dryRun?: boolean };

export default async function mutate(flags: Flags, context: Context): Promise<Ending> {
  const { resume, partition, maxMutants } = flags;
  const { terminal, operands: files, evaluation: path } = context;
  const options = { ...runOptionsOf(flags), files, maxMutants };
  const load = () => loadEvaluation(path, { partition });
  if (flags.dryRun) {
    const calls = await countMutationCalls(await load(), options);
    terminal.out.closing({
      tone: "neutral",
      result: "Dry run",
      summary: describeCalls(calls),
      next: commandAfterDryRun(),
    });
    return { exitCode: ExitCode.ok, summary: "nothing was called", json: calls };
  }

  const run = await withProgress("mutate", context, async (controls) => {
    const all = {
      ...options,
      ...controls,
      onPlanned: (calls: MutationCalls) => terminal.err.paragraph(describeCalls(calls)),
    };
    return resume
      ? resumeMutation(path, { ...all, partition, id: resume === true ? undefined : resume })
      : runMutation(await load(), all);
  });
  return presentMutation(run, flags, context);
}
