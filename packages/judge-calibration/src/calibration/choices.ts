import type { Answer } from "./judge.js";

/** Set where the judge compares two answers. The levels are then choices, and no scale. */
export type Comparing = { compares?: true };

export const TIE = 0;

/** Each choice's name, at its level. */
export const CHOICES: readonly string[] = ["tie", "first", "second"];

/** How far apart two levels are. Among choices, a tie lies between first and second. */
export function levelDistance({ compares }: Comparing, a: number, b: number): number {
  if (!compares || a === b) return Math.abs(a - b);
  return a === TIE || b === TIE ? 1 : 2;
}

/** Identical answers are a tie in no order at all, which says nothing about the judge. */
export function testsJudge(
  { compares }: Comparing,
  { actual, orders }: Pick<Answer, "actual" | "orders">,
): boolean {
  return !compares || actual === null || orders !== undefined;
}

export function changedItsMind({ orders }: Pick<Answer, "orders">): boolean {
  return orders !== undefined && orders[0] !== orders[1];
}
