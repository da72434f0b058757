import { isDeepStrictEqual } from "node:util";
import { isMessage } from "../details/chat.js";
import { DetailError, readDetail } from "../details/index.js";
import {
  type ChatMessage,
  callsIn,
  isJsonObject,
  type Json,
  parseJsonText,
} from "../model/index.js";
import type { Span } from "./span.js";

/** Where frameworks put the text among all else that a chain takes or gives. */
const INPUT_KEYS = ["input", "question", "query", "prompt", "message", "text", "content"];
const OUTPUT_KEYS = ["output", "answer", "response", "result", "reply", "text", "content"];
/** These scopes record whatever a framework's step returns. An app's own spans hold what it chose. */
const FRAMEWORK = /instrumentation|langsmith/i;
/** How Python prints a message, a dictionary or another object. */
const PRINTED = /^(?:content=['"[]|\[?\{'|\[?[A-Z]\w*\(\w+=)/;

/** A span has an output, and the answer cannot be told from it. */
export const UNCLEAR = Symbol("unclear");

type Stated = string | typeof UNCLEAR | undefined;

/**
 * What a span gave as its answer. Nothing where it leaves that to the spans inside it. `lastCall`
 * is the model call that the answer may repeat.
 */
export function statedBy(span: Span, lastCall: Span | undefined): Stated {
  const { output } = span;
  if (output === undefined) return replyTextOf(span);
  if (output.length >= (lastCall?.cutAt ?? Number.POSITIVE_INFINITY)) return undefined;
  const reply = replyTextOf(lastCall);
  if (output === reply) return output;
  const data = parseJsonText(output);
  if (data === undefined && PRINTED.test(output)) return undefined;
  if (data === null) return undefined;
  if (typeof data !== "object") return unlessBlank(typeof data === "string" ? data : output);
  // A structured answer stays whole, whatever its keys.
  const written = callsIn(lastCall?.reply?.messages ?? []).map((call) => call.arguments);
  const isWritten = [parseJsonText(reply ?? ""), ...written].some((one) =>
    isDeepStrictEqual(data, one),
  );
  if (isWritten) return output;
  return statedIn(data, reply, FRAMEWORK.test(span.scope) ? UNCLEAR : output);
}

/** What an agent says that the user asked, if that is plain. */
export function inputOf({ input }: Span): string | undefined {
  const data = input === undefined ? undefined : parseJsonText(input);
  if (typeof data !== "object" || data === null) return typeof data === "string" ? data : input;
  return textAt(data, INPUT_KEYS);
}

export function askedIn(chat: ChatMessage[] | undefined): string | undefined {
  return chat?.findLast(({ role }) => role === "user")?.content || undefined;
}

/** Nothing for a reply that waits for a tool: what it says meanwhile is no answer. */
export function replyTextOf(span: Span | undefined): string | undefined {
  if (!span?.reply || endsOnCall(span)) return undefined;
  return span.reply.messages.findLast(({ role, content }) => role === "assistant" && content !== "")
    ?.content;
}

export function endsOnCall({ reply, finish }: Span): boolean {
  return finish === "tool-calls" || (finish !== "stop" && awaitsTool(reply?.messages.at(-1)));
}

function awaitsTool(message: ChatMessage | undefined): boolean {
  return message?.toolCalls?.some(({ result }) => result === undefined) ?? false;
}

/** The answer in a chain's result or a graph's state, or else `otherwise`. */
function statedIn(data: Json, reply: string | undefined, otherwise: Stated): Stated {
  const state = unwrapState(data);
  if (isMessage(state) && isJsonObject(state) && !("messages" in state)) return answerIn(state);
  const text = textAt(state, OUTPUT_KEYS);
  if (text !== undefined) return unlessBlank(text);
  if (!isJsonObject(state)) return otherwise;
  if (isJsonObject(state.structured_response)) return JSON.stringify(state.structured_response);
  // A graph's state holds the whole chat, whose earlier words are no part of the answer.
  if (state.messages !== undefined) return answerIn([state.messages].flat().at(-1));
  const holdsReply = reply !== undefined && Object.values(state).includes(reply);
  return otherwise === UNCLEAR && holdsReply ? reply : otherwise;
}

/** LangGraph gives a list of messages or of commands, and streams an update under its node's name. */
function unwrapState(data: Json): Json {
  const last = Array.isArray(data) ? data.at(-1) : data;
  if (!isJsonObject(last)) return data;
  if (isMessage(last)) return last;
  if ("goto" in last && isJsonObject(last.update)) return last.update;
  const [only, ...others] = Object.values(last);
  return others.length === 0 && isJsonObject(only) && "messages" in only ? only : data;
}

function answerIn(message: Json | undefined): string | undefined {
  try {
    const last = isJsonObject(message) ? readDetail("messages", [message])?.at(-1) : undefined;
    return (last?.role === "assistant" && !awaitsTool(last) && last.content) || undefined;
  } catch (error) {
    if (error instanceof DetailError) return undefined;
    throw error;
  }
}

function textAt(data: Json, keys: string[]): string | undefined {
  if (!isJsonObject(data)) return undefined;
  return keys.map((key) => data[key]).find((one) => typeof one === "string");
}

/** A blank answer would pass every `not`. */
function unlessBlank(text: string): Stated {
  return text.trim() === "" ? UNCLEAR : text;
}
