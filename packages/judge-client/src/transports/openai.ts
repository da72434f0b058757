import type OpenAI from "openai";
import * as z from "zod";
import type { Message } from "../types.js";
import type { ChatRequest, Completion, Dialect, Shape } from "./dialect.js";
import { endingOf } from "./finish-reasons.js";
import { parametersOf, requestedCall, sentCalls } from "./tool-calls.js";
import { chatTokens, reportedCost } from "./usage-reports.js";

const optionalText = z.string().optional().catch(undefined);
const Part = z.object({ type: z.string(), text: optionalText, refusal: optionalText });
const Choice = z.object({
  message: z
    .object({
      content: z.union([z.string(), z.array(Part)]).nullish(),
      refusal: z.string().nullish(),
      tool_calls: z.array(z.unknown()).nullish().catch(undefined),
      reasoning: z.unknown().optional(),
      reasoning_content: z.unknown().optional(),
    })
    .nullish(),
  finish_reason: z.string().nullish(),
  /** OpenRouter may call an ending `stop` where the provider behind it met a limit or a filter. */
  native_finish_reason: optionalText,
  /** A text completion has its answer here, which is no reason to take it for an empty one. */
  text: optionalText,
  error: z.unknown().optional(),
});
const Envelope = z.object({
  id: optionalText,
  model: optionalText,
  choices: z.tuple([Choice], z.unknown()),
  usage: z.record(z.string(), z.unknown()).nullish().catch(undefined),
});

const Fields = z.record(z.string(), z.unknown()).catch({});
const WithMessage = z.object({ choices: z.tuple([z.object({ message: Fields })], z.unknown()) });

/** Chat completions, as OpenAI and the servers that follow it speak them. */
export const openai: Dialect = {
  formats: ["json_schema", "json_object", "none"],
  tokenLimits: ["max_tokens", "max_completion_tokens"],
  testLimits: [undefined, 4096],

  path: (basePath) => `${withoutOperation(basePath)}/chat/completions`,

  headers(apiKey, url): Record<string, string> {
    if (apiKey === undefined) return {};
    const isDatedAzure =
      url.pathname.includes("/openai/deployments/") ||
      (url.pathname.includes("/openai/") && url.searchParams.has("api-version"));
    return { authorization: `Bearer ${apiKey}`, ...(isDatedAzure && { "api-key": apiKey }) };
  },

  fit(shape, schema) {
    if (schema && schema.json.type !== "object") return { ...shape, format: "none" };
    return !schema && shape.format === "json_schema" ? { ...shape, format: "json_object" } : shape;
  },

  body: (request): OpenAI.ChatCompletionCreateParamsNonStreaming => ({
    model: request.model,
    messages: request.messages.flatMap(messagesOf),
    tools: request.tools?.map((tool) => ({
      type: "function",
      function: { name: tool.name, description: tool.description, parameters: parametersOf(tool) },
    })),
    response_format: responseFormat(request),
    max_tokens: limitNamed("max_tokens", request),
    max_completion_tokens: limitNamed("max_completion_tokens", request),
    temperature: request.temperature,
    reasoning_effort: request.reasoningEffort,
  }),

  read(body) {
    const envelope = Envelope.safeParse(body).data;
    if (!envelope) return undefined;
    const [{ message, finish_reason, native_finish_reason, error, ...choice }] = envelope.choices;
    const content = message?.content ?? choice.text ?? "";
    const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
    const text = parts.map((part) => (part.type === "text" ? part.text : "")).join("");
    const refusal = message?.refusal || parts.find(({ type }) => type === "refusal")?.refusal;
    const refused = Boolean(refusal) || parts.some(({ type }) => type === "refusal");
    const reasoning = message?.reasoning || message?.reasoning_content;
    return {
      text: [...new Set([text, refusal])].filter(Boolean).join("\n"),
      hasReasoning: Boolean(reasoning) || parts.some(({ type }) => type !== "text"),
      reasoning: typeof reasoning === "string" ? reasoning : undefined,
      finish: finishOf(
        [finish_reason, native_finish_reason],
        refused,
        Boolean(message?.tool_calls?.length),
      ),
      finishDetails: /:\s*(.+)/.exec(finish_reason ?? "")?.[1] ?? native_finish_reason,
      error,
      report: {
        model: envelope.model,
        responseId: envelope.id,
        tokens: chatTokens(envelope.usage),
        costUsd: reportedCost(envelope.usage),
        usage: envelope.usage ?? undefined,
      },
    };
  },

  readCalls(body) {
    const [{ message }] = WithMessage.parse(body).choices;
    const { function_call, ...reply } = message;
    const listed = listedCalls(reply);
    // The API's first form had a single call, without an ID.
    const all = listed.length === 0 && function_call ? [{ function: function_call }] : listed;
    const calls = all.map((call: Record<string, unknown>) => {
      const parts = Fields.parse(call.function ?? call.custom ?? call);
      return requestedCall(call.id, parts.name, parts.arguments ?? parts.input);
    });
    return { calls, original: { openai: [reply] } };
  },
};

function listedCalls({ tool_calls }: Record<string, unknown>): Record<string, unknown>[] {
  return [tool_calls || []].flat().map((call) => Fields.parse(call));
}

function messagesOf(message: Message, position: number): OpenAI.ChatCompletionMessageParam[] {
  const { role, content, original } = message;
  const calls = sentCalls(message, position);
  if (calls.length === 0) return [{ role, content }];
  const [reply = { content: content || null }] = original?.openai ?? [];
  const listed = listedCalls(reply);
  const tool_calls = calls.map(({ id, name, arguments: given }, index) => ({
    ...listed[index],
    id,
    type: "function" as const,
    function: { ...Fields.parse(listed[index]?.function), name, arguments: given },
  }));
  return [
    { ...reply, role: "assistant", tool_calls },
    ...calls.map(({ id, result }) => ({
      role: "tool" as const,
      tool_call_id: id,
      content: result,
    })),
  ];
}

/** A base URL may already end in the path of either API. */
export function withoutOperation(basePath: string): string {
  return basePath.replace(/\/(chat\/completions|responses)$/, "");
}

function limitNamed(name: Shape["tokenLimit"], request: ChatRequest): number | undefined {
  return request.tokenLimit === name ? request.maxOutputTokens : undefined;
}

function finishOf(
  reasons: (string | null | undefined)[],
  refused: boolean,
  callsTools: boolean,
): Completion["finish"] {
  const endings = reasons.map(endingOf);
  if (endings.includes("length")) return "length";
  if (refused || endings.includes("refusal")) return "refusal";
  const unusual = endings.find((ending) => ending && ending !== "stop");
  return unusual ?? (callsTools ? "tool-calls" : endings[0]);
}

function responseFormat({
  format,
  schema,
}: ChatRequest): OpenAI.ChatCompletionCreateParams["response_format"] {
  if (format === "none") return undefined;
  if (format === "json_object" || !schema) return { type: "json_object" };
  return {
    type: format,
    json_schema: { name: "answer", strict: schema.strict, schema: schema.json },
  };
}
