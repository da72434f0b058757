import { JSON_STRING, parseJsonText } from "./exact-json.js";

/** A part of an answer that is JSON, or that starts as JSON does. */
export type JsonBlock = {
  start: number;
  text: string;
  /** In a fence, at the start of a line or after a sentence, and not in the middle of one. */
  standsApart: boolean;
};

const WHOLE_FENCE = /^```(?:\w*[ \t]*[\r\n])?([^`]*)```$/;
const NAMED_FENCE = /^[ \t]*(?<fence>`{3,9}|~{3,9})(?<language>\w+)\b[^`\r\n{[]*$/;
/** An unquoted key is no JSON, but what lies inside such an object is not the answer either. */
const BRACKET = /\{(?=\s*(?:["'}]|\w+\s*:))|\[/;
const OPENING = new RegExp(`${NAMED_FENCE.source}|${BRACKET.source}`, "gm");
const STRING_OR_BRACKET = new RegExp(String.raw`${JSON_STRING.source}|["[\]{}]`, "gs");
const AT_LINE_START = /(?<=(?:^|```(?:json)?)[ \t]*`?)/imy;
const AFTER_SENTENCE = /(?<=(?:[:.!?：。]\**|<(?:answer|json|output|response|result)>)[ \t]*`?)/y;
const AT_LINE_END = /`*\.?[ \t]*(?:$|```)/my;
/** Unlike `[1]`, `[a link](…)` and `[INFO]`. */
const CLEARLY_A_LIST = /\[(?:[ \t]*[\r\n]|\s*[{["])/y;
/** One bracket too many closed the value early, and this is the rest of it. */
const GOES_ON = /\s*(?:[}\]]|,\s*(?:"|$))/y;
const LIST_OF_SCALARS = /\[[^[\]{}\r\n]*\]/y;

/** The whole answer if it is JSON; otherwise each object or list in it, sound or broken. */
export function jsonBlocksIn(answer: string): JsonBlock[] {
  const whole = WHOLE_FENCE.exec(answer)?.[1] ?? answer;
  if (parseJsonText(whole) !== undefined) {
    return [{ start: answer.lastIndexOf(whole), text: whole, standsApart: true }];
  }
  const blocks: JsonBlock[] = [];
  let found = execAt(OPENING, answer, 0);
  while (found) {
    const { fence, language = "" } = found.groups ?? {};
    const after = found.index + found[0].length;
    const block = fence ? fencedAt(answer, after, fence) : blockAt(answer, found.index);
    if (block && (fence ? isJsonFence(language, block) : isData(block))) blocks.push(block);
    found = execAt(OPENING, answer, block ? block.start + block.text.length : after);
  }
  return blocks;
}

function fencedAt(answer: string, start: number, fence: string): JsonBlock {
  const closing = execAt(new RegExp(`^[ \\t]*${fence}|${fence}[ \\t]*$`, "gm"), answer, start);
  return { start, text: answer.slice(start, closing?.index), standsApart: true };
}

/** Code in another language holds braces that are no answer. */
function isJsonFence(language: string, { text }: JsonBlock): boolean {
  return /^json/i.test(language) || (/^\s*[{[]/.test(text) && parseJsonText(text) !== undefined);
}

/** A sentence may mention `{key: value}` or `["a", "b"]` without giving a second answer. */
function isData({ text, standsApart }: JsonBlock): boolean {
  return standsApart || /"\s*:/.test(text);
}

function blockAt(answer: string, start: number): JsonBlock | undefined {
  const startsLine = execAt(AT_LINE_START, answer, start) !== null;
  const isIntroduced = startsLine || execAt(AFTER_SENTENCE, answer, start) !== null;
  if (answer[start] === "{" || execAt(CLEARLY_A_LIST, answer, start)) {
    return { start, text: answer.slice(start, endOf(answer, start)), standsApart: isIntroduced };
  }
  const text = startsLine ? execAt(LIST_OF_SCALARS, answer, start)?.[0] : undefined;
  const isList = text && execAt(AT_LINE_END, answer, start + text.length) && parseJsonText(text);
  return isList ? { start, text, standsApart: true } : undefined;
}

/** Past the bracket that closes the one at `start`. What is never closed, or goes on, runs to the end. */
function endOf(answer: string, start: number): number {
  let depth = 0;
  let at = start;
  do {
    const token = execAt(STRING_OR_BRACKET, answer, at);
    if (!token || token[0] === '"') return answer.length;
    depth += Number("[{".includes(token[0])) - Number("]}".includes(token[0]));
    at = token.index + token[0].length;
  } while (depth > 0);
  return execAt(GOES_ON, answer, at) ? answer.length : at;
}

function execAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
