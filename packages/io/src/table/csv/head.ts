import { findHeader, MAX_HEADER_LINE } from "../header.js";
import type { Scan } from "../scan.js";
import type { Title } from "../titles.js";
import { cellsOf, NO_DELIMITER } from "./cells.js";

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_HEAD_LENGTH = 2 ** 21;

/** A quoted cell, whichever the delimiter is, or a line break outside of one. */
const CELL_OR_BREAK =
  /"(?<=(?:^|[,;\t|\n])[^\S\n]*")[^"]*(?:""[^"]*)*"(?=[^\S\n]*(?:[,;\t|\n]|$))|\n/g;

type Row = { line: number; lastLine: number; text: string };

export type CsvHeader = Row & { delimiter: string; cells: string[] };

/** Finds the header and the delimiter in the first lines of a file. */
export function readHead(lines: string[], scan: Scan): { header: CsvHeader; above: Title[] } {
  const declared = /^"?sep=(.)/i.exec(lines[0] ?? "")?.[1];
  const rows = firstRows(lines.join("\n").slice(0, MAX_HEAD_LENGTH)).slice(
    declared === undefined ? 0 : 1,
  );
  const readings = rows.flatMap((row) =>
    (declared === undefined ? DELIMITERS : [declared]).map((delimiter) => ({
      ...row,
      delimiter,
      cells: cellsOf(row.text, delimiter),
    })),
  );
  const header = findHeader(readings, scan);
  const above = readings
    .filter(({ line, delimiter }) => line < header.line && delimiter === header.delimiter)
    .map((row) => ({ ...row, isSentence: /^[^"]*[,;] /.test(row.text) }));
  return {
    header: header.cells.length > 1 ? header : { ...header, delimiter: NO_DELIMITER },
    above,
  };
}

/** The rows that may be the header, as they are written. A line break in a quoted cell ends none. */
function firstRows(text: string): Row[] {
  const rows: Row[] = [];
  let [line, start] = [1, 0];
  for (const { 0: token, index } of `${text}\n`.matchAll(CELL_OR_BREAK)) {
    if (token !== "\n") continue;
    const row = text.slice(start, index);
    const lastLine = line + row.split("\n").length - 1;
    rows.push({ line, lastLine, text: row });
    [line, start] = [lastLine + 1, index + 1];
    if (line > MAX_HEADER_LINE) break;
  }
  return rows;
}
