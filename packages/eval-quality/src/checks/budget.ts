import { type BudgetCheck, combinedDetails, type Detail, type Step } from "@plumbline/contracts";
import { formatCount } from "@plumbline/display";
import { type Evidence, howToAdd, stepsCoveredBy } from "./evidence.js";

type Measure = {
  detail: Detail;
  amountOf(known: Pick<Step, "usage" | "durationMs">): number | undefined;
  format(amount: number): string;
};

const MEASURES: Record<BudgetCheck["measure"], Measure> = {
  duration: {
    detail: "durationMs",
    amountOf: ({ durationMs }) => durationMs,
    format: (ms) => (ms < 1000 ? `${ms} ms` : `${Number((ms / 1000).toFixed(4))} s`),
  },
  tokens: {
    detail: "usage",
    amountOf: ({ usage }) => usage && usage.inputTokens + usage.outputTokens,
    format: (tokens) => `${formatCount(tokens)} tokens`,
  },
  cost: {
    detail: "usage",
    // A sum of prices may be a rounding error too high.
    amountOf: ({ usage }) => usage?.costUsd && Number(usage.costUsd.toPrecision(12)),
    format: (dollars) => `$${dollars.toFixed(12).replace(/\.?0+$/, "")}`,
  },
};

export function resolveBudget(check: BudgetCheck, evidence: Evidence): boolean | "empty" {
  const amount = MEASURES[check.measure].amountOf(combinedDetails(stepsCoveredBy(check, evidence)));
  return amount === undefined ? "empty" : amount <= check.literal;
}

export function explainBudget(
  check: BudgetCheck,
  evidence: Evidence,
): { lead: string; actual: string } {
  const { detail, amountOf, format } = MEASURES[check.measure];
  const known = combinedDetails(stepsCoveredBy(check, evidence));
  const amount = amountOf(known);
  const lead = `at most ${format(check.literal)}`;
  if (amount !== undefined) return { lead, actual: format(amount) };
  const actual = known[detail === "usage" ? "usage" : "durationMs"]
    ? "a usage without a cost; add costUsd to it, or prices to a prompt's model"
    : `no ${detail}${howToAdd(detail, evidence)}`;
  return { lead, actual };
}
