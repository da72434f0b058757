import { type Json, parseJsonText } from "../../model/index.js";
import type { Reading } from "../span.js";
import type { Attributes, UsageNames } from "./attributes.js";
import { finishOf, replyOf, runOf, wholeData } from "./content.js";

const GENERATION = /^ai\.(?:generate|stream)(?:Text|Object)(\.do(?:Generate|Stream))?$/;

const USAGE: UsageNames = {
  inputTokens: ["ai.usage.inputTokens", "ai.usage.promptTokens"],
  outputTokens: ["ai.usage.outputTokens", "ai.usage.completionTokens"],
  cachedInputTokens: ["ai.usage.inputTokenDetails.cacheReadTokens", "ai.usage.cachedInputTokens"],
  cacheWriteTokens: ["ai.usage.inputTokenDetails.cacheWriteTokens"],
  reasoningTokens: ["ai.usage.outputTokenDetails.reasoningTokens", "ai.usage.reasoningTokens"],
};

/** The Vercel AI SDK's own telemetry, whose `gen_ai` attributes hold no content. */
export function readAiSdk(attributes: Attributes): Reading | undefined {
  const operation = attributes.text("ai.operationId");
  if (operation === undefined) return undefined;
  if (operation === "ai.toolCall") {
    const result = attributes.text("ai.toolCall.result");
    return {
      kind: "tool",
      call: runOf(
        attributes.text("ai.toolCall.name"),
        attributes.get("ai.toolCall.args"),
        result?.startsWith('"') ? parseJsonText(result) : wholeData(result, "ai.toolCall.result"),
      ),
      callId: attributes.text("ai.toolCall.id"),
    };
  }
  const [isGeneration, isModelCall] = GENERATION.exec(operation) ?? [];
  if (!isGeneration) return { kind: "other" };
  const usage = attributes.usage(USAGE);
  const finish = finishOf([attributes.get("ai.response.finishReason")]);
  // The outer span only repeats its last step.
  if (!isModelCall) return { kind: "agent", usage, finish };
  return {
    kind: "model",
    history: attributes.text("ai.prompt.messages"),
    reply: replyOf(messageOf(attributes), "ai.response"),
    finish,
    usage,
    model: attributes.text("ai.response.model", "ai.model.id"),
  };
}

function messageOf(attributes: Attributes): Json | undefined {
  const content = attributes.text("ai.response.text", "ai.response.object");
  const listed = attributes.get("ai.response.toolCalls");
  const calls = wholeData(listed, "ai.response.toolCalls");
  const isKnown = listed === undefined ? content !== undefined : calls !== undefined;
  return isKnown
    ? { role: "assistant", content: content ?? "", tool_calls: calls ?? [] }
    : undefined;
}
