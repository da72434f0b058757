import { visibleText } from "../model/index.js";

const ESCAPE =
  /\\(?:[pP]\{[^}]*\}|u\{[\da-fA-F]+\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|k<[^>]*>|\d+|.)/su;
const CLASS = /\[(?:\\.|[^\\\]])*\]/su;
const GROUP_OPENING = /\(\?(?:[:=!]|<[=!]|P?<[^>]*>|P=\w+\))/u;
const COUNT = /\{(?:\d+,?\d*|,\d+)\}/u;
/** One symbol to the eye, though a flag, a skin tone or a family takes several code points. */
const CHARACTER =
  /\p{RI}{2}|\p{ExtPict}(?:\ufe0f|\p{EMod}|[\u{e0020}-\u{e007f}])*(?:\u200d\p{ExtPict}(?:\ufe0f|\p{EMod})*)*|[\d#*]\ufe0f?\u20e3|./su;

const TOKEN = anyOf(ESCAPE, CLASS, GROUP_OPENING, COUNT, CHARACTER);
const CLASS_MEMBER = anyOf(ESCAPE, CHARACTER);
const CLASS_OR_REST = anyOf(CLASS, /(?:\\.|[^[])+/su);
const CODE_POINT = /\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8})|[ux]\{([\da-fA-F]{1,6})\}|.)/gs;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code, as a column is escaped.
const QUOTED_COLOUR = /\x1b\\\[[\d;:]*m/g;

/** Escapes, classes, group openings, quantifiers and characters, in the form that text is matched in. */
export function tokensOf(pattern: string): string[] {
  const visible = visibleText(pattern.replace(QUOTED_COLOUR, "")).replace(CODE_POINT, spelledOut);
  // In a class, a mark written by its code is a member, and no accent on the member before it.
  const composed = visible.replace(CLASS_OR_REST, (part) =>
    isClass(part) ? part : part.normalize(),
  );
  return composed.match(TOKEN) ?? [];
}

export function isClass(token: string): boolean {
  return token.length > 1 && token.startsWith("[");
}

export function isRepeat(token = ""): boolean {
  return /^(?:[*+]|\{.+\})$/.test(token);
}

export function membersOfClass(token: string): string[] {
  return token.slice(token.startsWith("[^") ? 2 : 1, -1).match(CLASS_MEMBER) ?? [];
}

function spelledOut(written: string, short?: string, long?: string, braced?: string): string {
  const code = Number.parseInt(short ?? long ?? braced ?? "", 16);
  if (!(code <= 0x10ffff)) return written;
  return code > 0x7f ? String.fromCodePoint(code) : `\\x${code.toString(16).padStart(2, "0")}`;
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "gsu");
}
