import { bisect, firstWhole, hypergeometricCdf, roundedBinomialCdf, Z95 } from "./distributions.js";
import { clip, ratio } from "./summaries.js";

/** The bounds of a two-sided interval, at 95% unless another confidence was asked for. */
export type Interval = [lower: number, upper: number];

/** `k` out of `n`. With nothing counted, `rate` is null and the intervals span 0 to 1. */
export type Proportion = {
  k: number;
  n: number;
  rate: number | null;
  /**
   * The one to print. Wilson's interval is too narrow on the side that faces 0 or 1, so this is
   * the exact one, with Wilson's lower bound wherever that shows a rate above one half.
   */
  interval95: Interval;
  wilson95: Interval;
  clopperPearson95: Interval;
};

/** Wilson's score interval. `n` may be an effective sample size, which need not be whole. */
export function wilson(rate: number, n: number, z = Z95): Interval {
  if (n === 0) return [0, 1];
  const weight = z ** 2 / n;
  const centre = rate + weight / 2;
  const reach = z * Math.sqrt((rate * (1 - rate) + weight / 4) / n);
  return [
    rate === 0 ? 0 : clip((centre - reach) / (1 + weight)),
    rate === 1 ? 1 : clip((centre + reach) / (1 + weight)),
  ];
}

/** Wilson's interval with a continuity correction, which keeps its coverage near 0 and 1. */
export function correctedWilson(rate: number, n: number): Interval {
  if (n === 0) return [0, 1];
  return [wilson(clip(rate - 0.5 / n), n)[0], wilson(clip(rate + 0.5 / n), n)[1]];
}

/** The exact interval for `k` out of `n` independent items. */
export function clopperPearson(k: number, n: number, confidence = 0.95): Interval {
  const tail = (1 - confidence) / 2;
  return [
    k === 0 ? 0 : bisect(0, 1, (p) => roundedBinomialCdf(k - 1, n, p) < 1 - tail),
    k === n ? 1 : bisect(0, 1, (p) => roundedBinomialCdf(k, n, p) < tail),
  ];
}

/** The exact interval for the rate among `size` items, of which `n` were drawn and `k` were hits. */
export function hypergeometric(k: number, n: number, size: number, confidence: number): Interval {
  const fewest = (seen: number): number =>
    firstWhole(
      seen,
      size - (n - seen),
      (hits) => 1 - hypergeometricCdf(seen - 1, n, size, hits) > (1 - confidence) / 2,
    );
  return [fewest(k) / size, (size - fewest(n - k)) / size];
}

/** A rate with its intervals, for independent items. */
export function proportion(k: number, n: number): Proportion {
  const rate = ratio(k, n);
  const wilson95 = wilson(rate ?? 0, n);
  const exact = clopperPearson(k, n);
  const lower = wilson95[0] >= 0.5 ? wilson95[0] : exact[0];
  return { k, n, rate, interval95: [lower, exact[1]], wilson95, clopperPearson95: exact };
}
