import {
  type BudgetCheck,
  type CallsCheck,
  compareNumbers,
  type ExactJson,
  exactAt,
  isExactObject,
  isLong,
  isNumber,
  type Json,
  type JsonType,
  jsonTypeOf,
  type KeyedShape,
  type LeafCheck,
  memberOf,
  Numeral,
  type Operand,
  toJson,
  valuesIn,
  visibleText,
} from "@plumbline/contracts";
import { isAmbiguous, repeatedKeyIn } from "./ambiguity.js";
import { resolveBudget } from "./budget.js";
import { hasEnding } from "./ending.js";
import {
  isAnswer,
  readOperand,
  referenceSet,
  type Scope,
  type Source,
  sourceOf,
} from "./evidence.js";
import { findText } from "./find-text.js";
import { schemaErrorIn } from "./json-schema.js";
import { comparedText, looksSame } from "./json-text.js";
import { firstMatch } from "./regex.js";
import { answerHolds, matchedTexts } from "./search.js";
import { resolveCalls } from "./tool-calls.js";

type Value = ExactJson | undefined;

/**
 * `empty` is a collection with nothing to check, `overran` a pattern that ran out of time, and
 * `unclear` an answer that can be read either way.
 */
export type LeafResult = boolean | "empty" | "overran" | "unclear";

const COUNTS_EMPTY_LISTS = new Set(["existence", "absence", "count-tolerance", "ends"]);

export function resolveLeaf(check: LeafCheck, scope: Scope): LeafResult {
  if (check.op === "calls") return resolveCalls(check, scope);
  if (check.op === "within") return resolveBudget(check, scope);
  if (check.op === "ends" && "orCall" in check.ending && scope.steps?.at(-1)?.toolCalls?.length)
    return true;
  const values = check.operands.map((operand) => readOperand(operand, scope));
  const sources = check.operands.map((operand) => sourceOf(operand, scope));
  const isMissingEvidence = (operand: Operand, position: number): boolean => {
    const value = values[position];
    if (value !== undefined) return isEmptyList(value) && !COUNTS_EMPTY_LISTS.has(check.op);
    return "pointer" in operand && (scope.declaredCollections ?? []).includes(operand.pointer);
  };
  // In the short form an empty list is an answer like any other.
  const isGated =
    check.op !== "covers-by-key" && !sources.some((one) => one?.channel === "output-json");
  if (isGated && check.operands.some(isMissingEvidence)) return "empty";
  if (check.operands.some((operand, at) => isAmbiguous(operand, values[at], scope)))
    return "unclear";
  if (repeatedKeyIn(check, values)) return "unclear";

  if (check.op === "set-membership") values[1] = membersOf(check.operands[1], scope);
  return compare(check, atOnePrecision(values), sources[0]);
}

/** A long number that was stored or handed in already rounded can only be held against a rounded one. */
function atOnePrecision(values: Value[]): Value[] {
  const all = values.flatMap((value) => valuesIn(value ?? null));
  const isMixed =
    all.some((one) => one instanceof Numeral) &&
    all.some((one) => typeof one === "number" && isLong(one));
  return isMixed ? values.map((value) => value && toJson(value)) : values;
}

function compare(
  check: Exclude<LeafCheck, CallsCheck | BudgetCheck>,
  [first, second]: Value[],
  source?: Source,
): LeafResult {
  switch (check.op) {
    case "equality":
    case "deep-equality":
      return looksSame(first, second, check.ignoreCase);
    case "less-than":
      return isBelow(first, second);
    case "greater-than":
      return isBelow(second, first);
    case "existence":
      return first !== undefined;
    case "absence":
      return first === undefined;
    case "ends":
      return hasEnding(check.ending, source?.observation);
    case "schema": {
      const error = first === undefined || schemaErrorIn(check, first);
      return error === "overran" ? error : !error;
    }
    case "has-type":
      return first !== undefined && check.types.includes(typeOf(first));
    case "containment":
      return contains(first, second, check.ignoreCase, source);
    case "set-membership":
      return Array.isArray(second) && hasAll(second, [first], check.ignoreCase);
    case "regex":
      return matches(first, check, source);
    case "ordering":
      return isOrdered(first, check.key, check.order);
    case "count-tolerance":
      return Array.isArray(first) && Math.abs(first.length - check.expected) <= allowance(check);
    case "shape":
      return hasShape(first, check.descriptor);
    case "covers-by-key":
      return coversByKey(first, second, check);
  }
}

/** The values of a literal list, or of a reference set's single key. */
export function membersOf(operand: Operand, scope: Scope): ExactJson[] {
  const set = "referenceSet" in operand ? referenceSet(operand.referenceSet, scope) : undefined;
  const list =
    set?.members.map((one) => exactAt(one, set.keys.slice(0, 1))) ?? readOperand(operand, scope);
  return Array.isArray(list) ? list.filter((member) => member !== undefined) : [];
}

export function allowance(count: Extract<LeafCheck, { op: "count-tolerance" }>): number {
  return count.relative ? (count.expected * count.tolerance) / 100 : count.tolerance;
}

function isEmptyList(value: Value): boolean {
  return Array.isArray(value) && value.length === 0;
}

function typeOf(value: ExactJson): JsonType {
  return isNumber(value) ? "number" : jsonTypeOf(value as Json);
}

function isBelow(a: Value, b: Value): boolean {
  return isNumber(a) && isNumber(b) && compareNumbers(a, b) < 0;
}

/**
 * One text of a list or an object is enough, except for a pattern that the empty text matches, such
 * as `^(?!.*bad)`. That says what is absent, and so must hold of them all.
 */
function matches(
  value: Value,
  { pattern, ignoreCase }: Extract<LeafCheck, { op: "regex" }>,
  source?: Source,
): LeafResult {
  const isFoundIn = (texts: string[]): boolean | "overran" => {
    const at = firstMatch(texts, pattern, { ignoreCase, countsUnits: !isAnswer(source) });
    return at === "overran" ? at : at >= 0;
  };
  const texts = matchedTexts(value ?? null, source);
  const found = isFoundIn(texts);
  if (found !== true || texts.length === 1 || isFoundIn([""]) !== true) return found;
  return texts.every((text) => isFoundIn([text]) === true) || "unclear";
}

function contains(
  container: Value,
  sought: Value,
  ignoreCase = false,
  source?: Source,
): LeafResult {
  if (container === undefined || sought === undefined) return false;
  if (source && isAnswer(source)) return answerHolds(container, sought, source, ignoreCase);
  if (Array.isArray(container)) {
    return hasAll(container, Array.isArray(sought) ? sought : [sought], ignoreCase);
  }
  if (typeof container !== "string" || typeof sought !== "string") return false;
  return findText(container, sought, ignoreCase) >= 0;
}

function hasAll(list: Value[], wanted: Value[], ignoreCase = false): boolean {
  const present = textsOf(list, ignoreCase);
  return wanted.every(
    (value) => value !== undefined && present.has(comparedText(value, ignoreCase)),
  );
}

function textsOf(values: Value[], ignoreCase = false): Set<string> {
  return new Set(
    values.flatMap((value) => (value === undefined ? [] : comparedText(value, ignoreCase))),
  );
}

function keysOf(rows: ExactJson[], key: string): Value[] {
  return rows.map((row) => (isExactObject(row) ? memberOf(row, key) : undefined));
}

function isOrdered(rows: Value, key: string, order: "ascending" | "descending"): boolean {
  if (!Array.isArray(rows)) return false;
  const keys = keysOf(rows, key);
  if (order === "descending") keys.reverse();
  return keys.slice(1).every((next, position) => {
    const previous = keys[position];
    if (isNumber(previous)) return isNumber(next) && compareNumbers(previous, next) <= 0;
    if (typeof previous !== "string" || typeof next !== "string") return false;
    return visibleText(previous) <= visibleText(next);
  });
}

function hasShape(value: Value, { requiredKeys, permittedKeys, types }: KeyedShape): boolean {
  if (!isExactObject(value)) return false;
  const permitted = new Set(permittedKeys.map(visibleText));
  const fits = ([key, member]: [string, ExactJson]): boolean => {
    const type = memberOf(types, key);
    return permitted.has(visibleText(key)) && (!type || type === typeOf(member));
  };
  return (
    requiredKeys.every((key) => memberOf(value, key) !== undefined) &&
    Object.entries(value).every(fits)
  );
}

function coversByKey(
  expected: Value,
  actual: Value,
  { expectedKey, actualKey }: { expectedKey: string; actualKey: string },
): LeafResult {
  if (!Array.isArray(expected) || !Array.isArray(actual)) return false;
  if (expected.length === 0 || actual.length === 0) return "empty";
  const found = keysOf(actual, actualKey);
  return (
    actual.length === expected.length &&
    textsOf(found).size === actual.length &&
    hasAll(keysOf(expected, expectedKey), found)
  );
}
