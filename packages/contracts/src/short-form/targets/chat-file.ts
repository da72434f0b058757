import { InputError, type Problem, parseJson } from "@plumbline/io";
import * as z from "zod";
import { isJsonObject } from "../../model/index.js";
import type { Entry } from "../entry.js";
import { parseYaml } from "../yaml.js";

export const Role = z.enum(["system", "user", "assistant"]);
export type ChatMessage = { role: z.infer<typeof Role>; content: string };

const DATA_FILE = /\.(?:json|ya?ml)$/i;
const STARTS_AS_CHAT = /^\s*(?:\[\s*\{\s*"(?:role|content)"|\{\s*"messages"|- role:)/;
const NAMES_A_ROLE =
  /(?:^[ \t]*-\s+|[{,]\s*)["']?role["']?\s*:|^[ \t]*role:\s*["']?(?:system|user|assistant)\b/m;

const Text = z.union([z.string(), z.number(), z.boolean()]);
const Parts = z.array(z.strictObject({ type: z.literal("text"), text: z.string() }));
const Content = z.union([Text, Parts], { error: "must be text" });
const Message = z.strictObject({ role: Role, content: Content });

/**
 * The messages of a prompt file that lists them in JSON or YAML, and `undefined` for any other
 * file. Throws an `InputError` for one that is meant as messages and cannot be sent as them.
 *
 * A file that a defect or mutant has `changed` may have lost a line: a message without content is
 * left out, and one without a role is the user's.
 */
export function parseChatFile(
  text: string,
  file: string,
  { changed = false } = {},
): ChatMessage[] | undefined {
  if (!(DATA_FILE.test(file) ? NAMES_A_ROLE : STARTS_AS_CHAT).test(text)) return undefined;
  // YAML reads JSON too, but would also take a line break in a string, and make it a space.
  if (/\.json$/i.test(file)) parseJson(text, file);
  const problems: Problem[] = [];
  const top = parseYaml(text, file, problems);
  const list = Array.isArray(top.raw) ? top : top.at("messages");
  if (!list.items().some(({ raw }) => isJsonObject(raw) && "role" in raw)) return undefined;
  for (const key of list === top ? [] : Object.keys(top.raw as object)) {
    if (key !== "messages")
      top.at(key).report("would not be sent; keep only messages in this file");
  }
  const messages = list.items().flatMap((entry) => readMessage(entry, changed) ?? []);
  if (problems.length > 0) throw new InputError(problems);
  return messages;
}

function readMessage(entry: Entry, changed: boolean): ChatMessage | undefined {
  if (changed && entry.at("content").value.json === null) return undefined;
  const message = entry.parse(changed ? Message.partial({ role: true }) : Message);
  if (message === undefined) return undefined;
  const { role = "user", content } = message;
  const parts = Array.isArray(content) ? content : [entry.at("content").value];
  return { role, content: parts.map(({ text }) => text).join("\n") };
}
