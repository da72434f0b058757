import { describeEnd, type ProcessResult, parseJsonOrNothing, runProcess } from "@plumbline/io";
import * as z from "zod";
import { type Redactors, redactorsFor } from "../config/secrets.js";
import { excerpt } from "../transports/excerpt.js";
import {
  type Agent,
  type AgentAccess,
  agentArgv,
  agentEnvironmentKeys,
  isSecretVariable,
} from "./adapters.js";
import {
  type AgentEnding,
  type AgentReply,
  type AgentReport,
  readClaudeReport,
  readCodexReport,
} from "./reports.js";

const VERSION_TIMEOUT_MS = 3_000;
const STDERR_TAIL_CHARS = 400;
const CustomVersion = z.object({ agentVersion: z.string().min(1) });

export type AgentLaunch = Agent & {
  cwd: string;
  /** The host's environment, from which the agent's few variables are picked. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Leaves the agent's own keys in its answer, for a caller that checks it and redacts it later. */
  unredacted?: boolean;
};

export type AgentTurn = AgentLaunch & { prompt: string; access: AgentAccess; timeoutMs: number };

export type AgentResult = { stderr: string } & (
  | ({ status: "replied" } & AgentReply)
  | ({ status: "failed"; reason: string; apiStatus?: number } & AgentEnding)
  | { status: "timed-out"; reason: string }
  /** The agent ended well, but did not print the report that it was asked for. */
  | { status: "unreadable"; reason: string; stdout: string }
);

export type AgentVersion =
  { status: "known"; version: string } | { status: "failed"; reason: string };

/** Runs one turn of an agent. Rejects only when `signal` aborts. */
export async function runAgent(turn: AgentTurn): Promise<AgentResult> {
  const { prompt, access, timeoutMs } = turn;
  const input = turn.agent === "agy" ? "" : prompt;
  const ended = await launch(turn, agentArgv(turn, access, prompt), timeoutMs, input);
  const { stdout, stderr } = ended;
  if (ended.status === "timed-out") {
    return { status: "timed-out", reason: failure(turn, ended), stderr };
  }
  const report = readReport(turn, stdout);
  if (report && "error" in report) {
    const { error, ...rest } = report;
    const said = excerpt(redactorsOf(turn).error.text(error));
    return {
      status: "failed",
      reason: `${commandOf(turn)} reported an error: ${said}`,
      ...rest,
      stderr,
    };
  }
  if (!succeeded(ended)) return { status: "failed", reason: failure(turn, ended), stderr };
  if (report) return { status: "replied", ...report, stderr };
  const reason = `${commandOf(turn)} printed no readable JSON report`;
  return { status: "unreadable", reason, stdout, stderr };
}

/** Asks an agent for its version. A `custom` one must print `{"agentVersion":"1.2.3"}`. */
export async function agentVersion(agent: AgentLaunch): Promise<AgentVersion> {
  const ended = await launch(agent, [...(agent.agentArgs ?? []), "--version"], VERSION_TIMEOUT_MS);
  if (!succeeded(ended)) {
    return { status: "failed", reason: `asked for its --version, ${failure(agent, ended)}` };
  }
  const isCustom = agent.agent === "custom";
  const version = isCustom
    ? CustomVersion.safeParse(parseJsonOrNothing(ended.stdout)).data?.agentVersion
    : /\d+\.\d+\.\d+\S*/.exec(ended.stdout)?.[0];
  if (version) return { status: "known", version };
  const expected = isCustom ? 'one line such as {"agentVersion":"1.2.3"}' : "a version number";
  return { status: "failed", reason: `${commandOf(agent)} --version must print ${expected}` };
}

async function launch(
  agent: AgentLaunch,
  args: string[],
  timeoutMs: number,
  input = "",
): Promise<ProcessResult> {
  const { cwd, signal } = agent;
  const env = Object.fromEntries(variablesOf(agent));
  const command = commandOf(agent);
  const ended = await runProcess({ command, args, cwd, env, input, timeoutMs, signal });
  const { answer, error } = redactorsOf(agent);
  const stdout = agent.unredacted ? ended.stdout : answer.text(ended.stdout);
  return { ...ended, stdout, stderr: error.text(ended.stderr) };
}

function variablesOf(agent: AgentLaunch): (readonly [name: string, value: string])[] {
  return agentEnvironmentKeys(agent).flatMap((name) => {
    const value = agent.env[name];
    return value === undefined ? [] : [[name, value] as const];
  });
}

function redactorsOf(agent: AgentLaunch): Redactors {
  const secrets = variablesOf(agent).filter(([name]) => isSecretVariable(name));
  return redactorsFor(secrets.map(([, value]) => value));
}

function readReport({ agent, access }: AgentTurn, stdout: string): AgentReport | undefined {
  if (agent === "codex") return readCodexReport(stdout);
  return agent === "claude" && access.kind !== "mcp" ? readClaudeReport(stdout) : { text: stdout };
}

function commandOf({ agent, agentCommand }: Agent): string {
  return agentCommand ?? agent;
}

function succeeded(ended: ProcessResult): boolean {
  return ended.status === "exited" && ended.exitCode === 0;
}

function failure(agent: Agent, ended: ProcessResult): string {
  const lastWords = excerpt(ended.stderr.slice(-STDERR_TAIL_CHARS));
  return `${commandOf(agent)} ${describeEnd(ended)}${lastWords ? `: ${lastWords}` : ""}`;
}
