import { MAX_FILE_BYTES } from "../read.js";
import { type Cell, jsonOf, textOf } from "./cell.js";
import type { ScannedRow, TableOptions } from "./scan.js";
import { scanTable } from "./scan-table.js";

export type TableRow = {
  /** Where the row starts in the file. Rows of a JSON list can share a line. */
  line: number;
  /** Text in CSV, where an empty cell is `""`. Any JSON value in JSONL, where a key may be absent. */
  cells: Map<string, unknown>;
  /** With `lossless`, a JSON row as it is written: `cells` has `4.1` for its `4.10`. */
  source?: string;
};

export type Table = {
  /** A sheet comes as the CSV that it could be saved as, and Parquet as JSON Lines. */
  format: "csv" | "jsonl";
  /** What separates the cells of a CSV file. */
  delimiter?: string;
  columns: string[];
  rows: TableRow[];
  /** With `lossless`, the blank lines among the rows of one column, which may be empty cells. */
  blankLines?: number[];
};

/** All the rows that `scanTable` goes through, of a file of up to 256 MiB by default. */
export async function readTable(path: string, options: TableOptions): Promise<Table> {
  const rows: ScannedRow[] = [];
  const limited = { ...options, maxBytes: options.maxBytes ?? MAX_FILE_BYTES };
  const summary = await scanTable(path, limited, (row) => rows.push(row));
  const { format, delimiter = ",", columns, blankLines } = summary;
  if (format === "csv" || format === "xlsx") {
    return { format: "csv", delimiter, columns, rows: rows.map(withCells(textOf)), blankLines };
  }
  if (options.lossless) for (const row of rows) row.source ??= sourceOf(row);
  return { format: "jsonl", columns, rows: rows.map(withCells(parsed)) };
}

function withCells(convert: (cell: Cell) => unknown): (row: ScannedRow) => TableRow {
  return (row) => {
    const cells: Map<string, unknown> = row.cells;
    for (const [name, cell] of row.cells) cells.set(name, convert(cell));
    return row;
  };
}

function parsed(cell: Cell): unknown {
  return typeof cell === "string" ? cell : JSON.parse(jsonOf(cell));
}

function sourceOf({ cells }: ScannedRow): string {
  return `{${[...cells].map(([name, cell]) => `${JSON.stringify(name)}:${jsonOf(cell)}`).join()}}`;
}
