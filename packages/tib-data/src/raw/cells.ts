import { sumBy } from "@plumbline/helpers";
import { type Cell as TableCell, textOf } from "@plumbline/io";
import { quoted } from "../text.js";

const MAX_FAULTS = 10;
/** No date or number is longer, and the patterns for them are slow on long texts. */
export const MAX_VALUE_LENGTH = 100;

/** One of the distinct texts of a column: the first line that has it, and how many rows do. */
export type Cell = { text: string; line: number; rows: number };
export type Fault = { line?: number; message: string };
export type Faults = { faults: Fault[] };

/** What people and programs write in a column of numbers or dates when they have none. */
export function meansNothing(text: string): boolean {
  return /^(?:#?n\/?a|#[a-z/0]+[!?]|null|none|nan|nat|unknown|[-–—?.])$/i.test(text);
}

/** Gives every cell a value, from those of the cells that mean something. */
export function spreadOverCells<T>(cells: readonly Cell[], values: readonly T[]): (T | null)[] {
  let next = 0;
  return cells.map(({ text }) => (meansNothing(text) ? null : (values[next++] ?? null)));
}

export function rowCount(cells: readonly Cell[]): number {
  return sumBy(cells, ({ rows }) => rows);
}

/**
 * Whether the cells that can be read in one way only decide for the doubtful ones. A single row,
 * or less than `share` of both kinds, may be a typing mistake or come from another source.
 */
export function settles(sure: readonly Cell[], doubtful: readonly Cell[], share: number): boolean {
  const rows = rowCount(sure);
  return rows >= 2 && rows >= share * (rows + rowCount(doubtful));
}

/** Why a doubtful cell stays so, given the cells that can be read in one way only. */
export function unsettled(sure: readonly Cell[]): string {
  const [first] = sure;
  if (first === undefined) return "is ambiguous, and no other row settles it";
  return `is ambiguous, and rows like ${quoted(first.text)} on line ${first.line} are too few to settle it (${rowCount(sure)})`;
}

/** One fault for each cell; a whole column of the same mistake is cut short. */
export function faultsOf(cells: readonly Cell[], explain: (text: string) => string): Faults {
  const faults: Fault[] = cells
    .slice(0, MAX_FAULTS)
    .map(({ line, text }) => ({ line, message: `${quoted(text)} ${explain(text)}` }));
  const more = rowCount(cells) - faults.length;
  return {
    faults: more > 0 ? [...faults, { message: `has ${more} more cells like these` }] : faults,
  };
}

/** A cell as trimmed text, so that every format gives the same corpus. */
export function cellText(cell: TableCell | undefined): string {
  return textOf(cell).replace(/\r\n?/g, "\n").trim();
}

/** Evens out spaces and full-width characters. NFKC would also turn 10² into 102. */
export function tidy(text: string): string {
  return text
    .replace(/[\uff01-\uffee]+/g, (wide) => wide.normalize("NFKC"))
    .normalize("NFC")
    .replace(/\s+/g, " ");
}
