import { type HeaderValue, readHeaderValue, writtenHeaderProblem } from "@plumbline/io";
import type { Gate } from "@plumbline/judge-calibration";
import type { JudgeSettings } from "@plumbline/judge-client";
import { splitCommand } from "@plumbline/tib-data";
import { type AskingOptions, readPrompts } from "@plumbline/tib-judge";
import { UsageError } from "./handler.js";

/** The flags of every command that asks a model. */
export type AskingFlags = Gate &
  Pick<JudgeSettings, "baseUrl" | "model" | "agent" | "agentCommand" | "temperature"> &
  Pick<JudgeSettings, "reasoningEffort" | "maxRetries" | "maxInputChars" | "maxOutputTokens"> &
  Pick<AskingOptions, "output" | "concurrency" | "maxRequests" | "fresh"> & {
    keyEnv?: string;
    header?: string[];
    passEnv?: string[];
    prompts?: string;
    timeout: number;
    inputPrice?: number;
    outputPrice?: number;
    cachedInputPrice?: number;
    cacheWritePrice?: number;
  };

export async function askingOptions(flags: AskingFlags): Promise<AskingOptions> {
  requireJudge(flags);
  refuseIgnored(flags);
  const { output, concurrency, maxRequests, fresh } = flags;
  const prompts = flags.prompts === undefined ? undefined : await readPrompts(flags.prompts);
  return { output, concurrency, maxRequests, fresh, prompts, judge: judgeSettings(flags) };
}

export function gateOf({ minimumAgreement, minimumLowerBound, minimumKappa }: Gate): Gate {
  return { minimumAgreement, minimumLowerBound, minimumKappa };
}

function requireJudge({ agent, agentCommand, baseUrl, model }: AskingFlags): void {
  const { JUDGE_BASE_URL, JUDGE_MODEL } = process.env;
  if (agent || agentCommand || ((baseUrl || JUDGE_BASE_URL) && (model || JUDGE_MODEL))) return;
  throw new UsageError(
    "name a judge: give --base-url and --model, or set JUDGE_BASE_URL and JUDGE_MODEL",
  );
}

function refuseIgnored({ agent, agentCommand, header, reasoningEffort }: AskingFlags): void {
  const isProgram = agent ? ["claude", "codex", "custom"].includes(agent) : Boolean(agentCommand);
  if (isProgram && (header || reasoningEffort)) {
    const name = header ? "--header" : "--reasoning-effort";
    throw new UsageError(`${name} applies to an API, not to a command or CLI`);
  }
}

function judgeSettings(flags: AskingFlags): JudgeSettings {
  const { agent, baseUrl, model, temperature, maxRetries, maxInputChars, maxOutputTokens } = flags;
  const [agentCommand, ...agentArgs] = flags.agentCommand ? splitCommand(flags.agentCommand) : [];
  return {
    agent,
    baseUrl,
    model,
    agentCommand,
    agentArgs,
    temperature,
    reasoningEffort: flags.reasoningEffort,
    maxRetries,
    maxInputChars,
    maxOutputTokens,
    apiKeyEnv: flags.keyEnv,
    headers: flags.header && Object.fromEntries(flags.header.map(readHeader)),
    environmentKeys: flags.passEnv,
    timeoutMs: flags.timeout * 1000,
    prices: pricesOf(flags),
  };
}

/** No message repeats the flag's text, which may hold a key. */
function readHeader(line: string): [name: string, value: HeaderValue] {
  const [, name, text] = /^([^\s:]+):\s*(.*\S)\s*$/.exec(line) ?? [];
  if (!name || !text) {
    throw new UsageError("--header takes a name and a value, as in 'Authorization: Bearer $TOKEN'");
  }
  const value = readHeaderValue(text);
  const problem = writtenHeaderProblem(name, value);
  if (problem) throw new UsageError(`--header ${name} ${problem}, inside single quotes`);
  return [name, value];
}

function pricesOf(flags: AskingFlags): JudgeSettings["prices"] {
  const { inputPrice: input, outputPrice: output } = flags;
  const { cachedInputPrice: cachedInput, cacheWritePrice: cacheWrite } = flags;
  if (input !== undefined && output !== undefined)
    return { input, output, cachedInput, cacheWrite };
  if ([input, output, cachedInput, cacheWrite].every((price) => price === undefined))
    return undefined;
  throw new UsageError("give both --input-price and --output-price, or no price at all");
}
