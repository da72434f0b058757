import {
  type Closing,
  formatCost,
  formatCount,
  formatTokenParts,
  type Progress,
  plural,
} from "@plumbline/display";
import type { JudgeEvent, Usage } from "@plumbline/judge-client";
import { terminal } from "../output.js";

/** Keeps the progress line current, and tells of what the user would not expect. */
export function watchTraffic(
  update: Progress["update"],
): (event: JudgeEvent, usage: Usage) => void {
  return (event, { retries, inputTokens, outputTokens, costUsd }) => {
    update({ retries, tokens: inputTokens + outputTokens, cost: costUsd });
    if (event.type === "waiting") update({ waiting: event.waiting ?? null });
    else if (event.type === "model-changed") {
      terminal.err.warning(`The service changed its model from ${event.from} to ${event.to}.`);
    } else if (event.type === "parameter-switched") {
      terminal.err.warning(`The server refused ${event.from}; sending ${event.to} instead.`);
    }
  };
}

export function usageFacts(usage: Usage): NonNullable<Closing["facts"]> {
  const { requests, retries, repairs, storedAnswers, uncountedReplies, costUsd } = usage;
  const { cachedInputTokens, cacheWriteTokens, reasoningTokens } = usage;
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
    ...(costUsd === undefined
      ? []
      : [
          [
            "Cost",
            `${usage.unpricedReplies > 0 ? "at least " : ""}${formatCost(costUsd)}`,
          ] as const,
        ]),
  ];
}
