import { isAscii, visibleText } from "../model/index.js";
import { tokensOf } from "./tokens.js";
import { translate } from "./translate.js";
import { ALL_SCRIPTS, type Alphabet, alphabetOf } from "./words.js";

export type PatternOptions = {
  ignoreCase?: boolean;
  /** The contract format has `.` take one UTF-16 unit, which holds for a pattern that is plain ASCII. */
  countsUnits?: boolean;
};

export type Pattern = {
  /** The form of a text that this pattern is matched against. */
  prepare(text: string): string;
  /** The expression for a text that was prepared. */
  regexFor(text: string): RegExp;
};

/** Compiling `\b` for every script takes milliseconds, too long for a pattern that is one case's own. */
const FEW_USES = 30;
const INLINE_FLAGS = /^\(\?([imsu]+)\)/;
const NEEDS_UNICODE = /\\[bBwWdDpPuUx]/;
/** They say whether `❤` is drawn as text or as emoji, and nobody sees that one was typed. */
const VARIATION_SELECTORS = /[\ufe0e\ufe0f]/g;

/**
 * A pattern as people mean it: words, digits and classes in any script, and emoji whole.
 *
 * @throws {SyntaxError} if it cannot be read in that way.
 * @example
 * const text = "un café noir";
 * compilePattern(String.raw`\bcafé\b`).regexFor(text).test(text); // true
 */
export function compilePattern(source: string, options: PatternOptions = {}): Pattern {
  const [inline = "", letters = ""] = INLINE_FLAGS.exec(source) ?? [];
  const ignoreCase = Boolean(options.ignoreCase) || letters.includes("i");
  const countsUnits = options.countsUnits && isAscii(source) && !NEEDS_UNICODE.test(source);
  const flags = [...new Set(letters + (ignoreCase ? "i" : "") + (countsUnits ? "" : "u"))].join("");
  const namesSelector = /\\u\{?fe0[ef]/i.test(source);
  const unselected = (text: string): string =>
    namesSelector ? text : text.replace(VARIATION_SELECTORS, "");
  const tokens = tokensOf(unselected(source.slice(inline.length)));
  if (!tokens.every((token) => token.isWellFormed())) return byHalves(source, ignoreCase);

  const compile = (alphabet?: Alphabet): RegExp =>
    new RegExp(translate(tokens, { ignoreCase, alphabet }), flags);
  const forAscii = compile();
  let forAny: RegExp | undefined;
  let uses = 0;
  return {
    prepare: (text) => unselected(visibleText(text)),
    regexFor(text) {
      if (isAscii(text)) return forAscii;
      if (++uses <= FEW_USES) return compile(alphabetOf(text));
      forAny ??= compile(ALL_SCRIPTS);
      return forAny;
    },
  };
}

/** A pattern just as JavaScript reads it without the `u` flag. */
export function plainPattern(source: string, ignoreCase = false): Pattern {
  const regex = new RegExp(source, ignoreCase ? "i" : "");
  return { prepare: visibleText, regexFor: () => regex };
}

/** `\ud83d[\ude00-\ude4f]` finds emoji by their halves, which under the `u` flag match nothing. */
function byHalves(source: string, ignoreCase: boolean): Pattern {
  if (!/\\[bBwWpP]|\\u\{|[\u{10000}-\u{10ffff}]/u.test(source))
    return plainPattern(source, ignoreCase);
  throw new SyntaxError("it names half of an emoji; write the emoji, or its code as \\u{1F600}");
}
