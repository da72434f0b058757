import { type Json, type Pair, readableText } from "@plumbline/contracts";
import type { Content } from "@plumbline/display";
import type { Quote } from "./quote.js";

export type Entry = readonly [label: string, value: Content];

type Seen = {
  question?: string;
  input?: Json;
  reference?: string;
  material?: Record<string, Json>;
  response: Json;
  /** Shown in place of the response. */
  pair?: Pair;
};

/** What a judge was shown of a label or of a trial, in one form for both. */
export function shownEntries(seen: Seen, quote: Quote): Entry[] {
  const { question, input, reference, material = {}, response, pair } = seen;
  const parts: [string, Json | undefined][] = [
    ["Question", question],
    ["Input", input],
    ["Reference", reference],
    ...Object.entries(material),
    ["Response", pair ? undefined : response],
    ["First", pair?.first],
    ["Second", pair?.second],
  ];
  return parts.map(([name, part]) => [name, part !== undefined && quote(readableText(part))]);
}
