import { formatCount } from "@plumbline/display";
import { InputError, type Problem } from "../problems.js";
import { MAX_FILE_BYTES, MEBIBYTE } from "../read.js";
import type { Scan } from "./scan.js";

export const MAX_SCANNED_BYTES: number = 4096 * MEBIBYTE;
/** For a part of a Parquet or xlsx file that has to be in memory at once. */
export const MAX_HELD_BYTES: number = 2000 * MEBIBYTE;
export const MAX_ROW_LENGTH: number = 16 * 2 ** 20;
/** As many as a spreadsheet has. */
export const MAX_COLUMNS = 16_384;
const MAX_ROWS = 100_000;
const LINES_PER_ROW = 40;
/** A file with more faulty rows is of another kind, and the rest would say nothing new. */
export const MAX_FAULTY_ROWS = 100;

type Place = { file: string; line?: number };

export function checkRowCount(count: number, { file, maxRows = MAX_ROWS }: Scan): void {
  if (count > maxRows) throw pastLimit({ file }, maxRows, "rows");
}

export function checkLineCount(count: number, { file, maxRows = MAX_ROWS }: Scan): void {
  const limit = LINES_PER_ROW * Math.max(maxRows, MAX_ROWS);
  if (count > limit) throw pastLimit({ file }, limit, "lines");
}

export function checkRowLength(length: number, place: Place, limit: number = MAX_ROW_LENGTH): void {
  if (length > limit) throw pastLimit(place, limit, "characters in a row");
}

export function checkColumnCount(count: number, place: Place): void {
  if (count > MAX_COLUMNS) throw pastLimit(place, MAX_COLUMNS, "columns");
}

export function checkUnpackedSize(bytes: number, { file, maxBytes = MAX_FILE_BYTES }: Scan): void {
  if (bytes <= maxBytes) return;
  const message = `unpacks to more than the limit of ${maxBytes / MEBIBYTE} MiB`;
  throw new InputError({ file, message });
}

export function pastLimit(place: Place, limit: number, unit: string): InputError {
  const message = `passes the limit of ${formatCount(limit)} ${unit}`;
  return new InputError({ ...place, message });
}

/** The faulty rows of a file, to be reported together. */
export class Faults {
  readonly problems: Problem[] = [];
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  /** Throws once there are too many. */
  add(fault: Omit<Problem, "file">): void {
    if (this.problems.push({ file: this.#file, ...fault }) >= MAX_FAULTY_ROWS) this.throwIfAny();
  }

  /** Keeps what `read` finds wrong with a row, and then gives nothing. */
  attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems) this.add(problem);
      return undefined;
    }
  }

  throwIfAny(): void {
    if (this.problems.length === 0) return;
    throw new InputError(this.problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  }
}
