import { structureIn, type Value } from "../../columns/value.js";
import { DetailError, readDetail } from "../../details/index.js";
import { callsIn, isJsonObject, type Json } from "../../model/index.js";
import type { Entry } from "../entry.js";
import { Role } from "./chat-file.js";

/** Every dialect has one of these keys or types where a tool is called, or answers. */
const NAMES_A_CALL = /(?<!\\)"(?:(?:tool|function)[_-]?(?:calls?|use|result)|tool)"/i;
const MEDIA = /^(?:input_)?(?:image|file|audio|document)/;

/** A case's input as a prompt's model gets it: a list of messages, or else its text. */
export function chatOrText(input: Value, entry: Entry): Json {
  if (input.untyped && /^\[\s*\{\s*'role'\s*:/.test(input.text)) {
    entry.report("holds messages as Python writes them; write them as JSON");
  }
  // Only what may be messages is parsed: any other input is sent as it is written.
  const messages = /^\s*\[[\s\S]*"role"/.test(input.text) ? structureIn(input)?.json : undefined;
  if (!Array.isArray(messages) || !messages.some((item) => isJsonObject(item) && "role" in item)) {
    return input.text;
  }
  const withCalls = NAMES_A_CALL.test(input.text) && chatWithCalls(input.text, entry);
  if (withCalls) {
    if (messages.some(holdsMedia))
      entry.report("holds an image or a file, which would not be sent");
    return withCalls;
  }
  if (!messages.every(isPlainMessage))
    entry.report("each message needs a role (system, user or assistant) and text content");
  return messages;
}

/** Nothing, for a chat in which no tool is called. */
function chatWithCalls(text: string, entry: Entry): Json[] | undefined {
  try {
    const chat = readDetail("messages", text, "messages") ?? [];
    const calls = callsIn(chat);
    const open = calls.find(({ result }) => result === undefined);
    if (open) entry.report(`has a call to ${open.name} without a result; add the tool's message`);
    return calls.length > 0 ? chat : undefined;
  } catch (error) {
    if (!(error instanceof DetailError)) throw error;
    entry.report(`cannot be sent as a chat: ${error.message}`);
    return [];
  }
}

function isPlainMessage(item: Json): boolean {
  return (
    isJsonObject(item) && Role.safeParse(item.role).success && typeof item.content === "string"
  );
}

/** Also inside a tool's result. */
function holdsMedia(item: Json | undefined): boolean {
  if (Array.isArray(item)) return item.some(holdsMedia);
  return isJsonObject(item) && (MEDIA.test(String(item.type)) || holdsMedia(item.content));
}
