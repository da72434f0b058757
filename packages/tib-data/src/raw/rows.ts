import { hash } from "node:crypto";
import {
  columnKey,
  InputError,
  type ScannedRow,
  scanTable,
  type Cell as TableCell,
  type TableSummary,
} from "@plumbline/io";
import { MAX_DOCUMENTS } from "../data/task.js";
import { isBlank } from "../text.js";
import { type Cell, cellText } from "./cells.js";
import { withoutTime } from "./dates.js";
import { EMPTY } from "./field.js";
import { IntList, TextList } from "./lists.js";
import { candidatesFor, type RoleColumns, roleColumns } from "./names.js";

const DIGEST_LENGTH = 16;

export type Source = RoleColumns & { file: string; sheet?: string; signal?: AbortSignal };

/** A column as it is written, with each text held once. */
type WrittenColumn = {
  texts: string[];
  /** For each row, its index in `texts`, or `EMPTY`. Empty rows at the end may be missing. */
  indexes: Int32Array;
  /** Whether the file itself says of some cell that it is a number. */
  hasNumbers: boolean;
};

/** What is remembered of the rows that have text. The texts themselves are not. */
export type Rows = TableSummary & {
  lines: Int32Array;
  /** The length of each text. */
  lengths: Int32Array;
  digests: TextList;
  /** The cells of each column that could be the id. */
  ids: ReadonlyMap<string, TextList>;
  written: ReadonlyMap<string, WrittenColumn>;
  withoutText: number;
};

/** The first pass over a corpus, which reads the texts, the ids and the columns that `select` picks. */
export async function readRows(source: Source, select: (column: string) => boolean): Promise<Rows> {
  const collectors = new Map<string, Collector>();
  const [lines, lengths] = [new IntList(), new IntList()];
  const digests = new TextList();
  const ids = new Map<string, TextList>();
  const idKeys = candidatesFor("doc_id", source).map(columnKey);
  const dateKeys = candidatesFor("timestamp", source).map(columnKey);
  const pick = (name: string): boolean => {
    if (ids.has(name) || collectors.has(name)) return true;
    if (idKeys.includes(columnKey(name))) ids.set(name, new TextList());
    else if (select(name)) collectors.set(name, newCollector(dateKeys.includes(columnKey(name))));
    return ids.has(name) || collectors.has(name);
  };

  const summary = await scanTexts(source, pick, (text, row, { line, cells }) => {
    lines.push(line);
    lengths.push(text.length);
    digests.push(digestOf(text));
    for (const [name, list] of ids) {
      while (list.length < row) list.push("");
      list.push(cellText(cells.get(name)));
    }
    for (const [name, cell] of cells) collectors.get(name)?.add(cell, row);
  });
  const written = new Map([...collectors].map(([name, { finish }]) => [name, finish()]));
  collectors.clear();
  return { ...summary, lines: lines.toArray(), lengths: lengths.toArray(), digests, ids, written };
}

export function writtenColumn({ written, ids, lines }: Rows, name: string): WrittenColumn {
  const known = written.get(name);
  if (known) return known;
  // Beside `doc_id`, `id` turns out to be an ordinary column.
  const { add, finish } = newCollector(false);
  for (const row of lines.keys()) add(ids.get(name)?.at(row) ?? null, row);
  return finish();
}

export function cellsOf({ texts, indexes }: WrittenColumn, lines: Int32Array): Cell[] {
  const cells = texts.map((text) => ({ text, line: 0, rows: 0 }));
  indexes.forEach((index, row) => {
    const cell = cells[index];
    if (cell && cell.rows++ === 0) cell.line = lines[row] ?? 0;
  });
  return cells;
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
      if (digestOf(text) !== rows.digests.at(row)) throw changed();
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
  return hash("sha256", text).slice(0, DIGEST_LENGTH);
}

type Collector = { add(cell: TableCell, row: number): void; finish(): WrittenColumn };

function newCollector(isDate: boolean): Collector {
  const seen = new Map<string, number>();
  const indexes = new IntList();
  let hasNumbers = false;
  return {
    add(cell, row) {
      const written = cellText(cell);
      if (written === "") return;
      hasNumbers ||= typeof cell === "object" && cell?.type === "number";
      // A million times of day are a few thousand days.
      const text = isDate ? withoutTime(written) : written;
      const index = seen.get(text) ?? seen.size;
      seen.set(text, index);
      while (indexes.length < row) indexes.push(EMPTY);
      indexes.push(index);
    },
    finish: () => ({ texts: [...seen.keys()], indexes: indexes.toArray(), hasNumbers }),
  };
}
