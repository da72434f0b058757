import type { Evaluation, Thresholds } from "@plumbline/contracts";
import * as z from "zod";
import { type Counted, failuresIn, isViolation, type TrialResult } from "./result.js";

/** What scoring needs of an evaluation. */
export type Rules = Pick<Evaluation, "cases" | "trials"> & Thresholds;

/** What most trials of a case say of the target. A flaky case is `undecided`. */
export const CaseTally = z.object({
  outcome: z.enum(["pass", "fail", "undecided"]),
  passed: z.int(),
  failed: z.int(),
});
export type CaseTally = z.infer<typeof CaseTally>;

/**
 * Whether most of a case's trials on one arm pass or fail. Trials that have not run yet count for
 * neither side, so the outcome is final as soon as it is not `undecided`.
 *
 * @example
 * tallyCase(evaluation, results); // { outcome: "pass", passed: 2, failed: 1 }
 */
export function tallyCase(
  rules: Rules,
  trials: readonly TrialResult[],
  counted?: Counted,
): CaseTally {
  const scored = trials.filter(({ errors }) => errors.length === 0);
  const shortfalls = scored.map((trial) => failuresIn(trial, counted));
  const passed = shortfalls.filter((failures) => failures.length === 0).length;
  const failed = shortfalls.filter((failures) => failures.some(isViolation)).length;
  const planned = trials.length + missingTrials(rules, trials);
  if (isMajority(rules, failed, planned)) return { outcome: "fail", passed, failed };
  return { outcome: isMajority(rules, passed, planned) ? "pass" : "undecided", passed, failed };
}

export function isMajority({ catchThreshold }: Rules, count: number, total: number): boolean {
  return count / total > catchThreshold;
}

export function missingTrials(rules: Rules, trials: readonly TrialResult[]): number {
  return trials.some(({ importedFor }) => importedFor)
    ? 0
    : Math.max(0, rules.trials - trials.length);
}
