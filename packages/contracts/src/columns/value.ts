import {
  type ExactJson,
  isFaithful,
  isJsonObject,
  type Json,
  Numeral,
  parseAsWritten,
  parseExact,
  parseJsonText,
  RepeatedKey,
  stringifyExact,
} from "../model/index.js";

/** Something that a user wrote, both as text and as data. */
export type Value = {
  /** In the author's spelling. For a list or an object it is JSON, with the numbers as written. */
  text: string;
  /** Its numbers are doubles, so a long one is rounded here. */
  json: Json;
  /** A CSV cell, or YAML's `1.10`: nothing says whether the text or the number is meant. */
  untyped: boolean;
  /** It comes from a file in which `1.200` may well mean 1200. */
  mayGroupDigits?: boolean;
  /** As `json`, but each scalar that it respells is as written. May be left out if there is none. */
  spelled?: unknown;
};

/** A value cannot be used where it stands. The message follows the value's name. */
export class ValueError extends Error {}

/** Also finds some inside strings, which costs only time. */
const NUMBERS = /[:,[]\s*(-?\d[\d.eE+-]*)/g;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?$/i;

function textOf(json: Json): string {
  return typeof json === "string" ? json : JSON.stringify(json);
}

export function typedValue(json: Json): Value {
  return { text: textOf(json), json, untyped: false };
}

/** `spelled` has the shape of `json`. A scalar as written is text from YAML, a `Numeral` from JSON. */
export function spelledValue(json: Json, spelled: unknown = json): Value {
  if (spelled === json) return typedValue(json);
  const isScalar = typeof json !== "object" || json === null;
  const text = isScalar ? `${spelled}` : stringifyExact(exactOf({ json, spelled }));
  return { text, json, untyped: typeof spelled === "string", spelled };
}

/** Whether its data, written as JSON, would not be what its author wrote. */
export function isRespelled({ text, json, spelled }: Value): boolean {
  return spelled !== undefined && text !== textOf(json);
}

export function listValue(items: Value[]): Value {
  return spelledValue(
    items.map(({ json }) => json),
    items.map(({ json, spelled = json }) => spelled),
  );
}

export function objectValue(members: (readonly [key: string, member: Value])[]): Value {
  return spelledValue(
    Object.fromEntries(members.map(([key, { json }]) => [key, json])),
    Object.fromEntries(members.map(([key, { json, spelled = json }]) => [key, spelled])),
  );
}

/** The value as data in which a number is still a number, and is written as its author wrote it. */
export function exactOf({ json, spelled = json }: Pick<Value, "json" | "spelled">): ExactJson {
  if (spelled === json) return json;
  const part = (item: Json, key: PropertyKey): ExactJson =>
    exactOf({ json: item, spelled: childOf(spelled, key) });
  if (Array.isArray(json)) return json.map(part);
  if (isJsonObject(json)) {
    return Object.fromEntries(Object.entries(json).map(([key, item]) => [key, part(item, key)]));
  }
  // YAML allows .50, which JSON does not.
  const number = `${spelled}`.replace(/(?<!\d)\./, "0.");
  return typeof json === "number" && JSON_NUMBER.test(number) ? new Numeral(number) : json;
}

/**
 * The `spelled` of a list or an object in valid JSON, if it needs one. Throws a `ValueError` where
 * a repeated key hides a value.
 */
export function spellingOf(text: string): ExactJson | undefined {
  const needsOne = [...text.matchAll(NUMBERS)].some(([, one]) => `${Number(one)}` !== one);
  const exact = needsOne ? parseAsWritten(text) : parseExact(text);
  refuseRepeatedKeys(exact);
  return needsOne ? exact : undefined;
}

function refuseRepeatedKeys(value: ExactJson | undefined): void {
  if (value instanceof RepeatedKey)
    throw new ValueError(`has the key ${value.key} twice; keep one`);
  if (typeof value === "object" && value !== null) Object.values(value).forEach(refuseRepeatedKeys);
}

export function childOf(parent: unknown, key: PropertyKey): unknown {
  const has = typeof parent === "object" && parent !== null && Object.hasOwn(parent, key);
  return has ? Reflect.get(parent, key) : undefined;
}

/** The items of a list or the members of an object, each in its own spelling. */
export function partsOf({ json, spelled }: Value): [key: string, part: Value][] {
  if (typeof json !== "object" || json === null) return [];
  return Object.entries(json).map(([key, part]) => [
    key,
    spelledValue(part, childOf(spelled, key)),
  ]);
}

/** The list or object that a value is, or that a CSV cell holds as JSON. */
export function structureIn(value: Value): Value | undefined {
  if (typeof value.json === "object") return value.json === null ? undefined : value;
  return value.untyped ? parseStructure(value.text) : undefined;
}

/** The list or object that a text is. Throws a `ValueError` where JSON would drop a key. */
export function parseStructure(text: string): Value | undefined {
  const json = /^\s*[[{]/.test(text) ? parseJsonText(text) : undefined;
  return json === undefined ? undefined : spelledValue(json, spellingOf(text));
}

/** Its data, in which a number stays text if it would lose digits, as `007` or a long ID would. */
export function dataOf({ json, spelled = json }: Pick<Value, "json" | "spelled">): Json {
  if (spelled === json) return json;
  const part = (item: Json, key: PropertyKey): Json =>
    dataOf({ json: item, spelled: childOf(spelled, key) });
  if (Array.isArray(json)) return json.map(part);
  if (isJsonObject(json)) {
    return Object.fromEntries(Object.entries(json).map(([key, item]) => [key, part(item, key)]));
  }
  if (typeof json !== "number") return json;
  const exact = exactOf({ json, spelled });
  return exact instanceof Numeral && isFaithful(exact) ? json : `${spelled}`;
}

/** What a judge is shown of a value: its data, or its text where the data would respell it. */
export function asShown(value: Value): Json {
  return value.untyped || isRespelled(value) ? value.text : value.json;
}

/** The JSON values that this one may stand for, the most structured last. */
export function readingsOf(value: Value): Json[] {
  if (!value.untyped) return [value.json];
  const data = dataIn(value);
  return data === undefined ? [value.text] : [value.text, data];
}

export function numberOf(value: Value): number | undefined {
  const data = dataIn(value);
  return typeof data === "number" ? data : undefined;
}

function dataIn({ text, json, mayGroupDigits }: Value): Json | undefined {
  if (typeof json !== "string") return json;
  if (/^[[{]/.test(text)) return parseStructure(text)?.json;
  if (mayGroupDigits && /^-?[1-9]\d{0,2}\.\d{3}$/.test(text)) return undefined;
  // Spreadsheets write TRUE, and many of them 0,5. Whether 1,500 is a fraction, no one can tell.
  const source = text
    .replace(/^(?:true|false)$/i, (word) => word.toLowerCase())
    .replace(/^(-?\d+),(\d{1,2}|\d{4,})$/, "$1.$2")
    .replace(/^(-?)(?=\.\d)/, (sign) => `${sign}0`);
  const data = /^[-\dtfn]/.test(source) ? parseJsonText(source) : undefined;
  return typeof data === "number" && !Number.isFinite(data) ? undefined : data;
}
