import { placeholdersIn } from "@plumbline/contracts";
import { countBy } from "@plumbline/helpers";
import { type Block, blocksOf, linesOf, type Span } from "./blocks.js";

/** A sentence, a list item, a table row or a line of a data file. */
export type Instruction = Span & {
  /** Its text, with code, links and placeholders turned into `X`s, which no operator changes. */
  words: string;
  /** What to delete to drop it. Left out where that would test nothing, or break the file. */
  removal?: Span;
};

const DATA_FILE = /\.(?:jsonc?|ya?ml|toml|ini|cfg|conf|properties)$/i;
const PROTECTED =
  /`[^`\n]+`|\{\{[^{}\n]*\}\}|\bhttps?:\/\/\S*[\w/]|(?<=\])\([^()\s]*\)|<!--.*?-->/g;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|cf|approx|incl|Mrs?|Ms|Dr|No)\.\s*$/;
/** A line break that ends a thought, though no full stop does: before `key: value`, or early. */
const HARD_BREAK = /(?<=:|^.{0,40}[^,\s])(?=[ \t]*\r?\n\s*\p{Lu})|(?=\r?\n\s*[\w-]+\s?[:=] )/gmu;

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

export function isDataFile(file: string): boolean {
  return DATA_FILE.test(file);
}

export function instructionsOf(file: string, text: string): Instruction[] {
  const masked = text.replace(PROTECTED, (part) => "X".repeat(part.length));
  if (isDataFile(file)) return settingsOf(masked, /\.jsonc?$/i.test(file));
  const found = blocksOf(text).flatMap((block) =>
    partsOf(block, masked).map((part) => {
      const wording = text.slice(part.start, part.end).replace(/\s+/g, " ").toLowerCase();
      return { part, wording, key: `${block.section}:${wording}` };
    }),
  );
  const counts = countBy(found, ({ key }) => key);
  // Where a section says something twice, dropping it once changes nothing.
  return found.map(({ part, wording, key }) =>
    counts.get(key) === 1 && isDroppable(wording) ? part : { ...part, removal: undefined },
  );
}

/** A lead-in such as "Rules:" instructs nothing, and without its input a prompt asks nothing. */
function isDroppable(wording: string): boolean {
  const isSlot =
    placeholdersIn(wording).includes("input") || /^(?:[^:]{0,30}: ?)?\{\{[^{}]*\}\}$/.test(wording);
  return !isSlot && !/:\**$/.test(wording);
}

function partsOf(block: Block, masked: string): Instruction[] {
  const spans = block.kind === "row" ? [block.body] : sentencesOf(block, masked);
  const withWords = (span: Span): Instruction => ({
    ...span,
    words: masked.slice(span.start, span.end),
  });
  if (spans.length === 1) return [{ ...withWords(block.body), removal: block.lines }];
  const sentences = spans.map((span, index) => {
    const next = spans[index + 1];
    const removal = next
      ? { start: span.start, end: next.start }
      : { start: spans[index - 1]?.end ?? span.start, end: span.end };
    return { ...withWords(span), removal };
  });
  // The item as a whole can only be dropped: its words are changed through its sentences.
  const whole = block.kind === "item" ? [{ ...block.body, words: "", removal: block.lines }] : [];
  return [...whole, ...sentences];
}

function sentencesOf({ kind, body }: Block, masked: string): Span[] {
  const text = masked.slice(body.start, body.end);
  // Lines without any full stop are one rule each; other paragraphs are wrapped prose.
  const isProse = kind === "item" || /[.!?。](?:\W|$)/.test(text);
  const breaks = [...text.matchAll(isProse ? HARD_BREAK : /\n/g)].map(({ index }) => index);
  const stops = [...segmenter.segment(text.replace(/\s/g, " "))]
    .filter(({ segment }) => !ABBREVIATION.test(segment))
    .map(({ index, segment }) => index + segment.length);
  const ends = [...new Set([...breaks, ...stops, text.length])].sort((a, b) => a - b);
  return ends.flatMap((end, index) => {
    const piece = text.slice(ends[index - 1] ?? 0, end);
    const inner = piece.replace(/^[\s>]+/, "");
    const start = body.start + end - inner.length;
    return /[\p{L}\p{N}]/u.test(inner) ? [{ start, end: start + inner.trimEnd().length }] : [];
  });
}

/** Only a line that stands alone is dropped: a file that no longer parses would fail any case. */
function settingsOf(masked: string, isJson: boolean): Instruction[] {
  const lines = linesOf(masked).filter(({ text }) => /^\s*(?![#;]|\/\/|\[\w.*\]$)\S/.test(text));
  const indent = (text = ""): number => text.search(/\S/);
  return lines.map(({ text, start, end, next }, index) => {
    const opens = /[:|>[{]$|^\s*[\]}]/.test(text) || indent(lines[index + 1]?.text) > indent(text);
    const standsAlone = !opens && (isJson ? /[^\]}],$/.test(text) : /\w/.test(text));
    const words = text.trimStart().replace(/\s#\s.*/, "");
    return {
      start: start + indent(text),
      end,
      words,
      removal: standsAlone ? { start, end: next } : undefined,
    };
  });
}
