import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import {
  ancestorsOf,
  describeEnd,
  isWithin,
  type ProcessResult,
  realPath,
  runProcess,
} from "@plumbline/io";
import { WorkspaceError } from "../errors.js";

const SETTINGS = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "core.sparseCheckout=false"];
const LIMITS = { timeoutMs: 600_000, maxOutputBytes: 256 * 2 ** 20 };
/** Set inside a git hook, where they would point every command at the hook's repository. */
const LOCATING = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)$/;

export type Repository = {
  top: string;
  /** Where its history is kept. */
  gitFolder: string;
  /** `null` before the first commit. */
  head: string | null;
  env: NodeJS.ProcessEnv;
};

type Place = Pick<Repository, "top" | "env">;

/** The repository that `root` is part of. A folder that its repository ignores is part of none. */
export async function findRepository(
  root: string,
  hostEnv: NodeJS.ProcessEnv,
): Promise<Repository | undefined> {
  const top = [root, ...ancestorsOf(root)].find((folder) => existsSync(join(folder, ".git")));
  if (top === undefined) return undefined;
  const place = { top, env: gitEnvironment(hostEnv) };
  const [gitFolder, head, ignored] = await Promise.all([
    git(place, ["rev-parse", "--git-common-dir"]),
    ask(place, ["rev-parse", "--verify", "--quiet", "HEAD"]),
    top === root ? undefined : ask(place, ["check-ignore", root]),
  ]);
  if (ignored !== undefined) return undefined;
  return { ...place, gitFolder: realPath(resolve(top, gitFolder.trim())), head: head ?? null };
}

/** The changed and untracked files under any of `paths`, as absolute paths. */
export async function uncommittedPaths(repository: Repository, paths: string[]): Promise<string[]> {
  const inside = paths.filter((path) => isWithin(repository.top, path));
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all"];
  const status = await git(repository, ["--literal-pathspecs", "status", ...flags, ...inside]);
  return fields(status).map((line) => resolve(repository.top, line.slice("XY ".length)));
}

/** What git ignores under `root`, as absolute paths. `spare` is for an empty repository. */
export async function ignoredPaths(
  root: string,
  repository: Repository | undefined,
  { spare, env }: { spare: string; env: NodeJS.ProcessEnv },
): Promise<string[]> {
  const place = { top: root, env: gitEnvironment(env) };
  if (!repository) {
    // A `.gitignore` counts before `git init` too: it is what keeps `.env` from a target.
    if (!existsSync(join(root, ".gitignore"))) return [];
    await git(place, ["init", "--quiet", "--bare", spare]);
    Object.assign(place.env, { GIT_DIR: spare, GIT_WORK_TREE: root });
  }
  const flags = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return fields(await git(place, ["ls-files", ...flags])).map((path) => resolve(root, path));
}

/** Writes a commit's files to `folder`, without touching the user's index or worktrees. */
export async function checkOut(
  repository: Repository,
  commit: string,
  { folder, root }: { folder: string; root: string },
): Promise<void> {
  const place = { ...repository, env: { ...repository.env, GIT_INDEX_FILE: `${folder}.index` } };
  await git(place, ["read-tree", commit]);
  const staged = await git(place, ["--literal-pathspecs", "ls-files", "-z", "--stage", root]);
  const submodule = fields(staged).find((line) => line.startsWith("160000"));
  if (submodule) {
    throw new WorkspaceError(
      `${submodule.split("\t")[1]} is a submodule, which a git workspace cannot hold; ` +
        'set workspace.kind to "copy"',
    );
  }
  await mkdir(join(folder, relative(repository.top, root)), { recursive: true });
  await git(place, ["checkout-index", "--all", `--prefix=${folder}${sep}`]);
}

/** Git's trimmed answer to a question, or `undefined` where the answer is no. */
export async function ask(place: Place, args: string[]): Promise<string | undefined> {
  const result = await run(place, args);
  return result.status === "exited" && result.exitCode === 0 ? result.stdout.trim() : undefined;
}

async function git(place: Place, args: string[]): Promise<string> {
  const result = await run(place, args);
  if (result.status === "exited" && result.exitCode === 0) return result.stdout;
  const said = result.stderr.trim();
  throw new WorkspaceError(
    `git is needed to read the project, but ${describeEnd(result)}${said && `: ${said}`}`,
  );
}

function run({ top, env }: Place, args: string[]): Promise<ProcessResult> {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  return runProcess({ command: "git", args: [...settings, ...args], cwd: top, env, ...LIMITS });
}

function gitEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([key]) => !LOCATING.test(key));
  return { ...Object.fromEntries(kept), GIT_OPTIONAL_LOCKS: "0" };
}

function fields(output: string): string[] {
  return output.split("\0").slice(0, -1);
}
