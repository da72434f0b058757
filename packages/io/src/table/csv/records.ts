import { escapeRegExp } from "../../escape-regexp.js";
import { InputError } from "../../problems.js";
import { MAX_COLUMNS, MAX_ROW_LENGTH, pastLimit } from "../limits.js";
import { cellsOf, cellsOfEach } from "./cells.js";
import type { CsvHeader } from "./head.js";

export const UNCLOSED_QUOTE =
  'a quoted cell does not end with its closing quote; put the whole cell in quotes, and write a quote inside it as ""';

/** Databases dump tables with these and no quoting, so that a quote may be part of the text. */
const DUMP_DELIMITERS = ["\t", "|"];

export type CsvRecord = { line: number; lastLine: number; text: string; cells: string[] };

/** Groups the lines below a header into records. It decides which quotes open a cell. */
export class RecordSplitter {
  readonly #file: string;
  readonly #delimiter: string;
  readonly #width: number;
  readonly #mayBeDump: boolean;
  readonly #openingQuote: RegExp;
  readonly #endOfCell: RegExp;
  #records: CsvRecord[] = [];
  /** Those of the records that are yet to be split into cells. */
  #quoted: CsvRecord[] = [];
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
    this.#openingQuote = new RegExp(`"(?<=(?:^|${mark})${space}")`, "g");
    this.#endOfCell = new RegExp(`${space}(?:${mark}|$)`, "y");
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
    if (!isOpen && !line.includes('"')) {
      this.#complete(this.#split(line).map((cell) => cell.trim()));
      return;
    }
    const quotes = this.#quotesOf(isOpen ? `"${line}` : line);
    const isTooLong = this.#heldLength > MAX_ROW_LENGTH + 1;
    const isDoubtful =
      quotes === "stray" || isTooLong || (quotes === "open" && this.#isDump && !isOpen);
    if (isDoubtful && this.#readAsDump()) return;
    if (isTooLong) {
      const place = { file: this.#file, line: this.#line };
      throw pastLimit(place, MAX_ROW_LENGTH, "characters in a row; is a quote left open?");
    }
    if (quotes === "closed") this.#quoted.push(this.#complete([]));
    if (quotes !== "stray") return;
    // On one line, a quote that is out of place can take in no other row.
    const cells = isOpen ? [] : cellsOf(line, this.#delimiter);
    if (cells.length === 0) throw this.#unclosedQuote();
    this.#complete(cells);
  }

  /** `stray`: text follows a closing quote in its cell. */
  #quotesOf(text: string): "closed" | "open" | "stray" {
    const [opening, end] = [this.#openingQuote, this.#endOfCell];
    for (opening.lastIndex = 0; opening.test(text); opening.lastIndex = end.lastIndex) {
      let closing = text.indexOf('"', opening.lastIndex);
      while (closing >= 0 && text[closing + 1] === '"') closing = text.indexOf('"', closing + 2);
      if (closing < 0) return "open";
      end.lastIndex = closing + 1;
      if (!end.test(text)) return "stray";
    }
    return "closed";
  }

  #complete(cells: string[]): CsvRecord {
    const line = this.#line;
    this.#line += this.#held.length;
    const record = { line, lastLine: this.#line - 1, text: this.#held.join("\n"), cells };
    this.#records.push(record);
    this.#held = [];
    this.#heldLength = 0;
    return record;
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
      const cell = written.trim();
      const isQuoted = cell.startsWith('"') && this.#quotesOf(cell) === "closed";
      return isQuoted ? cellsOf(cell, this.#delimiter).join("") : cell;
    });
  }

  #split(line: string): string[] {
    return line.split(this.#delimiter, MAX_COLUMNS + 1);
  }

  #flush(): CsvRecord[] {
    const [records, quoted] = [this.#records, this.#quoted];
    [this.#records, this.#quoted] = [[], []];
    const rows = cellsOfEach(
      quoted.map(({ text }) => text),
      this.#delimiter,
    );
    for (const [index, record] of quoted.entries()) record.cells = rows[index] ?? [];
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
