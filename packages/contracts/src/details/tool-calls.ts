import { isJsonObject, type Json, type JsonObject, type ToolCall } from "../model/index.js";
import { DetailError, type Place, unwrapped } from "./data.js";

/** Where providers and frameworks nest a call: OpenAI, Gemini, Bedrock and the AI SDK. */
const WRAPPERS = [
  "function",
  "custom",
  "functionCall",
  "function_call",
  "toolUse",
  "toolInvocation",
];
const NAME_KEYS = ["name", "toolName", "tool_name", "tool"];
const ARGUMENT_KEYS = ["arguments", "input", "args", "tool_input", "parameters", "action"];
const ID_KEYS = ["call_id", "callId", "toolCallId", "toolUseId", "id"];

const CALL_TYPE = /(?:^|_)(?:tool_use|call)$|^tool-call$/;
/** What a model's reply holds beside its calls. Any other type might be a call, and is refused. */
const NO_CALL_TYPE =
  /^(?:message|refusal|(?:redacted_)?thinking|reasoning\w*|(?:input_|output_)?(?:text|image|file|audio)(?:_url)?|document|blob|uri|source|step-start|mcp_list_tools|tool-approval-\w+)$/;

/** The first of these keys that has a value. */
export function firstOf(object: JsonObject, keys: readonly string[]): Json | undefined {
  for (const key of keys) if (object[key] != null) return object[key];
  return undefined;
}

export function isCallPart(part: JsonObject): boolean {
  return (
    CALL_TYPE.test(String(part.type)) || isUiCall(part) || isJsonObject(firstOf(part, WRAPPERS))
  );
}

/** In the AI SDK's UI messages a call's type is `tool-` and its name, and it holds its result. */
function isUiCall(part: JsonObject): boolean {
  return "toolCallId" in part && "state" in part;
}

export function holdsNoCall({ type }: JsonObject): boolean {
  return NO_CALL_TYPE.test(String(type));
}

/**
 * Reads calls as `{ name, arguments }`, or as OpenAI, Anthropic, Gemini and the frameworks on them
 * write one. A reply's whole list of parts will do.
 *
 * @example
 * readToolCalls([{ function: { name: "refund", arguments: '{"order": 7}' } }], ["toolCalls"]);
 * // [{ name: "refund", arguments: { order: 7 } }]
 */
export function readToolCalls(list: Json[], place: Place): ToolCall[] {
  return list.flatMap((item, index) =>
    isJsonObject(item) && holdsNoCall(item) ? [] : readToolCall(item, [...place, index]).call,
  );
}

/** `id` ties the call to its result, in a chat. */
export function readToolCall(item: Json, place: Place): { call: ToolCall; id?: Json } {
  if (typeof item === "string" && /^[\w.:/-]+$/.test(item))
    return { call: { name: item, arguments: null } };
  if (!isJsonObject(item)) throw new DetailError(place, "must be a call: { name, arguments }");
  const inner = firstOf(item, WRAPPERS);
  const parts = isJsonObject(inner) ? { ...item, ...inner } : item;
  const name = firstOf(parts, NAME_KEYS) ?? builtInName(parts);
  if (typeof name !== "string" || name.trim() === "")
    throw new DetailError(place, "names no tool; write a call as { name, arguments }");
  const result = firstOf(parts, ["result", "output"]);
  const given = firstOf(parts, ARGUMENT_KEYS) ?? null;
  // OpenAI's custom tools take free text.
  const isFreeText = String(item.type).startsWith("custom");
  const call: ToolCall = {
    name,
    ...(isFreeText ? { arguments: given } : argumentsIn(given, parts, place)),
    ...(result !== undefined && { result }),
  };
  return { call, id: firstOf(parts, ID_KEYS) };
}

/** The Responses API names its own tools by their type alone: `web_search_call`. */
function builtInName(part: JsonObject): string | undefined {
  const { type } = part;
  if (isUiCall(part)) return /^tool-(.+)/.exec(String(type))?.[1];
  return /^(?!function_|tool_|custom_|mcp_)(\w+)_call$/.exec(String(type))?.[1];
}

/** Arguments that do not parse are the model's fault, and so are kept for a check to fail on. */
function argumentsIn(
  given: Json,
  { invalid, malformed, rawInput }: JsonObject,
  place: Place,
): Pick<ToolCall, "arguments" | "malformed"> {
  const broken = { arguments: given, malformed: true } as const;
  if (invalid === true || malformed === true || rawInput !== undefined) return broken;
  if (typeof given !== "string") return { arguments: given };
  if (given.trim() === "") return { arguments: {} };
  try {
    const data = unwrapped(given, place);
    return typeof data === "string" ? broken : { arguments: data };
  } catch (error) {
    if (error instanceof DetailError) return broken;
    throw error;
  }
}
