/** The members of `\w`, in every script. U+200C lies inside Persian words. */
export const WORD: string = String.raw`\p{L}\p{Mn}\p{Mc}\p{Nd}\p{Nl}\u200c_`;

/** Scripts that put no space between words, so that a word may end at any letter. */
const UNSPACED = `${["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"]
  .map((script) => String.raw`\p{sc=${script}}`)
  .join("")}\u30fc`;
/** Korean has spaces, but joins its particles to a foreign word or a number. */
const HANGUL = String.raw`\p{sc=Hangul}`;
const SPACED = `(?![${UNSPACED}${HANGUL}])[${WORD}]`;

export const WORD_BOUNDARY: string = `(?=[${WORD}]|(?<=[${WORD}]))(?!(?<=${SPACED})${SPACED}|(?<=${HANGUL})${HANGUL})`;

/** Each run of letters and digits that is known to be one word. */
export const WORDS: RegExp = new RegExp(`(?:(?!_)${SPACED})+|${HANGUL}+`, "gu");
