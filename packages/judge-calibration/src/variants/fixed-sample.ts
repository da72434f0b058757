import { mean, sumBy } from "@plumbline/helpers";
import { type ClusteredValue, clustersOf, jackknife, leastSize } from "../estimates/clusters.js";
import { ROUNDING, unseenSwing } from "../estimates/paired.js";
import { studentReach } from "../math/distributions.js";
import type { Interval } from "../math/proportion.js";
import { clip } from "../math/summaries.js";
import {
  alphaFor,
  type Change,
  differenceOf,
  isScored,
  type Side,
  type VariantDifference,
  valuesOf,
} from "./changes.js";

/** `error` is the change by the labels less the change by the judge, on a case drawn at random. */
export type LabelledChange = Change & { error?: number };

/** With fewer, labels correct nothing. */
export const MIN_LABELLED_PAIRS = 20;

const ANYTHING: Interval = [-Infinity, Infinity];

/**
 * Compares a variant with the first on a set of cases that was fixed beforehand. Where enough of
 * them have an `error`, it is the difference by the labels that is estimated (PPI++).
 *
 * @example
 * const changes = cases.map(({ a, b }) => ({ low: b - a, high: b - a }));
 * compareVariant(changes, { comparisons: 2 }); // { estimate: 0.1, interval95, result: "better" }
 */
export function compareVariant(
  changes: readonly LabelledChange[],
  { comparisons = 1 }: { comparisons?: number } = {},
): VariantDifference {
  const alpha = alphaFor(comparisons);
  const isCorrected = changes.filter(hasError).length >= MIN_LABELLED_PAIRS;
  const boundsOf = (some: readonly LabelledChange[], side: Side): Interval =>
    isCorrected ? correctedInterval(some, side, alpha) : meanInterval(valuesOf(some, side), alpha);
  const low = boundsOf(changes, "low");
  const scored = changes.filter(isScored);
  const high = scored.length === changes.length ? low : boundsOf(changes, "high");
  const estimate =
    scored.some(hasError) && isCorrected ? correct(scored, "low").estimate : undefined;
  return differenceOf(estimate ?? (mean(scored.map(({ low }) => low)) || 0), [low[0], high[1]]);
}

/** A t interval for the mean of values of which most may be 0. Those of a cluster count as one. */
export function meanInterval(values: readonly ClusteredValue[], alpha: number): Interval {
  const clusters = clustersOf(values);
  if (clusters.length < 2) return ANYTHING;
  const { mean: centre, variance } = jackknife(clusters);
  const size = leastSize(values);
  const means = clusters.map(({ size, total }) => total / size);
  const unseen = unseenSwing(means, 1) / size;
  const step = clusters
    .map(({ total }) => Math.abs(total) / values.length)
    .reduce((least, one) => (one > ROUNDING ? Math.min(least, one) : least), unseen);
  return around(centre, { variance, size, unseen, step }, alpha);
}

type Spread = {
  variance: number;
  /** How many independent items the variance was estimated from. */
  size: number;
  /** How far one change that the sample missed would move the mean. */
  unseen: number;
  /** The least by which the mean can move. */
  step: number;
};

/**
 * Few changes say little about their own spread. As in Agresti and Coull's interval t²/2 unseen
 * ones are added, which with the step brings the result close to the exact sign test's.
 */
function around(centre: number, { variance, size, unseen, step }: Spread, alpha: number): Interval {
  const t = studentReach(1 - alpha, Math.max(1, Math.round(size) - 1));
  const reach = t * Math.sqrt(variance + (unseen * t) ** 2 / 2) + step;
  return [centre - reach, centre + reach];
}

type Correction = { estimate: number; truths: number[]; errors: number[]; residuals: number[] };

/** The labels' own mean, moved as far as the judge predicts them towards what it saw in all cases. */
function correct(changes: readonly LabelledChange[], side: Side): Correction {
  const labelled = changes.filter(hasError);
  const judged = labelled.map((one) => one[side]);
  const errors = labelled.map(({ error }) => error);
  const truths = labelled.map((one) => one[side] + one.error);
  const spread = covariance(judged, judged);
  const weight = spread > ROUNDING ? clip(covariance(truths, judged) / spread) : 1;
  const residuals = labelled.map((one) => (1 - weight) * one[side] + one.error);
  const estimate = mean(residuals) + weight * mean(changes.map((one) => one[side]));
  return { estimate, truths, errors, residuals };
}

/** Its variance has two parts: which cases there are, and which of them were labelled. */
function correctedInterval(
  changes: readonly LabelledChange[],
  side: Side,
  alpha: number,
): Interval {
  const clusters = clustersOf(valuesOf(changes, side));
  if (clusters.length < 2) return ANYTHING;
  const { estimate, truths, errors, residuals } = correct(changes, side);
  const least = leastSize(changes);
  // Labels cannot show how alike a cluster's cases are, so both bounds take them to be all alike.
  const ofCases = Math.min(
    covariance(truths, truths) / least,
    (Math.sqrt(jackknife(clusters).variance) + Math.sqrt(covariance(errors, errors) / least)) ** 2,
  );
  const ofLabels = covariance(residuals, residuals) * (1 / errors.length - 1 / changes.length);
  const size = Math.min(errors.length, least);
  const spread = { variance: ofCases + ofLabels, size, unseen: 1 / size, step: 1 / errors.length };
  return around(estimate, spread, alpha);
}

function hasError(change: LabelledChange): change is Change & { error: number } {
  return change.error !== undefined;
}

function covariance(a: readonly number[], b: readonly number[]): number {
  const [meanA, meanB] = [mean(a), mean(b)];
  const products = sumBy([...a.entries()], ([at, one]) => (one - meanA) * ((b[at] ?? 0) - meanB));
  return products / Math.max(1, a.length - 1);
}
