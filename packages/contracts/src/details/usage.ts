import { isJsonObject, type Json, type Usage } from "../model/index.js";
import { DetailError, type Place, unwrapped } from "./data.js";

/** Ours first, then the names of the AI SDK, OpenAI's two APIs, Anthropic and Gemini. */
const NAMES = {
  input: ["inputTokens", "promptTokens", "prompt_tokens", "input_tokens", "promptTokenCount"],
  output: [
    "outputTokens",
    "completionTokens",
    "completion_tokens",
    "output_tokens",
    "candidatesTokenCount",
  ],
  total: ["totalTokens", "total_tokens", "totalTokenCount"],
  cached: [
    "cachedInputTokens",
    "prompt_tokens_details/cached_tokens",
    "input_tokens_details/cached_tokens",
    "cache_read_input_tokens",
  ],
  written: ["cacheWriteTokens", "cache_creation_input_tokens"],
  /** Anthropic counts these on top of its input. */
  besideInput: ["cache_read_input_tokens", "cache_creation_input_tokens"],
  reasoning: [
    "reasoningTokens",
    "completion_tokens_details/reasoning_tokens",
    "output_tokens_details/reasoning_tokens",
  ],
  cost: ["costUsd", "cost_usd", "cost"],
};

const FORM = "must give its tokens: { inputTokens, outputTokens }, or as OpenAI or Anthropic does";

/** Nothing, where an SDK has left the counts empty since its provider gave none. */
export function readUsage(value: Json, place: Place): Usage | undefined {
  const report = unwrapped(value, place);
  if (!isJsonObject(report)) throw new DetailError(place, FORM);
  const amountAt = (name: string): number | undefined => {
    const slash = name.indexOf("/");
    const given: Json | undefined =
      slash < 0 ? report[name] : Object(report[name.slice(0, slash)])[name.slice(slash + 1)];
    if (given === undefined || given === null) return undefined;
    const isNumber = typeof given === "number" || (typeof given === "string" && given.trim());
    if (isNumber && Number(given) >= 0) return Number(given);
    throw new DetailError([...place, ...name.split("/")], "must be a number, and not below 0");
  };
  const amountOf = (names: string[]): number | undefined =>
    names.map(amountAt).find((amount) => amount !== undefined);

  const [input, output, total] = [NAMES.input, NAMES.output, NAMES.total].map(amountOf);
  if (total === undefined && (input === undefined || output === undefined)) {
    if (Object.values(report).some((one) => typeof one === "number" || typeof one === "string"))
      throw new DetailError(place, FORM);
    return undefined;
  }
  const inputTokens = NAMES.besideInput.reduce(
    (sum, one) => sum + (amountAt(one) ?? 0),
    input ?? 0,
  );
  // Some servers report 0 in place of a count. Our own form, which has no total, means it.
  const isOurs = "inputTokens" in report && total === undefined;
  if (!isOurs && inputTokens + (output ?? 0) + (total ?? 0) === 0) return undefined;
  const parts = Object.entries({
    cachedInputTokens: amountOf(NAMES.cached),
    cacheWriteTokens: amountOf(NAMES.written),
    reasoningTokens: amountOf(NAMES.reasoning),
    costUsd: amountOf(NAMES.cost),
  });
  return {
    inputTokens,
    // Gemini counts its thinking in the total alone.
    outputTokens: Math.max(output ?? 0, (total ?? 0) - inputTokens),
    ...Object.fromEntries(parts.filter(([, amount]) => amount !== undefined)),
  };
}
