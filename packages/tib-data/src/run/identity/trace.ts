import { basename, delimiter, dirname, join, resolve } from "node:path";
import {
  ancestorsOf,
  escapeRegExp,
  isEnvFile,
  isFile,
  isFolder,
  isWithin,
  namesIn,
  parseJsonOrNothing,
  readHead,
  realPath,
} from "@plumbline/io";
import * as z from "zod";
import { holdsPackages, isCodeFile, isSettingsFile } from "../file-kinds.js";
import {
  importedFiles,
  importFolders,
  namesInShellCode,
  outputsIn,
  pythonFiles,
  pythonImports,
  quotedPaths,
  scriptFiles,
  writtenNames,
} from "./references.js";

const INTERPRETER =
  /^(?:python[\d.]*|node(?:js)?|deno|bun|ruby|perl|php|java|uvx?|env|(?:ba|da|z)?sh)$/;
const SCRIPT_RUNNER = /^(?:node|bun|deno|tsx|ts-node)$/;
const PACKAGE_RUNNER = /^(?:npm|pnpm|yarn|bun)$/;
const PYTHON_RUNNER = /^(?:uv|poetry|pdm|hatch)$/;
const CHANGES_FOLDER = /^(?:cd|-C|--(?:prefix|dir|cwd|directory|project)|PYTHONPATH)$/;
const OUTPUT_NAME = /\.(?:log|db|sqlite3?|tmp|pid|lock)$|cache|(?:^|[._-])(?:logs?|out|err)[._-]/i;
/** Unless the code plainly writes one of these, a change to it is an edit. */
const INPUT_NAME = /prompt|instruction|config|\.(?:ya?ml|toml|j2|jinja2?)$/i;

const Manifest = z
  .object({ main: z.string().optional(), scripts: z.record(z.string(), z.string()).optional() })
  .catch({});

/** By absolute path. `named` files are mentioned by the agent, which may be what writes them. */
export type AgentFiles = {
  code: Set<string>;
  named: Set<string>;
  scripts: Map<string, string>;
  /** The base names of the files that its code plainly writes. */
  written: Set<string>;
};

/** Finds the files that make up an agent, from its command and without running it. */
export function traceAgent(
  command: readonly string[],
  env: NodeJS.ProcessEnv,
  cwd: string,
): AgentFiles {
  const found: AgentFiles = {
    code: new Set(),
    named: new Set(),
    scripts: new Map(),
    written: new Set(),
  };
  const outputs = new Set<string>();
  /** Where a name may be meant from, besides the file that has it. */
  const roots = new Set([
    cwd,
    ...(env.PYTHONPATH?.split(delimiter) ?? []).map((one) => resolve(cwd, one)),
  ]);
  const namedFolders = new Set<string>();
  const namedSettings = new Set<string>();
  const pending: { path: string; isCode: boolean }[] = [];

  function add(names: string[], folders: Iterable<string>, isCode: boolean): void {
    for (const path of [...folders].flatMap((folder) =>
      names.map((name) => resolve(folder, name)),
    )) {
      const kind = isCode ? found.code : found.named;
      if (kind.has(path) || outputs.has(path) || !isOwnFile(path, cwd)) continue;
      kind.add(path);
      pending.push({ path, isCode });
    }
  }

  function addMentioned(names: string[], folders: string[]): void {
    const inputs = names.filter((name) => !isEnvFile(name) && !isOutputName(name));
    add(inputs, folders, false);
  }

  function readWords(words: string[], folder: string, isCode: boolean): void {
    const after = (pattern: RegExp): string[] =>
      words.filter((_, at) => pattern.test(words[at - 1] ?? ""));
    const uses = (runner: RegExp): boolean => words.some((word) => runner.test(basename(word)));
    for (const name of after(CHANGES_FOLDER)) roots.add(resolve(folder, name));
    const folders = [...new Set([folder, ...roots])];
    for (const name of outputsIn(words)) outputs.add(resolve(cwd, name));
    const programs = words.filter(
      (word) => isCodeFile(word) || folders.some((one) => isExecutable(resolve(one, word))),
    );
    add(programs, folders, isCode);
    addMentioned(folder === cwd ? words : words.filter(isSettingsFile), folders);

    const modules = after(/^-m$/).map((name) => `${name}.__main__`);
    const inFolders = words.map((word) => join(word, "__main__.py"));
    if (uses(PYTHON_RUNNER)) modules.push(...folders.flatMap((one) => entryPoints(one, words)));
    add([...modules.flatMap(pythonFiles), ...inFolders], withSources(folders), isCode);
    if (uses(SCRIPT_RUNNER)) {
      const names = after(/(?:^|\/)(?:node|bun|deno|tsx|ts-node)$|^(?:run|--?\w[\w-]*)$/);
      const mains = names.map((name) => join(name, manifestIn(resolve(folder, name)).main ?? ""));
      add(mains.flatMap(scriptFiles).filter(isCodeFile), folders, isCode);
    }
    if (uses(PACKAGE_RUNNER)) for (const one of folders) readScripts(words, one, isCode);
  }

  function readScripts(words: string[], folder: string, isCode: boolean): void {
    for (const [name, script] of Object.entries(manifestIn(folder).scripts ?? {})) {
      const place = join(folder, `package.json#${name}`);
      const isRun = words.includes(name) || words.includes(name.replace(/^(?:pre|post)/, ""));
      if (!isRun || found.scripts.has(place)) continue;
      found.scripts.set(place, script);
      readWords(namesInShellCode(script), folder, isCode);
    }
  }

  function readSource(text: string, folder: string, isCode: boolean, path = ""): void {
    for (const one of foldersAmong(importFolders(text), [folder, dirname(folder), cwd]))
      roots.add(one);
    const folders = [folder, ...roots];
    add(importedFiles(text), [folder], isCode);
    if (!/\.[cm]?[jt]sx?$/.test(path)) add(pythonImports(text), withSources(folders), isCode);
    const paths = quotedPaths(text);
    const files = paths.filter((name) => isCodeFile(name) || isSettingsFile(name));
    addMentioned(files, folders);
    // As in `PROMPTS / "ask.md"`, where the folder is named on another line, or in another file.
    const inner = paths.filter((name) => /^(?:\.\.?\/)*\w/.test(name) && !isOutputName(name));
    for (const one of foldersAmong(inner, [...folders, dirname(folder)])) namedFolders.add(one);
    for (const name of files.filter(isSettingsFile)) namedSettings.add(name);
    for (const name of writtenNames(text)) found.written.add(name);
  }

  const words = command.flatMap((word) =>
    isFile(resolve(cwd, word)) ? word : namesInShellCode(word),
  );
  readWords(words, cwd, true);
  for (const word of command) readSource(word, cwd, true);
  const onPath = (env.PATH ?? "")
    .split(delimiter)
    .map((folder) => resolve(cwd, folder, command[0] ?? ""));
  add(onPath.filter(isFile).slice(0, 1).filter(hasInterpreterLine), [cwd], true);
  // Python looks for every import beside the script that it started.
  const started = pending.length;
  for (const [at, { path, isCode }] of pending.entries()) {
    if (!isCodeFile(path) && !hasInterpreterLine(path)) continue;
    const [text, folder] = [readHead(path), dirname(realPath(path))];
    if (at < started || text.includes("__main__")) roots.add(folder);
    if (isShellScript(path, text)) readWords(namesInShellCode(text), folder, isCode);
    else readSource(text, folder, isCode, path);
  }
  const inputs = [...found.named].filter(
    (path) => INPUT_NAME.test(basename(path)) && !found.written.has(basename(path)),
  );
  // These are not taken for inputs by their name, since the folder may be one of results.
  const unwritten = [...namedSettings].filter((name) => !found.written.has(basename(name)));
  addMentioned(unwritten, [...namedFolders]);
  const code = new Set([...found.code, ...inputs]);
  return { ...found, code, named: new Set([...found.named].filter((path) => !code.has(path))) };
}

/** The folders that the names stand for, from any of these places. */
function foldersAmong(names: string[], places: string[]): string[] {
  const paths = [...new Set(places)].flatMap((place) => {
    // One listing is cheaper than a look for each word of a long word list.
    const starts = new Set(["", ".", "..", ...namesIn(place)]);
    return names
      .filter((name) => starts.has(name.split("/", 1).join()))
      .map((name) => resolve(place, name));
  });
  return [...new Set(paths)].filter(isFolder);
}

function isShellScript(path: string, text: string): boolean {
  return /\.(?:ba|z)?sh$/.test(path) || /^#!.*\b(?:ba|da|z)?sh\b/.test(text);
}

export function isOutputName(path: string): boolean {
  return OUTPUT_NAME.test(basename(path));
}

/** Interpreters and installed packages differ between machines that run the same agent. */
function isOwnFile(path: string, cwd: string): boolean {
  if (!isFile(path) || /^\/(?:proc|sys|etc)\//.test(path)) return false;
  const folders = ancestorsOf(path).filter((folder) => !isWithin(folder, cwd));
  const isSystemTool = /^(?:\/usr(?:\/local)?)?\/s?bin\/|\/shims\//.test(path);
  const isLinkedPackage =
    realPath(path).includes("/node_modules/") && !cwd.includes("/node_modules/");
  return !(
    INTERPRETER.test(basename(path)) ||
    isSystemTool ||
    isLinkedPackage ||
    folders.some(holdsPackages)
  );
}

function withSources(folders: string[]): string[] {
  return folders.flatMap((folder) => [folder, join(folder, "src")]);
}

/** The modules behind those of a project's commands that are among the words. */
function entryPoints(folder: string, words: string[]): string[] {
  const project = readHead(join(folder, "pyproject.toml"));
  return words.flatMap(
    (word) => new RegExp(`^${escapeRegExp(word)} *= *["']([\\w.]+):`, "m").exec(project)?.[1] ?? [],
  );
}

function manifestIn(folder: string): z.infer<typeof Manifest> {
  return Manifest.parse(parseJsonOrNothing(readHead(join(folder, "package.json"))));
}

/** By its content, since some file systems mark every file as executable. */
function isExecutable(path: string): boolean {
  return hasInterpreterLine(path) || readHead(path, 4) === "\x7fELF";
}

function hasInterpreterLine(path: string): boolean {
  return readHead(path, 2) === "#!";
}
