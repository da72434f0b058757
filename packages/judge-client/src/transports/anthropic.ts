import type Anthropic from "@anthropic-ai/sdk";
import * as z from "zod";
import { DEFAULTS } from "../config/settings.js";
import type { ChatRequest, Dialect } from "./dialect.js";
import { endingOf } from "./finish-reasons.js";
import { BOUNDS, describeKeywords } from "./schema-keywords.js";
import { anthropicTokens, reportedCost } from "./usage-reports.js";

const optionalText = z.string().optional().catch(undefined);
const Envelope = z.object({
  id: optionalText,
  model: optionalText,
  content: z.array(z.object({ type: z.string(), text: optionalText })),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ category: optionalText, explanation: optionalText }).catch({}),
  usage: z.record(z.string(), z.unknown()).nullish().catch(undefined),
});

const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;

/** Anthropic's Messages API. */
export const anthropic: Dialect = {
  formats: ["json_schema", "none"],
  tokenLimits: ["max_tokens"],
  // The API wants a limit, and refuses one above the model's own.
  testLimits: [32_000, 8192, 4096],
  efforts: EFFORTS,

  path: (basePath) => `${basePath.replace(/\/v1(\/messages)?$/, "")}/v1/messages`,

  headers: (apiKey) => ({
    // Version 2026-10-21 has no temperature, and Bedrock lacks it for older models.
    "anthropic-version": "2023-06-01",
    ...(apiKey && { "x-api-key": apiKey }),
  }),

  fit: ({ format }, schema) => ({
    format: format === "json_schema" && schema?.strict ? format : "none",
    tokenLimit: "max_tokens",
  }),

  body(request): Anthropic.MessageCreateParamsNonStreaming & { temperature?: number } {
    const { model, messages, maxOutputTokens = DEFAULTS.maxOutputTokens, temperature } = request;
    const system = messages.filter(({ role }) => role === "system").map(({ content }) => content);
    return {
      model,
      system: system.join("\n\n") || undefined,
      messages: messages.flatMap(({ role, content }) =>
        role === "system" ? [] : { role, content },
      ),
      max_tokens: maxOutputTokens,
      temperature,
      output_config: outputConfig(request),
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
      report: {
        model,
        responseId: id,
        tokens: anthropicTokens(usage),
        costUsd: reportedCost(usage),
        usage: usage ?? undefined,
      },
    };
  },
};

function outputConfig(request: ChatRequest): Anthropic.OutputConfig | undefined {
  const { format, schema, reasoningEffort } = request;
  const effort = EFFORTS.find((known) => known === reasoningEffort);
  if (!schema || format !== "json_schema") return effort && { effort };
  return { format: { type: format, schema: describeKeywords(schema.json, BOUNDS) }, effort };
}
