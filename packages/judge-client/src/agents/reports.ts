import { parseJsonOrNothing } from "@plumbline/io";
import * as z from "zod";
import { anthropicTokens } from "../transports/anthropic.js";
import type { Finish, Tokens } from "../types.js";

/** How a turn ended and what it cost, as far as the CLI says. */
export type AgentEnding = { finish?: Finish; tokens?: Tokens; costUsd?: number; model?: string };
export type AgentReply = AgentEnding & { text: string };

/** What a CLI says of its turn. An API failure need not show in its exit code. */
export type AgentReport = AgentReply | (AgentEnding & { error: string; apiStatus?: number });

/** Both CLIs report a cut-off or refused answer as an error of their own. */
const FINISH_OF_ERROR: [RegExp, Finish][] = [
  [/output token maximum|reason: max_output_tokens/, "length"],
  [/violate our Usage Policy|reason: content_filter/, "refusal"],
];
const FINISH_OF_STOP_REASON = new Map<unknown, Finish>([
  ["max_tokens", "length"],
  ["model_context_window_exceeded", "length"],
  ["refusal", "refusal"],
]);

const ClaudeResult = z.object({
  result: z.string().optional(),
  structured_output: z.unknown().optional(),
  subtype: z.string().optional(),
  stop_reason: z.string().nullish(),
  is_error: z.boolean().optional(),
  api_error_status: z.number().nullish(),
  usage: z.unknown().optional(),
  total_cost_usd: z.number().optional(),
  modelUsage: z.record(z.string(), z.unknown()).optional(),
});

const CodexEvent = z.object({
  type: z.string(),
  item: z.object({ type: z.string(), text: z.string().optional() }).optional(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
  error: z.object({ message: z.string() }).optional(),
});

export function readClaudeReport(stdout: string): AgentReport | undefined {
  const printed = parseJsonOrNothing(stdout);
  // With --verbose, the result is the last of a list of events.
  const report = ClaudeResult.safeParse(Array.isArray(printed) ? printed.at(-1) : printed).data;
  if (!report) return undefined;
  const models = Object.keys(report.modelUsage ?? {});
  const ending: AgentEnding = {
    finish: FINISH_OF_STOP_REASON.get(report.stop_reason),
    tokens: anthropicTokens(report.usage),
    costUsd: report.total_cost_usd,
    model: models.length === 1 ? models[0] : undefined,
  };
  if (report.is_error) {
    const error = report.result ?? report.subtype ?? "no reason given";
    const finish = ending.finish ?? finishOfError(error);
    return { ...ending, finish, error, apiStatus: report.api_error_status ?? undefined };
  }
  const text = report.structured_output ? JSON.stringify(report.structured_output) : report.result;
  return text === undefined ? undefined : { ...ending, text };
}

export function readCodexReport(stdout: string): AgentReport | undefined {
  const events = stdout
    .split("\n")
    .flatMap((line) => CodexEvent.safeParse(parseJsonOrNothing(line)).data ?? []);
  const end = events.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
  if (!end) return undefined;
  if (end.type === "turn.failed") {
    const error = end.error?.message ?? "no reason given";
    const status = /\bstatus:? ([45]\d\d)\b/.exec(error)?.[1];
    return { error, finish: finishOfError(error), apiStatus: status ? Number(status) : undefined };
  }
  const message = events.findLast(
    ({ type, item }) => type === "item.completed" && item?.type === "agent_message",
  );
  return {
    text: message?.item?.text ?? "",
    tokens: end.usage && { input: end.usage.input_tokens, output: end.usage.output_tokens },
  };
}

function finishOfError(error: string): Finish | undefined {
  return FINISH_OF_ERROR.find(([pattern]) => pattern.test(error))?.[1];
}
