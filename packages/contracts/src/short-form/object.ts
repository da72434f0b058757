import { isRegExp } from "node:util/types";
import { MAX_NESTING, type Problem } from "@plumbline/io";
import { IN_CODE } from "../locate.js";
import { Entry, type Path } from "./entry.js";

const EXPECTATION = String.raw`(?:cases/\d+/(?:turns/\d+/)?)?expect(?:/\d+)?`;
const TAKES_FUNCTION = new RegExp(
  `^(?:(?:target|variants/[^/]+)(?:/function)?|${EXPECTATION}(?:/script)?)$`,
);
const TAKES_PATTERN = new RegExp(`^${EXPECTATION}(?:/not)?/matches$`);
/** Left out for being undefined, any of these would drop a check or a variant's change without a word. */
const MUST_BE_DEFINED = new RegExp(
  `^(?:variants/[^/]+(?:/[^/]+)?$|${EXPECTATION}(?:/not)?/(?!(?:id|description|minimumPassRate|ignoreCase|optional)$)[^/])`,
);

const AS_TEXT = "write it as text";
const ADVICE: Record<string, string> = {
  BigInt: `${AS_TEXT}, or as a number`,
  Date: `${AS_TEXT}, as with toISOString()`,
  Function: "only the target, a variant and the items of expect may be functions",
  Map: "use Object.fromEntries()",
  Promise: "await it",
  RegExp: "only matches takes one",
  Set: "use [...set]",
};

/**
 * Reads an object in place of the YAML. The entry holds a copy, which is JSON but for the target
 * and the checks that are functions. What JSON would drop or change goes to `problems`.
 */
export function readObject(object: object, problems: Problem[]): Entry {
  const origin = { file: IN_CODE, lineOf: () => undefined, problems };
  const ancestors = new Set<unknown>();

  function refuse(path: Path, message: string): null {
    new Entry(origin, null, null, path).report(message);
    return null;
  }

  function copy(value: unknown, path: Path): unknown {
    if (isScalar(value)) return value;
    if (typeof value === "function" && TAKES_FUNCTION.test(path.join("/"))) return value;
    if (isRegExp(value) && TAKES_PATTERN.test(path.join("/"))) return patternOf(value);
    return Array.isArray(value) || isPlain(value)
      ? copyParts(value, path)
      : refuse(path, whyNotJson(value));
  }

  function copyParts(value: object, path: Path): unknown {
    if (ancestors.has(value)) return refuse(path, "is an object that holds itself");
    if (path.length >= MAX_NESTING)
      return refuse(path.slice(0, 3), `nests deeper than the limit of ${MAX_NESTING} levels`);
    ancestors.add(value);
    const copied = Array.isArray(value)
      ? Array.from(value, (item, index) => copy(item, [...path, index]))
      : copyMembers(value, path);
    ancestors.delete(value);
    return copied;
  }

  function copyMembers(value: object, path: Path): object {
    const given = Object.entries(value).filter(
      ([key, member]) => member !== undefined || MUST_BE_DEFINED.test([...path, key].join("/")),
    );
    return Object.fromEntries(given.map(([key, member]) => [key, copy(member, [...path, key])]));
  }

  return new Entry(origin, copyMembers(object, []));
}

function isScalar(value: unknown): boolean {
  const type = typeof value;
  return value === null || type === "string" || type === "boolean" || Number.isFinite(value);
}

function whyNotJson(value: unknown): string {
  if (value === undefined) return "is undefined; give it a value, or leave it out";
  if (typeof value === "number") return `is ${value}, which JSON cannot hold`;
  const type = typeof value === "function" ? "Function" : Object(value).constructor?.name;
  const advice = ADVICE[type] ?? "write its data as a plain object";
  return `is of type ${type}, which JSON cannot hold; ${advice}`;
}

/** Also of another realm, as in a test runner's sandbox. */
function isPlain(value: unknown): value is object {
  if (typeof value !== "object") return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function patternOf({ source, flags, sticky }: RegExp): string {
  const kept = flags.replace(/[^ims]/g, "");
  return (kept && `(?${kept})`) + (sticky ? `(?<![^])(?:${source})` : source);
}
