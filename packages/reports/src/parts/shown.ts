import { type Json, readableText } from "@plumbline/contracts";
import type { Content } from "@plumbline/display";
import type { Quote } from "./quote.js";

export type Entry = readonly [label: string, value: Content];

type Seen = {
  question?: string;
  input?: Json;
  reference?: string;
  material?: Record<string, Json>;
  response: Json;
};

/** What a judge was shown of a label or of a trial, in one form for both. */
export function shownEntries(seen: Seen, quote: Quote): Entry[] {
  const { question, input, reference, material = {}, response } = seen;
  const parts: [string, Json | undefined][] = [
    ["Question", question],
    ["Input", input],
    ["Reference", reference],
    ...Object.entries(material),
    ["Response", response],
  ];
  return parts.map(([name, part]) => [name, part !== undefined && quote(readableText(part))]);
}
