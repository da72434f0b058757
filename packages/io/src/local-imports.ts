import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { isFile } from "./paths.js";

/** Anything larger is an interpreter or a model's weights. */
const MAX_SCRIPT_BYTES = 8 * 2 ** 20;

const CODE_FILE = /\.(?:[cm]?[jt]sx?|py|(?:ba|z)?sh|rb|p[lm]|php|lua|r)$/i;
const INSTALLED = /[\\/](?:node_modules|(?:site|dist)-packages)[\\/]/;
const COMMENT_LINE = /^[ \t]*(?:#|\/\/|\/?\*).*/gm;

const MODULE = /\b(?:from|import|require(?:_relative)?)\s*\(?\s*["'`]([^"'`\n]+)/g;
const MODULE_ENDINGS = ["", ".js", ".ts", ".json", ".rb", "/index.js", "/index.ts"];
const PYTHON_IMPORT = /\b(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]*\)|[\w \t.,*]+)/g;
/** A whole string, as in `join(here, "rules.py")`. */
const QUOTED_PATH = /["'`]([\w./-]+)(?=["'`])/g;
/** A word, less any variable before it, as in `. "$here/rules.sh"`. */
const SHELL_PATH = /(?:\$\w+)?([\w./-]+)/g;

/**
 * By path, the content of the local code that a script imports, sources or runs, directly or not. It is
 * found by reading, so a computed name is missed. Installed packages are left out, and so is data,
 * which a script may write as it runs. Python also looks for modules in `roots`.
 */
export function importsOf(script: string, roots: string[] = []): Map<string, Buffer> {
  const entry = realpathSync(script);
  const found = new Map([[entry, contentOf(entry)]]);
  // A map's iterator also visits what is added on the way.
  for (const [file, content] of found) {
    if (!content || isInstalled(file)) continue;
    for (const path of new Set(pathsIn(content.toString(), file, [dirname(entry), ...roots]))) {
      const real = isFile(path) && realpathSync(path);
      if (real && !found.has(real) && !isInstalled(real)) found.set(real, contentOf(real));
    }
  }
  const imports = [...found].slice(1);
  return new Map(imports.flatMap(([path, content]) => (content ? [[path, content]] : [])));
}

/** Whether a file is part of a package that was installed, and so none of the user's own code. */
export function isInstalled(path: string): boolean {
  return INSTALLED.test(path);
}

export function fileAt(folder: string, name: string): string | undefined {
  const path = resolve(folder, name);
  return isFile(path) ? path : undefined;
}

export function contentOf(path: string): Buffer | undefined {
  try {
    return statSync(path).size <= MAX_SCRIPT_BYTES ? readFileSync(path) : undefined;
  } catch {
    // Running the command reports the fault.
    return undefined;
  }
}

/** Every path that a name in the file could mean. Most do not exist. */
function pathsIn(text: string, file: string, roots: string[]): string[] {
  const interpreter = /^#!.*/.exec(text)?.[0];
  if (!interpreter && !CODE_FILE.test(file)) return [];
  const language = `${extname(file)} ${interpreter}`;
  const code = text.replace(COMMENT_LINE, "");
  const folder = dirname(file);
  const named = captures(code, /\b(?:ba|da|z)?sh\b/.test(language) ? SHELL_PATH : QUOTED_PATH)
    .filter((name) => CODE_FILE.test(name))
    .flatMap((name) => [resolve(folder, name), join(folder, name)]);
  const isPython = /\.py\b|python|\buv\b/.test(language);
  if (!isPython) return [...named, ...modules(code, folder)];
  return [...named, ...roots.flatMap((root) => pythonModules(code, folder, root))];
}

function modules(code: string, folder: string): string[] {
  return captures(code, MODULE).flatMap((name) => {
    const path = resolve(folder, name);
    // Ruby alone names a local file without a path. TypeScript names one by its compiled form.
    if (!/^[./]/.test(name)) return `${path}.rb`;
    return [...MODULE_ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")];
  });
}

/** `from a.b import c` may run `a`, `a.b` and `a.b.c`, each a file or a package. */
function pythonModules(code: string, folder: string, root: string): string[] {
  return [...code.matchAll(PYTHON_IMPORT)].flatMap(([, from = "", names = ""]) => {
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const base = dots > 0 ? join(folder, "../".repeat(dots - 1)) : root;
    return (names.match(/[\w.]+/g) ?? []).flatMap((name) => {
      const parts = `${from}.${name}`.split(".").filter(Boolean);
      const paths = parts.map((_, at) => join(base, ...parts.slice(0, at + 1)));
      return paths.flatMap((path) => [`${path}.py`, join(path, "__init__.py")]);
    });
  });
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, capture = ""]) => capture);
}
