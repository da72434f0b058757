import { mean, sumBy } from "@plumbline/helpers";
import type { ClusteredValue } from "../estimates/clusters.js";
import type { Interval } from "../math/proportion.js";
import { ConfidenceSequence } from "./betting.js";
import {
  alphaFor,
  type Change,
  differenceOf,
  isScored,
  type VariantDifference,
} from "./changes.js";
import { MIN_LABELLED_PAIRS } from "./fixed-sample.js";
import { scoreBound } from "./score-interval.js";

export type SequentialOptions = {
  comparisons?: number;
  /** The most cases that share a cluster. */
  largestCluster?: number;
  /** A difference that is shown to be smaller than this, either way, is decided too. */
  margin?: number;
  /** The judge's error in the change, on cases that were labelled beforehand. */
  errors?: readonly ClusteredValue[];
};

export type Decision = "better" | "worse" | "within-margin";

/**
 * Compares a variant with the first as cases come in, in a random order. Its decision and its
 * interval hold however often they are looked at.
 *
 * @example
 * const comparison = new SequentialComparison();
 * for (const change of changes) {
 *   comparison.add([change]);
 *   if (comparison.decision()) break;
 * }
 * comparison.difference(); // { estimate: 0.17, interval95: [0.01, 0.33], result: "better" }
 */
export class SequentialComparison {
  readonly #low: ConfidenceSequence;
  readonly #high: ConfidenceSequence;
  readonly #margin: number | undefined;
  readonly #error: { estimate: number; interval: Interval } = { estimate: 0, interval: [0, 0] };
  readonly #scored = { cases: 0, total: 0 };
  #cases = 0;

  constructor({ comparisons = 1, largestCluster, margin, errors = [] }: SequentialOptions = {}) {
    const isCorrected = errors.length >= MIN_LABELLED_PAIRS;
    // The labels and the cases may each mislead, so they share what may go wrong.
    const alpha = alphaFor(isCorrected ? 2 * comparisons : comparisons);
    this.#low = new ConfidenceSequence(alpha, largestCluster);
    this.#high = new ConfidenceSequence(alpha, largestCluster);
    this.#margin = margin;
    if (!isCorrected) return;
    const lower = scoreBound(errors, "low", alpha);
    const upper = scoreBound(errors, "high", alpha);
    const estimate = mean(errors.map(({ value }) => value));
    this.#error = { estimate, interval: [lower, upper] };
  }

  /** Takes one case, or all the cases of one cluster. */
  add(cluster: readonly Change[]): void {
    const size = cluster.length;
    this.#low.add({ size, total: sumBy(cluster, ({ low }) => low) });
    this.#high.add({ size, total: sumBy(cluster, ({ high }) => high) });
    this.#cases += size;
    const scored = cluster.filter(isScored);
    this.#scored.cases += scored.length;
    this.#scored.total += sumBy(scored, ({ low }) => low);
  }

  decision(): Decision | undefined {
    const [least, most] = this.#errorBounds();
    const isAbove = (change: number): boolean => this.#low.isAbove(change - least);
    const isBelow = (change: number): boolean => this.#high.isBelow(change - most);
    if (isAbove(0)) return "better";
    if (isBelow(0)) return "worse";
    const margin = this.#margin;
    return margin && isAbove(-margin) && isBelow(margin) ? "within-margin" : undefined;
  }

  difference(): VariantDifference {
    const [least, most] = this.#errorBounds();
    const { cases, total } = this.#scored;
    return differenceOf((cases && total / cases) + this.#error.estimate, [
      this.#low.lower() + least,
      this.#high.upper() + most,
    ]);
  }

  /** The judge's errors elsewhere can only add to the doubt about a case that it did not score. */
  #errorBounds(): Interval {
    const [least, most] = this.#error.interval;
    const share = this.#cases && this.#scored.cases / this.#cases;
    return [Math.min(least, least * share), Math.max(most, most * share)];
  }
}
