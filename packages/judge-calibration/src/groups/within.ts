import { sum } from "@plumbline/helpers";
import { normalReach } from "../math/distributions.js";
import { wilson } from "../math/proportion.js";
import { clip, ratio } from "../math/summaries.js";
import {
  type Counted,
  compareGroups,
  type Difference,
  joinIntervals,
  withResult,
} from "./difference.js";
import {
  confidenceOf,
  type Draw,
  extremes,
  type GroupCounts,
  type IntervalOptions,
  knownRate,
} from "./rate.js";

/** The documents of both groups that share one value of another column. */
export type StratumCounts = { first: GroupCounts; second: GroupCounts };

export type Within = {
  /** In the order given. */
  strata: {
    /** Null when a group has no sampled document here. */
    difference: Difference | null;
    /** The stratum's share of `standardized`. */
    weight: number;
    /** Opposite to the overall difference by more than chance, given the number of strata. */
    reversed: boolean;
  }[];
  /** The difference with the same mix of strata in both groups. Null when none holds both. */
  standardized: Difference | null;
  /**
   * Whether `standardized` is opposite to the overall difference: `clear` when its interval leaves
   * out zero, `possible` when only its estimate is on the other side.
   */
  signFlip: "clear" | "possible" | "none";
};

export type WithinOptions = IntervalOptions & {
  /** By default Mantel-Haenszel's. With `size`, a stratum counts by its documents. */
  weights?: "mantel-haenszel" | "size";
};

type Side = keyof StratumCounts;
type Weighted = StratumCounts & { weight: number };

const ROUNDING = 1e-12;

/**
 * The difference of two groups within each stratum, and the weighted mean of those differences.
 * `overall` is the estimate that ignores the strata.
 *
 * @example compareWithin(byCompany, compareGroups(basic, pro).estimate).signFlip // "clear"
 */
export function compareWithin(
  strata: readonly StratumCounts[],
  overall: number | null,
  options: WithinOptions = {},
): Within {
  const weigh = (stratum: StratumCounts): number => weightOf(stratum, options);
  const total = sum(strata.map(weigh));
  const weighted = strata.map((one) => ({ ...one, weight: ratio(weigh(one), total) ?? 0 }));
  const compared = weighted.filter(({ weight }) => weight > 0);
  const opposes = (value: number | null): boolean =>
    Math.sign(overall ?? 0) * (value ?? 0) < -ROUNDING;
  const clearlyOpposes = ({ interval }: Difference): boolean => interval.every(opposes);
  // Among many strata, some lean the other way by chance alone.
  const forAll = { ...options, confidence: 1 - (1 - confidenceOf(options)) / compared.length };

  const standardized = compared.length === 0 ? null : standardize(compared, options);
  return {
    strata: weighted.map(({ first, second, weight }) => {
      if (weight === 0) return { difference: null, weight, reversed: false };
      const leans = opposes(second.positives / second.sampled - first.positives / first.sampled);
      return {
        // Exact intervals are slow, and of thousands of strata a caller shows a few.
        get difference() {
          return compareGroups(first, second, options);
        },
        weight,
        reversed: leans && clearlyOpposes(compareGroups(first, second, forAll)),
      };
    }),
    standardized,
    signFlip:
      standardized === null || !opposes(standardized.estimate)
        ? "none"
        : clearlyOpposes(standardized)
          ? "clear"
          : "possible",
  };
}

/** By documents, since weights from the sample would make each size of sample estimate another mean. */
function weightOf({ first, second }: StratumCounts, { weights }: WithinOptions): number {
  if (first.sampled === 0 || second.sampled === 0) return 0;
  const size = first.documents + second.documents;
  return weights === "size" ? size : (first.documents * second.documents) / size;
}

function standardize(strata: readonly Weighted[], options: IntervalOptions): Difference {
  const [only] = strata;
  if (only && strata.length === 1) return compareGroups(only.first, only.second, options);
  const measure = (side: Side, extreme: "fewest" | "most"): Counted =>
    weightedRate(
      strata.map((one) => ({ ...extremes(one[side], options)[extreme], weight: one.weight })),
      normalReach(confidenceOf(options)),
    );
  const known = strata.flatMap(({ first, second, weight }) => {
    const [from, to] = [knownRate(first), knownRate(second)];
    return from === null || to === null ? [] : [{ weight, difference: to - from }];
  });
  return withResult(
    ratio(
      sum(known.map(({ weight, difference }) => weight * difference)),
      sum(known.map(({ weight }) => weight)),
    ),
    [
      joinIntervals(measure("first", "most"), measure("second", "fewest"))[0],
      joinIntervals(measure("first", "fewest"), measure("second", "most"))[1],
    ],
  );
}

/**
 * Wilson's interval at the effective sample size, with a continuity correction of half the
 * heaviest document. Joining the strata's own intervals would fail where each has a few documents.
 */
function weightedRate(parts: readonly (Draw & { weight: number })[], z: number): Counted {
  const rate = clip(sum(parts.map(({ weight, hits, drawn }) => (weight * hits) / drawn)));
  let [unitVariance, variance, heaviest] = [0, 0, 0];
  for (const { weight, hits, drawn, size } of parts) {
    if (drawn === size) continue;
    const share = (weight / drawn) ** 2 * (1 - drawn / size);
    unitVariance += share * drawn;
    variance += share * (hits * (1 - rate) ** 2 + (drawn - hits) * rate ** 2);
    heaviest = Math.max(heaviest, weight / drawn);
  }
  if (heaviest === 0) return { rate, interval: [rate, rate], rounding: 0 };
  const n = 1 / Math.max(unitVariance, ratio(variance, rate * (1 - rate)) ?? 0);
  const bound = (shift: number): [number, number] => wilson(clip(rate + shift), n, z);
  return {
    rate,
    interval: [bound(-heaviest / 2)[0], bound(heaviest / 2)[1]],
    rounding: heaviest / 2,
  };
}
