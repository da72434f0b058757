import { dirname, join, relative, resolve } from "node:path";
import { isWithin, realPath } from "@plumbline/io";
import { type Bind, type Scratch, SYSTEM_PATHS, type View } from "@plumbline/sandbox";
import { type DataFolder, requireFolder } from "../../data/folder.js";
import { copyFolder, type FolderCopy } from "./copy.js";
import type { WhyUnseen } from "./explain.js";
import { refusal } from "./list.js";
import { privateFileTest } from "./private-files.js";

export type Places = { data: DataFolder; output: string; cwd: string; home: string };

/** The agent's folders, copied. Paths are real, and those of the originals. */
export type AgentFolders = Omit<FolderCopy, "mounted"> & { roots: string[]; placed: Bind[] };

/** The real paths of the folders to confine an agent to, less those that lie in another. */
export async function agentRoots(folders: readonly string[], places: Places): Promise<string[]> {
  const roots = new Set<string>();
  for (const folder of folders) {
    await requireFolder(
      resolve(places.cwd, folder),
      "--confine takes the folder that holds the agent",
    );
    const root = realPath(resolve(places.cwd, folder));
    if (["/usr", "/tmp"].some((path) => isWithin(root, path)))
      throw refusal(folder, "holds the system's own files");
    if (guardedPaths(places).some((path) => isWithin(path, root))) {
      throw refusal(folder, "lies in the data folder or the output folder");
    }
    roots.add(root);
  }
  return [...roots].filter(
    (root) => ![...roots].some((other) => other !== root && isWithin(other, root)),
  );
}

export async function copyAgentFolders(
  roots: string[],
  places: Places,
  {
    scratch,
    secrets,
    signal,
  }: { scratch: Scratch; secrets: readonly string[]; signal?: AbortSignal },
): Promise<AgentFolders> {
  const rules = {
    home: places.home,
    excluded: guardedPaths(places),
    isPrivate: privateFileTest(places.data, secrets),
    signal,
  };
  const copies: (FolderCopy & Bind)[] = [];
  for (const at of roots) {
    const from = scratch.next("agent");
    copies.push({ from, at, ...(await copyFolder(at, from, rules)) });
  }
  return {
    roots,
    placed: copies.flatMap(({ from, at, mounted }) => [
      ...(mounted.includes(at) ? [] : [{ from, at }]),
      ...mounted.map((path) => ({ from: path, at: path })),
    ]),
    files: copies.flatMap(({ files }) => files),
    hidden: copies.flatMap(({ hidden }) => hidden),
  };
}

/** What every task's agent sees. `named` are its folders as they were typed, perhaps through links. */
export function agentView(
  { roots, placed, hidden }: AgentFolders,
  {
    named,
    interpreters,
    scratch,
  }: { named: readonly string[]; interpreters: string[]; scratch: Scratch },
  places: Places,
): { view: View; whyUnseen: WhyUnseen } {
  const { cwd, home, output } = places;
  const guarded = guardedPaths(places);
  const isIn = (folders: readonly string[], path: string): boolean =>
    folders.some((folder) => isWithin(folder, path));
  const aliases = named
    .map((folder) => resolve(cwd, folder))
    .filter((alias) => !isIn(roots, alias) && roots.includes(realPath(alias)))
    .flatMap((alias) =>
      placed
        .filter(({ at }) => isWithin(realPath(alias), at))
        .map(({ from, at }) => ({ from, at: join(alias, relative(realPath(alias), at)) })),
    );
  const installs = interpreters.filter((path) => !isIn([...guarded, ...hidden], realPath(path)));
  // A project in a system folder, such as /usr/src/app, must not show through it.
  const project = [cwd, home, dirname(realPath(resolve(output)))].filter(
    (path) => !isIn(roots, path),
  );
  const view = {
    readable: [...SYSTEM_PATHS, ...installs],
    placed: [...placed, ...aliases],
    hidden: [...guarded, ...project, scratch.path],
    folders: [cwd],
  };
  const whyUnseen: WhyUnseen = (path) => {
    const name = isWithin(cwd, path) ? relative(cwd, path) : path;
    if (isIn([...guarded, ...hidden], path))
      return `the sandbox hides ${name}, which an agent may not read`;
    const isSystem =
      isIn([...SYSTEM_PATHS, "/dev", "/proc"], path) &&
      !isIn(
        project.filter((one) => isIn(SYSTEM_PATHS, one)),
        path,
      );
    const isOnTheWay = [cwd, ...roots].some((one) => isWithin(path, one));
    if (isSystem || isOnTheWay || isIn([...roots, ...installs.map(realPath), scratch.path], path))
      return undefined;
    return `the sandbox does not show ${name}; repeat --confine for its folder`;
  };
  return { view, whyUnseen };
}

function guardedPaths({ data, output }: Places): string[] {
  const inData = ["", "learning", ...data.tasks.map((task) => task.corpus_path)];
  return [...inData.map((name) => resolve(data.path, name)), resolve(output)].map(realPath);
}
