import { join } from "node:path";
import { InputError, isFile, namesIn } from "@plumbline/io";
import { findingsPaths } from "./findings-paths.js";
import { notePaths } from "./note-paths.js";
import { headOf } from "./peek.js";

export const SNAPSHOT_FILE = "evaluation.snapshot.json";
export const JOURNAL_START = '{"journal":"plumbline-';

const IN_RUNS = /^(?:\d{8}T\d{9}Z-[\da-f]{8}|accepting|labelling|label-splits)$/;
/** What the first release wrote there, and the heading of later ones. */
const OUR_GITIGNORE = /^\*\n$|^# .*tea-evaluate/;
const SHARED_JOURNAL = /^(?:answers|grades)\.jsonl/;
const IN_A_RUN =
  /^(?:(?:run|score|mutation|evaluation\.snapshot|evaluator-qualification|(?:judge|preflight)-\w+)\.json|(?:cases\.snapshot|trials|transcripts|attempts|grades)\.jsonl|\.gitattributes|\.plumbline-.*)$/;

/**
 * What runs have left beside an evaluation, and what was written about it. An application may have a
 * `runs/` or a `baseline/` of its own, so such a folder counts as a whole only where it holds
 * nothing else.
 */
export function storedPaths(folder: string): string[] {
  if (isFile(folder)) throw new InputError({ file: folder, message: "is not a folder" });
  const runs = join(folder, "runs");
  const baselines = ["baseline", ...namesIn(folder).filter((name) => name.endsWith(".baseline"))];
  return [
    ...partsOf(runs, (name) => isOfRuns(runs, name)),
    ...baselines.flatMap((name) => pathsOfRun(join(folder, name))),
    ...findingsPaths(folder),
    ...notePaths(folder),
  ];
}

/** The files of a run, or of a baseline, that lie in `folder`. */
export function pathsOfRun(folder: string): string[] {
  const names = namesIn(folder);
  const isOfOriginal = headOf(join(folder, "baseline.json")).includes('"acceptedRun"');
  const isRun = names.some((name) => name === SNAPSHOT_FILE || name.startsWith(".plumbline-"));
  return partsOf(folder, (name) => isOfOriginal || (isRun && IN_A_RUN.test(name)));
}

function isOfRuns(runs: string, name: string): boolean {
  const path = join(runs, name);
  if (SHARED_JOURNAL.test(name))
    return JOURNAL_START.startsWith(headOf(path, JOURNAL_START.length));
  if (name.startsWith(".gitignore"))
    return name !== ".gitignore" || OUR_GITIGNORE.test(headOf(path));
  // The original tool names its runs in another way.
  return IN_RUNS.test(name) || headOf(join(path, "run.json")).includes('"invocationId"');
}

function partsOf(folder: string, isOurs: (name: string) => boolean): string[] {
  if (isFile(folder)) return [];
  const names = namesIn(folder);
  const ours = names.filter(isOurs);
  return ours.length === names.length ? [folder] : ours.map((name) => join(folder, name));
}
