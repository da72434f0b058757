import { sumBy } from "@plumbline/helpers";
import { parseJsonOrNothing } from "@plumbline/io";
import * as z from "zod";
import { type Tokens, tokensOf } from "../../tokens.js";
import { endingOf, filteredResponse } from "../../transports/finish-reasons.js";
import { anthropicTokens } from "../../transports/usage-reports.js";
import type { Finish, ModelResponse } from "../../types.js";
import type { AgentEnding, AgentReport } from "../report.js";

const count = z.number().catch(0);
const ModelUsage = z.object({
  inputTokens: count,
  outputTokens: count,
  cacheReadInputTokens: count,
  cacheCreationInputTokens: count,
  cacheCreationEphemeral1hInputTokens: count,
  thinkingTokens: count,
});
type ModelUsage = z.infer<typeof ModelUsage>;

const Result = z.object({
  result: z.string().optional(),
  structured_output: z.unknown().optional(),
  subtype: z.string().optional(),
  stop_reason: z.string().nullish(),
  is_error: z.boolean().optional(),
  errors: z.array(z.string()).catch([]),
  api_error: z.string().nullish().catch(undefined),
  api_error_code: z.string().nullish().catch(undefined),
  api_error_status: z.number().nullish(),
  usage: z.unknown().optional(),
  total_cost_usd: z.number().optional(),
  modelUsage: z.record(z.string(), ModelUsage).catch({}),
});
type Result = z.infer<typeof Result>;

const Message = z.object({
  type: z.enum(["assistant", "user"]),
  message: z.object({ content: z.array(z.object({ text: z.string().optional() })) }),
  /** Marks a message that the CLI wrote in the user's name. */
  isSynthetic: z.boolean().optional(),
  refusal_retry: z.boolean().optional(),
});
type Message = z.infer<typeof Message>;

export function readClaudeReport(stdout: string): AgentReport | undefined {
  // With --verbose, the result ends a list of events.
  const events = [parseJsonOrNothing(stdout)].flat();
  const last = events.findLast((event) => Object(event).type === "result") ?? events.at(-1);
  const result = Result.safeParse(last).data;
  if (!result) return undefined;
  const ending: Omit<AgentEnding, "text"> = {
    finish: finishOf(result.stop_reason),
    firstReply: firstReplyIn(events.flatMap((event) => Message.safeParse(event).data ?? [])),
    tokens: tokensIn(result),
    costUsd: result.total_cost_usd,
    model: Object.keys(result.modelUsage).sort().join(", ") || undefined,
  };
  if (result.is_error || result.subtype?.startsWith("error")) {
    const { subtype, api_error, api_error_code, api_error_status: status } = result;
    const said = [...new Set([result.result, ...result.errors])].filter(Boolean).join("; ");
    const codes = [subtype, api_error, api_error_code].flatMap((code) => code ?? []);
    const message = said || subtype || "no reason given";
    return { ...ending, text: "", error: { status: status ?? undefined, message, codes } };
  }
  const text = result.structured_output ? JSON.stringify(result.structured_output) : result.result;
  if (text === undefined) return undefined;
  if (endingOf(result.stop_reason) === "filter") ending.firstReply ??= filteredResponse(text);
  return { ...ending, text };
}

function finishOf(stopReason: string | null | undefined): Finish | undefined {
  const ending = endingOf(stopReason);
  if (ending === "refusal" || ending === "filter") return "refusal";
  return ending === "length" || ending === "context-full" ? "length" : undefined;
}

/** After a refusal, a blank or a cut-off answer the CLI asks again, and reports only the last reply. */
function firstReplyIn(messages: Message[]): ModelResponse | undefined {
  const at = messages.findIndex(({ isSynthetic }) => isSynthetic);
  const followUp = messages[at];
  if (!followUp) return undefined;
  const text = textOf(messages.slice(0, at).filter(({ type }) => type === "assistant"));
  // The CLI puts each of these down to a classifier that withheld the rest.
  if (followUp.refusal_retry) return filteredResponse(text);
  if (/^Output token limit hit/.test(textOf([followUp]))) return { text, finish: "length" };
  return text.trim() === "" ? { text } : undefined;
}

function textOf(messages: Message[]): string {
  return messages.flatMap(({ message }) => message.content.map(({ text = "" }) => text)).join("");
}

/** `usage` leaves out subagents, and `modelUsage` has them. */
function tokensIn({ modelUsage, usage }: Result): Tokens | undefined {
  const sum = (key: keyof ModelUsage): number =>
    sumBy(Object.values(modelUsage), (model) => model[key]);
  const main = anthropicTokens(usage);
  const cachedInput = sum("cacheReadInputTokens");
  const cacheWrite = sum("cacheCreationInputTokens");
  const input = sum("inputTokens") + cachedInput + cacheWrite;
  if (input === 0) return main;
  return tokensOf({
    input,
    output: sum("outputTokens"),
    cachedInput,
    cacheWrite,
    cacheWrite1h: sum("cacheCreationEphemeral1hInputTokens") || main?.cacheWrite1h,
    reasoning: sum("thinkingTokens") || main?.reasoning,
  });
}
