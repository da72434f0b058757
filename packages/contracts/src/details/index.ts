import { callsIn, type Detail, isJsonObject, type Json, type Step } from "../model/index.js";
import { readChat } from "./chat.js";
import { DetailError, type Place, unwrapped } from "./data.js";
import { firstOf, readToolCalls } from "./tool-calls.js";
import { readUsage } from "./usage.js";

export { DetailError, faithfulJson } from "./data.js";

export type Details = Pick<Step, Detail>;

const TEXT_KEYS = ["text", "content", "page_content", "pageContent"];

const READERS: { [Name in Detail]: (value: Json, place: Place) => Step[Name] } = {
  toolCalls: readToolCalls,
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

/** Where a chat is known and no list of calls is, the chat's calls are the list. */
export function withCallsOfChat<Known extends Details>(details: Known): Known {
  const { toolCalls, messages } = details;
  return toolCalls || !messages ? details : { ...details, toolCalls: callsIn(messages) };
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
