import {
  ChatMessage,
  fillText,
  isJsonObject,
  type Json,
  type JsonObject,
  namesColumn,
  onlyPlaceholder,
  parseChatFile,
  placeholdersIn,
} from "@plumbline/contracts";
import { columnKey, InputError } from "@plumbline/io";
import type { Message } from "@plumbline/judge-client";
import * as z from "zod";
import { textOf } from "../plan/text.js";

const Chat = z.array(ChatMessage).min(1);

/** Every API wants a result for each call, also for one that ended an earlier turn. */
const NO_RESULT = "(no result)";

/** A prompt file as one arm has it. */
export type PromptFile = {
  /** Its text, or the messages that it lists. */
  template: string | Message[];
  /** Read from the unchanged file: a mutant that drops `{{input}}` must not get it another way. */
  embedsInput: boolean;
};

/** `text` is the file on one arm, where a defect may have changed the `original`. */
export function readPromptFile(file: string, original: string, text: string): PromptFile {
  const chat = parseChatFile(original, file);
  const changed = chat && text !== original ? changedChat(text, file) : chat;
  return {
    template: changed ?? text,
    embedsInput: holdsInput(chat ?? original),
  };
}

/** Sent as text, a file that no longer parses would fail cases for no reason that the defect gave. */
function changedChat(text: string, file: string): Message[] | undefined {
  try {
    return parseChatFile(text, file, { changed: true });
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    const problems = cause.problems.map((problem) => ({
      ...problem,
      message: `with the defect planted: ${problem.message}`,
    }));
    throw new InputError(problems, { cause });
  }
}

/** `history` is a conversation before its latest turn, which is `input`. */
export function messagesFor(
  { template, embedsInput }: PromptFile,
  { input, variables, history }: Partial<JsonObject>,
): Message[] {
  const chat = chatIn(input);
  const given = Object.entries(isJsonObject(variables) ? variables : {});
  const texts = new Map(given.map(([name, value]) => [name, textOf(value)]));
  const asText = chat?.flatMap(linesOf).join("\n") ?? input;
  const textFor = (name: string): string | undefined =>
    columnKey(name) === "input" && asText !== undefined ? textOf(asText) : texts.get(name);
  const asked: Message[] =
    input === undefined ? [] : (chat ?? [{ role: "user", content: textOf(input) }]);
  const own: Message[] =
    typeof template === "string"
      ? [{ role: embedsInput || asked.length === 0 ? "user" : "system", content: template }]
      : template;
  const fill = ({ role, content }: Message): Message[] => {
    const isSlot = own === template && columnKey(onlyPlaceholder(content.trim()) ?? "") === "input";
    return isSlot && chat ? chat : [{ role, content: fillText(content, textFor) }];
  };
  const earlier = chatIn(history) ?? [];
  const turn = embedsInput ? latestTurnIn(own) : -1;
  if (turn >= 0) {
    return [...own.slice(0, turn).flatMap(fill), ...earlier, ...own.slice(turn).flatMap(fill)];
  }
  // A history must end with the user's message, even if the system's has it too.
  const following = embedsInput && earlier.length === 0 ? [] : asked;
  return [...own.flatMap(fill), ...earlier, ...following];
}

function holdsInput(template: unknown): boolean {
  return placeholdersIn(template).some((name) => namesColumn(name, "input"));
}

/** The user's message that holds the input, or else the last. Those before it are examples. */
function latestTurnIn(own: Message[]): number {
  const holder = own.findIndex(({ role, content }) => role === "user" && holdsInput(content));
  return holder < 0 ? own.findLastIndex(({ role }) => role === "user") : holder;
}

function chatIn(value: Json | undefined): Message[] | undefined {
  return Chat.safeParse(value).data?.map(({ role, content, toolCalls = [] }) => {
    const calls = toolCalls.map(({ name, arguments: given, result = NO_RESULT }) => ({
      name,
      arguments: textOf(given ?? {}),
      result: textOf(result),
    }));
    return { role, content, ...(calls.length > 0 && { calls }) };
  });
}

function linesOf({ role, content, calls = [] }: Message): string[] {
  const used = calls.map((call) => `tool ${call.name}(${call.arguments}): ${call.result}`);
  return content === "" && used.length > 0 ? used : [`${role}: ${content}`, ...used];
}
