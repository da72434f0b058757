import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { posix, relative, resolve, sep } from "node:path";
import {
  type Evaluation,
  isDeployed,
  type LoadedEvaluation,
  type Location,
  profileOf,
} from "@plumbline/contracts";
import { isWithin, shardOwns } from "@plumbline/io";
import { randomSample } from "@plumbline/judge-calibration";
import { generateMutants, type Mutant } from "@plumbline/mutants";
import { holdsCasesOut, type MutationReport, type Selection, UsageError } from "@plumbline/runs";

/** Far more than fits a model's instructions, and little enough to search for every `find`. */
const MAX_CHARACTERS = 200_000;

export type PlannedMutant = Mutant & { position: number };

export type MutationPlan = Pick<MutationReport, "files" | "generated"> & {
  /** This shard's mutants, in groups that put the same instruction to the test. */
  groups: { instruction: string; mutants: PlannedMutant[] }[];
};

/** Paths from the project root. With none named, those that the evaluation itself points to. */
export async function filesToMutate(
  { evaluation, location }: LoadedEvaluation,
  named: readonly string[] = [],
): Promise<string[]> {
  if (evaluation.targets.some(({ kind }) => kind === "function"))
    throw new UsageError("mutate cannot test a function, which would never load the changed file");
  const runsProject = !evaluation.targets.every(isDeployed);
  if (!runsProject || profileOf(evaluation).importsTrials) {
    throw new UsageError(
      "mutate must run the target from the project's files; recorded outputs and a deployed service never see a mutant",
    );
  }
  if (holdsCasesOut(evaluation))
    throw new UsageError("mutate would show held-out cases; run it on the development cases");
  const files = await Promise.all(named.map((path) => inProject(path, location)));
  const chosen = files.length > 0 ? files : defaultFiles(evaluation);
  if (chosen.length > 0) return [...new Set(chosen)].sort();
  throw new UsageError("name the prompt, skill or rule files: tea-evaluate mutate prompt.md");
}

export async function planMutants(
  names: readonly string[],
  read: (file: string) => Promise<string>,
  { seed, maxMutants, shard }: Pick<Selection, "seed" | "maxMutants" | "shard">,
): Promise<MutationPlan> {
  const files = await Promise.all(names.map(async (file) => ({ file, text: await read(file) })));
  const all = files.flatMap(mutantsOf).map((mutant, position) => ({ ...mutant, position }));
  const drawn = new Set(randomSample(all, maxMutants ?? all.length, seed));
  const groups = new Map<string, MutationPlan["groups"][number]>();
  for (const mutant of all.filter((one) => drawn.has(one))) {
    const { start, end } = mutant.instruction;
    const key = `${start}:${end}:${mutant.file}`;
    const instruction =
      files.find(({ file }) => file === mutant.file)?.text.slice(start, end) ?? "";
    const group = groups.get(key) ?? { instruction, mutants: [] };
    group.mutants.push(mutant);
    groups.set(key, group);
  }
  // A shard takes whole groups, since a mutant first meets the case that killed its sibling.
  const owned = [...groups.values()].filter((_, position) => shardOwns(shard, position));
  return { files, generated: all.length, groups: owned };
}

function mutantsOf({ file, text }: { file: string; text: string }): Mutant[] {
  if (text.length > MAX_CHARACTERS) {
    throw new UsageError(`${file} holds ${text.length} characters; the limit is ${MAX_CHARACTERS}`);
  }
  const mutants = generateMutants(file, text);
  if (mutants.length > 0) return mutants;
  throw new UsageError(`${file} holds no instruction outside headings, comments and code blocks`);
}

async function inProject(named: string, { folder, root, ownPaths }: Location): Promise<string> {
  const found = [".", folder, root].map((base) => resolve(base, named)).filter(existsSync);
  if (found.length === 0) throw new UsageError(`${named} does not exist`);
  const paths = await Promise.all(found.map((path) => realpath(path)));
  const path = paths.find((candidate) => isWithin(root, candidate));
  if (path === undefined) throw new UsageError(`${named} lies outside the project, ${root}`);
  if (ownPaths.some((own) => isWithin(own, path))) {
    throw new UsageError(`${named} is part of the evaluation, which no target sees`);
  }
  return relative(root, path).replaceAll(sep, "/");
}

function defaultFiles({ targets, arms }: Evaluation): string[] {
  const ofTargets = targets.flatMap((target) => {
    if (target.kind === "prompt") return target.file;
    const args = target.kind === "cli" && target.skillRunner ? target.program.args : [];
    const flag = args.indexOf("--skill-root");
    return flag < 0 ? [] : posix.join(args[flag + 1] ?? "", "SKILL.md");
  });
  if (ofTargets.length > 0) return ofTargets;
  return arms.flatMap(({ source }) => (source.kind === "mutation" ? source.mutation.file : []));
}
