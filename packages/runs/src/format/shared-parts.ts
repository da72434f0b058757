import { isJsonObject, type Json, type JsonObject } from "@plumbline/contracts";
import * as z from "zod";

/** The keys of a step or an expectation under which a case's own values stand. */
const OWN_VALUES = new Set(["description", "literal", "exact", "pattern", "jsonText"]);

/** A text, the name of the case's column that holds the value, or any other value. */
export const StoredValue = z.union([
  z.string(),
  z.object({ column: z.string() }),
  z.object({ value: z.custom<Json>((value) => value !== undefined) }),
]);
export type StoredValue = z.infer<typeof StoredValue>;

/** A shared part's position, followed by the case's own values where they differ from the part's. */
export const PartReference = z.union([z.int(), z.tuple([z.int()], StoredValue)]);
export type PartReference = z.infer<typeof PartReference>;

export function storeValue(value: Json, columns: JsonObject): StoredValue {
  const isText = typeof value === "string";
  const text = isText ? undefined : JSON.stringify(value);
  const column = Object.keys(columns).find((name) =>
    isText ? columns[name] === value : JSON.stringify(columns[name]) === text,
  );
  if (column !== undefined) return { column };
  return isText ? value : { value };
}

export function readValue(stored: StoredValue, columns: JsonObject): Json {
  if (typeof stored === "string") return stored;
  return "column" in stored ? (columns[stored.column] as Json) : stored.value;
}

/** Steps, or expectations. Those that differ only in their values are stored once. */
export class SharedParts<Part extends object> {
  readonly #byShape = new Map<string, { position: number; values: string }>();
  readonly #positions = new Map<Part, number>();

  constructor(readonly parts: Part[] = []) {}

  refer(part: Part, columns: JsonObject): PartReference {
    const position = this.#positions.get(part);
    if (position !== undefined) return position;
    const own: Json[] = [];
    const shape = JSON.stringify(replaceValues(part, (value) => own.push(value)));
    const values = JSON.stringify(own);
    const alike = this.#byShape.get(shape);
    if (alike?.values === values) return alike.position;
    if (alike) return [alike.position, ...own.map((value) => storeValue(value, columns))];
    this.#byShape.set(shape, { position: this.parts.length, values });
    this.#positions.set(part, this.parts.length);
    return this.parts.push(part) - 1;
  }

  resolve(reference: PartReference, columns: JsonObject): Part {
    if (typeof reference === "number") return this.parts[reference] as Part;
    const [position, ...own] = reference;
    const values = own.map((value) => readValue(value, columns)).values();
    return replaceValues(this.parts[position], () => values.next().value) as Part;
  }
}

function replaceValues(part: unknown, replace: (value: Json) => unknown): unknown {
  if (Array.isArray(part)) return part.map((item) => replaceValues(item, replace));
  if (!isJsonObject(part as Json)) return part;
  return Object.fromEntries(
    Object.entries(part as JsonObject).map(([key, value]) => [
      key,
      OWN_VALUES.has(key) && value !== undefined ? replace(value) : replaceValues(value, replace),
    ]),
  );
}
