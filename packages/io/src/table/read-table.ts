import { InputError, type Problem } from "../problems.js";
import { parseJson, type ReadOptions, readPackedText } from "../read.js";
import { columnKey, columnNamer, repeatedColumn, type TableOptions } from "./columns.js";
import { parseCsv } from "./csv.js";
import {
  checkRowCount,
  MAX_FAULTY_ROWS,
  MAX_ROW_LENGTH,
  pastLimit,
  type RowLimit,
  splitLines,
} from "./limits.js";

export type TableRow = {
  /** Where the row starts in the file. Rows of a JSON list can share a line. */
  line: number;
  /** Text in CSV, where an empty cell is `""`. Any JSON value in JSONL, where a key may be absent. */
  cells: Map<string, unknown>;
  /** With `lossless`, a JSON row as it is written: `cells` has `4.1` for its `4.10`. */
  source?: string;
};

export type Table = {
  format: "csv" | "jsonl";
  /** What separates the cells of a CSV file. */
  delimiter?: string;
  columns: string[];
  rows: TableRow[];
  /** The blank lines among the rows of a CSV file of one column, which may be empty cells. */
  blankLines?: number[];
};

/**
 * Reads CSV with any usual separator, JSON Lines or a JSON list, gzipped or not. The columns that
 * the caller names come back in the caller's spelling. Throws an `InputError` that lists the rows
 * it cannot read for certain.
 */
export async function readTable(path: string, options: TableOptions & ReadOptions): Promise<Table> {
  const file = options.name ?? path;
  const text = withoutFence(await readPackedText(path, options));
  if (isJsonLines(path, text)) return parseJsonRows(text, file, options);
  const { delimiter, header, records, blankLines } = parseCsv(text, file, options);
  const named = [...header.cells.entries()].filter(([, name]) => name !== "");
  return {
    format: "csv",
    delimiter,
    columns: named.map(([, name]) => name),
    rows: records.map(({ line, cells }) => ({
      line,
      cells: new Map(named.map(([index, name]) => [name, cells[index]])),
    })),
    blankLines,
  };
}

export function isJsonLines(path: string, text: string): boolean {
  return /\.(?:jsonl|ndjson|json)(?:\.gz)?$/i.test(path) || /^\s*(?:\[\s*)?\{\s*"/.test(text);
}

export function isJsonList(text: string): boolean {
  return /^\s*\[/.test(text);
}

/** Text copied from a chat comes in a code fence. Its lines keep their numbers. */
function withoutFence(text: string): string {
  if (!/^\s*```/.test(text)) return text;
  return text.replace(/```.*/, "").trimEnd().replace(/```$/, "");
}

type Source = { line: number; source: string };

function linesOf(text: string, file: string): Source[] {
  if (/^\s*\{\s*\n/.test(text)) {
    const message = "is one JSON object; write a list of objects, or one whole object on each line";
    throw new InputError({ file, message });
  }
  return splitLines(text, file)
    .map((source, index) => ({ line: index + 1, source: source.trim() }))
    .filter(({ source }) => source !== "");
}

function itemsOf(text: string, file: string, limit: RowLimit): Source[] {
  const items: Source[] = [];
  for (const item of splitList(text)) {
    if (item.source.length > MAX_ROW_LENGTH)
      throw pastLimit({ file, line: item.line }, MAX_ROW_LENGTH, "characters in a row");
    checkRowCount(items.push(item), file, limit);
  }
  // Only now, since a list past the limits would fill the memory.
  parseJson(text, file);
  return items;
}

/** The items of a JSON list as written, since `JSON.parse` does not say on which line each is. */
function* splitList(text: string): Generator<Source> {
  let [line, depth, start, startLine] = [1, 0, -1, 1];
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|\S|\n/g)) {
    if (token === "\n") line += 1;
    else if (depth === 1 && (token === "," || token === "]")) {
      if (start >= 0) yield { line: startLine, source: text.slice(start, index) };
      start = -1;
    } else {
      if (depth === 1 && start < 0) [start, startLine] = [index, line];
      depth += Number("[{".includes(token)) - Number("]}".includes(token));
    }
  }
}

function parseJsonRows(text: string, file: string, columns: TableOptions): Table {
  const nameOf = columnNamer(columns);
  const rows: TableRow[] = [];
  const problems: Problem[] = [];
  const sources = isJsonList(text) ? itemsOf(text, file, columns) : linesOf(text, file);
  for (const { line, source } of sources) {
    try {
      rows.push(parseRow(source, { file, line }, nameOf, columns));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
    checkRowCount(rows.length, file, columns);
    if (problems.length >= MAX_FAULTY_ROWS) break;
  }
  const names = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  const keys = new Set(names.map(columnKey));
  const missing = columns.required.filter((name) => !keys.has(columnKey(name)));
  if (rows.length > 0 && missing.length > 0) {
    const message = `no line has the key ${missing.join(", ")} (found: ${names.join(", ")})`;
    problems.push({ file, message });
  }
  if (problems.length > 0) throw new InputError(problems);
  return { format: "jsonl", columns: names, rows };
}

function parseRow(
  source: string,
  { file, line }: { file: string; line: number },
  nameOf: (written: string) => string,
  { lossless }: TableOptions,
): TableRow {
  const value = parseJson(source, file, line);
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError({ file, line, message: "must be one JSON object" });
  }
  const entries = Object.entries(value).map(([key, cell]) => [nameOf(key), cell] as const);
  const repeated = repeatedColumn(entries.map(([name]) => name));
  if (repeated === undefined) return { line, cells: new Map(entries), ...(lossless && { source }) };
  throw new InputError({ file, line, message: `has the key ${repeated} twice; keep one` });
}
