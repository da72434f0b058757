import type { Folder } from "../../folder.js";
import { IN_CODE } from "../../locate.js";
import { refusePlaceholders } from "../column-uses.js";
import type { Entry } from "../entry.js";
import type { Project } from "../project.js";
import { findEnvFile } from "./env-file.js";
import { functionSubject, namesFunction } from "./function.js";
import { httpSubject } from "./http.js";
import { mcpSubject } from "./mcp.js";
import { commandSubject, skillSubject } from "./programs.js";
import { promptSubject } from "./prompt.js";
import { type LiveTarget, TARGET_FORM, TargetSchema } from "./schema.js";
import { NOWHERE, type Subject, TARGET_KINDS } from "./subject.js";

/** The settings that no case can fill in. */
const FIXED = [
  ["model"],
  ["prompt"],
  ["skill"],
  ["http", "answer"],
  ["mcp", "command"],
  ["mcp", "url"],
  ["mcp", "tool"],
  ["envFile"],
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
  for (const path of FIXED) refusePlaceholders(path.reduce((parent, key) => parent.at(key), entry));
  refuseStrayKeys(entry, settings);
  if (settings.prompt) return promptSubject(entry, settings, project, folder);
  const envFile = settings.envFile && findEnvFile(entry.at("envFile"), project);
  const subject = calledSubject(entry, settings, project);
  if (!envFile || !subject?.target) return subject;
  const target = { ...subject.target, envFile };
  return { ...subject, target };
}

/** A key that does nothing would let its author believe that it did. */
function refuseStrayKeys(entry: Entry, { command, mcp, prompt }: LiveTarget): void {
  const forProcess = mcp?.url && "only applies to a server that is started; a url takes headers";
  const reasons = {
    model: !prompt && "only applies to a prompt; a skill's model goes in its block",
    tools: !prompt && "only applies to a prompt; any other target has tools of its own",
    envFile: prompt && "does not apply to a prompt, whose model takes its key from model.apiKeyEnv",
    infrastructureExitCodes: !command && "only applies to a command",
    env: forProcess,
    network: forProcess,
    systemPaths: forProcess,
  };
  for (const [key, reason] of Object.entries(reasons))
    if (reason && entry.at(key).raw !== undefined) entry.at(key).report(reason);
}

function calledSubject(entry: Entry, settings: LiveTarget, project: Project): Subject | undefined {
  const { http, mcp, skill } = settings;
  if (http) return httpSubject(entry.at("http"), http, settings.timeout);
  if (mcp) return mcpSubject(entry.at("mcp"), mcp, settings, project);
  if (skill) return skillSubject(entry.at("skill"), skill, settings, project);
  return commandSubject(entry.at("command"), settings, project);
}
