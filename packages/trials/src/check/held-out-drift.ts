import { relative } from "node:path";
import type { LoadedEvaluation } from "@plumbline/contracts";
import { InputError, type Problem } from "@plumbline/io";
import { type Run, RunFile, RunFolder, runDirectories, triesEveryCase } from "@plumbline/runs";

type Candidate = Pick<Run, "directory" | "manifest" | "storedScore">;

/** Warns where the held-out material is no longer what its newest scored run measured. */
export async function heldOutDrift(
  { location: { folder }, evaluation: { name }, heldOutDigest }: LoadedEvaluation,
  baseline: Candidate | undefined,
): Promise<Problem[]> {
  if (heldOutDigest === undefined) return [];
  // A fresh clone has the baseline and no runs.
  const [newest] = [await newestMeasurement(folder, name), baseline]
    .filter((run) => run !== undefined)
    .filter(measuredHeldOut)
    .sort((a, b) => b.manifest.invocationId.localeCompare(a.manifest.invocationId));
  const measured = newest?.manifest.heldOutDigest ?? heldOutDigest;
  if (!newest || measured === heldOutDigest) return [];
  return [
    {
      file: `${relative(folder, newest.directory).replaceAll("\\", "/")}/${RunFile.manifest}`,
      rule: "held-out-drift",
      message: `the held-out material was ${measured} in run ${newest.manifest.invocationId} and is now ${heldOutDigest}; measure it again with \`tea-evaluate run --partition held-out\``,
    },
  ];
}

async function newestMeasurement(folder: string, name?: string): Promise<Candidate | undefined> {
  for (const directory of runDirectories(folder)) {
    const run = await readCandidate(directory);
    if (run && run.manifest.evaluationName === name && measuredHeldOut(run)) return run;
  }
  return undefined;
}

/** A run that is damaged, or the original tool's, is no fault of the evaluation. */
async function readCandidate(directory: string): Promise<Candidate | undefined> {
  try {
    const run = await RunFolder.open(directory);
    if (run.manifest.partition === "development") return undefined;
    return { directory, manifest: run.manifest, storedScore: await run.readStoredScore() };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Shards have no score, and a run that reuses outputs has no held-out defect. */
function measuredHeldOut({ manifest, storedScore: score }: Candidate): boolean {
  if (manifest.outcome?.status !== "finished" || !triesEveryCase(manifest) || !score) return false;
  return score.verdict !== "Invalid" && score.outcomes.some(({ heldOut }) => heldOut);
}
