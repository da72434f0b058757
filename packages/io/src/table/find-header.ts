import { CsvError, type Options, parse } from "csv-parse/sync";
import { InputError } from "../problems.js";
import { type Columns, columnKey, columnNamer } from "./columns.js";

const DELIMITERS = [",", ";", "\t", "|"];
/** In a file of one column nothing separates cells, so a comma is part of the text. */
export const NO_DELIMITER = "\0";
const MAX_HEADER_LINE = 50;
const MAX_HEADER_LENGTH = 2 ** 20;

export const DIALECT: Options = {
  record_delimiter: "\n",
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
};

/** A quoted cell, whichever the delimiter is, or a line break outside of one. */
const CELL_OR_BREAK =
  /"(?<=(?:^|[,;\t|\n])[^\S\n]*")[^"]*(?:""[^"]*)*"(?=[^\S\n]*(?:[,;\t|\n]|$))|\n/g;

type Row = { line: number; text: string };
type Candidate = {
  line: number;
  delimiter: string;
  names: string[];
  missing: string[];
  /** How many of the optional columns it names. */
  optional: number;
};

/** The rows of a text as they are written. A line break in a quoted cell ends none. */
export function* rowsOf(text: string): Generator<Row> {
  let [line, start] = [1, 0];
  for (const { 0: token, index } of text.matchAll(CELL_OR_BREAK)) {
    if (token !== "\n") continue;
    const row = text.slice(start, index);
    yield { line, text: row };
    [line, start] = [line + row.split("\n").length, index + 1];
  }
  yield { line, text: text.slice(start) };
}

/** The first row that holds the required columns. Those above it are titles. */
export function findHeader(
  text: string,
  file: string,
  columns: Columns,
): { line: number; delimiter: string } {
  const candidates = candidatesIn(text, columns);
  const byMerit = (a: Candidate, b: Candidate): number =>
    a.missing.length - b.missing.length ||
    // A title such as "Input" is no header where another row names more of the columns.
    b.optional - a.optional ||
    a.line - b.line ||
    b.names.length - a.names.length;
  // Below a row of several columns, all is data, whatever its cells say. A title has a gap below it.
  const hasRowBelow = ({ line, delimiter }: Candidate): boolean =>
    candidates.some((one) => one.line === line + 1 && one.delimiter === delimiter);
  const last =
    candidates.find((one) => isWholeHeader(one, columns) && hasRowBelow(one))?.line ??
    MAX_HEADER_LINE;
  const [best] = candidates.filter(({ line }) => line <= last).sort(byMerit);
  const wanted = columns.required.join(", ") || "its columns";
  const needed = `it needs a header row that names ${wanted}`;
  if (best === undefined) throw new InputError({ file, message: `is empty; ${needed}` });
  const { line, delimiter, names, missing } = best;
  if (missing.length === 0) return { line, delimiter: names.length > 1 ? delimiter : NO_DELIMITER };
  const found = names.filter(Boolean).join(", ").slice(0, 200);
  const message = `has no column ${missing.join(", ")} (this row holds: ${found}); ${needed}`;
  throw new InputError({ file, line, message });
}

function isWholeHeader({ names, missing, optional }: Candidate, { required }: Columns): boolean {
  return missing.length === 0 && required.length + optional > 0 && names.filter(Boolean).length > 1;
}

function candidatesIn(text: string, columns: Columns): Candidate[] {
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  const nameOf = columnNamer(columns);
  const candidates: Candidate[] = [];
  for (const { line, text: row } of rowsOf(text)) {
    if (line > MAX_HEADER_LINE) break;
    if (line === 1 && declared !== undefined) continue;
    for (const delimiter of declared === undefined ? DELIMITERS : [declared]) {
      const names = cellsOf(row, delimiter).map(nameOf);
      const keys = new Set(names.map(columnKey));
      const isNamed = (name: string): boolean => keys.has(columnKey(name));
      const missing = columns.required.filter((name) => !isNamed(name));
      const optional = columns.optional?.filter(isNamed).length ?? 0;
      if (names.some(Boolean)) candidates.push({ line, delimiter, names, missing, optional });
    }
  }
  return candidates;
}

/** None, where the row cannot be read with this delimiter. */
export function cellsOf(row: string, delimiter: string): string[] {
  try {
    return parse(row.slice(0, MAX_HEADER_LENGTH), { ...DIALECT, delimiter })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}
