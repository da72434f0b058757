import { formatCost, formatTokenParts, formatTokens, plural } from "@plumbline/display";
import type { Spending } from "@plumbline/runs";

/** `12 requests, 3.4k tokens (2k cached), $0.01`, or nothing where nothing was used. */
export function describeSpending(spending: Spending): string {
  const { requests, retries, storedAnswers, inputTokens, outputTokens, costUsd } = spending;
  const tokens = inputTokens + outputTokens;
  const unpriced = spending.unpricedReplies;
  return [
    requests > 0 && plural(requests, "request"),
    retries > 0 && plural(retries, "retry", "retries"),
    storedAnswers > 0 && `${plural(storedAnswers, "stored answer")} reused`,
    tokens > 0 && formatTokens(tokens) + formatTokenParts(spending),
    costUsd !== undefined &&
      `${formatCost(costUsd)}${unpriced > 0 ? ` plus ${plural(unpriced, "unpriced reply", "unpriced replies")}` : ""}`,
  ]
    .filter(Boolean)
    .join(", ");
}
