import { CsvError, parse } from "csv-parse/sync";
import { InputError, type Problem } from "../problems.js";
import { columnNamer, repeatedColumn, type TableOptions } from "./columns.js";
import { cellsOf, DIALECT, findHeader, rowsOf } from "./find-header.js";
import {
  checkRowCount,
  MAX_COLUMNS,
  MAX_FAULTY_ROWS,
  MAX_ROW_LENGTH,
  pastLimit,
  splitLines,
} from "./limits.js";

const UNCLOSED_QUOTE =
  'a quoted cell does not end with its closing quote; put the whole cell in quotes, and write a quote inside it as ""';

export type CsvRecord = { line: number; lastLine: number; cells: string[] };
export type Csv = {
  delimiter: string;
  header: CsvRecord;
  records: CsvRecord[];
  /** In a file of one column, the first of each run of blank lines that has a record below it. */
  blankLines: number[];
};

/** The header, with known columns in the caller's spelling, and the records that hold anything. */
export function parseCsv(text: string, file: string, options: TableOptions): Csv {
  const lines = splitLines(text, file);
  const { line, delimiter } = findHeader(lines.join("\n"), file, options);
  const all = parseRecords(lines, delimiter, { file, line }, options);
  const [written, ...rest] = all;
  const titles = written?.cells ?? [];
  const header = { line, lastLine: line, ...written, cells: titles.map(columnNamer(options)) };
  // Files that were joined end to end repeat their header.
  const records = rest.filter(
    ({ cells }) => titles.length === 1 || titles.some((title, index) => title !== cells[index]),
  );
  const problems = [
    ...(options.lossless ? rowsAboveHeader(header, lines, delimiter) : []),
    ...headerProblems(header),
    ...(options.lossless ? joinedRows(records, lines) : []),
    ...widthProblems(header.cells, records, delimiter),
  ].slice(0, MAX_FAULTY_ROWS);
  if (problems.length > 0) throw new InputError(problems.map((problem) => ({ file, ...problem })));
  return { delimiter, header, records, blankLines: isOneColumn(header) ? gapsIn(all) : [] };
}

function isOneColumn(header: CsvRecord | undefined): boolean {
  return header?.cells.filter(Boolean).length === 1;
}

function gapsIn(records: CsvRecord[]): number[] {
  return records.flatMap(({ lastLine }, index) =>
    (records[index + 1]?.line ?? 0) > lastLine + 1 ? lastLine + 1 : [],
  );
}

function parseRecords(
  lines: string[],
  delimiter: string,
  start: { file: string; line: number },
  options: TableOptions,
): CsvRecord[] {
  const records: CsvRecord[] = [];
  const { file } = start;
  let { line } = start;
  // Writers quote an empty cell that is alone in its row, to tell it from a blank line.
  const isEmptyCell = (): boolean =>
    options.lossless === true && isOneColumn(records[0]) && /"/.test(lines[line - 1] ?? "");
  const collect = (cells: string[]): undefined => {
    if (cells.length > MAX_COLUMNS) throw pastLimit({ file, line }, MAX_COLUMNS, "columns");
    const lastLine = cells.reduce((last, cell) => last + cell.split("\n").length - 1, line);
    if (cells.some((cell) => cell.trim() !== "") || isEmptyCell()) {
      records.push({ line, lastLine, cells });
    }
    checkRowCount(records.length - 1, file, options);
    line = lastLine + 1;
  };
  try {
    const text = lines.slice(line - 1).join("\n");
    parse(text, { ...DIALECT, delimiter, max_record_size: MAX_ROW_LENGTH, on_record: collect });
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    if (cause.code === "CSV_MAX_RECORD_SIZE") {
      throw pastLimit({ file, line }, MAX_ROW_LENGTH, "characters in a row; is a quote left open?");
    }
    throw new InputError({ file, line, message: UNCLOSED_QUOTE }, { cause });
  }
  return records;
}

type Fault = Pick<Problem, "line" | "message">;

/** Sorting a sheet together with its header leaves rows above it, which would pass for titles. */
function rowsAboveHeader(header: CsvRecord, lines: string[], delimiter: string): Fault[] {
  const above = [...rowsOf(lines.slice(0, header.line - 1).join("\n"))];
  const isData = ({ text }: { text: string }): boolean => {
    const cells = cellsOf(text, delimiter);
    // A comment, a sentence with a comma, a label with its value and a date are titles of any width.
    const isTitle = /^#|^[^"]*[,;] |\d{4}-\d\d-\d\d/.test(text) || cells[0]?.endsWith(":");
    return !isTitle && cells.filter(Boolean).length === header.cells.length;
  };
  if (header.cells.length === 1 || !above.every(isData)) return [];
  const message = `would be left out, since the header is on line ${header.line}; move the header to the top, or put an empty row below a title`;
  return [{ line: 1, message }];
}

function headerProblems({ line, cells }: CsvRecord): Fault[] {
  const name = repeatedColumn(cells);
  return name === undefined ? [] : [{ line, message: `has the column ${name} twice; keep one` }];
}

/** A quote that is left open takes in every row up to the next quote. */
function joinedRows(records: CsvRecord[], lines: string[]): Fault[] {
  return records
    .filter(({ line, lastLine, cells }) => lastLine > line && cells.some((cell) => cell[0] === '"'))
    .filter(({ line, lastLine }) => [...rowsOf(lines.slice(line - 1, lastLine).join("\n"))][1])
    .map(({ line }) => ({ line, message: UNCLOSED_QUOTE }));
}

function widthProblems(names: string[], records: CsvRecord[], delimiter: string): Fault[] {
  const named = names.findLastIndex(Boolean) + 1;
  // One row that is wider than the rest may hide a stray delimiter, even if its last cell is empty.
  const uniform = records.every(({ cells }) => cells.length === records[0]?.cells.length);
  return records.flatMap(({ line, cells }) => {
    const isBlankBeyond = cells.slice(named).every((cell) => cell === "");
    if (cells.length >= named && isBlankBeyond && (uniform || cells.length <= names.length)) {
      return [];
    }
    const advice =
      cells.length < named
        ? "give every column a cell, and put a cell that holds a line break in quotes"
        : `put a cell that holds ${JSON.stringify(delimiter)} in quotes, and name every column`;
    const count = `${cells.length} ${cells.length === 1 ? "cell" : "cells"}`;
    return [{ line, message: `has ${count} where the header names ${named}; ${advice}` }];
  });
}
