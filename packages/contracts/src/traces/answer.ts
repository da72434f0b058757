import { isDeepStrictEqual } from "node:util";
import { roleOf, unwrapMessage } from "../details/chat.js";
import { type ChatMessage, isJsonObject, type Json, parseJsonText } from "../model/index.js";
import type { Span } from "./span.js";

/** Where frameworks put the text among all else that a chain takes or gives. */
const INPUT_KEYS = ["input", "question", "query", "prompt", "message", "text", "content"];
const OUTPUT_KEYS = ["output", "answer", "response", "result", "reply", "text", "content"];

/** What a span gave as its answer. `lastCall` is the model call that the answer may repeat. */
export function outputOf(span: Span, lastCall: Span | undefined): string | undefined {
  const { output } = span;
  if (output === undefined) return replyTextOf(span);
  if (output.length >= (lastCall?.cutAt ?? Number.POSITIVE_INFINITY)) return undefined;
  const data = parseJsonText(output);
  if (typeof data === "string") return data;
  if (!isJsonObject(data)) return output;
  // A structured answer stays whole, whatever its keys.
  if (isDeepStrictEqual(data, parseJsonText(replyTextOf(lastCall) ?? ""))) return output;
  const text = OUTPUT_KEYS.map((key) => data[key]).find((one) => typeof one === "string");
  // A graph's state holds the whole chat, whose earlier words are no part of the answer.
  return text ?? (Array.isArray(data.messages) ? answerIn(data.messages.at(-1)) : output);
}

/** What an agent says that the user asked, if that is plain. */
export function inputOf({ input }: Span): string | undefined {
  const data = input === undefined ? undefined : parseJsonText(input);
  if (typeof data !== "object" || data === null) return typeof data === "string" ? data : input;
  if (!isJsonObject(data)) return undefined;
  return INPUT_KEYS.map((key) => data[key]).find((one) => typeof one === "string");
}

export function askedIn(chat: ChatMessage[] | undefined): string | undefined {
  return chat?.findLast(({ role }) => role === "user")?.content || undefined;
}

/** Empty for a reply of tool calls alone. */
function replyTextOf(span: Span | undefined): string | undefined {
  const said = span?.reply?.messages.filter(({ role }) => role === "assistant");
  if (!said?.length) return undefined;
  return said.findLast(({ content }) => content !== "")?.content ?? "";
}

function answerIn(message: Json | undefined): string | undefined {
  const own = isJsonObject(message) ? unwrapMessage(message) : {};
  return roleOf(own) === "assistant" && typeof own.content === "string" ? own.content : undefined;
}
