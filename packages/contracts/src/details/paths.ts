/** What a user's path into a provider's reply means, where that is not just the value there. */
import { EVERY_ITEM, isJsonObject, type Json } from "../model/index.js";
import { readChat } from "./chat.js";

const BLOCK_TYPE = /^(?:(?:output_)?text|(?:redacted_)?thinking|reasoning|tool_use)$/;

/** The text of `content` or of `content[*].text`. As JSON, it would hold the model's thinking too. */
export function textOfBlocks(value: Json, tokens: readonly string[]): string | undefined {
  if (!Array.isArray(value)) return undefined;
  if (tokens.includes(EVERY_ITEM) && tokens.at(-1) === "text") return value.join("");
  const isBlock = (one: Json): boolean => isJsonObject(one) && BLOCK_TYPE.test(String(one.type));
  if (tokens.at(-1) !== "content" || !value.some(isBlock)) return undefined;
  return readChat([{ role: "assistant", content: value }], ["output"]).at(-1)?.content ?? "";
}

/** OpenAI gives a message that made no call no list of them. `at` reads the reply. */
export function isCallsLeftOut(
  tokens: readonly string[],
  at: (tokens: string[]) => unknown,
): boolean {
  return tokens.at(-1) === "tool_calls" && at([...tokens.slice(0, -1), "role"]) === "assistant";
}
