import * as z from "zod";
import { ChatMessage, describeCall, ToolCall } from "./chat.js";
import type { Json } from "./json.js";

const Chat = z.array(ChatMessage.strict()).min(1);
const Calls = z.array(ToolCall.strict()).min(1);

/** All of a value, for a person: a chat as its lines, calls one a line, and texts by number. */
export function readableText(value: Json): string {
  if (typeof value === "string") return value;
  const [chat, calls] = [Chat.safeParse(value).data, Calls.safeParse(value).data];
  if (chat) return chat.map(messageText).join("\n\n");
  if (calls) return calls.map(callText).join("\n");
  const isTexts =
    Array.isArray(value) && value.length > 0 && value.every((one) => typeof one === "string");
  return isTexts
    ? value.map((text, at) => `[${at + 1}] ${indented(text)}`).join("\n\n")
    : JSON.stringify(value, null, 2);
}

function messageText({ role, content, toolCalls = [] }: ChatMessage): string {
  const said = content === "" && toolCalls.length > 0 ? [] : [`${role}: ${indented(content)}`];
  return [...said, ...toolCalls.map((call) => `${role} calls ${callText(call)}`)].join("\n");
}

function callText(call: ToolCall): string {
  const result = call.result === undefined ? "" : ` → ${JSON.stringify(call.result)}`;
  return describeCall(call) + result;
}

/** So that a line of an answer cannot pass for another speaker's. */
function indented(text: string): string {
  return text.replaceAll("\n", "\n  ");
}
