import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage, withScratch } from "@plumbline/io";
import { type Agent, type AgentAccess, agentModel, agentSettingsIn } from "../agents/adapters.js";
import type { AgentEnding } from "../agents/reports.js";
import { type AgentResult, runAgent } from "../agents/run-agent.js";
import { resolveCommand } from "../config/local-command.js";
import { deadlineMs, type JudgeSettings } from "../config/settings.js";
import { withoutLocalProxy } from "../config/this-machine.js";
import { JudgeConfigError } from "../errors.js";
import type { Message } from "../types.js";
import { classifyError } from "./classify-error.js";
import { refusalOf } from "./classify-reply.js";
import { excerpt } from "./excerpt.js";
import type { Attempt, ModelRequest, Transport, Verdict } from "./transport.js";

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
      const result = await runAgent({ ...agent, ...turn, env: withoutLocalProxy(env) });
      return attemptOf(result, await readdir(cwd).catch(() => []), underTest);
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
        const reason = `no folder could be made for the judge: ${errorMessage(error)}`;
        return { verdict: { type: "fail", kind: "unavailable", reason }, report: {} };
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
    .map(({ role, content }) => (isChat && role !== "system" ? `[${role}]\n${content}` : content))
    .join("\n\n");
}

function attemptOf(result: AgentResult, written: string[], underTest: boolean): Attempt {
  const ending: AgentEnding =
    result.status === "replied" || result.status === "failed" ? result : {};
  const { finish, model, tokens, costUsd } = ending;
  const report = { model, tokens, costUsd };
  if (result.status === "timed-out" || (result.status === "failed" && !finish)) {
    return { verdict: failureOf(result), report: {} };
  }
  if (written.length > 0) {
    const reason = `the judge must write no files, but wrote ${excerpt(written.join(", "))}`;
    return { verdict: { type: "fail", kind: "unavailable", reason }, report };
  }
  const text = textOf(result);
  if (underTest || !finish) return { verdict: { type: "reply", text, finish }, report };
  if (finish === "refusal") return { verdict: refusalOf(text), report };
  const reason = "the answer was cut off by the CLI's output limit";
  return { verdict: { type: "fail", kind: "cut-off", reason, text }, report };
}

function textOf(result: AgentResult): string {
  if (result.status === "replied") return result.text;
  // The user's own arguments can turn the CLI's report back into plain text.
  return result.status === "unreadable" ? result.stdout : "";
}

function failureOf({ reason, apiStatus }: { reason: string; apiStatus?: number }): Verdict {
  return apiStatus === undefined
    ? { type: "fail", kind: "unavailable", reason }
    : classifyError({ status: apiStatus, message: reason, codes: [] });
}
