import { existsSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../problems.js";
import { type ReadOptions, readBytes, readText } from "../read.js";
import { writeAtomic } from "../write.js";
import type { Columns } from "./columns.js";
import { NO_DELIMITER } from "./csv/cells.js";
import type { CsvRecord } from "./csv/records.js";
import { scanCsv } from "./csv/scan-csv.js";
import { containerOf, isJsonLines } from "./format.js";
import { isJsonList } from "./json/items.js";

export type NewRow = Readonly<Record<string, unknown>>;

const BINARY_NAME = /\.(?:gz|parquet|xls[xmb]?|ods)$/i;
const NOT_APPENDABLE = "cannot take more rows in this form; save it as plain CSV or JSON Lines";

/** What a spreadsheet would run as a formula, and text that already looks like its escape. */
const FORMULA = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r])/;

/** Undoes the apostrophe with which a written cell is kept from running as a formula. */
export function unguardCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/**
 * Adds rows to a CSV or JSON Lines file in one step, creating it if need be. What the file holds
 * stays as written, but for the empty cells that a new column needs.
 */
export async function appendToTable(
  path: string,
  rows: readonly NewRow[],
  options: Columns & ReadOptions,
): Promise<void> {
  const exists = existsSync(path);
  const file = options.name ?? path;
  const isBinary = exists && (await containerOf(path, options)) !== "text";
  if (isBinary || BINARY_NAME.test(path)) throw new InputError({ file, message: NOT_APPENDABLE });
  const text = exists ? await readText(path, options) : "";
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const jsonLines = isJsonLines(path, text);
  if (/^\s*```/.test(text) || (jsonLines && isJsonList(text))) {
    throw new InputError({ file, message: NOT_APPENDABLE });
  }
  const { kept, added } = jsonLines
    ? { kept: text, added: rows.map((row) => JSON.stringify(row)) }
    : await extendCsv(text, rows, { ...options, file });
  const gap = /(?:^|[\r\n])$/.test(kept) ? "" : eol;
  // Without a byte order mark, Excel misreads accents.
  const fresh = jsonLines ? null : "utf-8";
  const marked = exists ? getBOMEncoding(await readBytes(path, options)) : fresh;
  await writeAtomic(path, encode(kept + gap + added.map((line) => line + eol).join(""), marked));
}

/** The pieces of a CSV file that a spreadsheet opens with its accents, and runs no cell of. */
export function* formatCsv(rows: Iterable<readonly unknown[]>): Generator<string> {
  yield "\uFEFF";
  for (const cells of rows) yield `${formatRow(cells, ",")}\n`;
}

async function extendCsv(
  text: string,
  rows: readonly NewRow[],
  options: Columns & { file: string },
): Promise<{ kept: string; added: string[] }> {
  const used = rows.flatMap((row) => Object.keys(row).filter((name) => row[name] !== undefined));
  const wanted = [...new Set([...options.required, ...used])];
  const source = text.trim() === "" ? formatRow(wanted, ",") : text;
  const records: CsvRecord[] = [];
  const csv = await scanCsv([source.split(/\r\n?|\n/)], options, (_row, record) =>
    records.push(record),
  );
  const delimiter = csv.delimiter === NO_DELIMITER ? "," : csv.delimiter;
  const extra = wanted.filter((name) => !csv.header.cells.includes(name));
  const names = [...csv.header.cells, ...extra];
  // Even entries are lines, and odd ones the line ends between them.
  const parts = source.split(/(\r\n?|\n)/);
  for (const { lastLine, cells } of records) {
    parts[2 * lastLine - 2] += delimiter.repeat(Math.max(0, names.length - cells.length));
  }
  parts[2 * csv.header.lastLine - 2] += extra.map((name) => delimiter + name).join("");
  const cellsOf = (row: NewRow): unknown[] =>
    names.map((name) => (Object.hasOwn(row, name) ? row[name] : undefined));
  return { kept: parts.join(""), added: rows.map((row) => formatRow(cellsOf(row), delimiter)) };
}

function formatRow(cells: readonly unknown[], delimiter: string): string {
  const written = cells.map((cell) => formatCell(cell, delimiter));
  const lines = written.join(delimiter).split(/\r\n?|\n/);
  const isRowWide = (line = ""): boolean => line.split(delimiter).length >= cells.length;
  // Such lines could pass for rows, unless every cell is in quotes.
  const mayMislead =
    lines.length > 1 && cells.length > 1 && [lines[0], lines.at(-1)].every(isRowWide);
  return written
    .map((cell) => (mayMislead && cell[0] !== '"' ? `"${cell}"` : cell))
    .join(delimiter);
}

function formatCell(cell: unknown, delimiter: string): string {
  if (cell === undefined) return "";
  const text = typeof cell === "string" ? cell : JSON.stringify(cell);
  const safe = typeof cell === "string" && FORMULA.test(text) ? `'${text}` : text;
  const needsQuotes = safe.includes(delimiter) || /[",;\t\r\n]|^\s|\s$/.test(safe);
  return needsQuotes ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function encode(text: string, marked: string | null): Buffer {
  if (marked === null) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, marked === "utf-8" ? "utf8" : "utf16le");
  return marked === "utf-16be" ? bytes.swap16() : bytes;
}
