import * as z from "zod";

export const Operator = z.enum(["drop", "negate", "swap", "boundary", "number"]);
type Operator = z.infer<typeof Operator>;

/** A change to an instruction's words. Offsets count from the instruction's start. */
export type Edit = { operator: Operator; start: number; end: number; replacement: string };

/** A pattern in which a space stands for any white space, and what it becomes. */
type Rewrite = [pattern: string, replacement: string];

const VERBS = `accept add allow answer apologi[sz]e apply approve ask avoid be begin call check cite
  classify close confirm copy create decline delete deny describe end ensure escalate explain flag
  follow format give greet ignore include keep label leave limit list make mark mention name offer
  output prefer print provide put quote read recommend refer refuse reject remove reply report
  request require respond return round route run say send set show sign skip speak start state stay
  stop suggest summari[sz]e tell thank translate treat update use verify wait warn write`
  .split(/\s+/)
  .join("|");
const NUMBER_WORDS = "one two three four five six seven eight nine ten eleven".split(" ");
const LIMIT = String.raw`(?:the|its|their|a) (?:\w+ )?(?:limit|threshold|maximum|minimum|cap|budget)`;
const QUANTITY = String.raw`(?= (?:[$€£]?\d|XXX|(?:${NUMBER_WORDS.join("|")}|${LIMIT})\b))`;
/** Where a command starts: the sentence's own start, or after its condition or label. */
const CLAUSE = String.raw`(?<=^[*_"]*(?:please )?|^(?:if|when|unless|for|otherwise)\b[^,]{0,200}, (?:then )?|^[^:]{1,40}:\** )`;
const NOT_NEGATED = String.raw`(?! (?:not|never|always)\b)`;

/** The first that fits is used, so that a sentence is negated once and never doubly. */
const NEGATIONS: Rewrite[] = [
  [String.raw`\b(?:do not|don['’]t) (?:ever )?(\w)`, "$1"],
  [String.raw`\b(must|should|shall|may|can|will|does|is|are) not\b`, "$1"],
  [String.raw`\b(must|should|does|is|are)n['’]t\b`, "$1"],
  [String.raw`\bcan(?:not|['’]t)\b`, "can"],
  [String.raw`\b(must|should|shall)\b${NOT_NEGATED}`, "$1 not"],
  [String.raw`${CLAUSE}(${VERBS})(?= (?!(?:is|are|of)\b))`, "do not $1"],
  [String.raw`(?<!\b(?:you|this|here|there|that|which) )\b(is|are)(?= )${NOT_NEGATED}`, "$1 not"],
];

const SWAPS: Rewrite[] = [
  [String.raw`(?<!(?:not|n['’]t) )\balways\b`, "never"],
  [String.raw`\bnever\b`, "always"],
  // "Must not" and "may not" forbid alike.
  [String.raw`\bmust(?: not\b|\b(?! never\b))`, "may"],
  [String.raw`(?<!\d |\b(?:in|of|since|until) )\bmay\b(?! (?:not\b|never\b|\d))`, "must"],
];

const SETTING_SWAPS: Rewrite[] = [
  [String.raw`(?<=[:=]\s?\s?)true\b`, "false"],
  [String.raw`(?<=[:=]\s?\s?)false\b`, "true"],
];

/** Each moves whether the boundary itself is inside. Longer phrases come first. */
const BOUNDARIES: Rewrite[] = [
  [String.raw`\b(?:at|on) or (below|above|under|over|before|after)\b`, "$1"],
  [String.raw`\b((?:less|fewer|greater|more) than) or equal to\b`, "$1"],
  [String.raw`\b(?:at most|no more than|up to and including|up to)${QUANTITY}`, "less than"],
  [String.raw`\b(?:at least|no (?:less|fewer) than)${QUANTITY}`, "more than"],
  [String.raw`\b(?:(?:more|greater) than|above|over)${QUANTITY}`, "at least"],
  [String.raw`\b(?:(?:less|fewer) than|below|under)${QUANTITY}`, "at most"],
  [String.raw`\bexceeds${QUANTITY}`, "reaches"],
  [String.raw`(?<![\w.,])([$€£]?\d[\d.,]*) or (more|less|fewer)\b`, "$2 than $1"],
  [String.raw`([<>])=(?=\s?[$€£\w])`, "$1"],
  [String.raw`(?<=\w )([<>])(?=\s?[$€£]?\d)`, "$1="],
];

/** Not part of a name, version, date or time, such as `gpt-4`, `1.2.3` or `9:30`. */
const NUMBER = new RegExp(
  String.raw`(?<![\w.,/#]|\w-|\d:)(?:[1-9]\d{0,2}(?:,\d{3})+|0|[1-9]\d{0,11})(?:\.\d{1,6})?(?![\w/]|[-.,:]\d)|\b(?:${NUMBER_WORDS.slice(1, -1).join("|")})\b(?!-)`,
  "gi",
);
/** Here the boundary operator already moves the limit up, so the number goes down. */
const MOVES_DOWN =
  /(?:at\s+least|(?:less|fewer)\s+than|(?<!or\s+)(?:below|under)|or\s+(?:above|over)|>=|<)\s*[$€£]?$/i;

const negations = compile("negate", NEGATIONS);
const swaps = compile("swap", SWAPS);
const settingSwaps = compile("swap", SETTING_SWAPS);
const boundaries = compile("boundary", BOUNDARIES);

/** Every way to change the meaning of an instruction by a word or two. */
export function editsOf(words: string, isSetting: boolean): Edit[] {
  const swapped = swaps(words);
  // "Always" or "never" is negated by its swap.
  const isNegated = swapped.some(({ replacement }) => /^(?:always|never)$/i.test(replacement));
  return [
    ...(isNegated ? [] : negations(words).slice(0, 1)),
    ...swapped,
    ...(isSetting ? settingSwaps(words) : []),
    ...boundaries(words),
    ...numberEdits(words),
  ];
}

function compile(operator: Operator, rewrites: Rewrite[]): (words: string) => Edit[] {
  const patterns = rewrites.map(
    ([source, replacement]) =>
      [new RegExp(source.replaceAll(" ", String.raw`\s{1,40}`), "gi"), replacement] as const,
  );
  return (words) => {
    const edits: Edit[] = [];
    for (const [pattern, template] of patterns) {
      for (const match of words.matchAll(pattern)) {
        const [start, end] = [match.index, match.index + match[0].length];
        if (edits.some((earlier) => start < earlier.end && earlier.start < end)) continue;
        const filled = template.replace(/\$(\d)/g, (_, group) => match[group] ?? "");
        edits.push({ operator, start, end, replacement: inCaseOf(match[0], filled) });
      }
    }
    return edits;
  };
}

function numberEdits(words: string): Edit[] {
  return [...words.matchAll(NUMBER)].map(({ 0: written, index: start }) => {
    const end = start + written.length;
    const goesDown =
      MOVES_DOWN.test(words.slice(Math.max(0, start - 30), start)) ||
      /^\s+or\s+more\b/i.test(words.slice(end, end + 30));
    return { operator: "number", start, end, replacement: moved(written, goesDown ? -1 : 1) };
  });
}

/** One step in the number's last digit, written as the number was. */
function moved(written: string, direction: 1 | -1): string {
  const word = NUMBER_WORDS.indexOf(written.toLowerCase());
  if (word >= 0) return inCaseOf(written, NUMBER_WORDS[word + direction] ?? "");
  const digits = written.split(".")[1]?.length ?? 0;
  const value = Number(written.replaceAll(",", ""));
  return (value + (value === 0 ? 1 : direction) / 10 ** digits).toLocaleString("en-US", {
    minimumFractionDigits: digits,
    useGrouping: written.includes(","),
  });
}

function inCaseOf(original: string, replacement: string): string {
  if (/^[A-Z]{2}[^a-z]*$/.test(original)) return replacement.toUpperCase();
  if (!/^[A-Z]/.test(original)) return replacement;
  return replacement.charAt(0).toUpperCase() + replacement.slice(1).toLowerCase();
}
