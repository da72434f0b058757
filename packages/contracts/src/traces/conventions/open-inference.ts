import { type Json, type JsonObject, parseJsonText } from "../../model/index.js";
import type { Kind, Reading } from "../span.js";
import { type Attributes, listIn, type UsageNames } from "./attributes.js";
import { finishOf, replyOf, runOf, textsOf } from "./content.js";

const KINDS = new Map<string, Kind>([
  ["LLM", "model"],
  ["AGENT", "agent"],
  ["CHAIN", "agent"],
  ["TOOL", "tool"],
  ["RETRIEVER", "retrieval"],
  ["RERANKER", "rerank"],
  ["GUARDRAIL", "guard"],
  ["EVALUATOR", "guard"],
]);

const USAGE: UsageNames = {
  inputTokens: ["llm.token_count.prompt"],
  outputTokens: ["llm.token_count.completion"],
  cachedInputTokens: ["llm.token_count.prompt_details.cache_read"],
  cacheWriteTokens: ["llm.token_count.prompt_details.cache_write"],
  reasoningTokens: ["llm.token_count.completion_details.reasoning"],
  costUsd: ["llm.cost.total"],
};

/** A list of no documents leaves no attribute, so only the span's output tells it from a hidden one. */
const NO_DOCUMENTS = /^(?:\[\]|\{"documents": ?\[\]\})$/;
/** Most instrumentations give the reason only in the provider's raw response. */
const RAW_FINISH = /(?<!\\)"(?:finish_reason|stop_reason|finishReason)": ?"(\w+)"/;
const RAW_REFUSAL = /(?<!\\)"refusal": ?("(?:[^"\\]|\\.)+")/;
/** Without a reason, these are OpenAI's and Anthropic's streams that were closed early. */
const RAW_STREAM = /(?<!\\)"(?:object": ?"chat\.completion\.chunk"|stop_reason": ?null)/;
const MAX_TOKENS = /"max_(?:completion_|output_)?tokens": ?(\d+)/;

export function readOpenInference(attributes: Attributes, spanName: string): Reading | undefined {
  const kind = kindOf(attributes);
  if (kind === "model") return readModelCall(attributes);
  if (kind === "agent") {
    const [input, output] = [wholeValue(attributes, "input"), wholeValue(attributes, "output")];
    return { kind, input, output, usage: attributes.usage(USAGE) };
  }
  if (kind === "tool") {
    const name = attributes.text("tool.name") ?? spanName;
    const call = runOf(name, attributes.get("input.value"), attributes.get("output.value"));
    return { kind, call, callId: attributes.text("tool.id", "tool_call.id") };
  }
  if (kind !== "retrieval" && kind !== "rerank") return kind && { kind };
  const listed = attributes.list(
    kind === "rerank" ? "reranker.output_documents" : "retrieval.documents",
  );
  const isEmpty = NO_DOCUMENTS.test(attributes.text("output.value") ?? "");
  return { kind, documents: isEmpty ? [] : textsOf(listed) };
}

function kindOf(attributes: Attributes): Kind | undefined {
  const kind = attributes.text("openinference.span.kind");
  if (kind !== undefined) return KINDS.get(kind.toUpperCase()) ?? "other";
  // Where the SDK dropped attributes, the kind may be among them.
  return attributes.get("llm.model_name", "llm.token_count.completion") ? "model" : undefined;
}

function readModelCall(attributes: Attributes): Reading {
  const chatAt = (prefix: string): Json[] | undefined => attributes.list(prefix)?.map(messageOf);
  // A span that was written by hand may have texts in the place of messages.
  const plain = (prefix: string, side: "input" | "output", role: string): Json[] | undefined => {
    const content = attributes.lacksList(prefix) ? attributes.text(`${side}.value`) : undefined;
    return content === undefined || /^\s*[[{]/.test(content) ? undefined : [{ role, content }];
  };
  const [sent, name] = ["llm.input_messages", "llm.output_messages"];
  const response = attributes.text("output.value");
  const raw = RAW_FINISH.exec(response ?? "")?.[1];
  // Python counts code points, of which there are never more than JavaScript's units.
  const cutAt = response && !wholeValue(attributes, "output") ? [...response].length : undefined;
  const said = replyOf(chatAt(name) ?? plain(name, "output", "assistant"), name);
  const refusal = said ? undefined : refusalIn(response);
  const reply = said ?? refusal;
  const usage = attributes.usage(USAGE);
  const finish = finishOf([attributes.get("llm.finish_reason") ?? raw], {
    isOpenStream: !cutAt && RAW_STREAM.test(response ?? ""),
    usage,
    maxTokens: MAX_TOKENS.exec(attributes.text("llm.invocation_parameters") ?? "")?.[1],
  });
  const isCut = cutAt && reply?.messages.some(({ content }) => content.length >= cutAt);
  return {
    kind: "model",
    history: JSON.stringify(chatAt(sent) ?? plain(sent, "input", "user")),
    reply: isCut ? undefined : reply,
    cutAt,
    finish: finish ?? (refusal && "refusal"),
    usage,
    model: attributes.text("llm.model_name"),
  };
}

/** The flattened messages leave a refusal out. */
function refusalIn(response = ""): Reading["reply"] {
  const content = parseJsonText(RAW_REFUSAL.exec(response)?.[1] ?? "");
  return content ? replyOf({ role: "assistant", content }, "output.value") : undefined;
}

/** A flattened message, as OpenAI would write it. */
function messageOf(flat: JsonObject): Json {
  const parts = listIn(flat, "message.contents").filter(
    (part) => (part["message_content.type"] ?? "text") === "text",
  );
  const calls: Json[] = listIn(flat, "message.tool_calls").map((call) => ({
    id: call["tool_call.id"] ?? null,
    name: call["tool_call.function.name"] ?? null,
    arguments: call["tool_call.function.arguments"] ?? null,
  }));
  const name = flat["message.function_call_name"];
  if (name) calls.push({ name, arguments: flat["message.function_call_arguments_json"] ?? null });
  const answered = flat["message.tool_call_id"];
  const texts = parts.flatMap((part) => part["message_content.text"] ?? []);
  return {
    // Anthropic's results come in a message of the user's.
    role: answered ? "tool" : (flat["message.role"] ?? "assistant"),
    content: flat["message.content"] ?? texts.map((text) => ({ type: "text", text })),
    ...(answered && { tool_call_id: answered }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

/** Nothing where it is said to be JSON and was cut short. */
function wholeValue(attributes: Attributes, side: "input" | "output"): string | undefined {
  const text = attributes.text(`${side}.value`);
  const isJson = attributes.text(`${side}.mime_type`) === "application/json";
  return text === undefined || (isJson && parseJsonText(text) === undefined) ? undefined : text;
}
