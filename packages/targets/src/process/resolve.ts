import { accessSync, constants, existsSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { isWithin, readHead, runProcess } from "@plumbline/io";
import { TargetError } from "../errors.js";
import { isProvisioned, pathIn, type Snapshot } from "../workspace/snapshot.js";

const SCRIPT_BYTES = 2 ** 16;
const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|php|sh|jar)$/;
const SHELL = /^(?:ba|da|z)?sh$/;
const INTERPRETER = /\b(?:python[\d.]*|ruby|perl|php|java|deno|bun|uv)(?=\s)/g;
const SUFFIXES = process.platform === "win32" ? ["", ".exe"] : [""];

/** How to start a program so that it gets the interpreter that it would get in the user's shell. */
export type Resolved = {
  /** As a path on the host, even where the workspace holds its own copy. */
  executable: string;
  isInWorkspace: boolean;
  searchPath: string;
  /** The executables outside the snapshot that it needs. */
  tools: string[];
  /** The roots of the version managers that provide them. */
  managers: string[];
};

export async function resolveProgram(
  { command, args }: { command: string; args: readonly string[] },
  snapshot: Snapshot,
  env: NodeJS.ProcessEnv,
): Promise<Resolved> {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  const tools = new Set<string>();
  const managers: string[] = [];
  const seen = new Set<string>();
  const copyOf = (path: string): string | undefined =>
    isWithin(snapshot.original, path) && !isProvisioned(snapshot, path)
      ? pathIn(snapshot.folder, snapshot, path)
      : undefined;

  function locate(name: string): string | undefined {
    if (basename(name) !== name) {
      const path = resolve(snapshot.root, name);
      return isExecutable(copyOf(path) ?? path) ? path : undefined;
    }
    return folders
      .flatMap((folder) => SUFFIXES.map((suffix) => resolve(snapshot.root, folder, name + suffix)))
      .find(isExecutable);
  }

  /** A shim picks its version from variables and files that a target is not given. */
  async function withoutShim(path: string): Promise<string> {
    const shims = dirname(path);
    if (basename(shims) !== "shims") return path;
    const manager = dirname(shims);
    managers.push(manager);
    const chosen = await askManager(manager, basename(path), snapshot.root, env);
    if (!chosen || !isWithin(manager, chosen)) return path;
    const position = folders.findIndex((folder) => resolve(folder) === shims);
    folders.splice(Math.max(position, 0), 0, dirname(chosen));
    return chosen;
  }

  async function follow(name: string, words: readonly string[] = []): Promise<string | undefined> {
    const found = locate(name);
    const path = found && (await withoutShim(found));
    if (!path || seen.has(path)) return path;
    seen.add(path);
    const copy = copyOf(path);
    const isCopied = copy !== undefined && isExecutable(copy);
    if (!isCopied) tools.add(path);
    await followInterpreters(path, isCopied ? copy : path, words);
    return path;
  }

  async function followInterpreters(
    path: string,
    file: string,
    words: readonly string[],
  ): Promise<void> {
    const interpreter = interpreterOf(readHead(file, SCRIPT_BYTES));
    if (interpreter && !(await follow(interpreter, [file]))) {
      throw new TargetError(`${basename(path)} needs ${interpreter}, which is not installed`);
    }
    if (!SHELL.test(basename(path))) return;
    // What a shell will start is known only from its script.
    const script = words
      .map((word) => `${word} ${readHead(resolve(snapshot.root, word), SCRIPT_BYTES)}`)
      .join(" ");
    for (const name of new Set(script.match(INTERPRETER))) await follow(name);
  }

  const executable = await follow(command, args);
  if (!executable) throw new TargetError(notFound(command));
  requireScript(args, snapshot.root, copyOf);
  await follow("node");
  const copy = copyOf(executable);
  const isInWorkspace = copy ? isExecutable(copy) : isWithin(snapshot.original, executable);
  return {
    executable,
    isInWorkspace,
    searchPath: folders.join(delimiter),
    tools: [...tools],
    managers,
  };
}

/** An interpreter exits 1 for a script that is not there, which would pass for behaviour. */
function requireScript(
  args: readonly string[],
  root: string,
  copyOf: (path: string) => string | undefined,
): void {
  const script = args.find((word) => !word.startsWith("-")) ?? "";
  const copy = SCRIPT.test(script) && copyOf(resolve(root, script));
  if (!copy || existsSync(copy) || !existsSync(resolve(root, script))) return;
  throw new TargetError(
    `${script} is not in the workspace, which leaves out what git ignores or has not committed, ` +
      "and the evaluation's own files; in evaluation.yaml, list its folder under include",
  );
}

function notFound(command: string): string {
  return basename(command) === command
    ? `${command} is not on PATH; write ./${command} for a file of the project`
    : `${command} is not an executable file in the workspace; check that it exists, that it ` +
        "may be executed (chmod +x), and that it is committed or not ignored by git";
}

/** pyenv, rbenv, nodenv, asdf and mise all answer `<manager> which <name>`. */
async function askManager(
  manager: string,
  name: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const tool = basename(manager).replace(/^\./, "");
  const command = [join(manager, "bin", tool)].find(isExecutable) ?? tool;
  const { stdout } = await runProcess({
    command,
    args: ["which", name],
    cwd,
    env,
    timeoutMs: 30_000,
  });
  return [stdout.trim()].find(isExecutable);
}

function interpreterOf(script: string): string | undefined {
  const [program, ...rest] = /^#![ \t]*(.*)/.exec(script)?.[1]?.trim().split(/\s+/) ?? [];
  return basename(program ?? "") === "env" ? rest.find((word) => !/^-|=/.test(word)) : program;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
