import { numberOf, type Value } from "../../columns/value.js";
import type { BudgetCheck } from "../../model/index.js";
import { Duration } from "../targets/schema.js";
import { channel, refuse } from "./checks.js";

export const BUDGETS = { maxDuration: "duration", maxTokens: "tokens", maxCost: "cost" } as const;
export type Budget = keyof typeof BUDGETS;

export function isBudget(operator: string): operator is Budget {
  return Object.hasOwn(BUDGETS, operator);
}

export function budgetCheck(budget: Budget, limit: Value): BudgetCheck {
  const measure = BUDGETS[budget];
  return {
    op: "within",
    operands: [channel("transcript")],
    measure,
    literal: limitOf(budget, limit),
  };
}

function limitOf(budget: Budget, limit: Value): number {
  if (budget === "maxDuration") {
    const { data, error } = Duration.safeParse(limit.text.trim());
    return data ?? refuse(error?.issues[0]?.message ?? "");
  }
  const amount = numberOf(limit) ?? Number.NaN;
  if (budget === "maxCost")
    return amount >= 0 ? amount : refuse("must be US dollars, such as 0.01");
  return Number.isInteger(amount) && amount >= 0 ? amount : refuse("must be a whole number");
}
