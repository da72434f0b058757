import { mean, sumBy } from "@plumbline/helpers";
import { ROUNDING } from "../estimates/paired.js";
import {
  alphaFor,
  type Change,
  clipChange,
  differenceOf,
  isScored,
  type Side,
  type VariantDifference,
  valuesOf,
} from "./changes.js";
import { scoreBound } from "./score-interval.js";

/** `error` is the change by the labels less the change by the judge, on a case drawn at random. */
export type LabelledChange = Change & { error?: number };

type Labelled = Change & { error: number };

/** With fewer, labels correct nothing. */
export const MIN_LABELLED_PAIRS = 20;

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
  const labelled = changes.filter(hasError);
  const scored = changes.filter(isScored);
  const judged = mean(scored.map(({ low }) => low)) || 0;
  const isCorrected = labelled.length >= MIN_LABELLED_PAIRS;
  const line = isCorrected ? fitErrors(labelled, judged) : undefined;
  const casesPerLabel = isCorrected ? changes.length / labelled.length : 1;
  const counted = line ? changes.map((one) => correct(one, line, casesPerLabel)) : changes;
  const bound = (side: Side): number =>
    scoreBound(valuesOf(counted, side), side, alphaFor(comparisons), casesPerLabel);
  return differenceOf(judged + (line?.meanError ?? 0), [bound("low"), bound("high")]);
}

/** The judge's error, as a straight line in the change that it saw. */
type ErrorLine = { meanError: number; predict: (change: Change) => number };

/** A slope of 0 trusts the judge but for a constant, and one of -1 leaves only the labels. */
function fitErrors(labelled: readonly Labelled[], judged: number): ErrorLine {
  const offset = (change: Change): number => (isScored(change) ? change.low - judged : 0);
  const centre = mean(labelled.map(offset));
  const spread = sumBy(labelled, (one) => (offset(one) - centre) ** 2);
  const together = sumBy(labelled, (one) => (offset(one) - centre) * one.error);
  const slope = spread > ROUNDING ? clipChange(together / spread, -1, 0) : 0;
  const meanError = mean(labelled.map(({ error }) => error)) - slope * centre;
  return { meanError, predict: (change) => meanError + slope * offset(change) };
}

/**
 * What a case adds to the corrected mean. The spread of these values, cluster by cluster, holds both
 * sources of chance: which cases there are, and which of them were labelled.
 */
function correct(change: LabelledChange, line: ErrorLine, casesPerLabel: number): Change {
  const { cluster, low, high, error } = change;
  const predicted = line.predict(change);
  const missed = error === undefined ? 0 : casesPerLabel * (error - predicted);
  const corrected = { cluster, low: low + predicted + missed, high: high + predicted + missed };
  if (isScored(change) || error !== undefined) return corrected;
  // The judge's errors elsewhere can only add to the doubt about a case that it did not score.
  return { cluster, low: Math.min(corrected.low, low), high: Math.max(corrected.high, high) };
}

function hasError(change: LabelledChange): change is Labelled {
  return change.error !== undefined;
}
