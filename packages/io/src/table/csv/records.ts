import escapeRegExp from "escape-string-regexp";
import { InputError } from "../../problems.js";
import { MAX_COLUMNS, MAX_ROW_LENGTH, pastLimit } from "../limits.js";
import { cellsOf } from "./cells.js";
import type { CsvHeader } from "./head.js";

export const UNCLOSED_QUOTE =
  'a quoted cell does not end with its closing quote; put the whole cell in quotes, and write a quote inside it as ""';

/** Databases dump tables with these and no quoting, so that a quote may be part of the text. */
const DUMP_DELIMITERS = ["\t", "|"];

export type CsvRecord = { line: number; lastLine: number; text: string; cells: string[] };

/** `misplaced`: text follows a closing quote in its cell. */
type QuoteFault = "open" | "misplaced";

/**
 * Groups the lines below a header into records. Finding where a record ends finds its cells too, so
 * csv-parse, which takes several times as long, is left the lines with a misplaced quote.
 */
export class RecordSplitter {
  readonly #file: string;
  readonly #delimiter: string;
  readonly #width: number;
  readonly #mayBeDump: boolean;
  readonly #openingQuote: RegExp;
  readonly #endOfCell: RegExp;
  readonly #records: CsvRecord[] = [];
  /** The lines of the record that is being read, and the number of the first. */
  #held: string[] = [];
  #heldLength = 0;
  #line: number;
  /** Whether a quote has turned out to be part of the text. */
  #isDump = false;

  constructor({ delimiter, cells, lastLine }: CsvHeader, file: string) {
    this.#file = file;
    this.#delimiter = delimiter;
    this.#width = cells.length;
    this.#mayBeDump = DUMP_DELIMITERS.includes(delimiter);
    this.#line = lastLine + 1;
    const mark = escapeRegExp(delimiter);
    const space = `[^\\S${mark}]*`;
    this.#openingQuote = new RegExp(`${space}"`, "y");
    this.#endOfCell = new RegExp(`${space}(?=${mark}|$)`, "y");
  }

  /** The records that these lines complete. */
  write(lines: string[]): CsvRecord[] {
    for (const line of lines) this.#read(line);
    return this.#flush();
  }

  end(): CsvRecord[] {
    if (this.#held.length > 0 && !this.#readAsDump()) throw this.#unclosedQuote();
    return this.#flush();
  }

  #read(line: string): void {
    const isOpen = this.#held.push(line) > 1;
    this.#heldLength += line.length + 1;
    const read = this.#readCells(isOpen ? `"${line}` : line);
    const isTooLong = this.#heldLength > MAX_ROW_LENGTH + 1;
    const isDoubtful =
      read === "misplaced" || isTooLong || (read === "open" && this.#isDump && !isOpen);
    if (isDoubtful && this.#readAsDump()) return;
    if (isTooLong) {
      const place = { file: this.#file, line: this.#line };
      throw pastLimit(place, MAX_ROW_LENGTH, "characters in a row; is a quote left open?");
    }
    if (read === "open") return;
    const cells = isOpen ? this.#readCells(this.#held.join("\n")) : read;
    this.#complete(Array.isArray(cells) ? cells : this.#cellsWithMisplacedQuote());
  }

  #readCells(text: string): string[] | QuoteFault {
    const [opening, end] = [this.#openingQuote, this.#endOfCell];
    const cells: string[] = [];
    for (let at = 0; at <= text.length && cells.length <= MAX_COLUMNS; at += 1) {
      opening.lastIndex = at;
      if (!opening.test(text)) {
        const next = text.indexOf(this.#delimiter, at);
        const cell = text.slice(at, next < 0 ? undefined : next);
        cells.push(cell.trim());
        at += cell.length;
        continue;
      }
      const closing = closingQuote(text, opening.lastIndex);
      if (closing < 0) return "open";
      end.lastIndex = closing + 1;
      if (!end.test(text)) return "misplaced";
      cells.push(text.slice(opening.lastIndex, closing).replaceAll('""', '"'));
      at = end.lastIndex;
    }
    return cells;
  }

  /** On one line, a quote that is out of place can take in no other row. */
  #cellsWithMisplacedQuote(): string[] {
    const [line = "", ...more] = this.#held;
    const cells = more.length > 0 ? [] : cellsOf(line, this.#delimiter);
    if (cells.length === 0) throw this.#unclosedQuote();
    return cells;
  }

  #complete(cells: string[]): void {
    const line = this.#line;
    this.#line += this.#held.length;
    this.#records.push({ line, lastLine: this.#line - 1, text: this.#held.join("\n"), cells });
    this.#held = [];
    this.#heldLength = 0;
  }

  /** Takes each held line for a row, if that is what they all are. */
  #readAsDump(): boolean {
    const lines = this.#held;
    if (!this.#fitsDump(lines)) return false;
    this.#isDump = true;
    for (const line of lines) {
      this.#held = [line];
      this.#complete(this.#dumpedCells(line));
    }
    return true;
  }

  #fitsDump(lines: string[]): boolean {
    const fits = (line: string): boolean => line === "" || this.#split(line).length === this.#width;
    return this.#mayBeDump && lines.every(fits);
  }

  /** A cell that is in quotes as a whole loses them, as it does in every other row. */
  #dumpedCells(line: string): string[] {
    return this.#split(line).map((written) => {
      const read = this.#readCells(written);
      return Array.isArray(read) ? read.join("") : written.trim();
    });
  }

  #split(line: string): string[] {
    return line.split(this.#delimiter, MAX_COLUMNS + 1);
  }

  #flush(): CsvRecord[] {
    const records = this.#records.splice(0);
    return this.#mayBeDump ? records.flatMap((record) => this.#asRows(record)) : records;
  }

  /** A dump's quote that another column's quote closes leaves a record of the wrong width. */
  #asRows(record: CsvRecord): CsvRecord[] {
    if (record.cells.length === this.#width) return [record];
    const lines = record.text.split("\n");
    if (!this.#fitsDump(lines)) return [record];
    return lines.map((text, index) => {
      const line = record.line + index;
      return { line, lastLine: line, text, cells: this.#dumpedCells(text) };
    });
  }

  #unclosedQuote(): InputError {
    return new InputError({ file: this.#file, line: this.#line, message: UNCLOSED_QUOTE });
  }
}

/** The first quote from `start` on that is not doubled, or -1. */
function closingQuote(text: string, start: number): number {
  let at = text.indexOf('"', start);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}
