import { escapeRegExp } from "@plumbline/io";
import { codePointLength } from "../text.js";
import type { Span } from "./schema.js";

const MAX_LOOSE_LENGTH = 2_000;
/** Characters that people and models swap when they copy text. */
const LOOKALIKES = ["'‘’", '"“”', "-‐‑–—"];

export type Quotation = Pick<Span, "start" | "end" | "quote">;

/** Every place where a quote stands in a text, in code points. */
export function* exactQuotations(text: string, quote: string): Generator<Quotation> {
  if (quote === "") return;
  let start = 0;
  let counted = 0;
  for (let at = text.indexOf(quote); at !== -1; at = text.indexOf(quote, at + 1)) {
    start += codePointLength(text.slice(counted, at));
    counted = at;
    yield { start, end: start + codePointLength(quote), quote };
  }
}

/** The text's own spelling of a quote that differs only in spacing, case, quote marks or dashes. */
export function ownSpelling(text: string, quote: string): string | undefined {
  if (text.includes(quote)) return quote;
  if (quote.length > MAX_LOOSE_LENGTH) return undefined;
  const loosely = (character: string): string => {
    const lookalikes = LOOKALIKES.find((group) => group.includes(character));
    return lookalikes ? `[${lookalikes}]` : escapeRegExp(character);
  };
  const words = quote.trim().split(/\s+/);
  const pattern = words.map((word) => Array.from(word, loosely).join("")).join("\\s+");
  return new RegExp(pattern, "iu").exec(text)?.[0] || undefined;
}
