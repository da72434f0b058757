import { type Context, createContext, Script } from "node:vm";
import {
  compilePattern,
  type Pattern,
  type PatternOptions,
  plainPattern,
} from "@plumbline/contracts";
import { sumBy } from "@plumbline/helpers";
import { stepBound } from "./step-bound.js";

type Compiled = Pattern & { steps(length: number): number };

const DEADLINE_MS = 2_000;
/** A pattern that has overrun once must not cost the full deadline in each of 10,000 cases. */
const REPEAT_DEADLINE_MS = 50;
const CHEAP_STEPS = 2e7;
/** Each case may have patterns of its own. */
const MAX_COMPILED = 500;

const compiled = new Map<string, Compiled>();
const overran = new Set<unknown>();
let guard: { script: Script; context: Context } | undefined;

/**
 * Where the first match in any of the texts starts, -1 where there is none, or `overran` when there is
 * no result in time. Only a script run with a timeout can be interrupted, and that starts a thread,
 * so a match that is sure to be quick skips it.
 */
export function firstMatch(
  texts: string[],
  source: string,
  options: PatternOptions,
): number | "overran" {
  const pattern = patternOf(source, options);
  const prepared = texts.map(pattern.prepare);
  const search = (): number => {
    for (const text of prepared) {
      const at = text.search(pattern.regexFor(text));
      if (at >= 0) return at;
    }
    return -1;
  };
  const steps = sumBy(prepared, ({ length }) => pattern.steps(length));
  return withDeadline(search, source, steps);
}

/** `key` names the patterns that `search` runs, and `steps` bounds their work. */
export function withDeadline<T>(search: () => T, key: unknown, steps: number): T | "overran" {
  const timeout = overran.has(key) ? REPEAT_DEADLINE_MS : DEADLINE_MS;
  try {
    if (steps <= CHEAP_STEPS) return search();
    guard ??= { script: new Script("search()"), context: createContext() };
    return guard.script.runInContext(Object.assign(guard.context, { search }), { timeout });
  } catch {
    overran.add(key);
    return "overran";
  }
}

function patternOf(source: string, options: PatternOptions): Compiled {
  const key = JSON.stringify([source, options]);
  const known = compiled.get(key);
  if (known) return known;
  const pattern = compileOrPlain(source, options);
  const made = { ...pattern, steps: stepBound(pattern.regexFor("")) };
  if (compiled.size >= MAX_COMPILED) compiled.clear();
  compiled.set(key, made);
  return made;
}

/** A stored run may hold a pattern that loading now refuses. */
function compileOrPlain(source: string, options: PatternOptions): Pattern {
  try {
    return compilePattern(source, options);
  } catch {
    return plainPattern(source, options.ignoreCase);
  }
}
