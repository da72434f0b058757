import { numberOf, readingsOf, typedValue, type Value } from "../../columns/value.js";
import {
  answerText,
  type Check,
  type Ending,
  EVERY_ITEM,
  endsWith,
  type Json,
  type JsonObject,
  type JsonType,
  type LiteralOperand,
  literalOf,
  type PointerOperand,
  pointerTokens,
  withoutEscapeCodes,
} from "../../model/index.js";
import { NO_COLOUR_CODES, patternProblem } from "../../patterns/pattern-problem.js";
import { CALL } from "../targets/subject.js";

export type Operator =
  | "equals"
  | "contains"
  | "matches"
  | "oneOf"
  | "lessThan"
  | "greaterThan"
  | "exitCode"
  | "status"
  | "toolError";

export type Comparison = {
  operator: Operator;
  /** For `contains` and `oneOf`, each item of the list. */
  values: Value[];
  /** Into the answer as JSON. Left out, the answer is text. */
  pointer?: string;
  ignoreCase: boolean;
  negated: boolean;
};

/** A comparison makes no sense as written. */
export class ComparisonError extends Error {}

type Claim = {
  holds: Check[];
  /** That there is a value to compare. Without it, `not` would pass on an answer that lacks one. */
  applies?: Check[];
};

export const channel = (name: string): PointerOperand => ({
  pointer: `/interactions/${CALL}/${name}`,
});
const TEXT = channel("output");
const SEARCHED_TEXT = channel("output-text");
const SEARCHABLE: JsonType[] = ["string", "array", "object"];
const NO_CARRIAGE_RETURNS = "looks for a kind of line end, but checks see each as \\n";

export function toCheck(comparison: Comparison): Check {
  const { holds, applies = [] } = CLAIMS[comparison.operator](comparison);
  if (!comparison.negated) return all(holds);
  const none = holds.map((check): Check => ({ op: "not", operands: [check] }));
  return all([...applies, ...none]);
}

export function all(operands: Check[]): Check {
  return operands.length === 1 && operands[0] ? operands[0] : { op: "all", operands };
}

function any(operands: Check[]): Check {
  return operands.length === 1 && operands[0] ? operands[0] : { op: "any", operands };
}

const CLAIMS: Record<Operator, (comparison: Comparison) => Claim> = {
  equals: equalsOneOf,
  oneOf: equalsOneOf,
  contains,
  matches,
  lessThan: (comparison) => bounded("less-than", comparison),
  greaterThan: (comparison) => bounded("greater-than", comparison),
  exitCode: ({ values }) => ends({ kind: "exit", code: wholeNumber(values) }),
  status: ({ values }) => ends({ kind: "status", code: wholeNumber(values) }),
  toolError({ values }) {
    const flag = values.flatMap(readingsOf).find((reading) => typeof reading === "boolean");
    return ends({ kind: "tool", isError: flag ?? refuse("must be true or false") });
  },
};

export function isComparison(operator: string): operator is Operator {
  return Object.hasOwn(CLAIMS, operator);
}

function equalsOneOf({ values, pointer, ignoreCase, negated }: Comparison): Claim {
  const data = channel(`output-json${pointer ?? ""}`);
  const exists: Check = { op: "existence", operands: [data] };
  const same = (operand: PointerOperand, literal: LiteralOperand): Check => ({
    op: "equality",
    operands: [operand, literal],
    ...(ignoreCase && { ignoreCase }),
  });
  const readings = values.flatMap(literalsOf);
  if (pointer !== undefined) {
    const isOne = (operand: PointerOperand): Check =>
      any(readings.map((one) => same(operand, one)));
    const isOfItems =
      takesEveryItem(pointer) && !readings.some(({ literal }) => Array.isArray(literal));
    return { holds: [isOfItems ? ofItems(data, isOne, negated) : isOne(data)], applies: [exists] };
  }
  // An object's spacing and key order are no part of it, so it is never compared as text alone.
  const structures = readings
    .filter(({ literal }) => isStructure(literal))
    .map((reading) => same(data, reading));
  const texts = values.filter(({ json }) => !isStructure(json));
  const holds = [
    any([...texts.map(({ text }) => same(TEXT, { literal: answerText(text) })), ...structures]),
  ];
  return texts.length > 0 ? { holds } : { holds, applies: [exists] };
}

function contains({ values, pointer, ignoreCase }: Comparison): Claim {
  const operand = pointer === undefined ? SEARCHED_TEXT : channel(`output-json${pointer}`);
  const has = (literal: LiteralOperand): Check => ({
    op: "containment",
    operands: [operand, literal],
    ...(ignoreCase && { ignoreCase }),
  });
  const holds = values.map((value) => {
    // A YAML block ends in a line break, which the trimmed answer has lost.
    const text = value.text.replace(/\r?\n$/, "");
    if (text === "" || value.json === null) refuse("is empty, and so checks nothing");
    if (text === "\r") refuse(NO_CARRIAGE_RETURNS);
    const seen = withoutEscapeCodes(text);
    if (seen.includes("\x1b") || (seen !== text && seen.trim() === "")) refuse(NO_COLOUR_CODES);
    if (pointer !== undefined) {
      const elements = literalsOf(value).filter(({ literal }) => typeof literal !== "string");
      return any([{ literal: text }, ...elements].map(has));
    }
    return isStructure(value.json)
      ? refuse('must be text; put text that holds ": " in quotes, or give a path to a list')
      : has({ literal: text });
  });
  const typed = pointer === undefined ? [] : [hasType(operand, ...SEARCHABLE)];
  return { holds, applies: typed };
}

function matches(comparison: Comparison): Claim {
  const {
    values: [value = typedValue("")],
    pointer,
    ignoreCase,
    negated,
  } = comparison;
  const operand = pointer === undefined ? SEARCHED_TEXT : channel(`output-json${pointer}`);
  const source = value.text.replace(/^\(\?i\)|\r?\n$/g, "");
  const isMatched = (subject: PointerOperand): Check => ({
    op: "regex",
    operands: [subject],
    pattern: source,
    ...((ignoreCase || value.text.startsWith("(?i)")) && { ignoreCase: true }),
  });
  const problem = PATTERN_SLIPS.find(([slip]) => slip.test(source))?.[1] ?? patternProblem(source);
  if (problem !== undefined) refuse(problem);
  const typed = pointer === undefined ? [] : [hasType(operand, ...SEARCHABLE)];
  // A search of the list already finds a match in any item.
  const isOfItems = takesEveryItem(pointer ?? "") && !negated;
  return {
    holds: [isOfItems ? ofItems(operand, isMatched, false) : isMatched(operand)],
    applies: typed,
  };
}

/** Each of these is a valid pattern, yet never what was meant. */
const PATTERN_SLIPS: [RegExp, string][] = [
  [/^$/, "is empty, and so matches every answer"],
  [/^\/.+\/[gimsu]*$/s, "takes a pattern without /slashes/; write \\/ to match one"],
  [/[\b]/, "holds a backspace, which is what \\b means in double quotes; use single quotes"],
  [/^(?:\\r|\r)(?:\\n)?$/, NO_CARRIAGE_RETURNS],
];

function bounded(op: "less-than" | "greater-than", comparison: Comparison): Claim {
  const {
    values: [value = typedValue("")],
    pointer = "",
  } = comparison;
  const operand = channel(`output-json${pointer}`);
  // `numberOf` is wary of a sign, which also starts a phone number. A bound is never one.
  const bound =
    numberOf({
      ...value,
      text: value.text
        .trim()
        .replace(/^\+/, "")
        .replace(/^\u2212/, "-"),
    }) ?? refuse(`must be a number such as 1200 or 1.2, not "${value.text}"`);
  const isWithin = (subject: PointerOperand): Check => ({
    op,
    operands: [subject, literalOf(bound, value.text)],
  });
  if (!takesEveryItem(pointer))
    return { holds: [isWithin(operand)], applies: [hasType(operand, "number")] };
  return {
    holds: [ofItems(operand, isWithin, comparison.negated)],
    applies: [ofItems(operand, (item) => hasType(item, "number"), false)],
  };
}

function takesEveryItem(pointer: string): boolean {
  return pointerTokens(pointer).includes(EVERY_ITEM);
}

/** Holds of every item. Once `negated`, it holds of none. */
function ofItems(
  collection: PointerOperand,
  checkOf: (item: PointerOperand) => Check,
  negated: boolean,
): Check {
  return { op: negated ? "for-any" : "for-all", collection, predicate: checkOf({ pointer: "@/" }) };
}

/** One for each JSON value that a value may stand for. */
function literalsOf(value: Value): LiteralOperand[] {
  return readingsOf(value).map((reading) => literalOf(reading, value.text));
}

function ends(ending: Ending): Claim {
  return { holds: [endsWith(CALL, ending)] };
}

function wholeNumber(values: Value[]): number {
  const [number = Number.NaN] = values.map(numberOf);
  return Number.isInteger(number) ? number : refuse("must be a whole number");
}

/** Text that is no JSON fits no schema, and must not pass under `not`. */
export function schemaCheck(literal: JsonObject, pointer = "", negated = false): Check {
  const operand = channel(`output-json${pointer}`);
  const fits: Check = { op: "schema", operands: [operand], literal };
  if (!negated) return fits;
  return all([
    { op: "existence", operands: [operand] },
    { op: "not", operands: [fits] },
  ]);
}

function hasType(operand: PointerOperand, ...types: JsonType[]): Check {
  return { op: "has-type", operands: [operand], types };
}

function isStructure(json: Json): boolean {
  return typeof json === "object" && json !== null;
}

export function refuse(message: string): never {
  throw new ComparisonError(message);
}
