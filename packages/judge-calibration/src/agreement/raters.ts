import { count, sum } from "@plumbline/helpers";
import { type Alphas, alphas } from "./coefficients.js";

/**
 * How far any number of raters agree with each other. `ratings` has a row for each item; a rating
 * that is null or off the scale is left out.
 */
export function measureRaters({
  levels,
  ratings,
}: {
  levels: readonly number[];
  ratings: readonly (readonly (number | null)[])[];
}): Alphas {
  const tallies = ratings
    .map((row) => levels.map((level) => count(row, (rating) => rating === level)))
    .filter((tally) => sum(tally) >= 2);
  const pairsIn = (tally: number[], a: number, b: number): number =>
    ((tally[a] ?? 0) * ((tally[b] ?? 0) - Number(a === b))) / (2 * (sum(tally) - 1));
  return alphas(
    levels.map((_, a) => levels.map((_, b) => sum(tallies.map((tally) => pairsIn(tally, a, b))))),
    levels,
  );
}
