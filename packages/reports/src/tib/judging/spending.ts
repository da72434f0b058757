import { type Facts, formatCost, formatCount, formatTokenParts, plural } from "@plumbline/display";
import type { CostEstimate, JudgeResult } from "@plumbline/tib-judge";

export type Usage = JudgeResult["usage"];

export function usageFacts(usage: Usage): Facts {
  const { requests, retries, repairs, storedAnswers, uncountedReplies, costUsd } = usage;
  const { cachedInputTokens, cacheWriteTokens, reasoningTokens } = usage;
  const atLeast = usage.unpricedReplies > 0 ? "at least " : "";
  const list = (...parts: (string | 0)[]): string => parts.filter(Boolean).join(", ");
  return [
    [
      "Requests",
      list(
        `${formatCount(requests)} sent`,
        retries && plural(retries, "retry", "retries"),
        repairs && plural(repairs, "repair"),
        storedAnswers && `${plural(storedAnswers, "stored answer")} reused`,
      ),
    ],
    [
      "Tokens",
      list(
        `${formatCount(usage.inputTokens)} in${formatTokenParts({ cachedInputTokens, cacheWriteTokens }, formatCount)}`,
        `${formatCount(usage.outputTokens)} out${formatTokenParts({ reasoningTokens }, formatCount)}`,
        uncountedReplies && `${plural(uncountedReplies, "reply", "replies")} not counted`,
      ),
    ],
    ...(costUsd === undefined ? [] : [["Cost", atLeast + formatCost(costUsd)] as const]),
  ];
}

/** A dry run's requests, tokens and cost, with any `sizes` among them. */
export function costFacts(estimate: CostEstimate, ...sizes: Facts): Facts {
  const { estimated_cost_usd: cost, cost_at_output_limit_usd: most } = estimate;
  return [
    ["Requests", `${formatCount(estimate.requests)}, repairs and retries aside`],
    ...sizes,
    [
      "Tokens",
      `about ${formatCount(estimate.estimated_input_tokens)} in and ${formatCount(estimate.estimated_output_tokens)} out, reasoning aside`,
    ],
    [
      "Cost",
      cost === null || most === null
        ? "give --input-price and --output-price to see it"
        : `about ${formatCost(cost)}; ${formatCost(most)} if every reply ran to --max-output-tokens`,
    ],
  ];
}
