import * as z from "zod";
import type { Tokens } from "../types.js";
import type { Completion, Dialect } from "./dialect.js";

const optionalText = z.string().optional().catch(undefined);
const Envelope = z.object({
  id: optionalText,
  model: optionalText,
  content: z.array(z.object({ type: z.string(), text: optionalText })),
  stop_reason: z.string().nullish(),
  usage: z.record(z.string(), z.unknown()).nullish().catch(undefined),
});
const Usage = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_creation_input_tokens: z.number().nullish(),
  cache_read_input_tokens: z.number().nullish(),
});

const FINISHES = new Map<unknown, Completion["finish"]>([
  ["max_tokens", "length"],
  ["tool_use", "tool-calls"],
  ["refusal", "refusal"],
  ["model_context_window_exceeded", "context-full"],
  ["pause_turn", "server-fault"],
]);

/** The API refuses these in a schema. The reader checks them all the same. */
const NUMERIC_CONSTRAINT = /^(min|max|exclusiveMin|exclusiveMax)(imum|Length|Items)$|^multipleOf$/;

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
          ? { format: { type: format, schema: describeConstraints(schema.json) } }
          : undefined,
    };
  },

  read(body) {
    const envelope = Envelope.safeParse(body).data;
    if (!envelope) return undefined;
    const { id, model, content, stop_reason, usage } = envelope;
    return {
      text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
      hasReasoning: content.some((block) => block.type.endsWith("thinking")),
      finish: stop_reason ? (FINISHES.get(stop_reason) ?? "stop") : undefined,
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

function describeConstraints(node: unknown): unknown {
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.map(describeConstraints);
  const kept: Record<string, unknown> = {};
  const notes: string[] = [];
  for (const [key, value] of Object.entries(node)) {
    if (typeof value === "number" && NUMERIC_CONSTRAINT.test(key)) notes.push(`${key}: ${value}`);
    else kept[key] = describeConstraints(value);
  }
  if (notes.length > 0) kept.description = `${kept.description ?? ""} (${notes.join(", ")})`.trim();
  return kept;
}
