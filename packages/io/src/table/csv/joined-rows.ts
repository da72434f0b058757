import escapeRegExp from "escape-string-regexp";
import { shapeOf } from "../shape.js";
import { NO_DELIMITER } from "./cells.js";
import type { CsvHeader } from "./head.js";
import type { CsvRecord } from "./records.js";

/** By how many characters a cell may exceed the longest that its column is known to hold. */
const MAX_EXTRA_LENGTH = 30;
const ENDS_IN_INCHES = /\s\d+(?:\.\d+)?"$/;
/** What follows the comma of `$1,200`. */
const THOUSANDS = String.raw`(?<=[ $€£]\d{1,3}(?:,\d{3}){0,3},)\d{3}\b`;
/** Two quotes in the midst of text, as only a writer of CSV puts them. */
const DOUBLED_QUOTE = /[^",;\t|\n]""[^"]|[^"]""[^",;\t|\n]/;

/** A line of a record, with the cells that it would have as a row. */
type Line = { text: string; cells: string[] };
type Suspect = { record: CsvRecord; lines: Line[] };

/**
 * The records that may as well be several rows, of which the first opens a cell with a quote and the
 * last happens to close it: those whose lines mostly have the width and the content of other rows.
 * `earlier` records help to tell what the columns hold.
 */
export function joinedRows(
  records: CsvRecord[],
  earlier: CsvRecord[],
  header: CsvHeader,
): CsvRecord[] {
  const suspects = records.flatMap((record) => asRows(record, header) ?? []);
  if (suspects.length === 0) return [];
  const { delimiter, cells: names } = header;
  const known = [...earlier, ...records].filter(({ cells }) => cells.length === names.length);
  const usesQuotes = known.some(
    (record) =>
      quotedCells(record, header) > 0 &&
      (DOUBLED_QUOTE.test(record.text) || !asRows(record, header)),
  );
  if (delimiter === NO_DELIMITER) return usesQuotes ? [] : suspects.map(({ record }) => record);

  const belongs = names.map((_, column) =>
    belongingIn(
      known.map(({ cells }) => cells[column] ?? ""),
      usesQuotes,
    ),
  );
  // Code is often indented, and a greeting or a line of JSON ends in a comma. Some files' rows do too.
  const textMarks = [
    (text: string): boolean => usesQuotes && text.startsWith("  "),
    (text: string): boolean => (usesQuotes || delimiter === ",") && text.endsWith(delimiter),
  ].filter((isMarked) => !known.some(({ text }) => isMarked(text)));
  const isRow = ({ text, cells }: Line, isFirst: boolean, record: CsvRecord): boolean =>
    !textMarks.some((isMarked) => isMarked(text)) &&
    (isFirst || cells.length === names.length) &&
    // A file that uses quotes would have them around a cell with a comma.
    (isFirst || !usesQuotes || cells.every((cell) => !cell.includes(delimiter))) &&
    belongs.every(
      (fits, column) => record.cells[column]?.includes("\n") || fits(cells[column] ?? ""),
    );
  return suspects.flatMap(({ record, lines }) => {
    const rows = lines.filter((line, index) => isRow(line, index === 0, record));
    return rows.length > lines.length / 2 ? [record] : [];
  });
}

export function joinedRowsMessage({ line, lastLine }: CsvRecord): string {
  return `opens a cell with a quote that is closed on line ${lastLine}, but lines ${line} to ${lastLine} also read as rows; if they are, put that cell in quotes and write its own quote as ""; if they are one row, put all its cells in quotes, or save the table as JSON Lines or xlsx`;
}

/** Nothing, unless the first and the last line are as wide as a row. */
function asRows(record: CsvRecord, header: CsvHeader): Suspect | undefined {
  const { line, lastLine, text, cells } = record;
  const width = header.cells.length;
  if (line === lastLine || cells.length < width) return undefined;
  // In a file of one column every line fits, so only an inch mark gives cause for doubt.
  if (width === 1) return ENDS_IN_INCHES.test(text) ? { record, lines: [] } : undefined;
  // Whatever quotes every cell of this row would have quoted those of the others.
  if (quotedCells(record, header) === width) return undefined;
  const written = text.split("\n").filter((one) => one.trim() !== "");
  const split = lineSplitter(header, text);
  const lines = written.map((one) => ({ text: one, cells: split(one) }));
  const [first = [], last = []] = [lines[0]?.cells, lines.at(-1)?.cells];
  return first.length >= width && last.length === width ? { record, lines } : undefined;
}

function lineSplitter(
  { delimiter, cells: names, text }: CsvHeader,
  record: string,
): (line: string) => string[] {
  // A comma before a space, in an amount or after a last word is prose, unless the file is written that way.
  const isSpaced = text.includes(`${delimiter} `) || /^[^\n"]*\S "/.test(record);
  const prose = names.length > 2 ? " " : ' |"$';
  const separator =
    isSpaced || delimiter === "\t"
      ? delimiter
      : new RegExp(`${escapeRegExp(delimiter)}(?!${prose}|${THOUSANDS})`);
  const masked = (line: string): string =>
    line.replace(/"[^"]*"/g, (quoted) => quoted.replaceAll(delimiter, " "));
  return (line) => {
    const plain = line.split(separator);
    const cells = plain.length > names.length ? masked(line).split(separator) : plain;
    return cells.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"));
  };
}

function quotedCells({ text }: CsvRecord, { delimiter }: CsvHeader): number {
  if (!text.includes('"')) return 0;
  const cells = text.replace(/"(?<=(?:^|[,;\t|]) *")[^"]*(?:""[^"]*)*"/g, '"').split(delimiter);
  return cells.filter((cell) => cell.trim() === '"').length;
}

/** Where a file quotes other cells as it should, a misplaced quote is unlikely and must prove more. */
function belongingIn(column: string[], usesQuotes: boolean): (cell: string) => boolean {
  const filled = column.filter(Boolean);
  const shapes = new Set(filled.map(shapeOf));
  const isNumeric = shapes.size === 1 && shapes.has("number");
  if (!usesQuotes) return (cell) => cell === "" || !isNumeric || shapeOf(cell) === "number";
  const longest = filled.reduce((most, { length }) => Math.max(most, length), 0);
  return (cell) => {
    if (cell === "" || filled.length === 0) return true;
    return shapes.has(shapeOf(cell)) && cell.length <= longest + MAX_EXTRA_LENGTH;
  };
}
