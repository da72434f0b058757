import { count, groupBy, sumBy } from "@plumbline/helpers";
import { binomialCdf } from "../math/distributions.js";

/** One label, and whether the judge matched it before and after a change. */
export type Outcome = { cluster: string; before: boolean; after: boolean };

/** `gained` and `lost` count clusters. `p` is the chance of as good a result from a change that does nothing. */
export type Gain = { gained: number; lost: number; p: number };

/** An exact one-sided sign test. Where each label is its own cluster, it is McNemar's. */
export function measureGain(outcomes: readonly Outcome[]): Gain {
  const changes = [...groupBy(outcomes, ({ cluster }) => cluster).values()].map((own) =>
    sumBy(own, ({ before, after }) => Number(after) - Number(before)),
  );
  const gained = count(changes, (change) => change > 0);
  const lost = count(changes, (change) => change < 0);
  return { gained, lost, p: binomialCdf(lost, gained + lost, 0.5) };
}

/** The largest `p` that counts at an attempt, from 1. However many are made, they add up to under 5%. */
export function thresholdAt(attempt: number): number {
  return 0.1 / 3 ** attempt;
}

/** The fewest gains, with no loss, that reach the threshold. */
export function gainsNeeded(attempt: number): number {
  return Math.ceil(-Math.log2(thresholdAt(attempt)));
}
