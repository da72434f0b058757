import { formatCount, type Html, html, textBlock } from "@plumbline/display";

/** Shows an input, an output or a note. */
export type Quote = (value: unknown) => Html;

/** Characters of quoted text that a page can hold and still open at once. */
const PAGE_BUDGET = 16_000_000;
const SHORTEST = 400;
const LONGEST = 20_000;

/** Shares the page among `count` texts. A longer one is cut, naming the `file` that has it whole. */
export function quoter(count: number, file: string): Quote {
  const limit = Math.min(LONGEST, Math.max(SHORTEST, Math.floor(PAGE_BUDGET / count)));
  return (value) => {
    const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
    if (text.length <= limit) return textBlock(text);
    const start = text.slice(0, limit).replace(/\p{Cs}$/u, "");
    return html`${textBlock(`${start}…`)}<p class="muted">Cut to ${formatCount(start.length)} of ${formatCount(text.length)} characters. The whole is in ${file}.</p>`;
  };
}
