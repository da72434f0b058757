import { formatList } from "@plumbline/display";

/** The benchmark's whitespace. Unlike `\s` it has U+001C-001F and U+0085, and not U+FEFF. */
const WHITESPACE = new Set([
  0x09, 0x0a, 0x0b, 0x0c, 0x0d, 0x1c, 0x1d, 0x1e, 0x1f, 0x20, 0x85, 0xa0, 0x1680, 0x2000, 0x2001,
  0x2002, 0x2003, 0x2004, 0x2005, 0x2006, 0x2007, 0x2008, 0x2009, 0x200a, 0x2028, 0x2029, 0x202f,
  0x205f, 0x3000,
]);
const SURROGATE_PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;
const EXCERPT_LENGTH = 60;

/** Whitespace as Python has it, which differs from JavaScript's. */
export function isWhitespace(codePoint: number): boolean {
  return WHITESPACE.has(codePoint);
}

export function isBlank(text: string): boolean {
  for (let at = 0; at < text.length; at += 1) {
    if (!isWhitespace(text.charCodeAt(at))) return false;
  }
  return true;
}

/** The benchmark counts code points, where `length` counts UTF-16 units. */
export function codePointLength(text: string): number {
  return text.length - (text.match(SURROGATE_PAIRS)?.length ?? 0);
}

/** `slice`, with offsets in code points. */
export function sliceCodePoints(text: string, start: number, end: number): string {
  const from = advance(text, 0, start);
  return text.slice(from, advance(text, from, end - start));
}

function advance(text: string, from: number, codePoints: number): number {
  let at = from;
  for (let left = codePoints; left > 0 && at < text.length; left -= 1) {
    at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  }
  return at;
}

/** Orders by code point. `<` goes by UTF-16 unit, which puts U+1F600 before U+FFFF. */
export function compareCodePoints(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at += 1) {
    const difference = (a.codePointAt(at) ?? 0) - (b.codePointAt(at) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

/** So many code points of a text, spaced as it is, and `…` if there are more. */
export function cutAfter(text: string, length: number): string {
  const start = sliceCodePoints(text, 0, length);
  return start === text ? text : `${start}…`;
}

/** Users' text, quoted and cut short for a message. */
export function quoted(text: string): string {
  return JSON.stringify(cutAfter(text, EXCERPT_LENGTH));
}

/** The first few of many texts, for a message. */
export function quotedList(texts: readonly string[], shown = 5): string {
  return formatList(texts.slice(0, shown).map(quoted), shown, texts.length);
}
