import type { Cluster } from "../estimates/clusters.js";
import { bisect } from "../math/distributions.js";
import type { Interval } from "../math/proportion.js";

/** Each is the share of a bettor's wealth that goes on "higher". Any mixture of them is valid. */
const BETS = Float64Array.from({ length: 200 }, (_, at) => (at + 0.5) / 200);

/**
 * A confidence sequence for the mean of values from -1 to 1, by betting (Waudby-Smith and Ramdas),
 * with an even mixture of constant bets. A mean is ruled out once betting against it has multiplied
 * the stake by 1/α, which for the true one ever happens with a chance of at most α. Against a mean
 * of 0, w wins and l losses multiply it by 2^(w+l) w! l! / (w+l+1)!.
 */
export class ConfidenceSequence {
  readonly #kinds = new Map<string, Cluster & { times: number }>();
  #size = 0;
  #total = 0;

  /** `largest` is the size of the largest cluster that may come. */
  constructor(
    private readonly alpha: number,
    private readonly largest = 1,
  ) {}

  add({ size, total }: Cluster, times = 1): void {
    const key = `${size} ${total}`;
    this.#kinds.set(key, { size, total, times: times + (this.#kinds.get(key)?.times ?? 0) });
    this.#size += size * times;
    this.#total += total * times;
  }

  isAbove(mean: number): boolean {
    return this.#total > mean * this.#size && this.#rulesOut(mean);
  }

  isBelow(mean: number): boolean {
    return this.#total < mean * this.#size && this.#rulesOut(mean);
  }

  /** The means that are not ruled out. The wealth is convex in the mean, so they have no gap. */
  interval(): Interval {
    const lower = bisect(-1, 1, (mean) => !this.isAbove(mean));
    const upper = bisect(-1, 1, (mean) => this.isBelow(mean));
    return [this.#total === -this.#size ? -1 : lower, this.#total === this.#size ? 1 : upper];
  }

  #rulesOut(mean: number): boolean {
    if (Math.abs(mean) >= 1) return Math.abs(mean) === 1;
    let wealth = 0;
    for (const bet of BETS) {
      const stake = (bet / (1 + mean) - (1 - bet) / (1 - mean)) / this.largest;
      let growth = 0;
      for (const { size, total, times } of this.#kinds.values())
        growth += times * Math.log1p(stake * (total - mean * size));
      wealth += Math.exp(growth) / BETS.length;
    }
    return wealth >= 1 / this.alpha;
  }
}

/**
 * A 95% interval for a rate out of `n`, which holds however the moment to stop was chosen.
 *
 * @example
 * anytimeInterval(0.85, 80); // about [0.7, 0.95]
 */
export function anytimeInterval(rate: number, n: number): Interval {
  const sequence = new ConfidenceSequence(0.05);
  sequence.add({ size: 1, total: 1 }, rate * n);
  sequence.add({ size: 1, total: -1 }, (1 - rate) * n);
  const [lower, upper] = sequence.interval();
  return [(1 + lower) / 2, (1 + upper) / 2];
}
