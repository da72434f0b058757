import { sumTokens, type TokenTotals, totalsOf } from "../tokens.js";
import type { JudgeEvent } from "../types.js";

/** What this process has spent. A stored answer costs nothing. */
export type Usage = TokenTotals & {
  /** Every request sent, retries and repairs included. */
  requests: number;
  retries: number;
  repairs: number;
  storedAnswers: number;
  /** Replies that came with no token count, and so are missing from the totals. */
  uncountedReplies: number;
  /** Replies whose cost is not known, and so is missing from `costUsd`. */
  unpricedReplies: number;
  /** Covers the requests that had prices, or whose service gave a cost. Absent if none did. */
  costUsd?: number;
};

export function noUsage(): Usage {
  return {
    requests: 0,
    retries: 0,
    repairs: 0,
    storedAnswers: 0,
    inputTokens: 0,
    outputTokens: 0,
    uncountedReplies: 0,
    unpricedReplies: 0,
  };
}

export function tally(usage: Usage, event: JudgeEvent): void {
  if (event.type === "retry-scheduled") usage.retries += 1;
  if (event.type === "stored-answer-used") usage.storedAnswers += 1;
  if (event.type !== "request-finished") return;
  const { stage, outcome, tokens, costUsd } = event.receipt;
  usage.requests += 1;
  if (stage === "repair" && outcome !== "failed") usage.repairs += 1;
  if (!tokens && outcome !== "failed") usage.uncountedReplies += 1;
  if (tokens) Object.assign(usage, sumTokens([usage, totalsOf(tokens)]));
  if (costUsd !== undefined) usage.costUsd = (usage.costUsd ?? 0) + costUsd;
  // A reply that was cut off or refused is charged for all the same.
  else if (tokens || outcome !== "failed") usage.unpricedReplies += 1;
}
