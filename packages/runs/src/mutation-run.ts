import { type Proportion, proportion } from "@plumbline/judge-calibration";
import { ExitCode } from "./exit-code.js";
import { type Manifest, type Spending, totalSpending } from "./store/manifest.js";
import { MutationReport } from "./store/mutation-report.js";
import { RunFile, type RunFolder } from "./store/run-folder.js";
import { StoredTrials } from "./store/trial-log.js";

export type MutationRun = {
  directory: string;
  manifest: Manifest;
  targetSpending: Spending;
  /** Absent unless the run finished. `score` is the killed among the killed and the survivors. */
  report?: MutationReport & { score: Proportion };
};

/** A stored `mutate` run. It has a report only once it has finished. */
export async function readMutationRun(folder: RunFolder, log?: StoredTrials): Promise<MutationRun> {
  const { directory, manifest } = folder;
  const { targetUsage } = log ?? (await StoredTrials.read(folder));
  const run = { directory, manifest, targetSpending: totalSpending(targetUsage) };
  const isFinished = manifest.outcome?.status === "finished";
  const report = isFinished ? await folder.read(RunFile.mutation, MutationReport) : undefined;
  if (report === undefined) return run;
  const decided = report.mutants.filter(({ status }) => status !== "not-run");
  const killed = decided.filter(({ status }) => status === "killed");
  return { ...run, report: { ...report, score: proportion(killed.length, decided.length) } };
}

/** Mutants that did not run leave the result open, unless it stands however they would have gone. */
export function exitCodeOfMutation(
  { manifest, report }: MutationRun,
  minimumScore?: number,
): number {
  if (manifest.outcome?.status === "stopped") {
    return manifest.stage === "trials" ? ExitCode.failed : ExitCode.weak;
  }
  if (report === undefined) return ExitCode.infrastructure;
  const { score, mutants } = report;
  const open = mutants.length - score.n;
  // A shard's own score is not the evaluation's.
  if (minimumScore === undefined || manifest.shard)
    return open > 0 ? ExitCode.infrastructure : ExitCode.ok;
  if (score.k / mutants.length >= minimumScore) return ExitCode.ok;
  return (score.k + open) / mutants.length < minimumScore ? ExitCode.weak : ExitCode.infrastructure;
}
