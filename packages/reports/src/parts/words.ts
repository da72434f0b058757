import { hasMadeUpId } from "@plumbline/contracts";
import {
  excerpt,
  formatCommand,
  formatCost,
  formatCount,
  formatInterval,
  formatPercent,
  formatTokenParts,
  formatTokens,
  plural,
} from "@plumbline/display";
import type { Spending } from "@plumbline/runs";

export type ReportOptions = {
  /** The evaluation's folder or file, as the user would type it. Default: this folder. */
  evaluation?: string;
};

/** Gives a `tea-evaluate` command on one evaluation, ready to paste. */
export type CommandOf = (...words: string[]) => string;

/**
 * @example
 * commandsOn("evals/refund")("run"); // tea-evaluate run --evaluation evals/refund
 */
export function commandsOn(evaluation = "."): CommandOf {
  const where = evaluation === "." ? [] : ["--evaluation", evaluation];
  return (...words) => formatCommand("tea-evaluate", ...words, ...where);
}

/** An expectation as a row or a heading names it: by its author's ID, if any, and its words. */
export function titleOfExpectation(
  { expectationId: id, description }: { expectationId: string; description: string },
  length = 80,
): string {
  if (hasMadeUpId({ id })) return excerpt(description, length);
  return [id, `rubric: ${id}`].includes(description)
    ? id
    : `${id} (${excerpt(description, length)})`;
}

export type Share = { k: number; n: number };

/** `28 of 60`. */
export function formatShare({ k, n }: Share): string {
  return `${formatCount(k)} of ${formatCount(n)}`;
}

/** `200 cases`, or `200 cases in 12 clusters`. */
export function formatCases({ cases, clusters }: { cases: number; clusters?: number }): string {
  const inClusters = clusters === undefined ? "" : ` in ${plural(clusters, "cluster")}`;
  return plural(cases, "case") + inClusters;
}

/** `46.7% (33.9% to 59.9%)`. */
export function formatRate(
  rate: number | null,
  interval: readonly [number, number] | null,
): string {
  return `${formatPercent(rate)} (${formatInterval(interval)})`;
}

/** `12 requests, 3.4k tokens (2k cached), $0.01`, or nothing where nothing was used. */
export function describeSpending(spending: Spending): string {
  const { requests, retries, storedAnswers, inputTokens, outputTokens, costUsd } = spending;
  const tokens = inputTokens + outputTokens;
  const unpriced = spending.unpricedReplies;
  return present(
    requests > 0 && plural(requests, "request"),
    retries > 0 && plural(retries, "retry", "retries"),
    storedAnswers > 0 && `${plural(storedAnswers, "stored answer")} reused`,
    tokens > 0 && formatTokens(tokens) + formatTokenParts(spending),
    costUsd !== undefined &&
      `${formatCost(costUsd)}${unpriced > 0 ? ` plus ${plural(unpriced, "unpriced reply", "unpriced replies")}` : ""}`,
  ).join(", ");
}

/** The texts whose conditions hold. */
export function present(...texts: (string | false | undefined)[]): string[] {
  return texts.filter((text) => typeof text === "string");
}
