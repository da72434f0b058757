import { plural } from "@plumbline/display";
import { Grid } from "../grid.js";
import { checkColumnCount, type Faults, MAX_FAULTY_ROWS } from "../limits.js";
import type { Scan, ScannedRow, TableSummary } from "../scan.js";
import { type CsvHeader, readHead } from "./head.js";
import { joinedRows, joinedRowsMessage } from "./joined-rows.js";
import { type CsvRecord, RecordSplitter, UNCLOSED_QUOTE } from "./records.js";

/** So many of the first rows show what the columns hold. */
const SAMPLE_ROWS = 300;

type CsvSummary = TableSummary & { delimiter: string; header: CsvHeader };
type OnRecord = (row: ScannedRow, record: CsvRecord) => void;
type Reader = { write(lines: string[]): void; end(): CsvSummary };

/** The first batch of lines must hold the header. */
export async function scanCsv(
  batches: AsyncIterable<string[]> | Iterable<string[]>,
  scan: Scan,
  onRecord: OnRecord,
): Promise<CsvSummary> {
  let head: string[] | undefined;
  let reader: Reader | undefined;
  for await (const lines of batches) {
    head ??= lines;
    if (reader) reader.write(lines);
    else if (lines.some(Boolean)) reader = startReading(head, scan, onRecord);
  }
  return (reader ?? startReading([], scan, onRecord)).end();
}

function startReading(head: string[], scan: Scan, onRecord: OnRecord): Reader {
  const { header, above } = readHead(head, scan);
  checkColumnCount(header.cells.length, { file: scan.file, line: header.line });
  const grid = new Grid(header, above, scan);
  const splitter = new RecordSplitter(header, scan.file);
  const widths = checkWidths(header, grid.faults);
  // Writers quote an empty cell that is alone in its row, to tell it from a blank line.
  const isRow = ({ cells, text }: CsvRecord): boolean =>
    cells.some((cell) => cell.trim() !== "") ||
    (scan.lossless === true && grid.isOneColumn && text.includes('"'));
  let earlier: CsvRecord[] = [];

  const take = (all: CsvRecord[]): void => {
    for (const { line, cells } of all) checkColumnCount(cells.length, { file: scan.file, line });
    const records = all.filter((record) => isRow(record) && grid.admit(record));
    for (const record of joinedRows(records, earlier, header)) {
      grid.faults.add({ line: record.line, message: joinedRowsMessage(record) });
    }
    for (const record of records) {
      if (widths.fits(record)) onRecord(grid.rowOf(record.line, record.cells), record);
    }
    if (earlier.length === 0) earlier = records.slice(0, SAMPLE_ROWS);
  };

  take(splitter.write(head.slice(header.lastLine)));
  return {
    write: (lines) => take(splitter.write(lines)),
    end() {
      take(splitter.end());
      widths.end();
      return { format: "csv", delimiter: header.delimiter, header, ...grid.finish() };
    },
  };
}

function checkWidths(
  { cells: names, delimiter }: CsvHeader,
  faults: Faults,
): { fits(record: CsvRecord): boolean; end(): void } {
  const named = names.findLastIndex(Boolean) + 1;
  const faultOf = ({ line, lastLine, cells }: CsvRecord): { line: number; message: string } => {
    const count = plural(cells.length, "cell");
    const advice =
      cells.length < named
        ? "give every column a cell, and put a cell that holds a line break in quotes"
        : `put a cell that holds ${JSON.stringify(delimiter)} in quotes, and name every column`;
    const quote =
      lastLine > line ? `; it runs to line ${lastLine}, so perhaps ${UNCLOSED_QUOTE}` : "";
    return { line, message: `has ${count} where the header names ${named}; ${advice}${quote}` };
  };
  const widths = new Set<number>();
  const padded: ReturnType<typeof faultOf>[] = [];
  return {
    fits(record) {
      const { cells } = record;
      widths.add(cells.length);
      const fits = cells.length >= named && cells.findLastIndex(Boolean) < named;
      if (!fits) faults.add(faultOf(record));
      else if (cells.length > names.length && padded.length < MAX_FAULTY_ROWS)
        padded.push(faultOf(record));
      return fits;
    },
    end() {
      // One row that is wider than the rest may hide an unquoted delimiter, even if its last cell is empty.
      if (widths.size > 1) for (const fault of padded) faults.add(fault);
    },
  };
}
