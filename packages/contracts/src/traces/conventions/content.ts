import { readChat } from "../../details/chat.js";
import { DetailError, listIn, unwrapped } from "../../details/data.js";
import { firstOf, isCallPart } from "../../details/tool-calls.js";
import { isJsonObject, type Json, type ToolCall, type Usage } from "../../model/index.js";
import type { Reading, Reply } from "../span.js";

const FINISHES: [RegExp, Reading["finish"]][] = [
  [/^(?:length|max_(?:output_)?tokens|incomplete|model_(?:context|length))/i, "length"],
  // Anthropic's `refusal` is its classifier's, which stops the model in mid-sentence.
  [/^(?:content.filter|refusal|safety|recitation|blocklist|prohibited_content|spii)/i, "filter"],
  [/^pause_turn$/i, "paused"],
  [/^(?:abort(?:ed)?|cancell?ed|in_progress)$/i, "unfinished"],
  [/^(?:tool|function).(?:calls?|use)$/i, "tool-calls"],
  [/^(?:error|failed)$/i, "error"],
  [/^end_turn$/i, "stop"],
];
const TEXT_KEYS = ["content", "text", "page_content", "pageContent", "document.content"];

/** The data in an attribute. Nothing where it starts as JSON and does not parse, as when cut short. */
export function wholeData(value: Json | undefined, name: string): Json | undefined {
  const data = value === undefined ? undefined : unwrapped(value, [name]);
  return typeof data === "string" && /^\s*(?:[[{]|$)/.test(data) ? undefined : data;
}

/** Throws a `DetailError` where the messages are whole and cannot be read. */
export function replyOf(value: Json | undefined, name: string): Reply | undefined {
  const data = wholeData(value, name);
  const written = data === undefined ? [] : listIn(data, [name], "messages");
  const messages = readChat(written, [name]);
  // With the capture of content off, some instrumentations still write each message's role.
  if (!messages.some(({ content, toolCalls }) => content !== "" || toolCalls)) return undefined;
  const callIds = written.flatMap(callsAmong).map((call) => {
    const id = isJsonObject(call) ? firstOf(call, ["id", "toolCallId"]) : undefined;
    return id === undefined ? undefined : String(id);
  });
  return { messages, callIds };
}

function callsAmong(message: Json): Json[] {
  const { parts, content, tool_calls: listed } = isJsonObject(message) ? message : Object();
  const calls = [parts ?? content].flat().filter((one) => isJsonObject(one) && isCallPart(one));
  return calls.length > 0 || !Array.isArray(listed) ? calls : listed;
}

/** The run of a tool. Arguments that are no JSON were written by the instrumentation, and are not known. */
export function runOf(name: string | undefined, given?: Json, result?: Json): ToolCall {
  if (!name?.trim()) throw new DetailError(["attributes"], "name no tool");
  const data = wholeData(given, "arguments");
  const call = { name, arguments: typeof data === "object" ? data : null };
  return result === undefined ? call : { ...call, result };
}

/** Nothing where a document lacks its text: the others would pass for all that the model was shown. */
export function textsOf(documents: Json | undefined): string[] | undefined {
  if (!Array.isArray(documents)) return undefined;
  const texts = documents.map((one) => (isJsonObject(one) ? firstOf(one, TEXT_KEYS) : one));
  return texts.every((text) => typeof text === "string") ? texts : undefined;
}

/** What tells how a call ended, where it gives no reason. */
type Signs = { isOpenStream?: boolean; usage?: Usage; maxTokens?: Json };

/** Of the reasons of several choices, the one that matters most. */
export function finishOf(reasons: (Json | undefined)[], signs: Signs = {}): Reading["finish"] {
  const all = reasons
    .flatMap((one) => unwrapped(one ?? [], []))
    .filter(Boolean)
    .map(String);
  if (all.length === 0) {
    const limit = Number(signs.maxTokens);
    if (limit > 0 && (signs.usage?.outputTokens ?? 0) >= limit) return "length";
    return signs.isOpenStream ? "unfinished" : undefined;
  }
  return FINISHES.find(([pattern]) => all.some((reason) => pattern.test(reason)))?.[1];
}
