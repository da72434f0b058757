import {
  answerData,
  answerText,
  type ExactJson,
  exactAt,
  isNumber,
  type LeafCheck,
  type Operand,
  RepeatedKey,
  type SchemaCheck,
} from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import { repeatedKeyIn } from "./ambiguity.js";
import { isAnswer, readOperand, type Scope, type Source, sourceOf } from "./evidence.js";
import { findText } from "./find-text.js";
import { schemaErrorIn } from "./json-schema.js";
import { resolveLeaf } from "./leaves.js";
import { pathOf } from "./name-operand.js";
import { quote, quoteAround, safeText } from "./quote.js";
import { firstMatch } from "./regex.js";
import { isSpaced, matchedTexts } from "./search.js";

/** Up to this length, a value is shown whole instead of the part of it that matters. */
const SHORT = 100;

/** What a leaf found at its subject, and where that is not plain to see, why it will not do. */
export function describeFound(check: LeafCheck, subject: Operand, scope: Scope): string {
  const value = readOperand(subject, scope);
  const source = sourceOf(subject, scope);
  const values = check.operands.map((operand) => readOperand(operand, scope));
  const repeated = value instanceof RepeatedKey ? value : repeatedKeyIn(check, values);
  if (value === undefined || repeated) return describeOperand(repeated, source, scope);

  const whole = quote(value, scope);
  switch (check.op) {
    case "count-tolerance":
      return Array.isArray(value) ? `${value.length}: ${whole}` : whole;
    case "schema":
      return describeSchemaError(check, value, scope);
    case "less-than":
    case "greater-than":
    case "has-type":
      return typeof value === "string" && isAnswer(source) ? `the text ${whole}` : whole;
    case "containment":
    case "regex":
      if (isNumber(value) && isAnswer(source)) return `the number ${whole}, which is no text`;
      return describeSearch(check, value, source, scope);
    default:
      return whole;
  }
}

function describeSchemaError(check: SchemaCheck, value: ExactJson, scope: Scope): string {
  const [error, whole] = [schemaErrorIn(check, value), quote(value, scope)];
  if (error === undefined) return whole;
  if (error === "overran") return `a pattern of the schema ran out of time on ${whole}`;
  const fault = safeText(`${error.path && `at ${error.path}: `}${error.problem}`, scope);
  return `a schema error (${truncate(fault)}) in ${whole}`;
}

function describeSearch(
  check: LeafCheck,
  value: ExactJson,
  source: Source | undefined,
  scope: Scope,
): string {
  const whole = quote(value, scope);
  const result = resolveLeaf(check, scope);
  if (result === "overran") return `the pattern ran out of time on ${whole}`;
  if (result !== true && result !== "unclear") return whole;

  const locate = (text: string): number => placeIn(text, check, scope);
  const isShort = typeof value !== "string" && whole.length <= SHORT;
  const text = isShort ? undefined : matchedTexts(value, source).find((one) => locate(one) >= 0);
  const part = text === undefined ? whole : quoteAround(text, locate, scope);
  if (result === true) return part;
  const isPhrase = isSpaced(String(check.operands.map((one) => readOperand(one, scope))[1]));
  return `it only ${isPhrase ? "with other spacing or a line break" : "as part of a word"}: ${part}`;
}

/** Where a text holds what a search looks for, or -1. */
function placeIn(text: string, check: LeafCheck, scope: Scope): number {
  if (check.op === "regex") {
    const match = firstMatch([text], check.pattern, { ignoreCase: check.ignoreCase });
    return match === "overran" ? -1 : match;
  }
  if (check.op !== "containment") return -1;
  const sought = readOperand(check.operands[1], scope);
  return typeof sought === "string" ? findText(text, sought, check.ignoreCase) : -1;
}

/** Any value, and also one that is absent or has several readings. */
export function describeOperand(
  value: ExactJson | undefined,
  source: Source | undefined,
  scope: Scope,
): string {
  if (value instanceof RepeatedKey) {
    return `JSON that repeats the key ${quote(value.key, scope)}, as ${quote(value, scope)}`;
  }
  if (value !== undefined || source?.channel !== "output-json") return quote(value, scope);

  const { output = "" } = source.observation;
  const { value: data, blocks } = answerData(output);
  if (data !== undefined) return describeMissing(data, source.tokens, scope);
  if (answerText(output) === "") return "an empty answer";
  const answer = quote(answerText(output), scope);
  if (blocks > 1) return `${blocks} blocks of JSON, where one is needed: ${answer}`;
  return source.tokens.length > 0 ? `an answer that is no JSON: ${answer}` : answer;
}

/** A long answer is shown from the last step of the path that it has. */
function describeMissing(data: ExactJson, tokens: string[], scope: Scope): string {
  const whole = quote(data, scope);
  const depth = tokens.findIndex((_, at) => exactAt(data, tokens.slice(0, at + 1)) === undefined);
  if (whole.length <= SHORT || depth <= 0) return `an answer without it: ${whole}`;
  const reached = tokens.slice(0, depth);
  return `an answer without it, whose ${pathOf(reached)} is ${quote(exactAt(data, reached), scope)}`;
}
