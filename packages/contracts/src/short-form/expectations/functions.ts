import { readFileSync, realpathSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import { columnKey, fileAt, importsOf } from "@plumbline/io";
import type { Columns } from "../../columns/template.js";
import { partsOf, type Value } from "../../columns/value.js";
import { digestBytes, digestJson } from "../../digest.js";
import type {
  Case,
  CheckFunction,
  CheckFunctions,
  FunctionExpectation,
  LongInteger,
  Script,
  Target,
} from "../../model/index.js";
import type { Entry } from "../entry.js";
import type { Project } from "../project.js";
import { SCRIPT, type Settings } from "../schema.js";

const SCRIPT_FORM =
  "must name a file and a function in it, as in checks.py:amount_ok; the file may be .py, .js, .mjs, .cjs or .ts";
const MAX_SOURCE_SHOWN = 80;

/** A function that an expectation calls. `id` is its own name, if it has one. */
export type Callee = Pick<FunctionExpectation, "file" | "name" | "digest" | "description"> & {
  id?: string;
};

/** Gathers the functions that an evaluation's expectations name. It runs none of their code. */
export class FunctionReader {
  private readonly inline: CheckFunctions["inline"] = new Map();
  readonly scripts: CheckFunctions["scripts"] = new Map();
  private readonly longIntegers: CheckFunctions["longIntegers"] = new Map();
  private readonly callees = new Map<CheckFunction, Callee>();

  constructor(private readonly project: Project) {}

  /** `entry` holds a function, or names one as `checks.py:amount_ok`. */
  read(entry: Entry): Callee | undefined {
    const { raw } = entry;
    if (typeof raw === "function") return this.readInline(raw as CheckFunction);
    const [, written, name] = (typeof raw === "string" && SCRIPT.exec(raw)) || [];
    if (!written || !name) return entry.report(SCRIPT_FORM);
    const script = this.scriptAt(written);
    if (!script) return entry.report(`${written} does not exist`, "missing-file");
    if (!script.functions.has(name)) script.functions.set(name, entry.problemPlace);
    return { id: name, description: name, file: script.file, name, digest: script.digest };
  }

  /** Notes what a script needs to know of a case, beside the case itself. */
  readCase({ id, columns }: Case, written: Columns): void {
    if (this.scripts.size === 0) return;
    const found = Object.keys(columns).flatMap((name) => {
      const key = columnKey(name);
      const paths = [["columns", name], ...(key === "input" || key === "reference" ? [[key]] : [])];
      return paths.flatMap((path) => longIntegersIn(written.get(key), path));
    });
    if (found.length > 0) this.longIntegers.set(id, found);
  }

  /** A script is hidden from the target, which could then not start. */
  refuseProgram(target: Target | undefined, entry: Entry): void {
    if (!target || !("program" in target)) return;
    const { folder, root } = this.project;
    const { command, args } = target.program;
    const run = [command, ...args].map((word) => resolve(root, word));
    for (const file of this.scripts.keys()) {
      if (!run.includes(resolve(folder, file))) continue;
      entry.report(
        `runs ${file}, which is also a script and so is hidden from it; move the checks to a file of their own`,
      );
    }
  }

  /** All that was read, if there is any. */
  withSettings(settings: Settings, top: Entry): CheckFunctions | undefined {
    const { inline, scripts, longIntegers, project } = this;
    if (inline.size + scripts.size === 0) return undefined;
    if (settings.evaluator.kind === "records") {
      top.at("evaluator").report("imports its judgments, so no script would run; remove either");
    }
    const { timeout, python, env } = settings.scripts;
    const isPath = python !== undefined && basename(python) !== python;
    return {
      inline,
      scripts,
      longIntegers,
      timeoutMs: timeout,
      python: isPath ? resolve(project.folder, python) : python,
      environmentKeys: env,
    };
  }

  private readInline(check: CheckFunction): Callee {
    const known = this.callees.get(check);
    if (known) return known;
    // In `{ script: () => … }`, a function takes the name of its key.
    const id = check.name === "script" ? "" : check.name;
    const source = check.toString().replace(/\s+/g, " ");
    // Cut short, a secret in the source could no longer be found and removed.
    const description = id || (source.length <= MAX_SOURCE_SHOWN ? source : "an unnamed function");
    // Two closures may share a source and a name.
    const name = `inline-${this.inline.size + 1}`;
    const callee = { id: id || undefined, description, name, digest: digestBytes(source) };
    this.inline.set(name, check);
    this.callees.set(check, callee);
    return callee;
  }

  private scriptAt(written: string): Script | undefined {
    const { folder, root } = this.project;
    const path = resolve(folder, written);
    const file = relative(folder, path).replaceAll(sep, "/");
    if (!this.scripts.has(file) && fileAt(folder, written)) {
      const paths = [realpathSync(path), ...importsOf(path, [root]).keys()];
      this.scripts.set(file, { file, paths, digest: digestFiles(paths), functions: new Map() });
    }
    return this.scripts.get(file);
  }
}

function longIntegersIn(value: Value | undefined, path: string[]): LongInteger[] {
  if (typeof value?.json !== "number") {
    return (value ? partsOf(value) : []).flatMap(([key, part]) =>
      longIntegersIn(part, [...path, key]),
    );
  }
  const isLong = !Number.isSafeInteger(value.json) && /^-?[1-9]\d*$/.test(value.text);
  return isLong ? [{ path, digits: value.text }] : [];
}

/** Covers what the files hold, and not where they lie. A file that is gone counts as a change. */
export function digestFiles(paths: string[]): string {
  return digestJson(
    paths.map((path) => (fileAt(".", path) ? digestBytes(readFileSync(path)) : null)),
  );
}
