import { sliceCodePoints } from "@plumbline/tib-data";

/** In characters. A submission may hold 64 MiB of text, and a report must stay readable. */
const LONGEST = { name: 200, quotation: 500, prose: 2000 } as const;

/** A text fit for the report, ending in `…` if some was left out. */
export function shorten(text: string, kind: keyof typeof LONGEST): string {
  const start = sliceCodePoints(text, 0, LONGEST[kind]);
  // A corpus may hold half of a surrogate pair, which a report cannot.
  return start.toWellFormed() + (start.length < text.length ? "…" : "");
}
