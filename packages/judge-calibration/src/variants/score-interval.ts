import { type ClusteredValue, clustersOf } from "../estimates/clusters.js";
import { ROUNDING } from "../estimates/paired.js";
import { bisect, normalReach } from "../math/distributions.js";
import type { Side } from "./changes.js";
import { Tally } from "./tally.js";

/** A judge's error in a change can be twice as large as a change. */
const FARTHEST = 2;

/**
 * One end of a score interval for the mean of changes, of which a cluster's count as one. For wins,
 * ties and losses it is Tango's with a continuity correction, and leaves out 0 when McNemar's test
 * does. `casesPerLabel` is how many cases the error on a labelled one stands for.
 */
export function scoreBound(
  values: readonly ClusteredValue[],
  side: Side,
  alpha: number,
  casesPerLabel = 1,
): number {
  // The upper bound is the lower one of the values' negatives.
  const sign = side === "low" ? 1 : -1;
  const clusters = clustersOf(values);
  if (clusters.length < 2) return -sign * FARTHEST;
  const tally = new Tally();
  for (const { size, total } of clusters) tally.add({ size, total: sign * total });
  const z = normalReach(1 - alpha);
  const usualSize = tally.sum(({ size }) => size ** 2) / tally.size;
  const changed = tally.sum(({ total }) => Math.abs(total));
  const usualChange = changed > ROUNDING ? tally.sum(({ total }) => total ** 2) / changed : 0;
  // The continuity correction: 1 for wins and losses, and half of what one label can move.
  const step = Math.max(usualChange, (casesPerLabel - 1) / 2);

  /**
   * The variance is that of the likeliest distribution with this mean (empirical likelihood), which
   * may give weight to a loss that the sample missed. It equals `excess / λ` for that distribution's
   * multiplier λ, so the test is whether the likelihood still rises at the λ that would just do.
   */
  const isRuledOut = (mean: number): boolean => {
    const excess = tally.total - mean * tally.size;
    if (excess <= step) return false;
    const multiplier = (z ** 2 * excess) / (excess - step) ** 2;
    const unseenLoss = usualSize * (1 + mean) + casesPerLabel - 1;
    if (multiplier * unseenLoss >= 1) return false;
    const slope = tally.sum(({ size, total }) => {
      const gain = total - mean * size;
      return gain / Math.max(0, 1 + multiplier * gain);
    });
    return slope > 0;
  };
  return sign * bisect(-FARTHEST, FARTHEST, (mean) => !isRuledOut(mean));
}
