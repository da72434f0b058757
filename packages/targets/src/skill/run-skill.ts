import { isUtf8 } from "node:buffer";
import { join, relative, resolve, sep } from "node:path";
import type { Usage } from "@plumbline/contracts";
import { isFile, isWithin, realPath } from "@plumbline/io";
import { AGENT_NAMES, runAgent, totalsOf } from "@plumbline/judge-client";
import { CLAUDE_TOKEN_KEY } from "../claude-login.js";
import { SkillError } from "./failure.js";
import type { Flags } from "./flags.js";
import { describeFailure } from "./outage.js";

/** Confinement sets these, and an agent needs them as much as any target. */
const SANDBOX_KEYS = ["TMPDIR", "NODE_OPTIONS", "PYTHONPATH", "PLUMBLINE_CONNECTIONS"];
const FAILURES = {
  failed: "agentFailed",
  "timed-out": "timedOut",
  unreadable: "unreadable",
} as const;

/** Runs one turn of an agent that has been told to follow a skill. */
export async function runSkill(
  flags: Flags,
  request: Buffer,
  { cwd, env }: { cwd: string; env: NodeJS.ProcessEnv },
): Promise<{ reply: string; usage?: Usage }> {
  const text = request.toString();
  if (!isUtf8(request) || text.trim() === "")
    throw new SkillError("usage", "the request on stdin must be UTF-8 text, and not empty");
  const root = findSkill(flags["skill-root"], cwd);
  const agent = AGENT_NAMES.find((name) => name === flags.agent);
  if (!agent)
    throw new SkillError("notFound", `unknown agent ${flags.agent}; use ${AGENT_NAMES.join(", ")}`);

  const confined = Boolean(env.PLUMBLINE_CONNECTIONS);
  // In a sandbox the token is there only if it was lent, to whichever agent this is.
  const lent = confined ? [CLAUDE_TOKEN_KEY] : [];
  const result = await runAgent({
    agent,
    agentCommand: flags["agent-cmd"],
    agentArgs: flags["agent-arg"],
    model: flags.model,
    environmentKeys: [...flags["env-pass"], ...SANDBOX_KEYS, ...lent],
    access: { kind: "workspace", capabilities: flags.capability, confined },
    prompt: promptFor(root, text),
    timeoutMs: flags["timeout-ms"],
    cwd,
    env,
    // The checks must see a key that the agent gives away. The run redacts it afterwards.
    unredacted: true,
  });
  if (result.status !== "replied")
    throw new SkillError(FAILURES[result.status], describeFailure(result));
  // Bytes that are not UTF-8 have become this character, and would reach the checks as valid text.
  if (agent === "custom" && result.text.includes("\ufffd"))
    throw new SkillError("agentFailed", "the agent's reply is not UTF-8 text");
  const { tokens, costUsd } = result;
  return {
    reply: result.text,
    usage: tokens && { ...totalsOf(tokens), costUsd },
  };
}

/** The skill's folder, from the working directory. */
function findSkill(written: string, cwd: string): string {
  const folder = resolve(cwd, written);
  if (!isWithin(realPath(cwd), realPath(folder)))
    throw new SkillError("usage", `--skill-root ${written} must lie under the working directory`);
  if (!isFile(join(folder, "SKILL.md")))
    throw new SkillError("notFound", `${written} is not a folder that holds a SKILL.md`);
  return relative(cwd, folder).replaceAll(sep, "/") || ".";
}

/** Agents that stand in for a model rely on the opening words and on the request line. */
function promptFor(root: string, request: string): string {
  return [
    `The skill to run is in \`${root}\`. Read \`${root}/SKILL.md\` first, then follow it to handle the request below.`,
    "Paths in the skill start from its folder. Nobody can answer questions, so finish in this turn.",
    "Your last message is taken as the skill's whole answer.",
    "",
    "----- request -----",
    request,
  ].join("\n");
}
