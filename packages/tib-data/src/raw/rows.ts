import { hash } from "node:crypto";
import {
  columnKey,
  InputError,
  type ScannedRow,
  scanTable,
  type TableSummary,
} from "@plumbline/io";
import { MAX_DOCUMENTS } from "../data/task.js";
import { isBlank } from "../text.js";
import { type Cell, cellText } from "./cells.js";
import { withoutTime } from "./dates.js";
import { EMPTY } from "./field.js";
import { candidatesFor, type RoleColumns, roleColumns } from "./names.js";

const DIGEST_BYTES = 8;

export type Source = RoleColumns & { file: string; sheet?: string; signal?: AbortSignal };

/** A column as it is written, with each text held once. */
export type WrittenColumn = {
  cells: Cell[];
  /** For each row, its index in `cells`, or `EMPTY`. Empty rows at the end may be missing. */
  indexes: number[];
  /** Whether the file itself says of some cell that it is a number. */
  hasNumbers: boolean;
};

/** What is remembered of the rows that have text. The texts themselves are not. */
export type Rows = TableSummary & {
  lines: number[];
  /** The length of each text. */
  lengths: number[];
  digest(row: number): string;
  written: ReadonlyMap<string, WrittenColumn>;
  withoutText: number;
};

/** The first pass over a corpus, which reads the texts and the columns that `select` picks. */
export async function readRows(source: Source, select: (column: string) => boolean): Promise<Rows> {
  const collectors = new Map<string, Collector>();
  const [lines, lengths]: [number[], number[]] = [[], []];
  let digests = Buffer.alloc(1024 * DIGEST_BYTES);
  const textColumn = textColumnOf(source);

  const summary = await scanTexts(source, select, (text, row, { line, cells }) => {
    lines.push(line);
    lengths.push(text.length);
    if (row * DIGEST_BYTES === digests.length)
      digests = Buffer.concat([digests], digests.length * 2);
    digests.write(digestOf(text), row * DIGEST_BYTES, "hex");
    for (const [name, cell] of cells) {
      if (name === textColumn) continue;
      const collector = collectors.get(name) ?? newCollector(name, source);
      collectors.set(name, collector);
      collector.add(cellText(cell), row, line);
      collector.column.hasNumbers ||= typeof cell === "object" && cell?.type === "number";
    }
  });
  const written = new Map([...collectors].map(([name, { column }]) => [name, column]));
  collectors.clear();
  const digest = (row: number): string =>
    digests.toString("hex", row * DIGEST_BYTES, (row + 1) * DIGEST_BYTES);
  return { ...summary, lines, lengths, digest, written };
}

/** The second pass, for the texts of some rows. */
export async function readTexts(
  source: Source,
  rows: Rows,
  wanted: readonly number[],
): Promise<string[]> {
  if (wanted.length === 0) return [];
  const texts = new Map(wanted.map((row) => [row, ""]));
  const changed = (): InputError =>
    new InputError({
      file: source.file,
      message: "changed while it was in use; run the command again",
    });
  let count = 0;
  await scanTexts(
    source,
    () => false,
    (text, row) => {
      count += 1;
      if (text.length !== rows.lengths[row]) throw changed();
      if (!texts.has(row)) return;
      if (digestOf(text) !== rows.digest(row)) throw changed();
      texts.set(row, text);
    },
  );
  if (count !== rows.lines.length) throw changed();
  return wanted.map((row) => texts.get(row) ?? "");
}

async function scanTexts(
  source: Source,
  select: (column: string) => boolean,
  onText: (text: string, row: number, scanned: ScannedRow) => void,
): Promise<TableSummary & { withoutText: number }> {
  const { file, sheet, signal } = source;
  const textColumn = textColumnOf(source);
  const options = {
    ...roleColumns(source),
    maxRows: MAX_DOCUMENTS,
    select: (column: string): boolean => column === textColumn || select(column),
    sheet,
    signal,
  };
  let [row, withoutText] = [0, 0];
  const summary = await scanTable(file, options, (scanned) => {
    // An export that cut a text in the middle of an emoji would make it unquotable.
    const text = cellText(scanned.cells.get(textColumn)).toWellFormed();
    if (isBlank(text)) withoutText += 1;
    else onText(text, row++, scanned);
  });
  return { ...summary, withoutText };
}

function textColumnOf(source: Source): string {
  return source.textColumn ?? "text";
}

function digestOf(text: string): string {
  return hash("sha256", text).slice(0, 2 * DIGEST_BYTES);
}

type Collector = { column: WrittenColumn; add(text: string, row: number, line: number): void };

function newCollector(name: string, source: Source): Collector {
  const column: WrittenColumn = { cells: [], indexes: [], hasNumbers: false };
  const { cells, indexes } = column;
  const seen = new Map<string, number>();
  // A million times of day are a few thousand days.
  const isDate = candidatesFor("timestamp", source).map(columnKey).includes(columnKey(name));
  return {
    column,
    add(written, row, line) {
      if (written === "") return;
      const text = isDate ? withoutTime(written) : written;
      const index = seen.get(text) ?? cells.length;
      const cell = cells[index];
      if (cell) cell.rows += 1;
      else seen.set(text, cells.push({ text, line, rows: 1 }) - 1);
      while (indexes.length < row) indexes.push(EMPTY);
      indexes.push(index);
    },
  };
}
