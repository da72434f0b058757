import { isJsonObject, type Json } from "../../model/index.js";
import type { Kind, Reading } from "../span.js";
import { type Attributes, listIn, type UsageNames } from "./attributes.js";
import { finishOf, replyOf, runOf, textsOf, wholeData } from "./content.js";

const KINDS = new Map<string, Kind>([
  ["chat", "model"],
  ["completion", "model"],
  ["text_completion", "model"],
  ["generate_content", "model"],
  ["invoke_agent", "agent"],
  ["invoke_workflow", "agent"],
  ["execute_tool", "tool"],
  ["retrieval", "retrieval"],
]);

const USAGE: UsageNames = {
  inputTokens: ["gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens"],
  outputTokens: ["gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens"],
  cachedInputTokens: ["gen_ai.usage.cache_read.input_tokens"],
  cacheWriteTokens: [
    "gen_ai.usage.cache_creation.input_tokens",
    "gen_ai.usage.cache_write.input_tokens",
  ],
  reasoningTokens: ["gen_ai.usage.reasoning.output_tokens"],
  costUsd: ["gen_ai.usage.cost"],
};

/** OpenTelemetry's GenAI convention, with the flattened messages of its first instrumentations. */
export function readGenAi(attributes: Attributes, spanName: string): Reading | undefined {
  const kind = kindOf(attributes);
  if (kind === "tool") {
    const name = attributes.text("gen_ai.tool.name") ?? /^execute_tool (.+)/.exec(spanName)?.[1];
    const given = attributes.get("gen_ai.tool.call.arguments");
    const call = runOf(name, given, attributes.get("gen_ai.tool.call.result"));
    return { kind, call, callId: attributes.text("gen_ai.tool.call.id") };
  }
  if (kind === "retrieval") {
    const name = "gen_ai.retrieval.documents";
    return { kind, documents: textsOf(wholeData(attributes.get(name), name)) };
  }
  if (kind !== "model" && kind !== "agent") return kind && { kind };

  const name = "gen_ai.output.messages";
  const output =
    wholeData(attributes.get(name), name) ?? flattened(attributes, "gen_ai.completion");
  const reasons = [output].flat().map((one) => (isJsonObject(one) && one.finish_reason) || null);
  const instructions = wholeData(attributes.get("gen_ai.system_instructions"), "instructions");
  const usage = attributes.usage(USAGE);
  const isStream = attributes.text("gen_ai.is_streaming", "llm.is_streaming") === "true";
  const signs = {
    // OpenLLMetry marks a stream, whose reason and usage come with its last events.
    isOpenStream: isStream && output !== undefined && !usage,
    usage,
    maxTokens: attributes.get("gen_ai.request.max_tokens"),
  };
  return {
    kind,
    // Pydantic AI's, which a model may give through a tool.
    output: kind === "agent" ? attributes.text("final_result") : undefined,
    history:
      attributes.text("gen_ai.input.messages") ??
      JSON.stringify(flattened(attributes, "gen_ai.prompt")),
    instructions: textsOf(instructions === undefined ? undefined : [instructions].flat())?.join(
      "\n",
    ),
    reply: replyOf(output, name),
    finish: finishOf(
      [attributes.get("gen_ai.response.finish_reasons"), ...reasons],
      kind === "model" ? signs : {},
    ),
    usage,
    model: attributes.text("gen_ai.response.model", "gen_ai.request.model"),
  };
}

function kindOf(attributes: Attributes): Kind | undefined {
  const operation = attributes.text("gen_ai.operation.name", "llm.request.type");
  const kind = KINDS.get(operation ?? "");
  if (kind) return kind;
  // An operation may have a provider's own name, or none.
  const isModelCall =
    attributes.get("gen_ai.output.messages", "gen_ai.input.messages") ??
    (operation === undefined ? attributes.get("gen_ai.request.model") : undefined);
  return isModelCall === undefined ? undefined : "model";
}

function flattened(attributes: Attributes, prefix: string): Json[] | undefined {
  return attributes.list(prefix)?.map((message) => ({
    role: "assistant",
    ...message,
    tool_calls: listIn(message, "tool_calls"),
  }));
}
