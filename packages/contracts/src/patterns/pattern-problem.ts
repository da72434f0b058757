import { compilePattern } from "./compile-pattern.js";
import { isClass, membersOfClass, tokensOf } from "./tokens.js";

export const NO_COLOUR_CODES = "looks for a colour code, which checks never see";

/** Each of these is a token that JavaScript would take for something that was not meant. */
const SLIPS: [RegExp, (token: string) => string][] = [
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character itself.
  [/^(?:\x1b|\\x1[bB]|\\033|\\e)$/, () => NO_COLOUR_CODES],
  [/^\[.*\[:\^?[a-z]+:\]$/, () => "cannot use a class such as [:alpha:]; write \\p{L}, \\d or \\s"],
  [/^\[\]$/, () => "has [], which matches nothing; write a ] in a class as \\]"],
  [
    /^\\[pP]\{Emoji\}$/,
    (token) => `has ${token}, which holds the digits too; use \\p{Extended_Pictographic}`,
  ],
  [/^\\[pP]$/, (token) => `needs braces after ${token}, as in \\p{L}`],
  [/^\\(?![AbBdDfnrsStvwWzZ])[a-zA-Z]$/, (token) => `has ${token}, which JavaScript does not know`],
];

/** Why a pattern cannot be used, as the rest of a sentence about it. */
export function patternProblem(source: string): string | undefined {
  const tokens = tokensOf(source);
  if (tokens.some((token, at) => token === "[^]" && tokens.includes("]", at))) {
    return "has [^], which matches anything; write a ] in a class as \\]";
  }
  const escapes = tokens
    .filter(isClass)
    .flatMap(membersOfClass)
    .filter((one) => /^\\[a-z]/i.test(one) && !/^\\x/.test(one));
  for (const token of [...tokens, ...escapes]) {
    const problem = SLIPS.find(([slip]) => slip.test(token))?.[1];
    if (problem) return problem(token);
  }
  try {
    compilePattern(source);
    return undefined;
  } catch (error) {
    // V8 quotes the translation, which its author has never seen.
    const reason = (error as SyntaxError).message.replace(/^Invalid regular expression: .*: /s, "");
    return `is not a valid regular expression: ${reason}${hintFor(reason, source)}`;
  }
}

function hintFor(reason: string, source: string): string {
  if (/property name/i.test(reason)) return "; write a script as \\p{Script=Greek}";
  const hasFlags = /group/i.test(reason) && /\(\?[a-z-]+[):]/.test(source);
  return hasFlags ? "; the only flags are (?i), (?m) and (?s), at the very start" : "";
}
