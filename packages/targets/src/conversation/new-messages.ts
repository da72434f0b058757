import { type Case, type ChatMessage, isJsonObject, withCallsOfChat } from "@plumbline/contracts";
import type { Reply } from "../calls/reply.js";

/** A reply with only this turn's part of its chat, and that part's calls if it lists none itself. */
export function withOwnCalls(reply: Reply, said: readonly string[]): Reply {
  const { messages } = reply;
  return messages ? withCallsOfChat({ ...reply, messages: newMessages(messages, said) }) : reply;
}

export function saidIn(messages: readonly ChatMessage[]): string[] {
  return messages.filter(({ role }) => role === "user").map(({ content }) => content);
}

/** What the user said in a case that is no conversation, where its input is a text or a chat. */
export function saidTo({ input: given }: Case): string[] {
  const input = isJsonObject(given) ? given.input : given;
  const texts = Array.isArray(input)
    ? input.map((one) => isJsonObject(one) && one.role === "user" && one.content)
    : [input];
  return texts.filter((text) => typeof text === "string");
}

/**
 * What is new in a target's chat at this turn. It may return its whole history, whose earlier calls
 * would count again. Where the user's words are not found, all of it counts, so that no call is lost.
 *
 * `said` is all that the user has said, in order.
 */
function newMessages(messages: ChatMessage[], said: readonly string[]): ChatMessage[] {
  let end = 0;
  // An agent may wrap the user's words, and later quote them in a message of its own.
  for (const words of said.map((text) => text.trim()).filter(Boolean)) {
    const holds = ({ role, content }: ChatMessage, at: number): boolean =>
      at >= end && role === "user" && content.includes(words);
    const exact = messages.findIndex((one, at) => holds(one, at) && one.content.trim() === words);
    end = (exact >= 0 ? exact : messages.findIndex(holds)) + 1 || end;
  }
  return messages.slice(end);
}
