import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sumBy } from "@plumbline/helpers";
import {
  InputError,
  isFolder,
  type Problem,
  readLines,
  shardProblems,
  writeAtomic,
} from "@plumbline/io";
import { UsageError } from "../usage-error.js";
import { differences } from "./differences.js";
import { evaluationFolder } from "./find-run.js";
import { type Manifest, totalSpending } from "./manifest.js";
import { joinReports, MutationReport } from "./mutation-report.js";
import { RunFile, RunFolder } from "./run-folder.js";

/** Every shard has the same evaluation and passed the same gates, so the first stands for all. */
const SHARED_FILES = [
  RunFile.evaluation,
  RunFile.cases,
  RunFile.calibration,
  RunFile.judges,
  RunFile.preflight,
  RunFile.qualification,
];

/**
 * Joins the trials of one split's shards in a new run folder. Each of `paths` is a shard's run
 * folder, or holds such folders. Missing, repeated, unfinished or mismatched shards are refused.
 */
export async function mergeShards(path: string, paths: readonly string[]): Promise<RunFolder> {
  const shards = (await Promise.all(paths.map(shardsIn))).flat();
  const [first] = shards;
  if (!first) throw new UsageError("name the shards' run folders");
  refuseMixedReleases(shards);
  // A shard whose share was empty met no model.
  const reference = shards.find(({ manifest }) => manifest.target?.servedModels.length) ?? first;
  const problems = [
    ...shardProblems(
      shards.map(({ directory, manifest }) => ({ file: directory, shard: manifest.shard })),
    ),
    ...shards.flatMap((shard) => mismatches(shard, reference)),
  ];
  if (problems.length > 0) throw new InputError(problems);
  await Promise.all(shards.map((shard) => shard.verifyEvidence()));

  const manifests = shards.map(({ manifest }) => manifest);
  // The manifest comes last, so a merge that is killed leaves no run.
  const merged = await first.fork(evaluationFolder(path), SHARED_FILES);
  await writeAtomic(merged.path(RunFile.trials), trialLinesOf(shards));
  const reports = await Promise.all(
    shards.map((one) => one.read(RunFile.mutation, MutationReport)),
  );
  const mutations = reports.filter((report) => report !== undefined);
  if (mutations.length > 0) await merged.write(RunFile.mutation, joinReports(mutations));
  await merged.update({
    ...combine(manifests),
    shard: undefined,
    evidence: await merged.digestEvidence(),
  });
  return merged;
}

/** One journal after another is itself a journal. A shard whose share was empty has none. */
async function* trialLinesOf(shards: readonly RunFolder[]): AsyncGenerator<string> {
  for (const path of shards.map((shard) => shard.path(RunFile.trials)).filter(existsSync))
    for await (const { text } of readLines(path)) yield `${text}\n`;
}

async function shardsIn(path: string): Promise<RunFolder[]> {
  if (existsSync(join(path, RunFile.manifest))) return [await RunFolder.open(path)];
  const names = isFolder(path)
    ? readdirSync(path, { recursive: true, encoding: "utf8" }).sort()
    : [];
  const runs = names.filter((name) => existsSync(join(path, name, RunFile.manifest)));
  const folders = await Promise.all(runs.map((name) => RunFolder.open(join(path, name))));
  const shards = folders.filter(({ manifest }) => manifest.shard);
  if (shards.length === 0) throw new UsageError(`${path} holds no run made with --shard`);
  return shards;
}

/** Releases load one evaluation differently, so their shards would seem to differ in much else. */
function refuseMixedReleases(shards: readonly RunFolder[]): void {
  const earlier = shards.filter(({ rules }) => !rules.loadsAsToday);
  if (earlier.length === 0 || earlier.length === shards.length) return;
  throw new InputError(
    earlier.map(({ directory: file, manifest: { command, invocationId } }) => {
      const remedy =
        command === "run"
          ? `\`tea-evaluate run --resume ${invocationId}\` carries its outputs into a new run; merge that in its place`
          : "Run this shard again, and merge the new run in its place";
      return { file, message: `was made by an earlier release than other shards. ${remedy}` };
    }),
  );
}

function mismatches({ directory: file, manifest }: RunFolder, first: RunFolder): Problem[] {
  const flags = (["command", "seed", "beforeState", "files", "maxMutants"] as const).filter(
    (key) => !isDeepStrictEqual(manifest[key], first.manifest[key]),
  );
  const differing = [...differences(manifest, first.manifest), ...flags.map((key) => `its ${key}`)];
  return [
    manifest.outcome?.status !== "finished" &&
      `did not finish: ${manifest.outcome?.message ?? "it was killed, or is still running"}`,
    differing.length > 0 && `differs from ${first.directory} in ${differing.join(" and ")}`,
  ].flatMap((message) => (message ? [{ file, message }] : []));
}

function combine(manifests: readonly Manifest[]): Partial<Manifest> {
  const refused = new Map(
    manifests.flatMap((manifest) => manifest.refused.map((one) => [one.probeId, one])),
  );
  const ids = Object.keys(manifests[0]?.variants ?? {});
  const variants = ids.map((id) => [
    id,
    joinTargets(manifests.map((one) => one.variants?.[id] ?? {})),
  ]);
  return {
    ...joinTargets(manifests),
    ...(ids.length > 0 && { variants: Object.fromEntries(variants) }),
    stage: manifests[0]?.stage,
    outcome: { status: "finished" },
    durationMs: Math.max(...manifests.map(({ durationMs }) => durationMs)),
    plannedTrials: sumBy(manifests, ({ plannedTrials }) => plannedTrials),
    refused: [...refused.values()],
    blockedConnections: [...new Set(manifests.flatMap((one) => one.blockedConnections ?? []))],
    spending: totalSpending(manifests.map(({ spending }) => spending)),
    servedModels: [...new Set(manifests.flatMap(({ servedModels }) => servedModels))],
  };
}

type Target = Pick<Manifest, "provenance" | "target">;

function joinTargets(shards: readonly Target[]): Target {
  const [first = {}] = shards;
  const servedModels = [...new Set(shards.flatMap(({ target }) => target?.servedModels ?? []))];
  // A run counts as confined only if all of its shards were.
  const { provenance } =
    shards.find((one) => one.provenance?.confinement === "unavailable") ?? first;
  return { provenance, target: first.target && { ...first.target, servedModels } };
}
