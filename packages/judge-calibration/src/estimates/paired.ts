import { count, mean, sum } from "@plumbline/helpers";
import { studentT95, studentTail } from "../math/distributions.js";
import type { Interval } from "../math/proportion.js";
import { type Seed, seededRandom } from "../math/random.js";
import { ratio } from "../math/summaries.js";
import {
  type Clustered,
  type ClusteredValue,
  clustersOf,
  jackknife,
  leastSize,
} from "./clusters.js";

export type PairedInput = {
  /** One pair for each task or case. Average its repeated runs first. A cluster's pairs count as one. */
  pairs: readonly (Clustered & { a: number; b: number })[];
  /** The most by which two scores can differ: 1 for pass rates, 100 for scores out of 100. */
  range: number;
  seed?: Seed;
};

export type PairedDifference = {
  n: number;
  aHigher: number;
  bHigher: number;
  /** The mean of a − b. */
  meanDifference: number | null;
  /** The one to print. Null, like the other intervals, for fewer than two pairs or clusters. */
  interval95: Interval | null;
  /** The sign-flip test: the chance of a difference this large if a and b were interchangeable. */
  p: number;
  /** `p` is below 0.05 and the interval leaves out zero. */
  moreThanNoise: boolean;
  /** These two take all pairs to be independent, and are null where some share a cluster. */
  percentileBootstrap95: Interval | null;
  pairedT95: Interval | null;
};

export const ROUNDING = 1e-9;
const MOST_TO_ENUMERATE = 20;
/** With fewer pairs that differ, the bootstrap's interval is too narrow. */
const FEWEST_TO_BOOTSTRAP = 40;

/** Says whether two sets of scores on the same tasks differ by more than noise. */
export function pairedDifference({ pairs, range, seed = 0 }: PairedInput): PairedDifference {
  const differences = pairs.map(({ a, b }) => a - b);
  if (!differences.every((d) => Math.abs(d) <= range + ROUNDING)) {
    throw new RangeError(`Paired scores must be numbers that differ by at most ${range}`);
  }
  const changes = differences.filter((d) => Math.abs(d) > ROUNDING);
  const values = pairs.map(({ a, b, cluster }) => ({ cluster, value: a - b }));
  const clusters = clustersOf(values);
  const flips = clusters.map(({ total }) => total).filter((d) => Math.abs(d) > ROUNDING);
  const random = seededRandom(seed);
  const p = flips.length <= MOST_TO_ENUMERATE ? exactP(flips) : sampledP(flips, random);
  const isClustered = clusters.length < pairs.length;
  const hasSpread = !isClustered && differences.length >= 2;
  const percentileBootstrap95 = hasSpread ? bootstrap(differences, random) : null;
  const padded = hasSpread ? tInterval(differences, unseenSwing(differences, range)) : null;
  const independent = changes.length >= FEWEST_TO_BOOTSTRAP ? percentileBootstrap95 : padded;
  const interval95 = isClustered ? clusteredT(values, range) : independent;
  return {
    n: pairs.length,
    aHigher: count(changes, (d) => d > 0),
    bHigher: count(changes, (d) => d < 0),
    meanDifference: ratio(sum(differences), differences.length),
    interval95: interval95 && [Math.max(interval95[0], -range), Math.min(interval95[1], range)],
    p,
    moreThanNoise: p < 0.05 && interval95 !== null && (interval95[0] > 0 || interval95[1] < 0),
    percentileBootstrap95,
    pairedT95: hasSpread ? tInterval(differences, 0) : null,
  };
}

/**
 * A p-value for a mean difference of 0 that needs no resampling, so it can be as small as many
 * comparisons require. It is that of the padded t interval, and never under the sign-flip test's least.
 */
export function paddedP(differences: readonly number[], range: number): number {
  const changes = count(differences, (d) => Math.abs(d) > ROUNDING);
  if (changes < 2) return 1;
  const t = mean(differences) / standardError(differences, unseenSwing(differences, range));
  return Math.max(studentTail(t, differences.length - 1), 2 ** (1 - changes));
}

/** 10,000, falling to 2,000 for large inputs so that the answer stays quick. */
function resamples(n: number): number {
  return Math.max(2000, Math.min(10_000, Math.floor(1e7 / n)));
}

function exactP(changes: readonly number[]): number {
  const observed = Math.abs(sum(changes)) - ROUNDING;
  const tail = (next: number, total: number): number => {
    const change = changes[next];
    if (change === undefined) return Number(Math.abs(total) >= observed);
    return (tail(next + 1, total + change) + tail(next + 1, total - change)) / 2;
  };
  return tail(0, 0);
}

function sampledP(changes: readonly number[], random: () => number): number {
  const observed = Math.abs(sum(changes)) - ROUNDING;
  const rounds = resamples(changes.length);
  let asLarge = 0;
  for (let round = 0; round < rounds; round++) {
    let total = 0;
    for (const change of changes) total += change * (2 * Math.floor(2 * random()) - 1);
    if (Math.abs(total) >= observed) asLarge += 1;
  }
  return (1 + asLarge) / (1 + rounds);
}

function bootstrap(differences: readonly number[], random: () => number): Interval {
  const n = differences.length;
  const means = new Float64Array(resamples(n))
    .map(() => {
      let total = 0;
      for (let draw = 0; draw < n; draw++) total += differences[Math.floor(random() * n)] ?? 0;
      return total / n;
    })
    .sort();
  const cut = Math.floor(0.025 * means.length);
  return [means[cut] ?? 0, means[means.length - 1 - cut] ?? 0];
}

/**
 * The size of one more change, which a small sample may well have missed: the largest seen, or up
 * to the whole range where most pairs tie and so say nothing about how large changes are.
 */
function unseenSwing(differences: readonly number[], range: number): number {
  const tied = count(differences, (d) => Math.abs(d) <= ROUNDING) / differences.length;
  return differences.reduce((most, d) => Math.max(most, Math.abs(d)), range * Math.sqrt(tied));
}

/** A t interval on the least that the clusters are worth, widened by one unseen cluster's change. */
export function clusteredT(differences: readonly ClusteredValue[], range: number): Interval | null {
  const clusters = clustersOf(differences);
  if (clusters.length < 2) return null;
  const least = leastSize(differences);
  const { mean: centre, variance } = jackknife(clusters);
  const means = clusters.map(({ size, total }) => total / size);
  const unseen = unseenSwing(means, range) / least;
  const reach = studentT95(Math.max(1, Math.round(least) - 1)) * Math.sqrt(variance + unseen ** 2);
  // With few clusters it reaches past what any change could be.
  return [Math.max(-range, centre - reach), Math.min(range, centre + reach)];
}

export function tInterval(values: readonly number[], extraSwing: number): Interval {
  const centre = mean(values);
  const reach = studentT95(values.length - 1) * standardError(values, extraSwing);
  return [centre - reach, centre + reach];
}

function standardError(values: readonly number[], extraSwing: number): number {
  const n = values.length;
  const centre = mean(values);
  const squares = sum(values.map((value) => (value - centre) ** 2)) + extraSwing ** 2;
  return Math.sqrt(squares / (n - 1) / n);
}
