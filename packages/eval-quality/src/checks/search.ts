import {
  answerText,
  type ExactJson,
  isExactObject,
  isNumber,
  markWords,
  memberOf,
  parseExact,
  valuesIn,
  visibleText,
  withoutJsonEscapes,
} from "@plumbline/contracts";
import { isAnswer, type Source } from "./evidence.js";
import { findText } from "./find-text.js";
import { looksSame } from "./json-text.js";

/** Markdown's bold, italics and code, within a line. */
const EMPHASIS = /(?<![\w*\\])(\*{1,3})(?=\S)([^*\n]+)(?<=\S)\1(?![\w*])/g;
const INLINE_CODE = /(?<!`)`([^`\n]+)`/g;

/** Each text and key of a value, at any depth, and what else a search of a short form's answer takes in. */
function textsIn(root: ExactJson, source: Source | undefined): string[] {
  const texts = valuesIn(root).flatMap((value) => {
    if (isExactObject(value)) return Object.keys(value);
    return typeof value === "string" ? value : [];
  });
  // A text may itself be JSON, as a tool call's arguments are.
  if (source?.channel === "output-json") {
    return [
      ...texts,
      ...texts.filter((text) => text.includes("\\")).map((text) => withoutJsonEscapes(text)),
    ];
  }
  const structured = source?.channel === "output-text" && source.observation.structuredOutput;
  return structured ? [...texts, withoutJsonEscapes(structured)] : texts;
}

/** Whether a short form's answer, or a value in it, holds something. */
export function answerHolds(
  value: ExactJson,
  sought: ExactJson,
  source: Source,
  ignoreCase = false,
): boolean | "unclear" {
  // Whoever forbids the text "4111" means the number as well.
  const spelled = typeof sought === "string" && isStructure(value) ? parseExact(sought) : undefined;
  const isFound = (part: ExactJson): boolean =>
    includes(part, sought, ignoreCase) || (isScalar(part) && looksSame(part, spelled));
  if (isStructure(value) && valuesIn(value).some(isFound)) return true;
  if (typeof sought !== "string") return false;

  const texts = textsIn(value, source);
  if (source.channel === "output-json") return someTextHolds(texts, value, sought, ignoreCase);
  // What is sought may be written with JSON's escapes too.
  if (sought.includes("\\")) texts.push(answerText(source.observation.output ?? ""));
  const padded = texts.map((text) => untrimmed(text, sought));
  return (
    padded.some((text) => textHolds(text, sought, ignoreCase)) ||
    isSpreadOut(padded, sought, ignoreCase)
  );
}

/** Plain words also find themselves with Markdown's emphasis among them: `**Verdict:** accepted`. */
function textHolds(text: string, sought: string, ignoreCase: boolean): boolean {
  if (findText(text, sought, ignoreCase) >= 0) return true;
  const plain = text.replace(EMPHASIS, "$2").replace(INLINE_CODE, "$1");
  return plain !== text && findText(plain, sought, ignoreCase) >= 0;
}

/**
 * Words on two lines may be one wrapped phrase or two items, which is too little to pass on, and too
 * much for a forbidden phrase. A blank line parts them for certain.
 */
function isSpreadOut(texts: string[], sought: string, ignoreCase: boolean): "unclear" | false {
  if (!isSpaced(sought)) return false;
  const tight = (text: string): string => text.replace(/" ?: ?/g, '":');
  const unwrapped = (text: string): string =>
    visibleText(text).replace(/\s+/g, (gap) => (/\n.*\n/.test(gap) ? gap : " "));
  return (
    texts.some((text) => textHolds(tight(unwrapped(text)), tight(sought), ignoreCase)) && "unclear"
  );
}

/** Whether a text has several words, or a JSON key with its value, and so may be spaced otherwise. */
export function isSpaced(text: string): boolean {
  return /\S \S|":\S/.test(text);
}

/** An answer's own ends were trimmed, so they stand for any space at the ends of what is sought. */
function untrimmed(answer: string, sought: string): string {
  const seen = visibleText(sought);
  const core = seen.trim();
  return core === "" ? answer : seen.replace(core, () => answer);
}

/**
 * A list of single words holds labels or IDs: `safe` in `["unsafe"]` is too little to pass on, and too
 * much for a forbidden word.
 */
function someTextHolds(
  texts: string[],
  value: ExactJson,
  sought: string,
  ignoreCase: boolean,
): boolean | "unclear" {
  const found = texts.filter((text) => textHolds(text, sought, ignoreCase));
  if (found.length === 0) return isSpreadOut(texts, sought, ignoreCase);
  const items = new Set(Array.isArray(value) ? value : []);
  const isPartOfLabel = (text: string): boolean =>
    items.has(text) &&
    !/\s/.test(text) &&
    findText(markWords(visibleText(text)), markWords(visibleText(sought)), ignoreCase) < 0;
  return found.every(isPartOfLabel) ? "unclear" : true;
}

/** A list or an object may have more in it than is sought, unless an empty one is. */
function includes(value: ExactJson | undefined, sought: ExactJson, ignoreCase: boolean): boolean {
  if (Array.isArray(value) && Array.isArray(sought) && sought.length > 0) {
    return sought.every((item) => value.some((own) => includes(own, item, ignoreCase)));
  }
  const members = isExactObject(sought) ? Object.entries(sought) : [];
  if (isExactObject(value) && members.length > 0) {
    return members.every(([key, member]) => includes(memberOf(value, key), member, ignoreCase));
  }
  return isStructure(value) === isStructure(sought) && looksSame(value, sought, ignoreCase);
}

export function isStructure(value: ExactJson | undefined): boolean {
  return Array.isArray(value) || isExactObject(value);
}

/** What a pattern is tried on: in a short form's lists and objects, each number and boolean too. */
export function matchedTexts(value: ExactJson, source: Source | undefined): string[] {
  if (typeof value === "string") return textsIn(value, source);
  if (!isStructure(value) || !isAnswer(source)) return [];
  return [...textsIn(value, source), ...valuesIn(value).filter(isScalar).map(String)];
}

function isScalar(value: ExactJson): boolean {
  return value === null || typeof value === "boolean" || isNumber(value);
}
