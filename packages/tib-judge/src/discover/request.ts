import { codePointLength } from "@plumbline/tib-data";
import { PROPOSAL_PROMPT } from "./prompt.js";

export type Pair<T> = readonly [T, T];

/** What the proposer is asked to contrast. */
export type Contrast = {
  /** Each group's texts in random order: as many are shown, from the start, as fit. */
  groups: Pair<{ name: string; texts: readonly string[] }>;
  /** What divides the groups, such as `plan`. */
  column?: string;
  /** What the analyst wants to learn. */
  question?: string;
  /** A smaller size for the whole request than `PROPOSAL_CHARACTERS`. */
  maxInputChars?: number;
};

/** About 30,000 tokens of English. */
const PROPOSAL_CHARACTERS = 120_000;
export const MAX_SHOWN = 200;

const MARKER = "Documents to contrast (JSON):";
const LONGEST_DOCUMENT = 1500;
const SHORTEST_DOCUMENT = 200;
/** Documents are shortened further until about this many of each group fit. */
const FEWEST_WANTED = 25;
/** Left free for the note that asks for an unusable reply again. */
export const REPAIR_CHARACTERS = 600;

/** The user message, and how many of each group's texts it shows. */
export function proposalMessage(contrast: Contrast): { user: string; shown: Pair<number> } {
  const { groups, column, question, maxInputChars = Infinity } = contrast;
  const message = (samples: readonly string[][]): string => {
    const shown = groups.map(({ name }, at) => ({ name, documents: samples[at] ?? [] }));
    const json = JSON.stringify({ question, column, groups: shown });
    return `Propose conditions that differ between these two groups.\n\n${MARKER}\n${json}`;
  };
  const fixed = codePointLength(PROPOSAL_PROMPT + message([])) + REPAIR_CHARACTERS;
  const room = (Math.min(maxInputChars, PROPOSAL_CHARACTERS) - fixed) / 2;
  const [first, second] = [fit(groups[0].texts, room), fit(groups[1].texts, room)];
  return { user: message([first, second]), shown: [first.length, second.length] };
}

/** It stops at the first that does not fit, since passing over long texts would favour short ones. */
function fit(texts: readonly string[], room: number): string[] {
  const longest = Math.max(SHORTEST_DOCUMENT, Math.min(LONGEST_DOCUMENT, room / FEWEST_WANTED));
  const fitting: string[] = [];
  let left = room;
  for (const text of texts.slice(0, MAX_SHOWN)) {
    const shown = (text.length > longest ? `${text.slice(0, longest)} […]` : text).toWellFormed();
    left -= codePointLength(JSON.stringify(shown)) + 1;
    // A request with no room for one document is refused by the client as too large.
    if (left < 0 && fitting.length > 0) break;
    fitting.push(shown);
  }
  return fitting;
}
