import type { Case, PlannedStep } from "./case.js";
import { type ChatMessage, callsIn, lastAnswerIn } from "./chat.js";
import type { Json } from "./json.js";
import type { Step } from "./transcript.js";
import type { TurnInput } from "./turn.js";

/** Makes a turn into the target's inputs, which only the earlier answers decide. */
export type TurnBinder = (turn: TurnInput) => Pick<PlannedStep, "bindings" | "jsonText">;

/** The ID of the last step of a case, which has the case's answer. */
export const LAST_STEP = "call";

/** The ID of an earlier turn's step. Turns count from 1. */
export function stepOfTurn(number: number): string {
  return `turn-${number}`;
}

export function isConversation({ steps }: Pick<Case, "steps">): boolean {
  return steps[0]?.turn !== undefined;
}

/**
 * A trial as a chat, tool calls included. `input` is what the user said to a case that is no
 * conversation.
 */
export function chatOf(steps: readonly Step[], input?: Json): ChatMessage[] {
  const asked = typeof input === "string" ? input : JSON.stringify(input);
  return steps.flatMap((step): ChatMessage[] => {
    const content = step.input ?? asked;
    const reply = replyIn(step);
    if (content === undefined || hasUserTurn(reply, content)) return reply;
    return [{ role: "user", content }, ...reply];
  });
}

/** An agent may prompt itself in the user's role, as with "Go on.", which is not the user's turn. */
function hasUserTurn(messages: ChatMessage[], said: string): boolean {
  return (
    messages.find(({ role }) => role !== "system")?.role === "user" ||
    messages.some(({ role, content }) => role === "user" && content.trim() === said.trim())
  );
}

/** The step's messages, with its calls and its answer where they lack those. */
function replyIn({ messages = [], toolCalls = [], output = "" }: Step): ChatMessage[] {
  const hasAnswer = lastAnswerIn(messages)?.trim() === output;
  const chat: ChatMessage[] = hasAnswer
    ? messages
    : [...messages, { role: "assistant", content: output }];
  if (toolCalls.length === 0 || callsIn(chat).length > 0) return chat;
  return chat.toSpliced(-1, 0, { role: "assistant", content: "", toolCalls });
}

/** Only what was said: each turn's input, and its answer. */
export function dialogueOf(steps: readonly Step[]): ChatMessage[] {
  return steps.flatMap(({ input = "", output = "" }): ChatMessage[] => [
    { role: "user", content: input },
    { role: "assistant", content: output },
  ]);
}
