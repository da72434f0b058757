import type { ReadOptions } from "../read.js";
import type { Cell } from "./cell.js";
import type { TableOptions } from "./columns.js";
import { readTable } from "./read-table.js";

export type ScanOptions = Omit<TableOptions, "lossless"> &
  ReadOptions & {
    /** Which columns to read, by the name that `cells` would give them. Default: all. */
    select?: (column: string) => boolean;
    /** The sheet of a workbook. Default: the only one that has the required columns. */
    sheet?: string;
    signal?: AbortSignal;
  };

export type ScannedRow = { line: number; cells: Map<string, Cell> };

export type TableSummary = {
  format: "csv" | "jsonl" | "parquet" | "xlsx";
  delimiter?: string;
  columns: string[];
  notes: string[];
};

/** Goes through a table's rows without holding them. */
export async function scanTable(
  path: string,
  options: ScanOptions,
  onRow: (row: ScannedRow) => void,
): Promise<TableSummary> {
  const { rows, format, delimiter, columns } = await readTable(path, options);
  for (const { line, cells } of rows) {
    const selected = [...cells].filter(([name]) => options.select?.(name) ?? true);
    onRow({ line, cells: new Map(selected.map(([name, value]) => [name, cellOf(value)])) });
  }
  return { format, delimiter, columns, notes: [] };
}

function cellOf(value: unknown): Cell {
  if (value === null || typeof value === "string") return value;
  const type = typeof value;
  return {
    type: type === "number" || type === "boolean" ? type : "nested",
    text: JSON.stringify(value),
  };
}
