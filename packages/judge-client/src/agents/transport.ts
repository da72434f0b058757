import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage, withScratch } from "@plumbline/io";
import { resolveCommand } from "../config/local-command.js";
import { deadlineMs, type JudgeSettings } from "../config/settings.js";
import { JudgeConfigError } from "../errors.js";
import { oneLine } from "../one-line.js";
import { refusalOf } from "../transports/classify-reply.js";
import type { Attempt, ModelRequest, Report, Transport, Verdict } from "../transports/transport.js";
import type { Finish, Message, UnansweredKind } from "../types.js";
import type { AgentAccess } from "./adapter.js";
import { type Agent, agentModel, agentSettingsIn } from "./adapters.js";
import type { AgentEnding } from "./report.js";
import { type AgentResult, runAgent } from "./run-agent.js";

/** The CLIs report these as errors, though the model has answered. */
const FINISH_OF_FAILURE: Partial<Record<UnansweredKind, Finish>> = {
  refused: "refusal",
  "cut-off": "length",
};

/** Runs a CLI or the user's command for each request, in an empty folder that must stay empty. */
export function processTransport(
  name: "claude" | "codex" | "custom",
  settings: JudgeSettings,
  env: NodeJS.ProcessEnv,
): Transport {
  const { agentCommand = name, agentArgs = [], environmentKeys, directory = "." } = settings;
  const timeoutMs = deadlineMs(settings);
  if (name === "custom" && !settings.agentCommand) {
    throw new JudgeConfigError(["A custom judge needs a command (agentCommand)."]);
  }
  if (Object.keys(settings.parameters ?? {}).length > 0) {
    throw new JudgeConfigError([`The agent ${name} takes no parameters; use agentArgs.`]);
  }
  const { command, args, scriptDigests } = resolveCommand(agentCommand, agentArgs, directory, env);
  // Beside JUDGE_BASE_URL, JUDGE_MODEL names one of that server's models.
  const inherited = name === "custom" || env.JUDGE_BASE_URL ? undefined : env.JUDGE_MODEL;
  const model = agentModel({ agent: name, model: settings.model || inherited || undefined });
  const agent: Agent = {
    agent: name,
    agentCommand: command,
    agentArgs: args,
    model,
    environmentKeys,
  };

  function run(request: ModelRequest, signal: AbortSignal | undefined): Promise<Attempt> {
    return withScratch(async (scratch) => {
      const cwd = join(scratch, "empty");
      await mkdir(cwd);
      const access = await answerAccess(request, join(scratch, "schema.json"));
      const prompt = flatten(request.messages);
      // More than ten processes listening to the caller's one signal would draw a warning.
      const own = signal && AbortSignal.any([signal]);
      const { underTest = false } = request;
      const turn = { prompt, access, cwd, timeoutMs, signal: own, unredacted: underTest };
      const start = performance.now();
      const result = await runAgent({ ...agent, ...turn, env });
      const timing = underTest && { durationMs: performance.now() - start };
      const written = await readdir(cwd).catch(() => []);
      return {
        verdict: verdictOf(result, written, underTest),
        report: { ...reportOf(result), ...timing },
      };
    });
  }

  return {
    channel: "process",
    identity: {
      transport: name,
      argv: [agentCommand, ...agentArgs],
      ...(model && { model }),
      // An installed CLI is often a script too, but an upgrade of it changes no judgment.
      ...(settings.agentCommand && { scriptDigests }),
    },
    variables: agentSettingsIn(env, agent),
    send: (request, signal) =>
      run(request, signal).catch((error): Attempt => {
        signal?.throwIfAborted();
        const reason = `the judge could not be started: ${errorMessage(error)}`;
        return { verdict: unavailable(reason), report: {} };
      }),
  };
}

async function answerAccess({ output }: ModelRequest, file: string): Promise<AgentAccess> {
  if (typeof output === "string" || !output.strict) return { kind: "answer" };
  await writeFile(file, output.text);
  return { kind: "answer", schema: { text: output.text, file } };
}

/** System text, then user text, and nothing after it. Only a longer chat needs its roles named. */
function flatten(messages: readonly Message[]): string {
  const isChat = messages.some(({ role }) => role === "assistant");
  return messages
    .flatMap(({ role, content, calls = [] }) => [
      isChat && role !== "system" ? `[${role}]\n${content}` : content,
      ...calls.map(({ name, arguments: given, result }) => `[tool ${name}(${given})]\n${result}`),
    ])
    .join("\n\n");
}

function verdictOf(result: AgentResult, written: string[], underTest: boolean): Verdict {
  if (result.status === "timed-out") return unavailable(result.reason);
  // The user's own arguments can turn the CLI's report back into plain text.
  const ending: AgentEnding = result.status === "unreadable" ? { text: result.stdout } : result;
  let { text, finish } = ending;
  if (result.status === "failed") {
    const { verdict } = result;
    finish ??= verdict.type === "fail" ? FINISH_OF_FAILURE[verdict.kind] : undefined;
    if (!finish) return verdict;
  }
  if (written.length > 0) {
    return unavailable(`the judge must write no files, but wrote ${oneLine(written.join(", "))}`);
  }
  if (underTest) return { type: "reply", ...(ending.firstReply ?? { text, finish }) };
  if (ending.toolUsed) {
    return unavailable(`the judge must use no tools, but its CLI reports a ${ending.toolUsed}`);
  }
  if (!finish) return { type: "reply", text };
  if (finish === "refusal") return refusalOf(text);
  const reason = "the answer was cut off by the CLI's output limit";
  return { type: "fail", kind: "cut-off", reason, text };
}

function reportOf(result: AgentResult): Report {
  if (result.status === "timed-out" || result.status === "unreadable") return {};
  const { model, tokens, costUsd } = result;
  // A turn that never reached the model still reports counts, of zero.
  return result.status === "failed" && !tokens?.input ? {} : { model, tokens, costUsd };
}

function unavailable(reason: string): Verdict {
  return { type: "fail", kind: "unavailable", reason };
}
