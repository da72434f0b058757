import type { Cluster } from "../estimates/clusters.js";
import { bisect, firstWhole } from "../math/distributions.js";
import type { Interval } from "../math/proportion.js";
import { Tally } from "./tally.js";

const BETS = 500;
/** Bets lie closer together towards 0 and 1, where the best one for a rate near either end is. */
const EDGES = Float64Array.from(
  { length: BETS + 1 },
  (_, at) => Math.sin((at * Math.PI) / 2 / BETS) ** 2,
);
/** A bet whose log wealth is this far under the best one's adds nothing. To drop it is always valid. */
const NEGLIGIBLE = 15;

/**
 * A confidence sequence for the mean of values from -1 to 1, by betting (Waudby-Smith and Ramdas),
 * with an even mixture of constant bets. A mean is ruled out once betting against it has multiplied
 * the stake by 1/α, which for the true one ever happens with a chance of at most α. Against a mean
 * of 0, w wins and l losses multiply it by 2^(w+l) w! l! / (w+l+1)!.
 */
export class ConfidenceSequence {
  readonly #tally = new Tally();

  /** `largest` is the size of the largest cluster that may come. */
  constructor(
    private readonly alpha: number,
    private readonly largest = 1,
  ) {}

  add(cluster: Cluster, times = 1): void {
    // A bet could lose more than its stake on it, and the guarantee with that.
    if (cluster.size > this.largest) {
      throw new RangeError(
        `A cluster has ${cluster.size} cases, but largestCluster is ${this.largest}`,
      );
    }
    this.#tally.add(cluster, times);
  }

  isAbove(mean: number): boolean {
    return mean < -1 || (this.#tally.total > mean * this.#tally.size && this.#rulesOut(mean));
  }

  isBelow(mean: number): boolean {
    return mean > 1 || (this.#tally.total < mean * this.#tally.size && this.#rulesOut(mean));
  }

  /** The wealth is convex in the mean, so the means that are not ruled out have no gap. */
  lower(): number {
    return this.isAbove(-1) ? bisect(-1, 1, (mean) => !this.isAbove(mean)) : -1;
  }

  upper(): number {
    return this.isBelow(1) ? bisect(-1, 1, (mean) => this.isBelow(mean)) : 1;
  }

  /** The log wealth is concave in the bet, so only the bets around the best one are looked at. */
  #rulesOut(mean: number): boolean {
    if (Math.abs(mean) >= 1) return true;
    const growth = (bet: number): number => this.#logWealth(bet, mean);
    const best = firstWhole(0, BETS - 1, (bet) => growth(bet + 1) <= growth(bet));
    const most = growth(best);
    if (most < -Math.log(this.alpha)) return false;
    let wealth = 0;
    for (const [start, step] of [
      [best, 1],
      [best - 1, -1],
    ] as const) {
      for (let bet = start; bet >= 0 && bet < BETS; bet += step) {
        const grown = growth(bet);
        if (grown < most - NEGLIGIBLE) break;
        wealth += Math.exp(grown) * (edge(bet + 1) - edge(bet));
        if (wealth >= 1 / this.alpha) return true;
      }
    }
    return false;
  }

  #logWealth(bet: number, mean: number): number {
    const onHigher = (edge(bet) + edge(bet + 1)) / 2;
    const stake = (onHigher / (1 + mean) - (1 - onHigher) / (1 - mean)) / this.largest;
    return this.#tally.sum(({ size, total }) => Math.log1p(stake * (total - mean * size)));
  }
}

function edge(at: number): number {
  return EDGES[at] ?? 1;
}

/**
 * A 95% interval for a rate out of `n`, which holds however the moment to stop was chosen.
 *
 * @example
 * anytimeInterval(0.85, 80); // about [0.7, 0.95]
 */
export function anytimeInterval(rate: number, n: number): Interval {
  if (n === 0) return [0, 1];
  const sequence = new ConfidenceSequence(0.05);
  sequence.add({ size: 1, total: 1 }, rate * n);
  sequence.add({ size: 1, total: -1 }, (1 - rate) * n);
  return [(1 + sequence.lower()) / 2, (1 + sequence.upper()) / 2];
}
