import { type Cell, detached } from "./cell.js";
import { columnKey, columnNamer, repeatedColumn } from "./columns.js";
import type { Reading } from "./header.js";
import { checkRowCount, Faults } from "./limits.js";
import type { Scan, ScannedRow, TableSummary } from "./scan.js";
import { firstMisplacedLine, type Title } from "./titles.js";

type Row = Reading & { lastLine?: number };

const MAX_NAME_LENGTH = 200;

/** What a CSV file and a sheet share: the rows below a header, and the titles above it. */
export class Grid {
  readonly faults: Faults;
  /** The named columns that the caller wants, each with its position. */
  readonly selected: [index: number, name: string][];
  readonly #header: Row;
  readonly #titles: Title[];
  readonly #scan: Scan;
  readonly #names: Set<string>;
  readonly #hasDigits: boolean;
  readonly #nameOf: (written: string) => string;
  readonly #blankLines: number[] = [];
  #lastLine: number;
  #rows = 0;
  #repeats = 0;

  /** `above` is every row above the header, blank or not. */
  constructor(header: Row, above: Title[], scan: Scan) {
    this.faults = new Faults(scan.file);
    this.selected = [...header.cells.entries()].filter(
      ([, name]) => name !== "" && (scan.select?.(name) ?? true),
    );
    this.#header = header;
    this.#titles = above;
    this.#scan = scan;
    this.#names = new Set(header.cells.filter(Boolean).map(columnKey));
    this.#hasDigits = /\d/.test(header.cells.join());
    this.#nameOf = columnNamer(scan);
    this.#lastLine = header.lastLine ?? header.line;
    const twice = repeatedColumn(header.cells);
    if (twice === undefined) return;
    this.faults.add({ line: header.line, message: `has the column ${twice} twice; keep one` });
  }

  get isOneColumn(): boolean {
    return this.#names.size === 1;
  }

  /** Counts a row that is not blank. False if it is the header again, as in files that were joined. */
  admit({ line, lastLine = line, cells }: Row): boolean {
    if (this.#repeatsHeader(line, cells)) return false;
    if (this.#rows === 0) this.#checkTitles(cells);
    checkRowCount(++this.#rows, this.#scan);
    if (this.#scan.lossless && this.isOneColumn && line > this.#lastLine + 1) {
      this.#blankLines.push(this.#lastLine + 1);
    }
    this.#lastLine = lastLine;
    return true;
  }

  rowOf(line: number, written: readonly Cell[]): ScannedRow {
    const cells = new Map<string, Cell>();
    for (const [index, name] of this.selected) {
      const cell = written[index] ?? "";
      cells.set(name, typeof cell === "string" ? detached(cell) : cell);
    }
    return { line, cells };
  }

  /** Throws if any row was faulty. */
  finish(): Pick<TableSummary, "columns" | "notes" | "blankLines"> {
    if (this.#rows === 0) this.#checkTitles([]);
    this.faults.throwIfAny();
    const titles = this.#titles.filter(({ cells }) => cells.some(Boolean)).length;
    const notes = [
      titles > 0 && `rows above the header on line ${this.#header.line} are left out: ${titles}`,
      this.#repeats > 0 && `rows that repeat the header are left out: ${this.#repeats}`,
    ].filter((note) => note !== false);
    return { columns: this.#header.cells.filter(Boolean), notes, blankLines: this.#blankLines };
  }

  #repeatsHeader(line: number, cells: string[]): boolean {
    // This spares most rows the work below.
    if (!this.#hasDigits && /\d/.test(cells[0] ?? "")) return false;
    const keyOf = (cell: string): string => columnKey(this.#nameOf(cell));
    const isName = (cell: string): boolean =>
      cell === "" || (cell.length <= MAX_NAME_LENGTH && this.#names.has(keyOf(cell)));
    if (this.isOneColumn || !cells.every(isName)) return false;
    const keys = cells.map(keyOf);
    if (new Set(keys.filter(Boolean)).size < this.#names.size) return false;
    this.#repeats += 1;
    if (this.#header.cells.some((name, index) => columnKey(name) !== (keys[index] ?? ""))) {
      const message = "repeats the header in another order; give all rows one order of columns";
      this.faults.add({ line, message });
    }
    return true;
  }

  #checkTitles(firstRow: string[]): void {
    const line = firstMisplacedLine(this.#titles, this.#header, firstRow, this.#scan);
    if (line === undefined) return;
    const message = `would be left out, since the header is on line ${this.#header.line}; move the header to the top, or put an empty row below a title`;
    this.faults.add({ line, message });
  }
}
