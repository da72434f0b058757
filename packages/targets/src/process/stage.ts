import { readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { errorMessage, realPath } from "@plumbline/io";
import type { Scratch } from "@plumbline/sandbox";
import { TargetError } from "../errors.js";
import { planProvisions } from "../workspace/provision.js";
import { pathIn, type Snapshot } from "../workspace/snapshot.js";
import { createWorkspace, type Workspace } from "../workspace/workspace.js";
import type { Confinement } from "./confinement/confinement.js";
import { createLauncher, type Launcher, type Variables } from "./launcher.js";

/** Where a session's processes run. */
export type Site = {
  launcher: Launcher;
  workspace: Workspace;
  /** Lends another workspace, unmutated, for work that must leave no trace in this one. */
  withSpare<T>(use: (spare: Site) => Promise<T>): Promise<T>;
};

/** A file's bytes, and its absolute path in the user's project. */
export type ProjectFile = { path: string; content: Buffer };

/** One state of the project, with a pool of workspaces that all its mutations share. */
export type Stage = {
  digest: string;
  launcher: Launcher;
  read(path: string): Promise<ProjectFile | undefined>;
  withSite<T>(change: ProjectFile | undefined, use: (site: Site) => Promise<T>): Promise<T>;
};

export async function createStage(
  snapshot: Snapshot,
  {
    scratch,
    sandbox,
    ...variables
  }: { scratch: Scratch; sandbox: Confinement | undefined } & Variables,
): Promise<Stage> {
  const provisions = await planProvisions(snapshot, scratch, sandbox !== undefined);
  const launcher = createLauncher(snapshot, variables, sandbox);
  const idle: Workspace[] = [];
  const files = new Set(
    snapshot.entries.flatMap(({ kind, path }) =>
      kind === "file" ? join(snapshot.folder, path) : [],
    ),
  );

  async function acquire(change: ProjectFile | undefined): Promise<Workspace> {
    const workspace =
      idle.pop() ?? createWorkspace(scratch.next("workspace"), snapshot, provisions);
    try {
      await workspace.restore();
      if (change) await workspace.overwrite(change.path, change.content);
      return workspace;
    } catch (error) {
      throw new TargetError(`a workspace could not be made: ${errorMessage(error)}`);
    }
  }

  const withSite: Stage["withSite"] = async (change, use) => {
    const workspace = await acquire(change);
    try {
      return await use({ launcher, workspace, withSpare: (other) => withSite(undefined, other) });
    } finally {
      idle.push(workspace);
    }
  };

  return {
    digest: snapshot.digest,
    launcher,
    async read(path) {
      const copy = realPath(pathIn(snapshot.folder, snapshot, path));
      if (!files.has(copy)) return undefined;
      const original = join(snapshot.original, relative(snapshot.folder, copy));
      return { path: original, content: await readFile(copy) };
    },
    withSite,
  };
}
