import { type ExactJson, JSON_STRING, parseExact, parseJsonText } from "./exact-json.js";
import { jsonBlocksIn } from "./json-blocks.js";
import { readNumber } from "./numeral.js";
import { withoutEscapeCodes } from "./visible-text.js";

/** `value` is left out unless the answer is a number, or has exactly one block and that is JSON. */
export type AnswerData = { value?: ExactJson; blocks: number };

/** JSON in a JSON string is common, as in a tool call's arguments; far deeper, it is not. */
const MAX_QUOTING = 4;
/** A string that is never closed is passed over once, and not again from each quote in it. */
const STRING_OR_REST = new RegExp(`${JSON_STRING.source}|".*`, "gs");

/** A case's checks read one answer many times in a row. */
let last: { output: string; data: AnswerData } | undefined;

/** An answer as text. A colour code may have kept space at its ends from being trimmed. */
export function answerText(output: string): string {
  return withoutEscapeCodes(output).trim();
}

/** An answer as data: the number that it is, or the one block of JSON that it holds. */
export function answerData(output: string): AnswerData {
  if (last?.output !== output) last = { output, data: dataIn(answerText(output)) };
  return last.data;
}

function dataIn(text: string): AnswerData {
  const value = readNumber(text) ?? parseExact(text);
  if (value !== undefined) return { value, blocks: 1 };
  const blocks = jsonBlocksIn(text);
  const [only] = blocks;
  const isClear = blocks.length === 1 && only?.standsApart;
  return { value: isClear ? parseExact(only.text) : undefined, blocks: blocks.length };
}

/** Python writes "café" as `"caf\u00e9"`, in which a search would never find it. */
export function withoutJsonEscapes(text: string, levels: number = MAX_QUOTING): string {
  if (levels === 0 || !text.includes("\\")) return text;
  const unescaped = (string: string): string => {
    const value = string.includes("\\") ? parseJsonText(string) : undefined;
    return typeof value === "string" ? `"${withoutJsonEscapes(value, levels - 1)}"` : string;
  };
  let read = "";
  let end = 0;
  for (const block of jsonBlocksIn(text)) {
    read += text.slice(end, block.start) + block.text.replace(STRING_OR_REST, unescaped);
    end = block.start + block.text.length;
  }
  return read + text.slice(end);
}
