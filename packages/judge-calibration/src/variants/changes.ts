import type { Clustered, ClusteredValue } from "../estimates/clusters.js";
import type { Interval } from "../math/proportion.js";

/**
 * One case's result under a variant, less its result under the first, from -1 to 1. The two bounds
 * differ where a trial could not be scored: it then counts against whatever is claimed.
 */
export type Change = Clustered & { low: number; high: number };

/** How a variant compares with the first. */
export type VariantDifference = {
  /** The mean change, over the cases that were scored. */
  estimate: number;
  /** The intervals of all comparisons hold together 95% of the time. */
  interval95: Interval;
  /** Follows from the interval, so the two never disagree. */
  result: "better" | "worse" | "no-clear-difference";
};

export type Side = "low" | "high";

/** Bonferroni's share of 5% for each of several comparisons. */
export function alphaFor(comparisons: number): number {
  return 0.05 / Math.max(1, comparisons);
}

export function valuesOf(changes: readonly Change[], side: Side): ClusteredValue[] {
  return changes.map((change) => ({ cluster: change.cluster, value: change[side] }));
}

export function isScored({ low, high }: Change): boolean {
  return low === high;
}

export function clipChange(change: number, least = -1, most = 1): number {
  return Math.min(most, Math.max(least, change));
}

export function differenceOf(estimate: number, [lower, upper]: Interval): VariantDifference {
  const interval95: Interval = [clipChange(lower), clipChange(upper)];
  const result = lower > 0 ? "better" : upper < 0 ? "worse" : "no-clear-difference";
  return { estimate: clipChange(estimate, ...interval95), interval95, result };
}
