import type { ExpectationRate } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import type { Interval } from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";
import { intervalOfRate } from "./rate-interval.js";

export type ExpectationResult = ExpectationRate & { interval95: Interval };

/** Each expectation's pass rate on the target as it stands, with its 95% interval. */
export function expectationResults({ score, manifest }: Run): ExpectationResult[] {
  // Several controls of a contract may answer for one oracle, each with trials of its own.
  const lowest = new Map<string, ExpectationRate[]>();
  const worstOf = (rates: ExpectationRate[]): number =>
    Math.min(...rates.map((one) => one.rate ?? 1));
  for (const { armId, expectations = [] } of score?.unchanged ?? []) {
    for (const [id, rates] of groupBy(expectations, (one) => `${armId} ${one.expectationId}`)) {
      const earlier = lowest.get(id);
      if (!earlier || worstOf(rates) < worstOf(earlier)) lowest.set(id, rates);
    }
  }
  return [...lowest.values()]
    .flat()
    .map((rate) => ({ ...rate, interval95: intervalOfRate(manifest, rate) }));
}
