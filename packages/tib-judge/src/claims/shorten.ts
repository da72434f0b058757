import { cutAfter } from "@plumbline/tib-data";

/** In characters. A submission may hold 64 MiB of text, and a report must stay readable. */
const LONGEST = { name: 200, quotation: 500, prose: 2000 } as const;

/** A text fit for the report, ending in `…` if some was left out. */
export function shorten(text: string, kind: keyof typeof LONGEST): string {
  // A corpus may hold half of a surrogate pair, which a report cannot.
  return cutAfter(text, LONGEST[kind]).toWellFormed();
}
