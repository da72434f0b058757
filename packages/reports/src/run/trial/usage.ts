import { combinedDetails, type Step } from "@plumbline/contracts";
import {
  type Content,
  formatCost,
  formatCount,
  formatDuration,
  formatTokens,
  html,
} from "@plumbline/display";
import { present } from "../../parts/words.js";

const MOST_TURNS_LISTED = 10;

/** The time and tokens of trials that are shown as one. Nothing, where none are known. */
export function usageOf(trials: readonly { index: number; steps: readonly Step[] }[]): Content {
  const lines = trials.flatMap(({ index, steps }) => {
    const text = describeUsage(steps);
    return text ? html`<p>${trials.length > 1 && `Trial ${index}: `}${text}</p>` : [];
  });
  return lines.length > 0 && lines;
}

/** `2.1s (1.2s + 900ms), 100 tokens (80 in, 20 out), $0.01`. */
function describeUsage(steps: readonly Step[]): string {
  const { durationMs, usage } = combinedDetails(steps);
  const times = steps.map((step) => formatDuration(step.durationMs ?? 0));
  const byTurn = times.length > 1 && times.length <= MOST_TURNS_LISTED;
  const { inputTokens = 0, outputTokens = 0, costUsd } = usage ?? {};
  return present(
    durationMs !== undefined &&
      formatDuration(durationMs) + (byTurn ? ` (${times.join(" + ")})` : ""),
    inputTokens + outputTokens > 0 &&
      `${formatTokens(inputTokens + outputTokens)} (${formatCount(inputTokens)} in, ${formatCount(outputTokens)} out)`,
    costUsd !== undefined && formatCost(costUsd),
  ).join(", ");
}
