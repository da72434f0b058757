import {
  describeEnd,
  type ProcessResult,
  parseJsonOrNothing,
  requestedWaitMs,
  runProcess,
} from "@plumbline/io";
import * as z from "zod";
import { type Redactors, redactorsFor } from "../config/secrets.js";
import { withoutLocalProxy } from "../config/this-machine.js";
import { oneLine } from "../one-line.js";
import { classifyError } from "../transports/classify-error.js";
import type { ServiceError } from "../transports/service-error.js";
import type { Failure } from "../transports/transport.js";
import type { AgentAccess, Invocation } from "./adapter.js";
import { ADAPTERS, type Agent, agentEnvironmentKeys, trailingArgs } from "./adapters.js";
import { isSecretVariable, pickVariables } from "./environment.js";
import { CLI_ERROR_RULES, RATE_LIMIT_WORDS } from "./error-rules.js";
import type { AgentEnding, AgentReport } from "./report.js";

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
  | ({ status: "replied" } & AgentEnding)
  /** `verdict` says whether to try again, to give up on this turn, or to stop altogether. */
  | ({ status: "failed"; reason: string; verdict: Failure } & AgentEnding)
  | { status: "timed-out"; reason: string }
  /** The agent ended well, but did not print the report that it was asked for. */
  | { status: "unreadable"; reason: string; stdout: string }
);

export type AgentVersion =
  { status: "known"; version: string } | { status: "failed"; reason: string };

/** Runs one turn of an agent. Rejects when `signal` aborts, or the turn's files cannot be written. */
export async function runAgent(turn: AgentTurn): Promise<AgentResult> {
  const { prompt, access, timeoutMs, signal } = turn;
  const { invoke, readReport } = ADAPTERS[turn.agent];
  const ended = await invoke({ access, prompt, env: variablesOf(turn), signal }, (invocation) => {
    const args = [...invocation.args, ...trailingArgs(turn, access)];
    return launch(turn, { ...invocation, args }, timeoutMs);
  });
  const { stdout, stderr } = ended;
  if (ended.status === "timed-out") {
    return { status: "timed-out", reason: failure(turn, ended), stderr };
  }
  const report: AgentReport | undefined = readReport
    ? readReport(stdout, access, succeeded(ended))
    : { text: stdout };
  const { error, ...ending } = report ?? { text: "" };
  if (error || !succeeded(ended)) {
    const verdict = verdictOn(turn, ended, error);
    return { status: "failed", reason: verdict.reason, verdict, ...ending, stderr };
  }
  if (report) return { status: "replied", ...ending, stderr };
  const reason = `${commandOf(turn)} printed no readable JSON report`;
  return { status: "unreadable", reason, stdout, stderr };
}

function verdictOn(turn: AgentTurn, ended: ProcessResult, error?: ServiceError): Failure {
  if (!ADAPTERS[turn.agent].readReport) return verdictOnLastWords(failure(turn, ended));
  const message = error
    ? `${commandOf(turn)} reported an error: ${redactorsOf(turn).error.text(error.message)}`
    : failure(turn, ended);
  const waitMs = requestedWaitMs({ status: error?.status ?? 0, headers: {}, message });
  return classifyError({ codes: [], ...error, message, waitMs }, [], CLI_ERROR_RULES);
}

/** A command has no report, but the error of an SDK that it calls still shows a rate limit. */
function verdictOnLastWords(message: string): Failure {
  if (!RATE_LIMIT_WORDS.test(message))
    return { type: "fail", kind: "unavailable", reason: message };
  const waitMs = requestedWaitMs({ status: 429, headers: {}, message });
  return classifyError({ status: 429, codes: [], message, waitMs });
}

/** Asks an agent for its version. A `custom` one must print `{"agentVersion":"1.2.3"}`. */
export async function agentVersion(agent: AgentLaunch): Promise<AgentVersion> {
  const args = [...(agent.agentArgs ?? []), "--version"];
  const invocation = { args, env: variablesOf(agent), input: "" };
  const ended = await launch(agent, invocation, VERSION_TIMEOUT_MS);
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
  invocation: Invocation,
  timeoutMs: number,
): Promise<ProcessResult> {
  const { cwd, signal } = agent;
  const command = commandOf(agent);
  const ended = await runProcess({ command, ...invocation, cwd, timeoutMs, signal });
  const { answer, error } = redactorsOf(agent);
  const stdout = agent.unredacted ? ended.stdout : answer.text(ended.stdout);
  return { ...ended, stdout, stderr: error.text(ended.stderr) };
}

function variablesOf(agent: AgentLaunch): Record<string, string> {
  return pickVariables(withoutLocalProxy(agent.env), agentEnvironmentKeys(agent));
}

function redactorsOf(agent: AgentLaunch): Redactors {
  const secrets = Object.entries(variablesOf(agent)).filter(([name]) => isSecretVariable(name));
  return redactorsFor(secrets.map(([, value]) => value));
}

function commandOf({ agent, agentCommand }: Agent): string {
  return agentCommand ?? agent;
}

function succeeded(ended: ProcessResult): boolean {
  return ended.status === "exited" && ended.exitCode === 0;
}

function failure(agent: Agent, ended: ProcessResult): string {
  const lastWords = oneLine(ended.stderr.slice(-STDERR_TAIL_CHARS));
  return `${commandOf(agent)} ${describeEnd(ended)}${lastWords ? `: ${lastWords}` : ""}`;
}
