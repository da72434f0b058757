import { count, sum } from "@plumbline/helpers";
import { type Proportion, proportion } from "../math/proportion.js";
import { ratio } from "../math/summaries.js";
import { alphas, kappa, spearman, squaredSteps, unequal } from "./coefficients.js";

/** A label and the judge's answer. An answer that is missing or off the scale is a null answer. */
export type Pair = { expected: number; actual: number | null };

/** A statistic that is undefined for the given pairs is `null`. */
export type Agreement = {
  n: number;
  /** Null answers. They stay in `n` and count as misses. */
  nulls: number;
  agreement: Proportion;
  /** Rows are the labels' levels; columns are the judge's levels, then null answers. */
  confusion: number[][];
  /** For each level, the share of its labels that the judge matched. */
  recall: (number | null)[];
  /** Cohen's kappa. The coefficients after it leave null answers out. */
  kappa: number | null;
  kappaAnswered: number | null;
  quadraticKappa: number | null;
  alphaNominal: number | null;
  alphaOrdinal: number | null;
  alphaInterval: number | null;
  spearman: number | null;
};

export function assertLabelsOnScale(
  levels: readonly number[],
  items: readonly { expected: number }[],
): void {
  if (new Set(levels).size !== levels.length) {
    throw new RangeError(`The scale ${levels.join(", ")} repeats a level`);
  }
  const offScale = items.find(({ expected }) => !levels.includes(expected));
  if (offScale) {
    throw new RangeError(`The label ${offScale.expected} is not on the scale ${levels.join(", ")}`);
  }
}

/** Measures a judge against labels. `levels` is the whole scale in order, used or not. */
export function measureAgreement({
  levels,
  pairs,
}: {
  levels: readonly number[];
  pairs: readonly Pair[];
}): Agreement {
  assertLabelsOnScale(levels, pairs);
  const confusion = levels.map((label) => {
    const row = pairs.filter(({ expected }) => expected === label);
    const counts = levels.map((level) => count(row, ({ actual }) => actual === level));
    return [...counts, row.length - sum(counts)];
  });
  const answered = confusion.map((row) => row.slice(0, -1));
  return {
    n: pairs.length,
    nulls: pairs.length - sum(answered.flat()),
    agreement: proportion(sum(confusion.map((row, level) => row[level] ?? 0)), pairs.length),
    confusion,
    recall: confusion.map((row, level) => ratio(row[level] ?? 0, sum(row))),
    kappa: kappa(confusion, unequal),
    kappaAnswered: kappa(answered, unequal),
    quadraticKappa: kappa(answered, squaredSteps),
    ...alphas(answered, levels),
    spearman: spearman(answered),
  };
}
