import { escapeRegExp } from "@plumbline/io";
import { type Columns, columnOf, fillColumns, fillValue, isBlank } from "../../columns/template.js";
import {
  parseStructure,
  partsOf,
  structureIn,
  typedValue,
  type Value,
} from "../../columns/value.js";
import { type Json, onlyPlaceholder, placeholdersIn } from "../../model/index.js";
import { type Operator, refuse } from "./checks.js";

type Place = { operator: Operator; negated: boolean; pointer?: string };

/** Lists that are not JSON: Python's lists, tuples and sets, curly quotes, and no quotes at all. */
const LOOSE_LISTS = [
  /^\[\s*u?(['"]).+\1\s*,?\s*\]$/s,
  /^\(\s*u?(['"]).+\1\s*,.*\)$/s,
  /^\{\s*(['"])(?:(?!\1\s*:).)+\1\s*\}$/s,
  /^\[\s*[‘“„].+[’”“]\s*\]$/s,
  /^\[[^[\],]+, [^[\]]+\]$/,
];

export const EQUALS_ADVICE =
  "use oneOf for any of its items, or add path: $ to compare an answer that is a JSON list";

/** What an operator compares with in one case: for `contains` and `oneOf`, each item. */
export function expectedValues(template: Value, columns: Columns, place: Place): Value[] {
  const { operator, negated } = place;
  const isExact = operator === "equals" || operator === "oneOf";
  // An answer can be expected to be empty, but nearly every answer is not.
  if (!isExact || negated) refuseBlankColumns(template, columns);
  switch (operator) {
    case "contains":
      return nonEmpty(itemsOf(template).flatMap((item) => searchedFor(item, columns, place)));
    case "oneOf":
      return nonEmpty(choices(template, columns));
    case "matches":
      return [typedValue(filledPattern(template.text, columns))];
    case "equals":
      if (negated && place.pointer === undefined) refuseLists(template, columns, EQUALS_ADVICE);
      return [fillValue(template, columns)];
    default:
      return [fillValue(template, columns)];
  }
}

export function refuseBlankColumns(template: Value, columns: Columns): void {
  const blank = placeholdersIn(template.json).find((name) => isBlank(columnOf(columns, name).text));
  if (blank !== undefined) refuse(`would check nothing, as ${blank} is empty here`);
}

/** A column that stands alone is a pattern, and one inside a pattern is literal text. */
export function filledPattern(template: string, columns: Columns): string {
  refuseLists(typedValue(template), columns, "use contains or oneOf, or write a pattern: a|b");
  const name = onlyPlaceholder(template.replace(/\n$/, ""));
  if (name === undefined) return fillColumns(template, columns, escapeRegExp);
  const { text, json } = columnOf(columns, name);
  return typeof json === "object" ? refuse("must be text, not an object") : text;
}

/** The items of a list. Anything else counts as a list of one. */
export function itemsOf(value: Value): Value[] {
  return Array.isArray(value.json) ? partsOf(value).map(([, item]) => item) : [value];
}

function nonEmpty(values: Value[]): Value[] {
  return values.length > 0 ? values : refuse("is an empty list, and so checks nothing");
}

function choices(template: Value, columns: Columns): Value[] {
  if (Array.isArray(template.json)) return itemsOf(template).map((one) => fillValue(one, columns));
  const list = listIn(fillValue(template, columns));
  return list ? itemsOf(list) : refuse('must be a list, as JSON: ["a", "b"]');
}

/** What the author wrote beside `contains` is meant as it stands. A column may hold a list. */
export function searchedFor(template: Value, columns: Columns, place?: Place): Value[] {
  const value = fillValue(template, columns);
  if (onlyPlaceholder(template.json) === undefined) {
    refuseLists(template, columns, "let it stand alone, to search for each of its items");
    const isVacuous = place?.negated === false && /^ +$/.test(value.text);
    return isVacuous ? refuse("is only a space, which nearly every answer holds") : [value];
  }
  const items = searchedItems(value, place);
  // A list of what must not occur may well name a no-break or a zero-width space.
  const isEmpty = ({ text }: Value): boolean =>
    place?.negated ? /^ *$/.test(text) : isBlank(text);
  if (items.some(isEmpty)) refuse("holds an empty item, which checks nothing");
  return nonEmpty(items);
}

function searchedItems(value: Value, place: Place | undefined): Value[] {
  const list = listIn(value);
  const asText = (): string => JSON.stringify([value.text]);
  if (list === undefined) {
    return isList(value)
      ? refuse(
          `is a list written as text; write a JSON list, ["a", "b"], or to search for this very text, ${asText()}`,
        )
      : [value];
  }
  const items = itemsOf(list);
  // In a cell, [1] is as likely a citation, and [1, 2] as likely an answer whose order matters.
  const isNumbers = items.length > 0 && items.every(({ json }) => typeof json === "number");
  const isClear = place?.pointer !== undefined || (place?.negated && items.length > 1);
  if (value.untyped && isNumbers && !isClear) {
    const each = JSON.stringify(items.map(({ text }) => text));
    refuse(`may be a list or one text; write ${each} for each item, or ${asText()} for the whole`);
  }
  return items;
}

/** For a text in which a list would be searched for with its brackets and quotes. */
function refuseLists({ json }: Value, columns: Columns, advice: string): void {
  if (typeof json !== "string") return;
  const name = placeholdersIn(json).find((one) => isList(columnOf(columns, one)));
  if (name !== undefined) refuse(`needs text, and ${name} is a list here; ${advice}`);
}

function listIn(value: Value): Value | undefined {
  const structure = structureIn(value);
  return Array.isArray(structure?.json) ? structure : undefined;
}

/** Also where it is only written like one. `[12]` is not, since it is a pattern too. */
export function isList({ json, text }: Value): boolean {
  if (typeof json !== "string") return Array.isArray(json);
  const trimmed = text.trim();
  if (!["[]", "()", "{}"].includes(`${trimmed[0]}${trimmed.at(-1)}`)) return false;
  const parsed: Json | undefined = trimmed[0] === "[" ? parseStructure(trimmed)?.json : undefined;
  if (Array.isArray(parsed)) return parsed.length !== 1 || typeof parsed[0] !== "number";
  return LOOSE_LISTS.some((form) => form.test(trimmed));
}
