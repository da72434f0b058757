import { join } from "node:path";
import { columnKey, readText } from "@plumbline/io";
import { columnOf, namesColumn } from "../../columns/template.js";
import { structureIn, type Value } from "../../columns/value.js";
import type { Folder } from "../../folder.js";
import { isJsonObject, type Json, type ModelSettings } from "../../model/index.js";
import { modelFaults } from "../../schemas/model-settings.js";
import { readUses, type Uses } from "../column-uses.js";
import type { Entry } from "../entry.js";
import { type Project, requirePath } from "../project.js";
import { parseChatFile, Role } from "./chat-file.js";
import type { LiveTarget } from "./schema.js";
import { INTERFACE_ID, literals, namedOrInput, type Subject } from "./subject.js";

const MARKDOWN_CODE = /^```[\s\S]*?^```|`[^`\n]+`(?!`)/gm;

/** `entry` is the whole target, since the model may stand beside the prompt or inside it. */
export async function promptSubject(
  entry: Entry,
  settings: LiveTarget,
  project: Project,
  folder: Folder,
): Promise<Subject | undefined> {
  const prompt = entry.at("prompt");
  const model = modelOf(settings);
  entry.reportFaults(modelFaults(model, settings.model ? "model" : "prompt"));
  const file = requirePath(project, typeof prompt.raw === "string" ? prompt : prompt.at("file"));
  if (file === undefined) return undefined;
  const texts = await folder.attempt("prompt", async () => {
    const text = await readText(join(project.root, file), { name: file });
    return parseChatFile(text, file)?.map(({ content }) => content) ?? [text];
  });
  const uses = texts && usesIn(texts, prompt);
  if (uses === undefined) return undefined;
  const needs = namedOrInput(uses);
  const names = needs.filter((name) => columnKey(name) !== "input");
  return {
    kind: "prompt",
    target: { kind: "prompt", interfaceId: INTERFACE_ID, file, model },
    address: { kind: "prompt" },
    needs,
    uses,
    bind(columns, row) {
      // Only what the prompt names is sent, so that an expected answer cannot reach the model.
      const variables = Object.fromEntries(
        names.map((name) => [name, columnOf(columns, name).text]),
      );
      const input = columns.get("input");
      const given = input === undefined ? [] : [["input", inputOf(input, row)] as const];
      return { bindings: { arguments: literals([...given, ["variables", variables]]) } };
    },
  };
}

/** The input is sent in any case, so a `${input}` in an example of code is only that. */
function usesIn(texts: string[], entry: Entry): Uses | undefined {
  const uses = readUses(entry, texts);
  const prose = texts.join("\n").replace(MARKDOWN_CODE, "");
  const isMeant = ({ name, written }: Uses["lookalikes"][number]): boolean =>
    !namesColumn(name, "input") || prose.includes(written);
  return uses && { ...uses, lookalikes: uses.lookalikes.filter(isMeant) };
}

function modelOf({ prompt, model, timeout }: LiveTarget): ModelSettings {
  const { file: _, ...inside } = typeof prompt === "object" ? prompt : { file: prompt };
  const beside = typeof model === "string" ? { model } : model;
  return { ...inside, ...beside, ...(timeout && { timeoutMs: timeout }) };
}

function inputOf(input: Value, row: Entry): Json {
  if (input.untyped && /^\[\s*\{\s*'role'\s*:/.test(input.text)) {
    row.at("input").report("holds messages as Python writes them; write them as JSON");
  }
  // Only what may be messages is parsed: any other input is sent as it is written.
  const messages = /^\s*\[[\s\S]*"role"/.test(input.text) ? structureIn(input)?.json : undefined;
  if (!Array.isArray(messages) || !messages.some((item) => isJsonObject(item) && "role" in item)) {
    return input.text;
  }
  const isMessage = (item: Json): boolean =>
    isJsonObject(item) && Role.safeParse(item.role).success && typeof item.content === "string";
  if (!messages.every(isMessage)) {
    row
      .at("input")
      .report("each message needs a role (system, user or assistant) and text content");
  }
  if (messages.some((item) => isJsonObject(item) && [item.tool_calls ?? []].flat().length > 0)) {
    row.at("input").report("has a message with tool_calls, which would not be sent");
  }
  return messages;
}
