import { join, relative, resolve } from "node:path";
import { type LoadedEvaluation, storedPaths } from "@plumbline/contracts";
import { isWithin } from "@plumbline/io";
import { UncommittedChangesError } from "../errors.js";
import type { TestbedOptions } from "../types.js";
import { findRepository, type Repository, uncommittedPaths } from "./git.js";

/** What a run tests: a commit, or the files as they are. */
export type Source = {
  repository: Repository | undefined;
  /** Set where the project is taken from a commit. */
  checkout: { repository: Repository; commit: string } | undefined;
  dirty: boolean;
};

export async function chooseSource(
  { evaluation: { workspace }, location }: LoadedEvaluation,
  { source, env }: TestbedOptions,
): Promise<Source> {
  const { root, folder, ownPaths } = location;
  const wantsCommit = source === "head" || (workspace.kind === "git" && source === undefined);
  const repository = await findRepository(root, env).catch((error: unknown) => {
    // A copy needs no history, so it does not need a git that works here.
    if (wantsCommit) throw error;
    return undefined;
  });
  const isForced = source === "working-tree";
  if (!repository) return { repository, checkout: undefined, dirty: isForced };

  const under = (folders: string[]) => (path: string) => folders.some((one) => isWithin(one, path));
  const wholeFolders = ownPaths.includes(folder) ? ["runs", "baseline"] : [];
  const stored = [...wholeFolders.map((name) => join(folder, name)), ...storedPaths(folder)];
  const untested = [...workspace.provision.map((path) => resolve(root, path)), ...stored];
  const changed = (await uncommittedPaths(repository, [root, ...ownPaths])).filter(
    (path) => !under(untested)(path),
  );
  if (!wantsCommit || repository.head === null)
    return { repository, checkout: undefined, dirty: isForced || changed.length > 0 };

  const inProject = changed.filter((path) => !under(ownPaths)(path));
  if (source === undefined && inProject.length > 0)
    throw new UncommittedChangesError(inProject.map((path) => relative(root, path)));
  // The evaluation is always read as it is now.
  const dirty = changed.length > inProject.length;
  return { repository, checkout: { repository, commit: repository.head }, dirty };
}
