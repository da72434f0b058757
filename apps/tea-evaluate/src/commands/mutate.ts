import { loadEvaluation } from "@plumbline/contracts";
import { formatCount, plural } from "@plumbline/display";
import { type MutationOptions, reportMutation } from "@plumbline/reports";
import type { MutationRun } from "@plumbline/runs";
import { ExitCode } from "@plumbline/runs";
import {
  countMutationCalls,
  type MutationCalls,
  resumeMutation,
  runMutation,
} from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { withProgress } from "../progress.js";
import { commandAfterDryRun, type RunFlags, runOptionsOf } from "../run-flags.js";

export type MutationFlags = Pick<MutationOptions, "minimumScore" | "printDefects">;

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

export function presentMutation(run: MutationRun, flags: MutationFlags, context: Context): Ending {
  const report = reportMutation(run, { ...flags, evaluation: context.evaluation });
  if (!flags.printDefects) return report;
  // Stdout is left fit to paste.
  context.terminal.err.show(report.view);
  return { ...report, summary: undefined, view: report.defects.map((line) => ({ line })) };
}

function describeCalls(calls: MutationCalls): string {
  const { generated, mutants, cases, targetCalls, judgeCalls, calibrationCalls } = calls;
  const tried = `${mutants < generated ? `${formatCount(mutants)} of ` : ""}${plural(generated, "mutant")}`;
  const judging = judgeCalls + calibrationCalls;
  const judged = judging > 0 ? ` and ${formatCount(judging)} to the judge` : "";
  return `${tried} against ${plural(cases, "case")}: up to ${plural(targetCalls, "call")} to the target${judged}. Early kills lower this; retries and failing cases raise it.`;
}
