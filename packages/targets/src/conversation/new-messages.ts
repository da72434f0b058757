import { isDeepStrictEqual } from "node:util";
import {
  type Case,
  type ChatMessage,
  callsIn,
  DetailError,
  isJsonObject,
  lastTurnOf,
  withCallsOfChat,
} from "@plumbline/contracts";
import type { Reply } from "../calls/reply.js";
import { NO_RETRY, TargetError } from "../errors.js";

/** What tells this turn from the earlier ones, in a chat that holds them all. */
export type Before = {
  /** All that the user has said, in order and with this turn. */
  said: readonly string[];
  /** The chat that the target returned at the last turn. */
  returned?: ChatMessage[];
};

/**
 * A reply with only this turn's part of its chat, and that part's calls if it lists none itself.
 * They stay unknown where the chat lacks the reply, or where earlier turns' calls may be among them.
 */
export function withOwnCalls(reply: Reply, before: Before): Reply {
  if (!reply.messages) return reply;
  const { messages, isOwn } = newMessages(reply.messages, before);
  // Its last answer and calls would be those of the turn before.
  if (!isOwn && holdsUser(reply.messages) && isDeepStrictEqual(reply.messages, before.returned))
    throw new TargetError("the target's chat is that of the turn before, unchanged", NO_RETRY);
  const replied = lastTurnOf(messages);
  const isKnown =
    replied.some(({ role }) => role === "assistant") &&
    (isOwn || callsIn(replied).length === callsIn(messages).length);
  try {
    return isKnown ? withCallsOfChat({ ...reply, messages }) : { ...reply, messages };
  } catch (error) {
    if (!(error instanceof DetailError)) throw error;
    throw new TargetError(`the target's answer cannot be read: ${error.message}`, NO_RETRY);
  }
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

/** A chat less the history that it repeats. `isOwn` where the start of this turn was found. */
function newMessages(
  chat: ChatMessage[],
  { said, returned = [] }: Before,
): { messages: ChatMessage[]; isOwn: boolean } {
  // Without a user's message in it, a like start may be the same behaviour again.
  const goesOn =
    holdsUser(returned) &&
    chat.length > returned.length &&
    isDeepStrictEqual(chat.slice(0, returned.length), returned);
  let [end, isFound] = [goesOn ? returned.length : 0, false];
  for (const words of goesOn ? said.slice(-1) : said) {
    const at = indexOfWords(chat, words.trim(), end);
    isFound = at >= 0;
    if (isFound) end = at + 1;
  }
  return { messages: chat.slice(end), isOwn: goesOn || isFound };
}

function holdsUser(chat: ChatMessage[]): boolean {
  return chat.some(({ role }) => role === "user");
}

/** An agent may wrap the user's words, and later quote them in a message of its own. */
function indexOfWords(chat: ChatMessage[], words: string, from: number): number {
  const holds = ({ role, content }: ChatMessage, at: number): boolean =>
    at >= from && role === "user" && words !== "" && content.includes(words);
  const exact = chat.findIndex((one, at) => holds(one, at) && one.content.trim() === words);
  return exact >= 0 ? exact : chat.findIndex(holds);
}
