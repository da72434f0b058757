import type Anthropic from "@anthropic-ai/sdk";
import * as z from "zod";
import type { OutputSchema } from "../answers/output-schema.js";
import { DEFAULTS } from "../config/settings.js";
import type { Message } from "../types.js";
import type { ChatRequest, Dialect } from "./dialect.js";
import { endingOf } from "./finish-reasons.js";
import { parseKeepingDigits } from "./long-numbers.js";
import { BOUNDS, describeKeywords } from "./schema-keywords.js";
import { parametersOf, requestedCall, sentCalls } from "./tool-calls.js";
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

const WithBlocks = z.object({ content: z.array(z.record(z.string(), z.unknown())) });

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
      messages: messages.flatMap(messagesOf),
      tools: request.tools?.map((tool) => ({
        name: tool.name,
        description: tool.description,
        input_schema: parametersOf(tool),
      })),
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

  readCalls(body) {
    const { content } = WithBlocks.parse(body);
    const calls = content
      .filter(isCall)
      .map(({ id, name, input }) => requestedCall(id, name, input));
    return { calls, original: { anthropic: content } };
  },
};

function isCall({ type }: { type?: unknown }): boolean {
  return type === "tool_use";
}

/** The API refuses an empty text, also one that its own model wrote. */
function messagesOf(message: Message, position: number): Anthropic.MessageParam[] {
  const { role, content, original } = message;
  const calls = sentCalls(message, position);
  if (role === "system") return [];
  if (calls.length === 0) return role === "assistant" && !content.trim() ? [] : [{ role, content }];
  const uses = calls.map(({ id, name, arguments: given }) => ({
    type: "tool_use",
    id,
    name,
    input: parseKeepingDigits(given),
  }));
  const blocks: Record<string, unknown>[] = original?.anthropic?.map((block) =>
    isCall(block) ? { ...block, ...uses.shift() } : block,
  ) ?? [{ type: "text", text: content }, ...uses];
  const reply: unknown = blocks.filter(({ type, text }) => type !== "text" || String(text).trim());
  return [
    { role: "assistant", content: reply as Anthropic.ContentBlockParam[] },
    {
      role: "user",
      content: calls.map(({ id, result, isError }) => ({
        type: "tool_result",
        tool_use_id: id,
        content: result,
        is_error: isError,
      })),
    },
  ];
}

function outputConfig(request: ChatRequest): Anthropic.OutputConfig | undefined {
  const { format, schema, reasoningEffort } = request;
  const effort = EFFORTS.find((known) => known === reasoningEffort);
  if (!schema || format !== "json_schema") return effort && { effort };
  return { format: { type: format, schema: anthropicSchema(schema) }, effort };
}

/** The API refuses bounds. */
export function anthropicSchema({ json }: OutputSchema): OutputSchema["json"] {
  return describeKeywords(json, BOUNDS);
}
