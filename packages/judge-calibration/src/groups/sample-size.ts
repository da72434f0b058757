import { firstWhole } from "../math/distributions.js";
import { compareGroups } from "./difference.js";
import { type GroupCounts, groupRate, type IntervalOptions } from "./rate.js";

/**
 * How many documents to sample from each group, so that the difference of any two is known to
 * within ±`margin` (0.05 for 5 points) at the least favourable rates. With one group it is the rate
 * that is. Never more than the largest group. Unknown labels widen an interval beyond the margin.
 *
 * @example sampleForMargin(0.05, [1500, 1500]) // 508
 */
export function sampleForMargin(
  margin: number,
  groupSizes: readonly number[],
  options: IntervalOptions = {},
): number {
  if (!(margin > 0)) throw new RangeError(`A margin is above 0, such as 0.05; got ${margin}`);
  const [largest = 0, next] = groupSizes.toSorted((a, b) => b - a);
  return firstWhole(1, largest, (size) => {
    const halfPositive = (documents: number): GroupCounts => {
      const sampled = Math.min(size, documents);
      return { documents, sampled, positives: Math.floor(sampled / 2), unknown: 0 };
    };
    const { interval } =
      next === undefined
        ? groupRate(halfPositive(largest), options)
        : compareGroups(halfPositive(largest), halfPositive(next), options);
    return interval[1] - interval[0] <= 2 * margin;
  });
}
