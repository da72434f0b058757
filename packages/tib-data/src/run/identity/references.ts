// What a program's text says about the files that it uses. These read no file, and give more names
// than exist: the caller keeps those that do.
import { basename, extname, join } from "node:path";

const SCRIPT_ENDINGS = [".js", ".mjs", ".cjs", ".ts", ".mts", ".tsx", ".json"];
const IMPORT =
  /(?:\bfrom|\bimport|\brequire)\s*\(?\s*["'`](\.{0,2}\/[^"'`\n]*)["'`]|\brequire_relative\s*\(?["']([^"'\n]+)/g;
const PYTHON_IMPORT =
  /(?:^|[;:"'])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[\w., \t*]+)|import_module\(\s*["']([\w.]+)/gm;
/** Also the end of a template, as in `${here}/ask.md`. */
const PATH_IN_QUOTES = /(?:["'`]|\}(?=\/))([\w./@ -]{1,200})(?=["'`])/g;
/** Between the parts of `here / "a" / "b"` and `join(here, "a", "b")`. */
const BETWEEN_PARTS = /["']\s{0,40}[,/]\s{0,40}["']/g;
const IMPORT_PATH = /\b(?:sys\.path\b|addsitedir\().*/g;
/** A file's name, or a variable, where Python or Node writes to it. */
const TARGET = String.raw`(["'][\w./@ -]{1,200}["']|\b\w{1,60})`;
const FOLDERS = String.raw`(?:[\w.]{0,60}join\()?(?:[\w.]{1,60} ?[,/] ?)?`;
const WRITES = [
  String.raw`\bopen\(${FOLDERS}${TARGET}\)?, ?(?:mode=)?["'][wa][bt+]?["']`,
  String.raw`${TARGET}\)?\.(?:write_(?:text|bytes)\(|open\(["'][wa])`,
  String.raw`\b(?:(?:write|append)File(?:Sync)?|createWriteStream|to_json)\(${FOLDERS}${TARGET}\)?[,)]`,
].map((source) => new RegExp(source, "g"));
const ASSIGNMENT = /^[ \t]*(?:(?:export|const|let|var) )*(?:self\.)?(\w+)(?:: \w+)? ?=(.*)/gm;
const OUTPUT_FLAG =
  /^(?:>|tee|touch|-o|--?(?:[\w-]*[-_])?(?:log|out|output|cache|trace|state|save|db)(?:[-_]?(?:file|path|to))?)$/i;

/** The files that a JavaScript or Ruby module imports by their path. */
export function importedFiles(text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, script, ruby]) =>
    script ? scriptFiles(script) : [`${ruby}.rb`],
  );
}

/** The files that Node, or a runner of TypeScript, may take a name for. */
export function scriptFiles(name: string): string[] {
  const completed = SCRIPT_ENDINGS.flatMap((ending) => [
    name + ending,
    join(name, `index${ending}`),
  ]);
  return [
    name,
    name.replace(/\.([cm]?)js$/, ".$1ts"),
    ...(extname(name) === ".js" ? [] : completed),
  ];
}

export function pythonImports(text: string): string[] {
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, list = "", loaded]) => {
    const names = list.replace(/#.*|\sas\s+\w+/g, "").match(/[\w.]+/g) ?? [];
    const modules = from
      ? [from, ...names.map((name) => from.replace(/(?<=\w)$/, ".") + name)]
      : names;
    return (loaded ? [loaded] : modules).flatMap(pythonFiles);
  });
}

/** For `a.b`: `a.py`, `a/__init__.py`, `a/b.py` and `a/b/__init__.py`. */
export function pythonFiles(module: string): string[] {
  const dots = /^\.*/.exec(module)?.[0].length ?? 0;
  const start = "../".repeat(Math.max(dots - 1, 0));
  const parts = module.slice(dots).split(".");
  return parts
    .map((_, at) => join(start, ...parts.slice(0, at + 1)))
    .flatMap((path) => [`${path}.py`, join(path, "__init__.py")]);
}

/** Files and folders alike. A leading slash may follow a folder that is computed. */
export function quotedPaths(text: string): string[] {
  const quoted = [text, text.replace(BETWEEN_PARTS, "/")].flatMap((one) =>
    [...one.matchAll(PATH_IN_QUOTES)].map(([, name = ""]) => name),
  );
  return [...new Set(quoted.flatMap((name) => [name, name.replace(/^\/+/, "")]))];
}

/** The folders that Python code adds to its search for modules. */
export function importFolders(text: string): string[] {
  return (text.match(IMPORT_PATH) ?? []).flatMap(quotedPaths);
}

/** The base names of the files that the code writes, by their name or through a variable. */
export function writtenNames(text: string): string[] {
  const targets = new Set(
    WRITES.flatMap((pattern) => [...text.matchAll(pattern)]).map(([, target = ""]) => target),
  );
  const assigned = [...text.matchAll(ASSIGNMENT)]
    .filter(([, variable = ""]) => targets.has(variable))
    .map(([, , value = ""]) => value);
  return [...targets, ...assigned].flatMap(quotedPaths).map((path) => basename(path));
}

/** All in shell code that could name a file, inside quotes too. `>` counts, and `$DIR/x` gives `x`. */
export function namesInShellCode(text: string): string[] {
  const plain = text.replace(/^\s*#.*/gm, "").replace(/(?:\$\{[^}\n]*\}|\$\w+|\))"?\//g, " ");
  return plain.match(/[^\s'"`;|&()<>=]+|>/g) ?? [];
}

/** The words that name where a command writes. */
export function outputsIn(words: readonly string[]): string[] {
  return words.filter((_, at) => OUTPUT_FLAG.test(words[at - 1] ?? ""));
}
