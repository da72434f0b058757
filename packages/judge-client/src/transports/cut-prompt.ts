import { sumBy } from "@plumbline/helpers";
import type { Message } from "../types.js";
import { textOf } from "./tool-calls.js";

/** No model's context is smaller, so a lower count may be a placeholder and not a measurement. */
const SMALLEST_CONTEXT = 500;
/** Tokenizers first split text into words, short numbers and runs of marks, and never rejoin them. */
const PIECE =
  /[^\s\p{L}\p{N}]?(?:\p{Ideographic}{1,4}|[\p{L}\p{M}]+(?:['’]\p{L}+)?)|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;

const FEWEST_TOKENS_PER_PIECE = 0.8;
/** Some gateways estimate a token at four characters, so the count must also be well below that. */
const MOST_CHARS_PER_TOKEN = 5;

/** Some servers drop what does not fit their context, answer with 200, and give no other sign. */
export function wasPromptCut(messages: readonly Message[], count: number): boolean {
  return count >= SMALLEST_CONTEXT && isTooFewTokens(messages, count);
}

/** Whether the server counted fewer tokens than any tokenizer could make of the prompt. */
export function isTooFewTokens(messages: readonly Message[], count: number): boolean {
  const chars = sumBy(messages, (message) => textOf(message).length);
  if (count * MOST_CHARS_PER_TOKEN >= chars) return false;
  return count < countPieces(messages) * FEWEST_TOKENS_PER_PIECE;
}

export function cutPromptReason(count: number): string {
  return `the server cut the prompt: it read only ${count} tokens; raise its context size`;
}

export function countPieces(messages: readonly Message[]): number {
  return sumBy(messages, (message) => textOf(message).match(PIECE)?.length ?? 0);
}

/** Contexts come in multiples of 1024, and some servers keep one token free. */
export function fillsAContext(tokens: number): boolean {
  return (tokens + 1) % 1024 <= 1;
}
