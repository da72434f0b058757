import { InputError } from "../../problems.js";
import type { Cell } from "../cell.js";
import { columnKey, MissingColumnsError } from "../columns.js";
import { Grid } from "../grid.js";
import { findHeader, MAX_HEADER_LINE, type Reading } from "../header.js";
import type { OnRow, Scan, TableSummary } from "../scan.js";
import { Archive, type XmlVisitor } from "./archive.js";
import { NO_RESULT, rowVisitor } from "./sheet.js";
import { readWorkbook, type Sheet, type Workbook } from "./workbook.js";

const NOT_CALCULATED =
  "has a formula whose result is not saved; open the workbook in a spreadsheet program and save it";
const LONG_NUMBER = /^-?(?:[1-9]\d{15}|[\d.]+e\+)/;

type Source = { archive: Archive; workbook: Workbook; scan: Scan };
type Found = { sheet: Sheet; header: Reading; above: Reading[] };

export async function scanXlsx(path: string, scan: Scan, onRow: OnRow): Promise<TableSummary> {
  const archive = await Archive.open(path, scan);
  try {
    const source = { archive, workbook: await readWorkbook(archive, scan), scan };
    return await scanSheet(source, await chooseSheet(source), onRow);
  } finally {
    archive.close();
  }
}

async function chooseSheet(source: Source): Promise<Found> {
  const { file, sheet: wanted } = source.scan;
  const { sheets } = source.workbook;
  const namesOf = (some: Sheet[]): string =>
    some.map(({ name }) => JSON.stringify(name)).join(", ");
  const candidates = sheets.filter(({ name, isHidden }) =>
    wanted === undefined ? !isHidden : name.trim().toLowerCase() === wanted.trim().toLowerCase(),
  );
  const found: Found[] = [];
  const misses: { sheet: Sheet; error: MissingColumnsError }[] = [];
  for (const sheet of candidates) {
    try {
      found.push(await findTable(source, sheet));
    } catch (error) {
      if (!(error instanceof MissingColumnsError)) throw error;
      misses.push({ sheet, error });
    }
  }
  if (found.length > 1) {
    const message = `has several sheets that could be meant: ${namesOf(found.map(({ sheet }) => sheet))}`;
    throw new InputError({ file, rule: "sheet", message });
  }
  if (found[0]) return found[0];
  if (misses.length === 0) {
    const message = `has no ${wanted === undefined ? "visible sheet" : `sheet ${JSON.stringify(wanted)}`}; it has ${namesOf(sheets)}`;
    throw new InputError({ file, rule: "sheet", message });
  }
  throw new MissingColumnsError(
    misses.flatMap(({ sheet, error }) =>
      error.problems.map((one) => ({ ...one, place: `sheet ${namesOf([sheet])}` })),
    ),
    [...new Set(misses.flatMap(({ error }) => error.missing))],
    misses.flatMap(({ error }) => error.found),
  );
}

async function findTable({ archive, workbook, scan }: Source, sheet: Sheet): Promise<Found> {
  const rows = Array.from(
    { length: MAX_HEADER_LINE },
    (_, index): Reading => ({ line: index + 1, cells: [] }),
  );
  let isDone = false;
  const visitor = rowVisitor(workbook, scan, ({ line, cells }) => {
    if (line > MAX_HEADER_LINE) isDone = true;
    else rows[line - 1] = { line, cells };
  });
  await archive.visit(sheet.part, { ...visitor, isDone: () => isDone });
  const header = findHeader(rows, scan);
  return { sheet, header, above: rows.slice(0, header.line - 1) };
}

async function scanSheet(
  { archive, workbook, scan }: Source,
  { sheet, header, above }: Found,
  onRow: OnRow,
): Promise<TableSummary> {
  const grid = new Grid(header, above, scan);
  const exact = new Set(scan.lossless ? namedColumns(header, scan) : []);
  let wideRows = 0;
  let mergedRanges = 0;
  const rows = rowVisitor(workbook, scan, (row) => {
    const { line, values } = row;
    if (line <= header.line || !grid.admit(row)) return;
    if (values.length > header.cells.length) wideRows += 1;
    for (const [index, place] of grid.selected) {
      const message = faultOf(values[index], exact.has(place)) ?? doubtOf(values[index], scan);
      if (message) return grid.faults.add({ line, place, message });
    }
    onRow(grid.rowOf(line, values));
  });
  const open: XmlVisitor["open"] = (tag, attribute) => {
    rows.open(tag, attribute);
    if (tag === "mergeCell" && Number(attribute("ref")?.match(/\d+/)) > header.line)
      mergedRanges += 1;
  };
  await archive.visit(sheet.part, { ...rows, open });

  const summary = grid.finish();
  const notes = [
    workbook.sheets.length > 1 &&
      scan.sheet === undefined &&
      `only the sheet ${JSON.stringify(sheet.name)} is read`,
    wideRows > 0 && `cells to the right of the header are left out, in this many rows: ${wideRows}`,
    mergedRanges > 0 &&
      `merged cells have their value in the first cell alone, and the others are empty: ${mergedRanges}`,
  ].filter((note) => note !== false);
  return { format: "xlsx", ...summary, notes: [...notes, ...summary.notes] };
}

/** The columns that the caller reads by name. The others are notes. */
function namedColumns({ cells }: Reading, scan: Scan): string[] {
  const { required, optional = [], substitutes = {} } = scan;
  const keys = [required, optional, ...Object.values(substitutes)].flat().map(columnKey);
  return cells.filter((name) => keys.includes(columnKey(name)));
}

/** Nine seconds, read as 0.0001 milliseconds, would pass every budget. */
function doubtOf(cell: Cell | undefined, { lossless }: Scan): string | undefined {
  if (!lossless || typeof cell !== "object" || !cell?.mayBeDays) return undefined;
  return `shows 0 and holds ${cell.text}, as when pandas saves a duration in days; save milliseconds, with .dt.total_seconds() * 1000. If it is no duration, give it a format with decimals`;
}

/** An error's code, or an ID that has lost its last digits, would pass every `not`. */
function faultOf(cell: Cell | undefined, mustBeExact: boolean): string | undefined {
  if (cell === NO_RESULT) return NOT_CALCULATED;
  if (!mustBeExact || !cell || typeof cell === "string") return undefined;
  if (cell.type === "error")
    return `holds the error ${cell.text}; correct the cell, or type it as text`;
  if (cell.type !== "number" || !LONG_NUMBER.test(cell.text)) return undefined;
  return `holds the number ${cell.text}, of which a spreadsheet keeps only 15 digits; format the column as text, and enter it again`;
}
