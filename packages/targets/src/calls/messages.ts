import { isJsonObject, type Json } from "@plumbline/contracts";
import { columnKey } from "@plumbline/io";
import type { Message } from "@plumbline/judge-client";
import * as z from "zod";
import { textOf } from "./reply.js";

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;
const Chat = z
  .array(z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string() }))
  .min(1);

/** A prompt file as one arm has it. */
export type PromptFile = {
  text: string;
  /** Read from the unchanged file: a mutant that drops `{{input}}` must not get it another way. */
  embedsInput: boolean;
};

export function embedsInput(text: string): boolean {
  return [...text.matchAll(PLACEHOLDER)].some(([, name = ""]) => columnKey(name) === "input");
}

export function messagesFor(
  prompt: PromptFile,
  input: Json | undefined,
  variables: Json | undefined,
): Message[] {
  const chat = Chat.safeParse(input).data;
  const values = new Map(Object.entries(isJsonObject(variables) ? variables : {}));
  if (input !== undefined)
    values.set(
      "input",
      chat?.map(({ role, content }) => `${role}: ${content}`).join("\n") ?? input,
    );
  // One pass, so that braces in a case stay text.
  const content = prompt.text.replace(PLACEHOLDER, (whole, name: string) => {
    const value = values.get(name.trim());
    return value === undefined ? whole : textOf(value);
  });
  if (prompt.embedsInput || input === undefined) return [{ role: "user", content }];
  return [
    { role: "system", content },
    ...(chat ?? [{ role: "user" as const, content: textOf(input) }]),
  ];
}
