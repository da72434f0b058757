import { existsSync, readdirSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import type { LoadedEvaluation } from "@plumbline/contracts";
import { everyVariant } from "@plumbline/contracts";
import { ancestorsOf, isWithin, realPath } from "@plumbline/io";
import type { Scratch } from "@plumbline/sandbox";
import { removeTree } from "@plumbline/sandbox";
import { envFileOf } from "../env-file.js";
import { capture, type Entry } from "./capture.js";
import { checkOut, ignoredPaths, type Repository } from "./git.js";
import { withheldPaths } from "./withheld.js";

/** The project at one moment. Workspaces are made from it, and nothing ever runs in it. */
export type Snapshot = {
  folder: string;
  /** What `folder` is a copy of: the root, or for a commit the whole repository. */
  original: string;
  root: string;
  entries: Entry[];
  digest: string;
  /** The files and folders of other evaluations, and the `envFile`, which it leaves out. */
  withheld: string[];
  /** Folders of the user's that workspaces share, by the absolute path at which they belong. */
  provisioned: Map<string, string>;
};

export type Project = LoadedEvaluation & {
  repository: Repository | undefined;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
};

export async function snapshotCommit(
  project: Project & { repository: Repository },
  commit: string,
  scratch: Scratch,
): Promise<Snapshot> {
  const folder = scratch.next("checkout");
  try {
    await checkOut(project.repository, commit, { folder, root: project.location.root });
    return await take(project, scratch, { from: folder, original: project.repository.top });
  } finally {
    removeTree(folder);
  }
}

export async function snapshotWorkingTree(project: Project, scratch: Scratch): Promise<Snapshot> {
  const { evaluation, location, repository, env } = project;
  const ignored =
    evaluation.workspace.kind === "working-tree"
      ? await ignoredPaths(location.root, repository, { spare: scratch.next("git"), env })
      : [];
  const { root } = location;
  return take(project, scratch, {
    from: root,
    original: root,
    ignored: except(ignored, includedPaths(project)),
  });
}

function includedPaths({ evaluation, location }: Project): string[] {
  return (evaluation.workspace.include ?? []).map((path) => resolve(location.root, path));
}

/** Git names an ignored folder whole, though only a part of it may be wanted. */
function except(ignored: string[], wanted: string[]): string[] {
  return ignored.flatMap((path) => {
    if (wanted.some((one) => isWithin(one, path))) return [];
    if (!wanted.some((one) => isWithin(path, one))) return path;
    return except(
      readdirSync(path).map((name) => join(path, name)),
      wanted,
    );
  });
}

async function take(
  project: Project,
  scratch: Scratch,
  { from, original, ignored = [] }: { from: string; original: string; ignored?: string[] },
): Promise<Snapshot> {
  const { evaluation, location, repository, signal } = project;
  const { root } = location;
  const findsDependencies = evaluation.workspace.kind === "working-tree";
  const declared = evaluation.workspace.provision.map((path) => resolve(root, path));
  const shared = new Set(declared.filter((path) => existsSync(path)));
  const own = new Set([
    ...location.ownPaths.flatMap((path) => [path, realPath(path)]),
    scratch.path,
    repository?.gitFolder,
  ]);
  const unwanted = new Set(ignored);
  const includes = (path: string): boolean => {
    if (own.has(path)) return false;
    if (findsDependencies && holdsDependencies(path, unwanted.has(path))) shared.add(path);
    return !shared.has(path) && !unwanted.has(path);
  };

  const folder = scratch.next("snapshot");
  const envFiles = everyVariant(project).flatMap((one) => envFileOf(one)?.path ?? []);
  const withheld = (files: string[]): Promise<string[]> =>
    withheldPaths(files, { from, original, location, envFiles, wanted: includedPaths(project) });
  const tree = await capture({
    from,
    to: folder,
    home: original,
    root,
    includes,
    withheld,
    signal,
  });
  const outermost = [...shared].filter((path) => !ancestorsOf(path).some((up) => shared.has(up)));
  const provisioned = new Map(outermost.map((path) => [path, realPath(path)]));
  // Node also looks for packages above the root, as in a monorepo.
  const hoisted = ancestorsOf(original)
    .map((above) => join(above, "node_modules"))
    .find((path) => findsDependencies && existsSync(path));
  if (hoisted) provisioned.set(resolve(original, "../node_modules"), realPath(hoisted));
  return { ...tree, folder, original, root, provisioned };
}

function holdsDependencies(path: string, isIgnored: boolean): boolean {
  const name = basename(path);
  // A `vendor` that git tracks is the project's own, and may be mutated.
  const isNamedSo = name === "node_modules" || (name === "vendor" && isIgnored);
  return existsSync(isNamedSo ? path + sep : join(path, "pyvenv.cfg"));
}

export function isProvisioned({ provisioned }: Snapshot, path: string): boolean {
  return [...provisioned.keys()].some((folder) => isWithin(folder, path));
}

/** Where a path of the user's project lies in a copy of the snapshot. */
export function pathIn(copy: string, { original }: Snapshot, path: string): string {
  return join(copy, relative(original, path));
}
