import {
  type ChatMessage,
  isJsonObject,
  type Json,
  type JsonObject,
  type ToolCall,
} from "../model/index.js";
import { DetailError, listIn, type Place } from "./data.js";
import { firstOf, holdsNoCall, isCallPart, readToolCall } from "./tool-calls.js";

const ROLES = new Map<string, ChatMessage["role"] | "tool">([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["model", "assistant"],
  ["ai", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);

const RESULT_TYPE = /tool[_-](?:result|error)$|_call_(?:output|response|result)$/;
const RESULT_WRAPPERS = ["functionResponse", "function_response", "toolResult"];
const RESULT_ID_KEYS = [
  "tool_call_id",
  "tool_use_id",
  "call_id",
  "callId",
  "toolCallId",
  "toolUseId",
  "id",
];
const RESULT_KEYS = ["content", "output", "result", "response", "error"];
/** How the AI SDK, LangChain and OpenAI's agents answer a call whose arguments they reject. */
const REJECTION =
  /^.{0,100}(?:Invalid (?:JSON )?(?:input|arguments) for tool|Error invoking tool '[^']+' with kwargs|Received tool input did not match)/;
const BODY_KEYS = ["parts", "content", "refusal", "text"];
const CALL_LIST_KEYS = [
  ...["tool_calls", "toolCalls", "toolInvocations"],
  ...["function_call", "invalid_tool_calls"],
];
const LABEL_KEYS = ["role", "type", "id", "name", "status", "finish_reason"];
/** Gemini's and Bedrock's parts have no type, only one of these keys. */
const SILENT_KEYS = ["inlineData", "fileData", "image", "document", "reasoningContent"];

/**
 * Reads a chat as OpenAI, Anthropic, OpenTelemetry or a framework on them writes one. Each tool's
 * result joins its call, and reasoning and images are left out.
 *
 * @example
 * readChat([{ role: "assistant", content: [{ type: "tool_use", id: "a", name: "find", input: {} }] }], []);
 * // [{ role: "assistant", content: "", toolCalls: [{ name: "find", arguments: {} }] }]
 */
export function readChat(value: Json, place: Place): ChatMessage[] {
  const chat = new Chat();
  for (const [index, item] of listIn(value, place, "messages").entries())
    chat.add(item, [...place, index]);
  return chat.messages;
}

class Chat {
  readonly messages: ChatMessage[] = [];
  /** The calls that still lack a result. */
  readonly #open: { call: ToolCall; id?: Json }[] = [];

  add(given: Json, place: Place): void {
    if (!isJsonObject(given)) throw new DetailError(place, "must be a message: { role, content }");
    const item = unwrapMessage(given);
    const role = roleOf(item);
    const body = bodyOf(item);
    const parts = Array.isArray(body) ? body : [body];
    if (role === "tool" && !parts.some(isResultPart)) {
      this.#answer(item, place);
      return;
    }
    const unread = role && unreadKeyOf(item);
    if (unread) throw new DetailError(place, `has no content, and its ${unread} cannot be read`);
    if (role) this.#addMessage(role === "tool" ? "assistant" : role, item, parts, place);
    // The Responses API lists calls and results beside the messages.
    else if (isCallPart(item) || isAside(item)) this.#addMessage("assistant", {}, [item], place);
    else throw new DetailError(place, "needs a role: system, user, assistant or tool");
  }

  #addMessage(role: ChatMessage["role"], message: JsonObject, parts: Json[], place: Place): void {
    const toolCalls: ToolCall[] = [];
    const placeOf = (at: number): Place => (parts.length > 1 ? [...place, "content", at] : place);
    const texts = parts.map((part, at) => this.#read(part, placeOf(at), toolCalls));
    this.#addListed(message, place, toolCalls);
    // A model's sentence may be split into blocks, as around a citation.
    const goesOn = (at: number): boolean => role === "assistant" && Boolean(texts[at - 1]);
    const content = texts.reduce(
      (whole, text, at) => (whole && text && !goesOn(at) ? `${whole}\n${text}` : whole + text),
      "",
    );
    if (toolCalls.length > 0) this.messages.push({ role, content, toolCalls });
    else if (content !== "" || !parts.some(isAside)) this.messages.push({ role, content });
  }

  /** A part's text. A call goes to `calls`, and a result to its call. */
  #read(part: Json, place: Place, calls: ToolCall[]): string {
    if (!isJsonObject(part)) return part === null ? "" : String(part);
    if (isResultPart(part)) this.#answer(part, place);
    else if (isCallPart(part)) calls.push(this.#call(part, place));
    else if (isText(part)) return String(firstOf(part, ["text", "content", "refusal"]) ?? "");
    else if (!holdsNoCall(part) && !part.thought && !firstOf(part, SILENT_KEYS))
      throw new DetailError(place, "is no text, tool call or tool result in a form that is known");
    return "";
  }

  /** LangChain gives Anthropic's calls twice: as parts, and in a list. */
  #addListed(message: JsonObject, place: Place, calls: ToolCall[]): void {
    if (calls.length > 0) return;
    for (const key of CALL_LIST_KEYS.filter((one) => message[one] != null)) {
      for (const [at, item] of listIn(message[key] ?? [], [...place, key], "tool calls").entries())
        calls.push(this.#call(item, [...place, key, at]));
    }
    const { additional_kwargs: providers } = message;
    if (isJsonObject(providers)) this.#addListed(providers, [...place, "additional_kwargs"], calls);
  }

  #call(item: Json, place: Place): ToolCall {
    const read = readToolCall(item, place);
    if (read.call.result === undefined) this.#open.push(read);
    return read.call;
  }

  #answer(part: JsonObject, place: Place): void {
    const inner = firstOf(part, RESULT_WRAPPERS);
    const result = isJsonObject(inner) ? inner : part;
    const id = firstOf(result, RESULT_ID_KEYS);
    const at = this.#open.findIndex(
      ({ call, id: own }) =>
        own === id || ((!own || !id) && (result.name ?? call.name) === call.name),
    );
    const [answered] = at < 0 ? [] : this.#open.splice(at, 1);
    // Its call was made and left out, so the list of calls would be short.
    if (!answered) throw new DetailError(place, "is the result of a call that no message makes");
    const { call } = answered;
    call.result = resultOf(firstOf(result, RESULT_KEYS) ?? null);
    if (typeof call.result === "string" && REJECTION.test(call.result)) call.malformed = true;
  }
}

export function isMessage(item: Json): boolean {
  if (!isJsonObject(item)) return false;
  const message = unwrapMessage(item);
  // As a type, `function` is that of one of OpenAI's calls.
  return "role" in message || ![undefined, "tool"].includes(roleOf(message));
}

/** LangChain stores a message under `data`, or under `kwargs` beside the name of its class. */
export function unwrapMessage(item: JsonObject): JsonObject {
  const inner = firstOf(item, ["data", "kwargs"]);
  if (!isJsonObject(inner) || BODY_KEYS.some((key) => key in item)) return item;
  const ofClass = /^(\w+)Message(?:Chunk)?$/.exec(String([item.id].flat().at(-1)))?.[1];
  return { ...inner, type: ofClass ?? item.type ?? null };
}

function roleOf({ role, type }: JsonObject): ChatMessage["role"] | "tool" | undefined {
  return ROLES.get(String(role ?? type).toLowerCase());
}

/** A refusal stands beside an empty content, and LangChain keeps it among the provider's keys. */
function bodyOf(message: JsonObject): Json {
  const bodies = [
    ...BODY_KEYS.map((key) => message[key]),
    Object(message.additional_kwargs).refusal,
  ];
  return bodies.find((one) => one != null && one.length !== 0) ?? [];
}

/** Read as empty, a message of an unknown shape would lack every forbidden word and call. */
function unreadKeyOf(message: JsonObject): string | undefined {
  if ([...BODY_KEYS, ...CALL_LIST_KEYS].some((key) => key in message)) return undefined;
  return Object.keys(message).find((key) => message[key] !== null && !LABEL_KEYS.includes(key));
}

function isAside(part: Json): boolean {
  return isResultPart(part) || ["reasoning", "mcp_list_tools"].includes(Object(part).type);
}

function isResultPart(part: Json): boolean {
  return (
    isJsonObject(part) &&
    (RESULT_TYPE.test(String(part.type)) || isJsonObject(firstOf(part, RESULT_WRAPPERS)))
  );
}

function isText({ type, text, thought }: JsonObject): boolean {
  if (type === undefined) return typeof text === "string" && !thought;
  return /^(?:(?:input_|output_)?text|refusal)$/.test(String(type));
}

/** Without the envelope of Anthropic's text blocks, or the AI SDK's `{ type, value }`. */
function resultOf(value: Json): Json {
  if (isJsonObject(value) && /^(?:error-)?(?:text|json)$/.test(String(value.type)))
    return "value" in value ? (value.value ?? null) : (value.text ?? value);
  const isBlocks =
    Array.isArray(value) &&
    value.length > 0 &&
    value.every((one) => isJsonObject(one) && one.type === "text");
  return isBlocks ? value.map((one) => Object(one).text).join("\n") : value;
}
