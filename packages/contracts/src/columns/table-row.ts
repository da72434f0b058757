import { columnKey, type TableRow } from "@plumbline/io";
import type { Json } from "../model/index.js";
import type { Columns } from "./template.js";
import { spelledValue, spellingOf, type Value } from "./value.js";

/** The cells of a table that was read `lossless`. Throws a `ValueError` at a repeated key. */
export function columnsOf({ cells, source }: TableRow, delimiter: string | undefined): Columns {
  const spellings = Object.entries((source && spellingOf(source)) ?? {});
  const spelled = new Map(spellings.map(([name, cell]) => [columnKey(name), cell]));
  const typing = { untyped: delimiter !== undefined, mayGroupDigits: delimiter === ";" };
  const columns = new Map<string, Value>();
  for (const [name, cell] of cells) {
    if (cell === null) continue;
    const key = columnKey(name);
    columns.set(key, Object.assign(spelledValue(cell as Json, spelled.get(key)), typing));
  }
  return columns;
}
