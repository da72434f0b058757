import { columnKey } from "@plumbline/io";
import { fillText, onlyPlaceholder, pointerTokens } from "../model/index.js";
import { toPointer } from "./json-path.js";
import {
  listValue,
  objectValue,
  partsOf,
  structureIn,
  typedValue,
  type Value,
  ValueError,
} from "./value.js";

/** A case's columns, by `columnKey`. */
export type Columns = ReadonlyMap<string, Value>;

/** Each way to read a name as a column and a path into it, the longest column first. */
export function readingsOfName(name: string): { column: string; path: string }[] {
  const cuts = [...name.matchAll(/(?!^)[.[]|$/g)].map(({ index }) => index).reverse();
  return cuts.map((cut) => ({ column: name.slice(0, cut), path: name.slice(cut) }));
}

/** Whether a placeholder names this column, or a part of it. */
export function namesColumn(name: string, column: string): boolean {
  return readingsOfName(name).some((one) => columnKey(one.column) === columnKey(column));
}

/** The column of that name, or else a part of one: `customer.plan`, `items[0]`. */
export function findColumn(columns: Columns, name: string): Value | undefined {
  const whole = columns.get(columnKey(name));
  if (whole !== undefined || !/[.[]/.test(name)) return whole;
  for (const { column, path } of readingsOfName(name)) {
    const [root, pointer] = [columns.get(columnKey(column)), toPointer(path)];
    if (root && pointer) return pointerTokens(pointer).reduce<Value | undefined>(partAt, root);
  }
  return undefined;
}

function partAt(parent: Value | undefined, key: string): Value | undefined {
  const structure = parent && structureIn(parent);
  if (structure === undefined || (Array.isArray(structure.json) && !/^\d+$/.test(key)))
    return undefined;
  const alike = partsOf(structure).filter(([name]) => columnKey(name) === columnKey(key));
  // Where two keys differ only in case, each answers to its own spelling alone.
  const [, part] = alike.find(([name]) => alike.length === 1 || name === key) ?? [];
  return part?.json === null ? undefined : part;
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
