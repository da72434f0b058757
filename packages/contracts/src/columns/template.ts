import { columnKey } from "@plumbline/io";
import {
  fillText,
  follow,
  isJsonObject,
  type Json,
  onlyPlaceholder,
  pointerTokens,
} from "../model/index.js";
import { toPointer } from "./json-path.js";
import {
  childOf,
  listValue,
  objectValue,
  parseStructure,
  partsOf,
  spelledValue,
  typedValue,
  type Value,
  ValueError,
} from "./value.js";

/** A case's columns, by `columnKey`. */
export type Columns = ReadonlyMap<string, Value>;

type ColumnPath = { key: string; tokens: string[] };

/** Every case is read by the same few paths. */
const parsedPaths = new Map<string, ColumnPath[]>();
const MOST_REMEMBERED = 1_000;

/** Each way to read a name as a column and a path into it, the longest column first. */
export function readingsOfName(name: string): { column: string; path: string }[] {
  const cuts = [...name.matchAll(/(?!^)[.[]|$/g)].map(({ index }) => index).reverse();
  return cuts.map((cut) => ({ column: name.slice(0, cut), path: name.slice(cut) }));
}

/** Whether a placeholder names this column, or a part of it. */
export function namesColumn(name: string, column: string): boolean {
  return readingsOfName(name).some((one) => columnKey(one.column) === columnKey(column));
}

/** The column of that name, or else a part of one: `customer.plan`, `items[-1]`, `items[*].sku`. */
export function findColumn(columns: Columns, name: string): Value | undefined {
  const whole = columns.get(columnKey(name));
  if (whole !== undefined || !/[.[]/.test(name)) return whole;
  const path = pathsOf(name).find(({ key }) => columns.has(key));
  return path && partAt(columns.get(path.key), path.tokens);
}

function pathsOf(name: string): ColumnPath[] {
  const known = parsedPaths.get(name);
  if (known) return known;
  const paths = readingsOfName(name).flatMap(({ column, path }) => {
    const pointer = toPointer(path);
    return pointer ? { key: columnKey(column), tokens: pointerTokens(pointer) } : [];
  });
  if (parsedPaths.size < MOST_REMEMBERED) parsedPaths.set(name, paths);
  return paths;
}

/** A part of a value as `follow` takes it: a list is one of parts, and only the last is made a `Value`. */
type Part = Pick<Value, "json" | "spelled"> | Part[] | null;

/** What lies at `tokens` in a list or an object, or in a text that holds one as JSON. */
export function partAt(root: Value | undefined, tokens: readonly string[]): Value | undefined {
  if (root === undefined || tokens.length === 0) return root;
  const structure = typeof root.json === "string" ? parseStructure(root.json) : root;
  const part = structure && follow(opened(structure.json, structure.spelled), tokens, memberOf);
  return part ? closed(part) : undefined;
}

function opened(json: Json, spelled: unknown = json): Part {
  if (json === null) return null;
  if (!Array.isArray(json)) return { json, spelled };
  return json.map((item, index) => opened(item, childOf(spelled, index)));
}

function closed(part: Part): Value {
  if (Array.isArray(part)) return listValue(part.map(closed));
  return spelledValue(part?.json ?? null, part?.spelled);
}

function memberOf(parent: Part, key: string): Part | undefined {
  if (parent === null || Array.isArray(parent) || !isJsonObject(parent.json)) return undefined;
  const { json, spelled } = parent;
  // Where two keys differ only in case, each answers to its own spelling alone.
  const [name, twin] = Object.hasOwn(json, key)
    ? [key]
    : Object.keys(json).filter((one) => columnKey(one) === columnKey(key));
  if (name === undefined || twin !== undefined) return undefined;
  return opened(json[name] ?? null, childOf(spelled, name)) ?? undefined;
}

export function columnOf(columns: Columns, name: string): Value {
  return findColumn(columns, name) ?? typedValue("");
}

export function fillColumns(
  template: string,
  columns: Columns,
  encode?: (text: string) => string,
): string {
  return fillText(template, (name) => columnOf(columns, name).text, encode);
}

/** Fills every text, keys included. A placeholder that stands alone keeps its column's type. */
export function fillValue(template: Value, columns: Columns): Value {
  const { json } = template;
  if (typeof json === "string") {
    const name = onlyPlaceholder(json);
    return name === undefined ? typedValue(fillColumns(json, columns)) : columnOf(columns, name);
  }
  if (typeof json !== "object" || json === null) return template;
  const parts = partsOf(template).map(
    ([key, part]) => [fillColumns(key, columns), fillValue(part, columns)] as const,
  );
  if (new Set(parts.map(([key]) => key)).size < parts.length) {
    throw new ValueError("would have a key twice once its placeholders are filled");
  }
  return Array.isArray(json) ? listValue(parts.map(([, part]) => part)) : objectValue(parts);
}

/** Whether a text shows nothing, as spaces and zero-width characters do. */
export function isBlank(text: string): boolean {
  return !/[^\s\p{Default_Ignorable_Code_Point}\u0085]/u.test(text);
}
