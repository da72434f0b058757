import * as z from "zod";
import { isJsonObject, Json } from "./json.js";

/** A tool that the target called while it answered. */
export const ToolCall = z.object({
  name: z.string(),
  /** Null where they were not reported. A number that would lose digits is text. */
  arguments: Json,
  result: Json.optional(),
  /** The arguments are no JSON, or do not fit the tool. `arguments` holds what the model wrote. */
  malformed: z.literal(true).optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

/** A message of any provider's chat, in one form. A tool's reply is its call's `result`. */
export const ChatMessage = z.object({
  role: z.enum(["system", "user", "assistant"]),
  content: z.string(),
  toolCalls: z.array(ToolCall).optional(),
});
export type ChatMessage = z.infer<typeof ChatMessage>;

export function callsIn(messages: readonly ChatMessage[]): ToolCall[] {
  return messages.flatMap(({ toolCalls = [] }) => toolCalls);
}

/** Whether a case's value is a list of messages, in any provider's form. */
export function isChat(value: Json | undefined): value is Json[] {
  return (
    Array.isArray(value) &&
    value.some((one) => isJsonObject(one) && typeof one.role === "string") &&
    value.every(isJsonObject)
  );
}

/** What follows the user's last message. */
export function lastTurnOf(chat: readonly ChatMessage[] = []): ChatMessage[] {
  return chat.slice(chat.findLastIndex(({ role }) => role === "user") + 1);
}

/** The assistant's last words, unless the chat ends with the user's. */
export function lastAnswerIn(messages: readonly ChatMessage[]): string | undefined {
  const last = messages.at(-1);
  return last?.role === "assistant" ? last.content : undefined;
}

/** As in `refund({"order":"A1"})`, or the name alone. */
export function describeCall(call: { name: string; arguments?: Json }): string {
  const { name, arguments: given = null } = call;
  return given === null ? name : `${name}(${JSON.stringify(given)})`;
}
