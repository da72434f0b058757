import { setImmediate } from "node:timers/promises";
import type { Item } from "@plumbline/reports";

/** How long reading may keep other requests waiting. */
const SLICE_MS = 10;

/** Shared by a run's variants. `characters` falls as texts are kept. */
export type SearchRoom = { characters: number; signal: AbortSignal };

/** Finds cases by their text. What memory has no room for is read again for each search. */
export class Search {
  readonly #texts: string[] = [];
  #prepared: Promise<void> | undefined;
  #last: { query: string; found: Item[] } | undefined;

  constructor(
    private readonly items: readonly Item[],
    private readonly textOf: (item: Item) => string,
    private readonly room: SearchRoom,
  ) {}

  /** Reads the texts ahead of the first search. A fault is left for that search to meet. */
  prepare(): Promise<void> {
    this.#prepared ??= this.#inSlices((item) => {
      const text = fold(this.textOf(item));
      if (text.length > this.room.characters) return false;
      this.room.characters -= text.length;
      this.#texts.push(text);
      return true;
    }).catch(() => {});
    return this.#prepared;
  }

  /** The cases that hold every word, in any letter case. Quotes keep words together. */
  async find(query: string): Promise<Item[]> {
    if (this.#last?.query === query) return this.#last.found;
    await this.prepare();
    const words = Array.from(
      // A quote is still open while its phrase is being typed.
      fold(query).matchAll(/["“„]([^"“”]*)["“”]?|[^\s"“”„]+/g),
      ([word, phrase]) => phrase?.trim() ?? word,
    );
    const found: Item[] = [];
    await this.#inSlices((item, at) => {
      const text = this.#texts[at] ?? fold(this.textOf(item));
      if (words.every((word) => text.includes(word))) found.push(item);
      return true;
    });
    this.#last = { query, found };
    return found;
  }

  /** Goes on while `visit` gives true. */
  async #inSlices(visit: (item: Item, at: number) => boolean): Promise<void> {
    let until = performance.now() + SLICE_MS;
    for (const [at, item] of this.items.entries()) {
      if (!visit(item, at)) return;
      if (performance.now() < until) continue;
      await setImmediate(undefined, { signal: this.room.signal });
      until = performance.now() + SLICE_MS;
    }
  }
}

/**
 * A list shows line breaks as spaces, and a phrase may be copied from it. Going down and then up
 * joins ß, ẞ and SS, and both small sigmas. It leaves İ as an I and a dot.
 */
function fold(text: string): string {
  return text
    .replace(/\s{2,}|[^\S ]/g, " ")
    .normalize()
    .toLowerCase()
    .toUpperCase()
    .replaceAll("I\u0307", "I");
}
