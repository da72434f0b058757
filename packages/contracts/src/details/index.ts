import {
  callsIn,
  type Detail,
  isJsonObject,
  type Json,
  lastTurnOf,
  type Step,
  type ToolCall,
} from "../model/index.js";
import { isMessage, readChat } from "./chat.js";
import { DetailError, listIn, type Place, unwrapped } from "./data.js";
import { firstOf, readToolCalls } from "./tool-calls.js";
import { readUsage } from "./usage.js";

export { DetailError, faithfulJson } from "./data.js";
export { isCallsLeftOut, textOfBlocks } from "./paths.js";
export * from "./stop-reasons.js";

export type Details = Pick<Step, Detail>;

const TEXT_KEYS = ["text", "content", "page_content", "pageContent"];

const READERS: { [Name in Detail]: (value: Json, place: Place) => Step[Name] } = {
  toolCalls: readCalls,
  context: readContext,
  messages: readChat,
  usage: readUsage,
  durationMs: readDuration,
};

/**
 * Reads one thing that a target reports beside its answer, in any usual form. A list or an object
 * may come as JSON text. Throws a `DetailError`, which calls the value by `name`.
 */
export function readDetail<Name extends Detail>(
  detail: Name,
  value: Json | undefined,
  name: string = detail,
): Step[Name] {
  return value === undefined || value === null ? undefined : READERS[detail](value, [name]);
}

/**
 * Where a chat is known and no list of calls is, the chat's calls are the list. Throws a
 * `DetailError` for an empty list that the chat belies, as a framework's list of its last step is.
 */
export function withCallsOfChat<Known extends Details>(details: Known): Known {
  const { toolCalls, messages } = details;
  const [omitted] = toolCalls?.length === 0 ? callsIn(lastTurnOf(messages)) : [];
  if (omitted) {
    const problem = `is empty, though messages has a call to ${omitted.name}; give only one of the two`;
    throw new DetailError(["toolCalls"], problem);
  }
  return toolCalls || !messages ? details : { ...details, toolCalls: callsIn(messages) };
}

/** Whole messages, or a list for each step, may stand for the calls that they hold. */
function readCalls(value: Json, place: Place): ToolCall[] {
  const list = listIn(value, place, "tool calls").flat();
  return list.some(isMessage) ? callsIn(readChat(list, place)) : readToolCalls(list, place);
}

/** One text, or a list of texts or of documents that hold one. */
function readContext(value: Json, place: Place): string[] {
  const data = unwrapped(value, place);
  if (!Array.isArray(data)) return typeof value === "string" ? [value] : [documentText(data)];
  return data.map((document, index) => {
    if (document !== null) return documentText(document);
    throw new DetailError([...place, index], "has no text");
  });
}

/** A document that holds more than its text, such as a source to cite, is kept whole. */
function documentText(document: Json): string {
  const isBare = isJsonObject(document) && Object.keys(document).length === 1;
  const text = (isBare && firstOf(document, TEXT_KEYS)) || document;
  return typeof text === "string" ? text : JSON.stringify(document);
}

function readDuration(value: Json, place: Place): number {
  const isDecimal = typeof value === "string" && /^\d+(?:\.\d+)?$/.test(value.trim());
  if ((typeof value === "number" && value >= 0) || isDecimal) return Number(value);
  throw new DetailError(place, "must be a number of milliseconds, such as 1200");
}
