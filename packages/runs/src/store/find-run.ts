import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { evaluationName, INVOCATION_ID } from "@plumbline/contracts";
import { readJson, type Shard } from "@plumbline/io";
import * as z from "zod";
import { UsageError } from "../usage-error.js";
import { type Manifest, triesEveryCase } from "./manifest.js";
import { RunFile, RunFolder, runsFolder } from "./run-folder.js";

export type RunQuery = {
  /** An invocation ID. Default: the latest run. */
  id?: string;
  /** Which commands' runs count. Default: `run`. */
  commands?: readonly Manifest["command"][];
  shard?: Shard;
};

/** The original tool's `run.json` names no format. */
const OriginalManifest = z.object({ invocationId: z.string(), format: z.undefined().optional() });

/** The folder that `path` names, directly or through its `evaluation.json` or `evaluation.yaml`. */
export function evaluationFolder(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats)
    throw new UsageError(`${path} does not exist; --evaluation takes an evaluation's folder`);
  return resolve(stats.isDirectory() ? path : dirname(path));
}

export async function findRun(path: string, query: RunQuery = {}): Promise<RunFolder> {
  const { id, commands = ["run"], shard } = query;
  const inShard = (manifest: Manifest): boolean =>
    shard === undefined || isDeepStrictEqual(shard, manifest.shard);
  const folder = await latestRun(path, query, inShard);
  if (folder) return folder;
  const run = id === undefined ? "run" : `run ${id}`;
  const home = evaluationFolder(path);
  const originals = await Promise.all(runDirectories(home, id).map(isOriginalRun));
  const why = originals.includes(true)
    ? "; Plumbline cannot read the original tool's runs, so run the evaluation again"
    : "";
  throw new UsageError(
    `${runsFolder(home)} holds no ${run} made by \`tea-evaluate ${commands[0]}\`${why}`,
  );
}

/** Passes over shards, runs of chosen cases or until decided, and runs that stopped or are incomplete. */
export function findWholeRun(path: string, query: RunQuery = {}): Promise<RunFolder | undefined> {
  const isWhole = (manifest: Manifest): boolean =>
    manifest.outcome?.status === "finished" && !manifest.shard && triesEveryCase(manifest);
  return latestRun(path, query, isWhole);
}

function latestRun(
  path: string,
  query: RunQuery,
  fits: (manifest: Manifest) => boolean,
): Promise<RunFolder | undefined> {
  return latestRunOf({ folder: evaluationFolder(path), name: evaluationName(path) }, query, fits);
}

export async function latestRunOf(
  evaluation: { folder: string; name: string | undefined },
  { id, commands = ["run"] }: RunQuery,
  fits: (manifest: Manifest) => boolean,
): Promise<RunFolder | undefined> {
  for (const directory of runDirectories(evaluation.folder, id)) {
    if (await isOriginalRun(directory)) continue;
    const folder = await RunFolder.open(directory);
    const { manifest } = folder;
    const isOwn = manifest.evaluationName === evaluation.name;
    if (isOwn && commands.includes(manifest.command) && fits(manifest)) return folder;
  }
  return undefined;
}

/** The newest first. They may include another evaluation's, or the original tool's. */
export function runDirectories(folder: string, id?: string): string[] {
  const runs = runsFolder(folder);
  return (existsSync(runs) ? readdirSync(runs) : [])
    .filter((name) => INVOCATION_ID.test(name) && (id === undefined || name === id))
    .map((name) => join(runs, name))
    .filter((directory) => existsSync(join(directory, RunFile.manifest)))
    .sort()
    .reverse();
}

/** A damaged run is not one: passing over it would present an older result as the latest. */
function isOriginalRun(directory: string): Promise<boolean> {
  return readJson(join(directory, RunFile.manifest), OriginalManifest).then(
    () => true,
    () => false,
  );
}
