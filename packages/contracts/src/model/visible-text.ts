// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what this file removes.

/**
 * ECMA-48: a control sequence, a string such as a link's address, or a short escape. Node's
 * `stripVTControlCharacters` knows fewer of them, and not the same ones in each version.
 */
const ESCAPE_CODE =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|\x1b[ -/]*[0-Z\\-~]/g;
const LINE_END = /\r{0,2}\n|[\r\x85\u2028\u2029]/g;
const PLAIN = /^[\t\n -~]*$/;

export function withoutEscapeCodes(text: string): string {
  return text.replace(ESCAPE_CODE, "");
}

/**
 * Text as a person sees it, and so as checks compare it: with no colour codes, with `\n` for every
 * line end, and with accents composed (NFC).
 *
 * @example
 * visibleText("\x1b[1mcafe\u0301\x1b[0m\r\n"); // "café\n"
 */
export function visibleText(text: string): string {
  if (PLAIN.test(text)) return text;
  return withoutEscapeCodes(text).replace(LINE_END, "\n").normalize("NFC");
}

export function isAscii(text: string): boolean {
  return !/[^\x00-\x7f]/.test(text);
}
