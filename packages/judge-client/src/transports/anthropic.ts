import * as z from "zod";
import type { Tokens } from "../types.js";
import type { Dialect } from "./dialect.js";
import { endingOf } from "./finish-reasons.js";
import { BOUNDS, describeKeywords } from "./schema-keywords.js";

const optionalText = z.string().optional().catch(undefined);
const Envelope = z.object({
  id: optionalText,
  model: optionalText,
  content: z.array(z.object({ type: z.string(), text: optionalText })),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ category: optionalText, explanation: optionalText }).catch({}),
  usage: z.record(z.string(), z.unknown()).nullish().catch(undefined),
});
const Usage = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_creation_input_tokens: z.number().nullish(),
  cache_read_input_tokens: z.number().nullish(),
});

/** Anthropic's Messages API. */
export const anthropic: Dialect = {
  formats: ["json_schema", "none"],
  tokenLimits: ["max_tokens"],
  // The API wants a limit, and refuses one above the model's own.
  testLimits: [32_000, 8192, 4096],

  path: (basePath) => `${basePath.replace(/\/v1(\/messages)?$/, "")}/v1/messages`,

  headers: (apiKey) => ({
    "anthropic-version": "2023-06-01",
    ...(apiKey && { "x-api-key": apiKey }),
  }),

  fit: ({ format }, schema) => ({
    format: format === "json_schema" && schema?.strict ? format : "none",
    tokenLimit: "max_tokens",
  }),

  body({ model, messages, format, schema, maxOutputTokens, temperature }) {
    const system = messages.filter(({ role }) => role === "system").map(({ content }) => content);
    return {
      model,
      system: system.join("\n\n") || undefined,
      messages: messages.filter(({ role }) => role !== "system"),
      max_tokens: maxOutputTokens,
      temperature,
      output_config:
        schema && format === "json_schema"
          ? { format: { type: format, schema: describeKeywords(schema.json, BOUNDS) } }
          : undefined,
    };
  },

  read(body) {
    const envelope = Envelope.safeParse(body).data;
    if (!envelope) return undefined;
    const { id, model, content, stop_reason, stop_details, usage } = envelope;
    return {
      text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
      hasReasoning: content.some((block) => block.type.endsWith("thinking")),
      finish: endingOf(stop_reason),
      finishDetails: [stop_details.category, stop_details.explanation].filter(Boolean).join(": "),
      report: { model, responseId: id, tokens: anthropicTokens(usage), usage: usage ?? undefined },
    };
  },
};

/** Anthropic counts cached input apart from the rest. */
export function anthropicTokens(report: unknown): Tokens | undefined {
  const usage = Usage.safeParse(report).data;
  if (!usage) return undefined;
  const cached = (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
  return { input: usage.input_tokens + cached, output: usage.output_tokens };
}
