import { join } from "node:path";
import { columnKey, readText } from "@plumbline/io";
import { columnOf, namesColumn } from "../../columns/template.js";
import type { Folder } from "../../folder.js";
import type { ModelSettings } from "../../model/index.js";
import { isProgram, promptModelFaults } from "../../schemas/model-settings.js";
import { joinUses, namesIn, readUses, type Uses } from "../column-uses.js";
import type { Entry } from "../entry.js";
import { type Project, requirePath } from "../project.js";
import { parseChatFile } from "./chat-file.js";
import { chatOrText } from "./chat-input.js";
import type { LiveTarget } from "./schema.js";
import { INTERFACE_ID, literals, namedOrInput, type Subject } from "./subject.js";
import { readTools } from "./tools.js";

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
  const place = settings.model ? "model" : "prompt";
  entry.reportFaults(promptModelFaults(model, place));
  checkToolUse(entry, place, model);
  const file = requirePath(project, typeof prompt.raw === "string" ? prompt : prompt.at("file"));
  if (file === undefined) return undefined;
  const texts = await folder.attempt("prompt", async () => {
    const text = await readText(join(project.root, file), { name: file });
    return parseChatFile(text, file)?.map(({ content }) => content) ?? [text];
  });
  const ownUses = texts && usesIn(texts, prompt);
  const canned = readTools(entry.at("tools"), settings.tools ?? []);
  const uses = joinUses([ownUses, canned?.uses]);
  if (!ownUses || !canned || !uses) return undefined;
  const { tools } = canned;
  const needs = namedOrInput(ownUses);
  const names = needs.filter((name) => columnKey(name) !== "input");
  return {
    kind: "prompt",
    target: {
      kind: "prompt",
      interfaceId: INTERFACE_ID,
      file,
      model,
      ...(tools.length > 0 && { tools }),
    },
    address: { kind: "prompt" },
    needs: [...new Set([...needs, ...namesIn(canned.uses)])],
    uses,
    bind(columns, row, _data, history = []) {
      const goesOn = history.length > 0;
      const isQuoted = names.some((name) => columnKey(name) === "messages");
      const [input, results] = [columns.get("input"), canned.resultsFor(columns)];
      const sent = {
        ...(input && { input: goesOn ? input.text : chatOrText(input, row.at("input")) }),
        // Only what the prompt names is sent, so that an expected answer cannot reach the model.
        variables: Object.fromEntries(names.map((name) => [name, columnOf(columns, name).text])),
        ...(goesOn && !isQuoted && { history }),
        ...(results.length > 0 && { results: Object.fromEntries(results) }),
      };
      return { bindings: { arguments: literals(Object.entries(sent)) } };
    },
  };
}

function checkToolUse(entry: Entry, place: string, model: ModelSettings): void {
  const tools = entry.at("tools");
  if (tools.items().length === 0) {
    const choice = entry.at(place).at("parameters").at("tool_choice");
    if (choice.raw !== undefined) choice.report("needs tools; list them under target.tools");
  } else if (isProgram(model)) {
    tools.report(
      "cannot be offered to an agent that is a program; set agent to openai, openai-responses or anthropic",
    );
  }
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
