import { InputError } from "../../problems.js";
import { linesBefore } from "../../read.js";
import { checkRowLength } from "../limits.js";
import type { Scan } from "../scan.js";
import { linesOf } from "../text.js";
import { endOfPart } from "./parts.js";

/** A row as it is written. The items of a list can share a line. */
export type Item = { line: number; source: string };

export function isJsonList(start: string): boolean {
  return /^\s*\[/.test(start);
}

/** The rows of JSON Lines or of a JSON list, many at a time. `start` is the first of the pieces. */
export function itemsOf(
  start: string,
  pieces: AsyncIterable<string>,
  scan: Scan,
): AsyncGenerator<Item[]> {
  return isJsonList(start) ? listItems(pieces, scan) : lineItems(start, pieces, scan);
}

async function* lineItems(
  start: string,
  pieces: AsyncIterable<string>,
  scan: Scan,
): AsyncGenerator<Item[]> {
  let line = 0;
  for await (const lines of linesOf(pieces, scan)) {
    if (line === 0 && /^\s*\{\s*\n/.test(start)) {
      const message =
        "is one JSON object; write a list of objects, or one whole object on each line";
      throw new InputError({ file: scan.file, message });
    }
    yield lines
      .map((text) => ({ line: ++line, source: text.trim() }))
      .filter(({ source }) => source);
  }
}

async function* listItems(pieces: AsyncIterable<string>, { file }: Scan): AsyncGenerator<Item[]> {
  const list = new ListSplitter(file);
  for await (const piece of pieces) yield list.write(piece);
  list.end();
}

/** Cuts a JSON list into its items, since `JSON.parse` needs it whole and gives no lines. */
class ListSplitter {
  readonly #file: string;
  #rest = "";
  #line = 1;
  /** The last of the list's own marks. */
  #mark = "";

  constructor(file: string) {
    this.#file = file;
  }

  write(piece: string): Item[] {
    this.#rest += piece;
    this.#skipSpace();
    if (this.#mark === "") this.#takeMark();
    const items: Item[] = [];
    while (this.#mark !== "]") {
      const end = endOfPart(this.#rest, 0);
      checkRowLength(end < 0 ? this.#rest.length : end, { file: this.#file, line: this.#line });
      if (end < 0) return items;
      if (end > 0) items.push({ line: this.#line, source: this.#take(end).trimEnd() });
      else if (this.#mark + this.#rest[0] !== "[]") this.#refuse("the list lacks an item here");
      if (!",]".includes(this.#takeMark()))
        this.#refuse(`the list has an unexpected ${this.#mark}`);
    }
    if (this.#rest !== "")
      this.#refuse("text follows the list; write one list, or one object on each line");
    return items;
  }

  end(): void {
    if (this.#mark !== "]") this.#refuse("the list does not end");
  }

  #takeMark(): string {
    this.#mark = this.#take(1);
    this.#skipSpace();
    return this.#mark;
  }

  #skipSpace(): void {
    this.#take(this.#rest.length - this.#rest.trimStart().length);
  }

  #take(length: number): string {
    const taken = this.#rest.slice(0, length);
    this.#rest = this.#rest.slice(length);
    this.#line += linesBefore(taken, length);
    return taken;
  }

  #refuse(reason: string): never {
    throw new InputError({
      file: this.#file,
      line: this.#line,
      message: `is not valid JSON: ${reason}`,
    });
  }
}
