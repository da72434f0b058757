import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ExitCode, UsageError } from "@plumbline/runs";
import { installSkill, type SkillOutcome } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";

const NAME = "bmad-tea-evaluate";

/** The build puts `skills/` beside the bundle. */
const SOURCE = fileURLToPath(new URL(NAME, import.meta.url));

const PLACES = [
  { folder: ".claude", movedBy: "CLAUDE_CONFIG_DIR", agents: "Claude Code" },
  { folder: ".agents", agents: "Codex, Cursor and Windsurf" },
];

const WORDING: Record<SkillOutcome, string> = {
  installed: "installed",
  updated: "updated",
  current: "up to date",
  kept: "left alone, since it holds your own work; move it away to get this version",
};

export default async function skill(
  flags: { global?: boolean },
  { operands: [action] }: Context,
): Promise<Ending> {
  if (action !== "install") throw new UsageError(`the one action is install, not "${action}"`);
  const copies = [];
  for (const { folder, movedBy, agents } of PLACES) {
    const personal = (movedBy && process.env[movedBy]) || join(homedir(), folder);
    const path = join(flags.global ? personal : folder, "skills", NAME);
    copies.push({ path, agents, outcome: await installSkill(SOURCE, path) });
  }
  const ready = copies.filter(({ outcome }) => outcome !== "kept").length;
  const isWhole = ready === copies.length;
  const closing = {
    tone: isWhole ? "good" : "warn",
    result: isWhole ? "Installed" : "Yours kept",
    summary: `ask your coding agent to "write an evaluation for" your target`,
    items: copies.map(({ path, agents, outcome }) => `${path} (${agents}): ${WORDING[outcome]}`),
  } as const;
  return {
    exitCode: ExitCode.ok,
    view: { closing },
    summary: `${NAME} is up to date in ${ready} of ${copies.length} folders`,
    json: { skill: NAME, copies },
  };
}
