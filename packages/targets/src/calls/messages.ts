import {
  fillText,
  isJsonObject,
  type Json,
  namesColumn,
  onlyPlaceholder,
  parseChatFile,
  placeholdersIn,
} from "@plumbline/contracts";
import { columnKey, InputError } from "@plumbline/io";
import type { Message } from "@plumbline/judge-client";
import * as z from "zod";
import { textOf } from "../plan/text.js";

const Chat = z
  .array(z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string() }))
  .min(1);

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
    embedsInput: placeholdersIn(chat ?? original).some((name) => namesColumn(name, "input")),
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

export function messagesFor(
  { template, embedsInput }: PromptFile,
  input: Json | undefined,
  variables: Json | undefined,
): Message[] {
  const chat = Chat.safeParse(input).data;
  const given = Object.entries(isJsonObject(variables) ? variables : {});
  const texts = new Map(given.map(([name, value]) => [name, textOf(value)]));
  const asText = chat?.map(({ role, content }) => `${role}: ${content}`).join("\n") ?? input;
  const textFor = (name: string): string | undefined =>
    columnKey(name) === "input" && asText !== undefined ? textOf(asText) : texts.get(name);
  const following: Message[] =
    embedsInput || input === undefined ? [] : (chat ?? [{ role: "user", content: textOf(input) }]);
  const own: Message[] =
    typeof template === "string"
      ? [{ role: following.length > 0 ? "system" : "user", content: template }]
      : template;
  const filled = own.flatMap(({ role, content }): Message[] => {
    const isSlot = own === template && columnKey(onlyPlaceholder(content.trim()) ?? "") === "input";
    return isSlot && chat ? chat : [{ role, content: fillText(content, textFor) }];
  });
  return [...filled, ...following];
}
