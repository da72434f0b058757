import { isClass, isRepeat, membersOfClass } from "./tokens.js";
import { type Alphabet, wordBoundary } from "./words.js";

export type Reading = {
  ignoreCase: boolean;
  /** Left out for ASCII text, on which JavaScript's own `\b`, `\w` and `\d` are right. */
  alphabet?: Alphabet;
};

const FROM_PYTHON = new Map([
  ["\\A", "(?<![^])"],
  ["\\Z", "(?![^])"],
  ["\\z", "(?![^])"],
]);
const DIGITS = new Map([
  ["\\d", "\\p{Nd}"],
  ["\\D", "\\P{Nd}"],
]);
const WORD_ESCAPES = new Map<string, (alphabet: Alphabet) => string>([
  ["\\b", wordBoundary],
  ["\\B", (alphabet) => `(?!${wordBoundary(alphabet)})`],
  ["\\w", ({ word }) => `[${word}]`],
  ["\\W", ({ word }) => `[^${word}]`],
]);
const SET = /^\\[dDsSwWpP]/;
const NEEDLESS_ESCAPE = /^\\[^\w^$\\.*+?()[\]{}|/]|^\\_/u;

/** The source of a regular expression for the `u` flag, which is stricter than people write. */
export function translate(tokens: string[], reading: Reading): string {
  const sources = withOneLineEnd(tokens).map((token) => translateToken(token, reading));
  return (reading.ignoreCase ? inAnyCase(sources, reading) : sources).join("");
}

/** Every line end of the text has become `\n`. An optional `\r` does no harm. */
function withOneLineEnd(tokens: string[]): string[] {
  return tokens.flatMap((token, at) => {
    const next = tokens[at + 1];
    if (token !== "\\r" || next === "?" || next === "*") return token;
    return next === "\\n" ? [] : "\\n";
  });
}

function translateToken(token: string, { alphabet }: Reading): string {
  if (isClass(token)) return translateClass(token, alphabet);
  if (token.startsWith("(?")) return token.replace("P<", "<").replace(/^\(\?P=(\w+)\)/, "\\k<$1>");
  if (isRepeat(token)) return token.replace("{,", "{0,");
  if (/^[{}\]]$/.test(token)) return `\\${token}`;
  if (isSequence(token)) return `(?:${literally(token)})`;
  const set = alphabet && (WORD_ESCAPES.get(token)?.(alphabet) ?? DIGITS.get(token));
  return set ?? FROM_PYTHON.get(token) ?? withValidEscape(token);
}

function translateClass(token: string, alphabet: Alphabet | undefined): string {
  const members = membersOfClass(token);
  const isNegated = token.startsWith("[^");
  const hasNonWord = alphabet !== undefined && members.includes("\\W");
  const singles = members.map((member, at) =>
    isSequence(member) ? "" : translateMember(member, [members[at - 1], members[at + 1]], alphabet),
  );
  const sequences = members.filter(isSequence).map(literally);
  const plain = singles.join("");
  if (sequences.length === 0 && !hasNonWord) return `[${isNegated ? "^" : ""}${plain}]`;
  const single = `[${plain}]${hasNonWord ? `|[^${alphabet.word}]` : ""}`;
  if (isNegated) return `(?:(?!${[...sequences, single].join("|")})[^])`;
  // The lookahead leaves one way to match a character that is in both parts.
  return `(?:${[...sequences, `(?=${single})[^]`].join("|")})`;
}

function translateMember(
  member: string,
  [before = "\\s", after = "\\s"]: (string | undefined)[],
  alphabet: Alphabet | undefined,
): string {
  // As in `[\w-.]`, where the dash makes no range.
  if (member === "-") return SET.test(before) || SET.test(after) ? "\\-" : member;
  if (member === "^" || member === "\\-") return `\\${member.at(-1)}`;
  // Without the `u` flag, "everything up to U+FFFF" takes in emoji, by their halves.
  if (member === "\uffff" && before === "-") return "\u{10ffff}";
  if (alphabet && /^\\w$/i.test(member)) return member === "\\w" ? alphabet.word : "";
  return (alphabet && DIGITS.get(member)) ?? withValidEscape(member, true);
}

function withValidEscape(token: string, inClass = false): string {
  const octal = (inClass ? /^\\([0-7]{1,3})$/ : /^\\(0[0-7]{1,2})$/).exec(token)?.[1];
  if (octal) return `\\u${Number.parseInt(octal, 8).toString(16).padStart(4, "0")}`;
  return NEEDLESS_ESCAPE.test(token) ? token.slice(1) : token;
}

/** The `i` flag maps one character to one, and so knows neither `ß` as `SS` nor Turkish. */
function inAnyCase(sources: string[], { alphabet }: Reading): string[] {
  const cased = [...sources];
  for (const [at, source] of cased.entries()) {
    const isDoubleS = /^ss$/i.test(source + cased[at + 1]) && !/^[?*+{]/.test(cased[at + 2] ?? "");
    if (/^[iIİı]$/.test(source)) cased[at] = "[iİı]";
    else if (/^[ßẞ]$/.test(source)) cased[at] = "(?:ß|ss)";
    else if (isDoubleS && alphabet) cased.splice(at, 2, "(?:ß|ss)");
  }
  return cased;
}

/** An emoji of several code points. */
function isSequence(token: string): boolean {
  return !token.startsWith("\\") && [...token].length > 1;
}

function literally(sequence: string): string {
  return sequence.replace("*", "\\*");
}
