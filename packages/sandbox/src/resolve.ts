import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { isWithin, readHead, runProcess } from "@plumbline/io";
import { SandboxError } from "./errors.js";

const SCRIPT_BYTES = 2 ** 16;
const SHELL = /^(?:ba|da|z)?sh$/;
const INTERPRETER = /\b(?:python[\d.]*|ruby|perl|php|java|deno|bun|uv)(?=\s)/g;
const SUFFIXES = process.platform === "win32" ? ["", ".exe"] : [""];

/** Finds the executables that a command would get in the user's shell. */
export type Resolver = {
  /** The executable of this name, if any. Its interpreters, and a shell's for `args`, are noted. */
  follow(name: string, args?: readonly string[]): Promise<string | undefined>;
  /** What was noted so far. */
  needs(): {
    /** `PATH`, with the chosen version ahead of each shim. */
    searchPath: string;
    /** The executables that have no copy. */
    tools: string[];
    /** The roots of the version managers that provide them. */
    managers: string[];
  };
};

/** `copyOf` gives the copy that will run in place of a path of the host, where there is one. */
export function createResolver(
  root: string,
  env: NodeJS.ProcessEnv,
  copyOf: (path: string) => string | undefined,
): Resolver {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  const tools = new Set<string>();
  const managers: string[] = [];
  const seen = new Set<string>();

  function locate(name: string): string | undefined {
    if (basename(name) !== name) {
      const path = resolve(root, name);
      return isExecutable(copyOf(path) ?? path) ? path : undefined;
    }
    return folders
      .flatMap((folder) => SUFFIXES.map((suffix) => resolve(root, folder, name + suffix)))
      .find(isExecutable);
  }

  /** A shim picks its version from variables and files that a target is not given. */
  async function withoutShim(path: string): Promise<string> {
    const shims = dirname(path);
    // Asking a manager runs it unconfined, so it must not be among the files to be confined.
    if (basename(shims) !== "shims" || isExecutable(copyOf(path) ?? "")) return path;
    const manager = dirname(shims);
    managers.push(manager);
    const chosen = await askManager(manager, basename(path), root, env);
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
      throw new SandboxError(`${basename(path)} needs ${interpreter}, which is not installed`);
    }
    if (!SHELL.test(basename(path))) return;
    // What a shell will start is known only from its script.
    const script = words
      .map((word) => `${word} ${readHead(resolve(root, word), SCRIPT_BYTES)}`)
      .join(" ");
    for (const name of new Set(script.match(INTERPRETER))) await follow(name);
  }

  return {
    follow,
    needs: () => ({ searchPath: folders.join(delimiter), tools: [...tools], managers }),
  };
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

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
