import type { Folder } from "../../folder.js";
import { IN_CODE } from "../../locate.js";
import { refusePlaceholders } from "../column-uses.js";
import type { Entry } from "../entry.js";
import type { Project } from "../project.js";
import { functionSubject, namesFunction } from "./function.js";
import { httpSubject } from "./http.js";
import { commandSubject, mcpSubject, skillSubject } from "./programs.js";
import { promptSubject } from "./prompt.js";
import { TARGET_FORM, TargetSchema } from "./schema.js";
import { NOWHERE, type Subject, TARGET_KINDS } from "./subject.js";

/** The settings that no case can fill in. */
const FIXED = [
  ["model"],
  ["prompt"],
  ["skill"],
  ["http", "answer"],
  ["mcp", "command"],
  ["mcp", "tool"],
];

const RECORDED: Subject = {
  kind: "recorded",
  address: NOWHERE,
  needs: ["output"],
  bind: () => ({ bindings: {} }),
};

export async function readTarget(
  entry: Entry,
  project: Project,
  folder: Folder,
): Promise<Subject | undefined> {
  if (namesFunction(entry)) return functionSubject(entry);
  if (entry.place.file === IN_CODE && entry.raw === undefined)
    return entry.report("is missing; give a function, or a target as in YAML");
  const settings = entry.parse(TargetSchema);
  if (settings === undefined) return undefined;
  if (settings === "recorded") return RECORDED;
  if (TARGET_KINDS.filter((kind) => kind in settings).length !== 1)
    return entry.report(TARGET_FORM);
  const { http, mcp, skill, prompt, model } = settings;
  for (const path of FIXED) refusePlaceholders(path.reduce((parent, key) => parent.at(key), entry));
  if (prompt) return promptSubject(entry, settings, project, folder);
  if (model)
    entry.at("model").report("only applies to a prompt; a skill's model goes in its block");
  if (http) return httpSubject(entry.at("http"), http, settings.timeout);
  if (mcp) return mcpSubject(entry.at("mcp"), mcp, settings, project);
  if (skill) return skillSubject(entry.at("skill"), skill, settings, project);
  return commandSubject(entry.at("command"), settings, project);
}
