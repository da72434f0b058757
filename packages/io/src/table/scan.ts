import type { ReadOptions } from "../read.js";
import type { Cell } from "./cell.js";
import type { Columns } from "./columns.js";

export type TableOptions = Columns &
  ReadOptions & {
    /** Rows that hold anything, the header aside. Default 100,000. */
    maxRows?: number;
    /** The sheet of a workbook. Default: the only visible one that has the required columns. */
    sheet?: string;
    /**
     * For files in which every row counts. A JSON row keeps its `source`, `""` is a row of a file of
     * one column, and full rows directly above the header are refused, whatever they hold.
     */
    lossless?: boolean;
    signal?: AbortSignal;
  };

export type ScanOptions = TableOptions & {
  /** Which columns to read, by the name that `columns` gives them. Default: all. */
  select?: (column: string) => boolean;
};

/** What the reader of each format is given. `file` is the name to use in messages. */
export type Scan = ScanOptions & { file: string; maxRowLength?: number };

export type ScannedRow = {
  /** The line on which the row starts, or its number in a sheet or a Parquet file. */
  line: number;
  /** An empty cell of CSV or of a sheet is `""`. In JSON, a key may be absent. */
  cells: Map<string, Cell>;
  /** With `lossless`, a JSON row as it is written. */
  source?: string;
};

export type OnRow = (row: ScannedRow) => void;

export type TableSummary = {
  format: "csv" | "jsonl" | "parquet" | "xlsx";
  /** What separates the cells of a CSV file. */
  delimiter?: string;
  /** All of them, whether selected or not. */
  columns: string[];
  /** What was left out or chosen in reading, which the user should know of. */
  notes: string[];
  /**
   * With `lossless`, in a table of one column: the first of each run of blank lines that has a row
   * below it. They may be empty cells.
   */
  blankLines?: number[];
};
