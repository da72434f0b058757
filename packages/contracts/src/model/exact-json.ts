import { nestsTooDeeply } from "@plumbline/io";
import type { Json } from "./json.js";
import { isFaithful, Numeral, readNumber } from "./numeral.js";
import { follow } from "./pointer.js";
import { visibleText } from "./visible-text.js";

/** JSON with what `JSON.parse` drops: the digits of a long number, and a repeated key's values. */
export type ExactJson = Json | Numeral | RepeatedKey | ExactJson[] | ExactObject;
export type ExactObject = { [key: string]: ExactJson };

/** The values of a key that one object gives several times, and not always the same. */
export class RepeatedKey {
  readonly key: string;
  readonly values: ExactJson[];

  constructor(key: string, values: ExactJson[]) {
    this.key = key;
    this.values = values;
  }
}

/** Ends at a quote behind an even number of backslashes. A loop over escapes can overflow the stack. */
export const JSON_STRING: RegExp = /"[\s\S]*?"(?<=[^\\](?:\\\\)*")/g;
const STRING_OR_NUMBER = new RegExp(String.raw`(${JSON_STRING.source})(\s*:)?|-?\d[\d.eE+-]*`, "g");
const MAY_BE_LONG = /\d[\d.]{15}|\de[+-]?\d\d/i;

/** `undefined` for text that is no JSON, or that nests too deeply to be walked. */
export function parseJsonText(text: string): Json | undefined {
  // An exception costs far more than this look, and most answers are prose.
  if (!/^\s*(?:[-\d"[{]|true|false|null)/.test(text)) return undefined;
  try {
    const value: Json = JSON.parse(text);
    return nestsTooDeeply(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

/**
 * Parses JSON and loses nothing. Most texts give just what `JSON.parse` gives, and as quickly.
 *
 * @example
 * stringifyExact(parseExact('{ "id": 9007199254740993 }')); // '{"id":9007199254740993}'
 */
export function parseExact(text: string): ExactJson | undefined {
  const value = parseJsonText(text);
  if (value === undefined || !mayHaveLost(text, value)) return value;
  return reparse(text, (written) => readNumber(written) ?? null);
}

/** The text in compact form, if `JSON.parse` loses something of it. `parsed` is what that gave. */
export function exactTextOf(
  text: string,
  parsed: Json | undefined = parseJsonText(text),
): string | undefined {
  const exact = parsed !== undefined && mayHaveLost(text, parsed) ? parseExact(text) : undefined;
  const isLost = (value: ExactJson): boolean =>
    value instanceof RepeatedKey || (value instanceof Numeral && !isFaithful(value));
  return exact !== undefined && valuesIn(exact).some(isLost) ? stringifyExact(exact) : undefined;
}

/** As `parseExact`, but every number is a `Numeral`, so that `4.10` is written back as `4.10`. */
export function parseAsWritten(text: string): ExactJson | undefined {
  if (parseJsonText(text) === undefined) return undefined;
  return reparse(text, (written) => new Numeral(written));
}

/** As `JSON.stringify`, with every digit, and a repeated key once for each of its values. */
export function stringifyExact(value: ExactJson): string {
  if (value instanceof Numeral) return value.text;
  if (value instanceof RepeatedKey) return value.values.map(stringifyExact).join(" and ");
  if (Array.isArray(value)) return `[${value.map(stringifyExact).join()}]`;
  if (!isExactObject(value)) return JSON.stringify(value);
  const members = membersOf(value).map(
    ([key, member]) => `${JSON.stringify(key)}:${stringifyExact(member)}`,
  );
  return `{${members.join()}}`;
}

export function isExactObject(value: ExactJson | undefined): value is ExactObject {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  return !(value instanceof Numeral || value instanceof RepeatedKey);
}

/** An object's entries, with one for each value of a repeated key. */
export function membersOf(object: ExactObject): [string, ExactJson][] {
  return Object.entries(object).flatMap(([key, member]) =>
    (member instanceof RepeatedKey ? member.values : [member]).map((value): [string, ExactJson] => [
      key,
      value,
    ]),
  );
}

/** What lies at `tokens`. A path through a repeated key ends there, since it leads two ways. */
export function exactAt(
  root: ExactJson | undefined,
  tokens: readonly string[],
): ExactJson | undefined {
  return follow<ExactJson>(root, tokens, (parent, key) => {
    if (isExactObject(parent)) return memberOf(parent, key);
    return parent instanceof RepeatedKey ? parent : undefined;
  });
}

/** The member under a key that looks the same as this one. */
export function memberOf(object: ExactObject, key: string): ExactJson | undefined {
  if (Object.hasOwn(object, key)) return object[key];
  const wanted = visibleText(key);
  return Object.entries(object).find(([other]) => visibleText(other) === wanted)?.[1];
}

/** A value and all that it holds, at any depth. */
export function valuesIn(root: ExactJson): ExactJson[] {
  const values = [root];
  for (const value of values) {
    if (value === null || typeof value !== "object" || value instanceof Numeral) continue;
    const members = value instanceof RepeatedKey ? value.values : Object.values(value);
    for (const member of members) values.push(member);
  }
  return values;
}

/** What `JSON.parse` would have given. */
export function toJson(value: ExactJson): Json {
  if (value instanceof Numeral) return Number(value.text);
  if (value instanceof RepeatedKey) return toJson(value.values.at(-1) ?? null);
  if (Array.isArray(value)) return value.map(toJson);
  if (!isExactObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, toJson(member)]));
}

function mayHaveLost(text: string, value: Json): boolean {
  return MAY_BE_LONG.test(text) || (text.match(/"\s*:/g)?.length ?? 0) > countKeys(value);
}

function countKeys(value: Json): number {
  if (typeof value !== "object" || value === null) return 0;
  const members = Object.values(value);
  const own = Array.isArray(value) ? 0 : members.length;
  return members.reduce<number>((sum, member) => sum + countKeys(member), own);
}

/**
 * `JSON.parse` stays the parser, and is given nothing that it could lose: in valid JSON, each key
 * is made unique by its offset, and each number becomes a string that is marked as one.
 */
function reparse(text: string, numberOf: (written: string) => ExactJson): ExactJson | undefined {
  const marked = text.replace(STRING_OR_NUMBER, (token, string, colon, offset) => {
    if (string === undefined) return `"#${token}"`;
    return `"${colon ? offset : ""} ${token.slice(1)}`;
  });
  const unmarked = (string: string): string => string.slice(string.indexOf(" ") + 1);
  const restore = (value: Json): ExactJson => {
    if (typeof value === "string")
      return value.startsWith("#") ? numberOf(value.slice(1)) : unmarked(value);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(restore);
    return objectOf(Object.entries(value).map(([key, member]) => [unmarked(key), restore(member)]));
  };
  // The value that a repeated key hid may be the one that nests too deeply.
  const value = parseJsonText(marked);
  return value === undefined ? undefined : restore(value);
}

function objectOf(members: [string, ExactJson][]): ExactObject {
  const byKey = new Map<string, ExactJson[]>();
  for (const [key, member] of members) {
    if (!byKey.get(key)?.push(member)) byKey.set(key, [member]);
  }
  const entries = [...byKey].map(([key, values]) => {
    const differ = values.length > 1 && new Set(values.map(stringifyExact)).size > 1;
    return [key, differ ? new RepeatedKey(key, values) : values[0]];
  });
  return Object.fromEntries(entries);
}
