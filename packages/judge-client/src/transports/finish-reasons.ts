import type { ModelResponse } from "../types.js";
import type { Completion } from "./dialect.js";

type Ending = NonNullable<Completion["finish"]>;

/** The services' words for why an answer ended. Those in lower case match in any. Other words are a plain stop. */
const REASONS: Record<Exclude<Ending, "stop">, string[]> = {
  length: [
    ...["length", "max_tokens", "max_output_tokens"],
    ...["repetition", "repetition_truncation"], // vLLM, MiMo
  ],
  "context-full": ["model_length", "model_context_window_exceeded", "error_limit"],
  "tool-calls": [
    ...["tool_calls", "function_call", "tool_use"],
    ...["malformed_function_call", "function_call_filter"], // Gemini, which leaves the call out
  ],
  // Bedrock's guardrail puts a whole message of its own in the answer's place.
  refusal: ["guardrail_intervened"],
  filter: [
    "content_filter",
    "content-filter", // The AI SDK
    "refusal", // Anthropic's classifiers, whether or not they name a category
    ...["safety", "recitation", "blocklist", "prohibited_content", "spii", "language"], // Gemini
    "OTHER", // Gemini. In lower case it is the AI SDK's word for any ending that it does not know.
    "content_filtered", // Bedrock
    "error_toxic", // Cohere
    "sensitive", // Z.ai
  ],
  "off-schema": ["schema_enforcement_failed"],
  "server-fault": [
    ...["error", "abort", "aborted", "pause_turn"],
    "insufficient_system_resource", // DeepSeek
    "malformed_response", // Gemini
    "network_error", // Z.ai
  ],
};

const ENDINGS = new Map(
  Object.entries(REASONS).flatMap(([ending, words]) =>
    words.map((word) => [word, ending as Ending] as const),
  ),
);

/** What a `finish_reason` or `stop_reason` means. Gateways pass on those of any provider. */
export function endingOf(reason: string | null | undefined): Ending | undefined {
  if (!reason) return undefined;
  // Gemini names its filter after a colon.
  const word = reason.replace(/:.*/s, "");
  return ENDINGS.get(word) ?? ENDINGS.get(word.toLowerCase()) ?? "stop";
}

/** Text that came before a filter stopped the model is the start of an answer. */
export function filteredResponse(text: string): ModelResponse {
  return { text, finish: "refusal", ...(text.trim() && { cutByFilter: true }) };
}
