import { sum } from "@plumbline/helpers";
import type { JudgeSettings } from "@plumbline/judge-client";
import type { BlindBatch } from "../blind/request.js";
import type { Prompts } from "../protocol.js";
import { limitsOf } from "./options.js";
import { requestLength } from "./questions.js";

/** Rules of thumb for English text and short replies. Reasoning tokens come on top. */
const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_ROW_ITEM = 3;

export type Work = { requests: number; input_chars: number; estimated_output_tokens: number };

/** What is left to pay for, repairs and retries aside. */
export type CostEstimate = Work & {
  estimated_input_tokens: number;
  /** Null without prices. */
  estimated_cost_usd: number | null;
  /** The cost if every reply ran to the output limit, as a reasoning model's can. */
  cost_at_output_limit_usd: number | null;
};

export function blindWork(
  { payload, documents, conditionCount }: BlindBatch,
  prompts: Prompts,
): Work {
  return {
    requests: 1,
    input_chars: requestLength(prompts.blind, payload),
    estimated_output_tokens: TOKENS_PER_ROW_ITEM * documents.length * (1 + 2 * conditionCount),
  };
}

export function totalWork(parts: readonly Work[]): Work {
  const of = (key: keyof Work): number => sum(parts.map((part) => part[key]));
  return {
    requests: of("requests"),
    input_chars: of("input_chars"),
    estimated_output_tokens: of("estimated_output_tokens"),
  };
}

export function estimateCost(parts: readonly Work[], judge: JudgeSettings): CostEstimate {
  const work = totalWork(parts);
  const inputTokens = Math.ceil(work.input_chars / CHARACTERS_PER_TOKEN);
  const { prices } = judge;
  const cost = (outputTokens: number): number | null =>
    prices ? (inputTokens * prices.input + outputTokens * prices.output) / 1e6 : null;
  return {
    ...work,
    estimated_input_tokens: inputTokens,
    estimated_cost_usd: cost(work.estimated_output_tokens),
    cost_at_output_limit_usd: cost(work.requests * limitsOf(judge).maxOutputTokens),
  };
}
