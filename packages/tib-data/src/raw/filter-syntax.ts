import { formatCount } from "@plumbline/display";
import { quoted } from "../text.js";
import type { Fault } from "./cells.js";

export type Operator = "=" | "!=" | "<" | "<=" | ">" | ">=";

/** `value` is still as typed, since only its column can tell a list from a value with commas. */
export type Condition = { name: string; operator: Operator; value: string; text: string };

export const VALID_FORM =
  'write field=value with =, !=, <, <=, > or >=, a list as plan=Pro|Team, and several conditions as plan!=Basic; rating<=2. A value may be put in "quotes"';

const MAX_FILTER_LENGTH = 10_000;
const OPERATORS: Record<string, Operator> = {
  "=": "=",
  "==": "=",
  in: "=",
  "!=": "!=",
  "<>": "!=",
  "≠": "!=",
  "not in": "!=",
  "<": "<",
  "<=": "<=",
  "≤": "<=",
  ">": ">",
  ">=": ">=",
  "≥": ">=",
};
const OPERATOR = /[=!<>]=|<>|[=<>≠≤≥]|\s(?:not\s+)?in\s*(?=[([])/i;
const AND = /[;,\n]|&&?|\sand\s/gi;
const OR = /\|\|?|\sor\s/gi;
/** A quotation mark inside a word, as in Macy's, opens nothing. */
const QUOTED =
  /(?<=^|[\s=<>≠≤≥|,;&([])(?:"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’|`[^`]*`)(?=$|[\s=!<>≠≤≥|,;&)\]])/g;
/** The first that makes a list is taken, so that `A, B|C` has two items. */
const LIST_SEPARATORS = [/\|/g, /;/g, /,/g, /\sor\s/gi];

/** Splits a filter into conditions. A separator counts only if a field and an operator follow it. */
export function parseFilter(
  filter: string,
  isField: (name: string) => boolean,
): Condition[] | Fault {
  if (filter.length > MAX_FILTER_LENGTH) {
    return {
      message: `passes the limit of ${formatCount(MAX_FILTER_LENGTH)} characters`,
    };
  }
  const text = filter.normalize("NFC").trim().replace(/;$/, "");
  const startsCondition = (rest: string): boolean => isField(parseCondition(rest)?.name ?? "");
  const parts = split(text, AND, (before, rest) => OPERATOR.test(before) && startsCondition(rest));
  if (
    parts.some(
      (part) =>
        split(part, OR, (before, rest) => OPERATOR.test(before) && startsCondition(rest)).length >
        1,
    )
  ) {
    return {
      message: `${quoted(text)} joins conditions with "or", and a row must pass all; ${VALID_FORM}`,
    };
  }
  const conditions = parts.map(parseCondition);
  if (conditions.every((one) => one !== undefined)) return conditions;
  return {
    message: `${quoted(parts[conditions.indexOf(undefined)] ?? text)} is no condition; ${VALID_FORM}`,
  };
}

/** The name in what looks like a further condition, left within a value since it is no field. */
export function misnamedCondition(value: string): string | undefined {
  const [, ...rest] = split(value, AND, () => true);
  return rest.map(parseCondition).find(Boolean)?.name;
}

function parseCondition(text: string): Condition | undefined {
  const { 0: written, index } = OPERATOR.exec(masked(text)) ?? {};
  const operator = OPERATORS[written?.trim().replace(/\s+/, " ").toLowerCase() ?? ""];
  if (written === undefined || index === undefined || operator === undefined) return undefined;
  const name = unquoted(text.slice(0, index).trim());
  const value = text.slice(index + written.length).trim();
  return name === "" || value === "" ? undefined : { name, operator, value, text };
}

/** The ways to read a value as a list, likeliest first. Each item is still in its quotes. */
export function listsIn(value: string): string[][] {
  const inner = /^\(.*\)$|^\[.*\]$/s.test(value) ? value.slice(1, -1).trim() : value;
  const lists = LIST_SEPARATORS.map((separator) => split(inner, separator, () => true));
  return [...lists.filter((items) => items.length > 1), ...(inner === value ? [] : [[inner]])];
}

export function unquoted(text: string): string {
  if (!/^\0+$/.test(masked(text))) return text;
  const mark = text.charAt(0);
  return text
    .slice(1, -1)
    .replaceAll(mark + mark, mark)
    .trim();
}

/** Blanks out what is in quotes, and keeps every offset. */
function masked(text: string): string {
  return text.replace(QUOTED, (span) => "\0".repeat(span.length));
}

function split(
  text: string,
  separator: RegExp,
  isBreak: (before: string, rest: string) => boolean,
): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { 0: found, index } of masked(text).matchAll(separator)) {
    if (!isBreak(text.slice(start, index), text.slice(index + found.length))) continue;
    parts.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim());
}
