import { createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { Partition } from "@plumbline/contracts";
import { InputError, lockFolder } from "@plumbline/io";
import { summaryOf } from "../format/stored-score.js";
import { readRun } from "../run/stored-run.js";
import { type ScoredRun, scoreRecords } from "../score-run.js";
import { evaluationFolder } from "../store/find-run.js";
import { EVIDENCE_FILES, RunFile, RunFolder, runsFolder } from "../store/run-folder.js";
import { type BaselineFiles, BaselineFolder } from "./baseline-folder.js";

/** The accepted run, which is a copy of a run's folder and shares its format version. */
export async function readBaseline(path: string): Promise<ScoredRun | undefined> {
  const directory = new BaselineFolder(path).locate();
  if (directory === undefined) return undefined;
  const run = await readRun(await RunFolder.open(directory));
  if (run.storedScore) return { ...run, score: scoreRecords(run) };
  throw new InputError({
    file: join(directory, RunFile.score),
    rule: "baseline-file",
    message: "is missing; restore it, or replace the baseline with `tea-evaluate compare --accept`",
  });
}

/** `readBaseline` for what can do without one, and so passes over the original tool's. */
export async function readOwnBaseline(path: string): Promise<ScoredRun | undefined> {
  return new BaselineFolder(path).original() ? undefined : readBaseline(path);
}

/** The partition that the baseline measured, whichever tool made it. */
export async function baselinePartition(path: string): Promise<Partition | undefined> {
  const original = new BaselineFolder(path).original();
  return (original ?? (await readBaseline(path))?.manifest)?.partition;
}

/** Makes a run the baseline. `force` overrides a bad verdict or uncommitted changes. */
export async function acceptBaseline(
  path: string,
  run: ScoredRun,
  { force = false } = {},
): Promise<string> {
  const baseline = new BaselineFolder(path);
  const files = filesOf(run);
  baseline.checkRoomFor(files.keys());
  const messages = [...neverAcceptable(run), ...(force ? [] : doubts(run))];
  if (messages.length > 0)
    throw new InputError(messages.map((message) => ({ file: run.directory, message })));

  const lock = lockFolder(join(runsFolder(evaluationFolder(path)), "accepting"));
  try {
    await baseline.replace(files);
  } finally {
    lock.release();
  }
  return baseline.directory;
}

function filesOf({ directory, score }: ScoredRun): BaselineFiles {
  const copies = [RunFile.manifest, ...EVIDENCE_FILES]
    .filter((name) => existsSync(join(directory, name)))
    .map((name) => [name, () => createReadStream(join(directory, name))] as const);
  return new Map<string, () => string | Readable>([
    ...copies,
    [RunFile.score, () => `${JSON.stringify(summaryOf(score))}\n`],
  ]);
}

function neverAcceptable({ manifest }: ScoredRun): string[] {
  return [
    manifest.outputsOf &&
      "graded an earlier run's outputs; a baseline needs a run without --reuse-outputs",
    manifest.beforeState && "is a BEFORE STATE run, which cannot be a baseline",
    manifest.untilDecided && "could stop early; a baseline needs a run without --until-decided",
    manifest.caseIds && "ran only some cases; a baseline needs a run without --case",
  ].filter((message) => typeof message === "string");
}

function doubts({ manifest, evaluation, score: { verdict } }: ScoredRun): string[] {
  return [
    (verdict === "FAIL" || verdict === "Invalid") &&
      `has the verdict ${verdict}; pass --force to accept it all the same`,
    // Where the working tree is what is tested, its baseline is committed with the change.
    evaluation.workspace.kind !== "working-tree" &&
      manifest.provenance?.dirty &&
      "tested uncommitted changes; commit and run again, or pass --force",
  ].filter((message) => typeof message === "string");
}
