/** What `\w` and `\b` go by: the members of a class, and two expressions for one character. */
export type Alphabet = { word: string; spaced: string; hangul: string };

/** U+200C lies inside Persian words. */
const WORD = String.raw`\p{L}\p{Mn}\p{Mc}\p{Nd}\p{Nl}\u200c_`;
/** Scripts that put no space between words, so that a word may end at any letter. */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"]
  .map((script) => String.raw`\p{sc=${script}}`)
  .join("");
/** Korean has spaces, but joins its particles to a foreign word or a number. */
const HANGUL = String.raw`\p{sc=Hangul}`;
const SPACED = String.raw`(?![${UNSPACED}\u30fc${HANGUL}])[${WORD}]`;
const SETS = [`[${WORD}]`, SPACED, HANGUL].map((set) => new RegExp(set, "gu"));
const WORDS = new RegExp(`(?:(?!_)${SPACED})+|${HANGUL}+`, "gu");

export const ALL_SCRIPTS: Alphabet = { word: WORD, spaced: SPACED, hangul: HANGUL };

/** Gives the same results on this one text as `ALL_SCRIPTS`, and is far quicker to compile. */
export function alphabetOf(text: string): Alphabet {
  const characters = [...new Set(text)].join("");
  const [word = "", spaced, hangul] = SETS.map((set) => characters.match(set)?.join("") ?? "");
  return { word, spaced: `[${spaced}]`, hangul: `[${hangul}]` };
}

export function wordBoundary({ word, spaced, hangul }: Alphabet): string {
  return `(?=[${word}]|(?<=[${word}]))(?!(?<=${spaced})${spaced}|(?<=${hangul})${hangul})`;
}

/** Puts a mark on both sides of each run of letters and digits that is known to be one word. */
export function markWords(text: string): string {
  return text.replace(WORDS, "\0$&\0");
}
