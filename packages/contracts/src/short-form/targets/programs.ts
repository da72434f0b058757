import { isAbsolute } from "node:path";
import { columnOf, fillColumns } from "../../columns/template.js";
import { fillText, type Program, placeholdersIn } from "../../model/index.js";
import { modelFaults } from "../../schemas/model-settings.js";
import { readUses, type Uses } from "../column-uses.js";
import type { Entry } from "../entry.js";
import { type Project, pathInProject, requirePath } from "../project.js";
import type { LiveTarget } from "./schema.js";
import { commandWords } from "./shell-words.js";
import {
  DEFAULT_TIMEOUT_MS,
  INTERFACE_ID,
  literals,
  MAX_BYTES,
  namedOrInput,
  type Subject,
} from "./subject.js";

const SCRIPT_FLAG = /^(?:-[a-z]?[ce]|-p|--eval)$/;
const SKILL_TIMEOUT_MS = 20 * 60_000;
/** The runner must outlive its agent, to end it and say why. */
const SKILL_GRACE_MS = 45_000;
const SKILL_RUNNER_FAILURES = [2, 3, 4, 5, 6];

export function commandSubject(
  entry: Entry,
  settings: LiveTarget,
  project: Project,
): Subject | undefined {
  const words = wordsOf(entry, project);
  if (words === undefined) return undefined;
  const uses = readUses(entry, words);
  if (uses === undefined) return undefined;
  const first = words.findIndex((word) => placeholdersIn(word).length > 0);
  if (first === 0) return entry.report("a case cannot choose the program; name it", "command");
  // A script has variables of its own, and reads its input from stdin.
  const scripts = words.filter((_, index) => SCRIPT_FLAG.test(words[index - 1] ?? ""));
  const lookalikes = uses.lookalikes.filter(
    ({ written }) => !scripts.some((script) => script.includes(written)),
  );
  const templates = first < 0 ? [] : words.splice(first);
  const perCase = { templates, uses: { ...uses, lookalikes } };
  return processSubject("command", programOf(words, settings), perCase, {
    timeoutMs: settings.timeout ?? DEFAULT_TIMEOUT_MS,
    infrastructureExitCodes: settings.infrastructureExitCodes ?? [],
  });
}

export function skillSubject(
  entry: Entry,
  skill: NonNullable<LiveTarget["skill"]>,
  settings: LiveTarget,
  project: Project,
): Subject | undefined {
  entry.reportFaults(modelFaults(skill, ""));
  const root = requirePath(project, entry.at("path"))?.replace(/(?:^|\/)SKILL\.md$/, "");
  if (root === undefined) return undefined;
  if (pathInProject({ ...project, folder: project.root }, `./${root}/SKILL.md`) === undefined) {
    return entry.at("path").report(`${skill.path} holds no SKILL.md`, "missing-file");
  }
  const timeoutMs = settings.timeout ?? SKILL_TIMEOUT_MS;
  const agentCommand = skill.agentCommand && fromRoot(skill.agentCommand, project);
  const flags = {
    "skill-root": [root || "."],
    agent: [skill.agent],
    "agent-cmd": agentCommand ? [agentCommand] : [],
    model: skill.model ? [skill.model] : [],
    "timeout-ms": [String(timeoutMs)],
    "agent-arg": skill.agentArgs ?? [],
    "env-pass": settings.env,
  };
  const args = Object.entries(flags).flatMap(([flag, values]) =>
    values.flatMap((value) => [`--${flag}`, value]),
  );
  const program = { ...programOf(["tea-skill-runner", ...args], settings), login: skill.login };
  return processSubject("skill", program, undefined, {
    timeoutMs: timeoutMs + SKILL_GRACE_MS,
    infrastructureExitCodes: SKILL_RUNNER_FAILURES,
  });
}

/** `templates` are the last words of the command line, which differ from case to case. */
function processSubject(
  kind: "command" | "skill",
  program: Program,
  perCase: { templates: string[]; uses: Uses } | undefined,
  limits: { timeoutMs: number; infrastructureExitCodes: number[] },
): Subject {
  const executable = INTERFACE_ID;
  const { templates = [], uses } = perCase ?? {};
  return {
    kind,
    target: {
      kind: "cli",
      interfaceId: INTERFACE_ID,
      executable,
      program,
      skillRunner: kind === "skill",
      subcommandPaths: [[]],
      artifacts: {},
      maxOutputBytes: MAX_BYTES,
      ...limits,
    },
    address: { kind: "cli", executable, subcommandPath: [] },
    needs: uses ? namedOrInput(uses) : ["input"],
    uses,
    bind(columns) {
      const stdin = { input: { literal: columnOf(columns, "input").text } };
      if (templates.length === 0) return { bindings: { stdin } };
      const words = templates.map(
        (word, at) => [`word${at + 1}`, fillColumns(word, columns)] as const,
      );
      return { bindings: { stdin, argument: literals(words) } };
    },
  };
}

export function wordsOf(entry: Entry, project: Project): string[] | undefined {
  const split = Array.isArray(entry.raw)
    ? { words: entry.items().map(({ value }) => value.text) }
    : commandWords(entry.value.text);
  if ("problem" in split) return entry.report(split.problem, "command");
  return split.words.map((word) => fromRoot(word, project));
}

/** A command runs in the root, so a word that names a file beside the evaluation is re-pointed. */
function fromRoot(word: string, project: Project): string {
  const mayBePath = project.root !== project.folder && /\/|\.\w+$/.test(word) && !isAbsolute(word);
  const path = mayBePath ? pathInProject(project, word) : undefined;
  return path === undefined || path === word ? word : `./${path}`;
}

export function programOf([command = "", ...args]: string[], settings: LiveTarget): Program {
  const egress = settings.network.map((address) => {
    const [host = "", port = "443"] = address.toLowerCase().split(":");
    return { host, port: Number(port) };
  });
  return {
    command,
    // These words hold no placeholder, but may hold braces that a backslash keeps.
    args: args.map((word) => fillText(word, {})),
    environmentKeys: settings.env,
    systemPaths: settings.systemPaths,
    egress,
  };
}
