import { isJsonObject, type Json, pointerTokens, valueAt } from "../model/index.js";
import { unwrapMessage } from "./chat.js";

/** Where services say why a model stopped. */
export const STOP_REASONS: string[][] = [
  "/choices/0/finish_reason", // OpenAI's chat completions
  "/choices/0/native_finish_reason", // OpenRouter
  "/incomplete_details/reason", // OpenAI's responses
  "/response/incomplete_details/reason",
  "/stop_reason", // Anthropic
  "/delta/stop_reason",
  "/candidates/0/finishReason", // Gemini
  "/done_reason", // Ollama
  "/stop_type", // llama.cpp
  "/delta/finish_reason", // Cohere
  "/details/finish_reason", // Text Generation Inference
  "/stopReason", // Bedrock
  "/messageStop/stopReason",
  "/response_metadata/finish_reason", // LangChain
  "/response_metadata/stop_reason",
  "/finishReason", // The AI SDK
  "/finish_reason",
].map(pointerTokens);

/** Where a service of one's own puts a model's reply, or its facts, as LangServe does in `output`. */
const WRAPPERS = ["data", "output", "result", "meta", "metadata"];

/** Each reason for stopping that a reply gives, on the way to its answer at `tokens`. */
export function stopReasonsAround(reply: Json | undefined, tokens: string[] = []): string[] {
  const around = tokens.map((_, index) => tokens.slice(0, index + 1));
  const places = [[], ...around, ...WRAPPERS.map((key) => [key])];
  return places.flatMap((at) => stopReasonsOf(valueAt(reply, at)));
}

export function stopReasonsOf(json: Json | undefined): string[] {
  if (!isJsonObject(json)) return [];
  const reasons = STOP_REASONS.map((tokens) => valueAt(json, tokens));
  return reasons.filter((reason) => typeof reason === "string");
}

/** Anthropic and LangChain say in each message why the model stopped. */
export function lastMessageIn(chat: Json | undefined): Json | undefined {
  const last = Array.isArray(chat) ? chat.at(-1) : undefined;
  return isJsonObject(last) ? unwrapMessage(last) : undefined;
}
