import { formatList } from "@plumbline/display";
import { quoted } from "../text.js";

export type Value = string | number;

/** A column of a user's corpus, with each value held once. */
export type Field = {
  /** As a data folder would name it, such as `model_year` or `timestamp`. */
  name: string;
  /** The user's header. */
  column: string;
  /** Dates are `YYYY-MM-DD`. */
  type: "date" | "number" | "label";
  /** The distinct values, in the order in which they first occur. */
  values: Value[];
  /** How many documents have each value. */
  counts: number[];
  /** For each document, its value's index in `values`, or `EMPTY`. */
  codes: Int32Array;
};

export const EMPTY = -1;

/** A field of `size` documents, whose values are `values[indexAt(position)]`, or none. */
export function fieldOf(
  about: Pick<Field, "name" | "column" | "type">,
  values: readonly (Value | null)[],
  size: number,
  indexAt: (position: number) => number | undefined,
): Field {
  const codeOf = new Map<Value, number>();
  const counts: number[] = [];
  const codes = new Int32Array(size).fill(EMPTY);
  for (let position = 0; position < size; position += 1) {
    const value = values[indexAt(position) ?? EMPTY] ?? null;
    if (value === null) continue;
    const code = codeOf.get(value) ?? codeOf.size;
    codeOf.set(value, code);
    counts[code] = (counts[code] ?? 0) + 1;
    codes[position] = code;
  }
  const { name, column, type } = about;
  return { name, column, type, values: [...codeOf.keys()], counts, codes };
}

/** The same field of some documents only. */
export function narrowed(field: Field, positions: ArrayLike<number>): Field {
  return fieldOf(
    field,
    field.values,
    positions.length,
    (at) => field.codes[positions[at] ?? EMPTY],
  );
}

/** The same field, with its values joined wherever `nameOf` gives them one name. */
export function regroup(field: Field, nameOf: (value: Value) => string): Field {
  return fieldOf(field, field.values.map(nameOf), field.codes.length, (at) => field.codes[at]);
}

export function valueAt({ values, codes }: Field, position: number): Value | null {
  return values[codes[position] ?? EMPTY] ?? null;
}

/** For a message: `"Basic" (1500), "Pro" (900)`, commonest first, or the range of many. */
export function listValues({ type, values, counts }: Field, shown = 20): string {
  if (values.length === 0) return "no value";
  if (type !== "label" && values.length > shown) {
    const sorted = values.toSorted((a, b) => (a < b ? -1 : 1));
    return `${values.length} values from ${sorted[0]} to ${sorted.at(-1)}`;
  }
  const listed = [...values.keys()]
    .sort((a, b) => (counts[b] ?? 0) - (counts[a] ?? 0))
    .slice(0, shown)
    .map((at) => `${type === "label" ? quoted(String(values[at])) : values[at]} (${counts[at]})`);
  return formatList(listed, shown, values.length);
}
