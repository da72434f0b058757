import { groupBy, sum } from "@plumbline/helpers";
import {
  compareWithin,
  type GroupCounts,
  type IntervalOptions,
  type Within,
} from "@plumbline/judge-calibration";
import { EMPTY, type Field, type Value } from "@plumbline/tib-data";
import { countLabels, type Estimate, estimateOf } from "./counts.js";
import { compareValues } from "./groups.js";
import type { LabelledDocument } from "./sample.js";

/** The difference of two groups among documents that share a value of another column. */
export type WithinStrata = {
  column: string;
  /** With the same mix of strata in both groups. Null when no stratum has both in the sample. */
  difference: Estimate | null;
  /** The same, taking the corpus as a sample. */
  as_sample: Estimate | null;
  sign_flip: Within["signFlip"];
  /** The share of the two groups' documents that lie in `strata`. */
  compared_share: number;
  /**
   * Those with sampled documents of both groups, heaviest first, each taken as a sample. An empty
   * cell is the value null.
   */
  strata: (Estimate & {
    value: Value | null;
    against: GroupCounts;
    group: GroupCounts;
    weight: number;
    reversed: boolean;
  })[];
};

type Side = { positions: readonly number[]; sampled: readonly LabelledDocument[] };

export function measureWithin(
  field: Field,
  firstSide: Side,
  secondSide: Side,
  overall: number | null,
  options: IntervalOptions,
): WithinStrata {
  const [firstCells, secondCells] = [cellsOf(field, firstSide), cellsOf(field, secondSide)];
  const cells = [...firstCells]
    .flatMap(([code, first]) => {
      const second = secondCells.get(code);
      return second ? { value: field.values[code] ?? null, first, second } : [];
    })
    .sort((a, b) => compareValues(a.value ?? "", b.value ?? ""));
  const { standardized, signFlip } = compareWithin(cells, overall, options);
  // A stratum of two documents that were both read is known exactly, and is still no pattern.
  const asSample = compareWithin(cells, overall, { ...options, finiteCorpus: false });
  const compared = sum(cells.map(({ first, second }) => first.documents + second.documents));
  return {
    column: field.column,
    difference: standardized && estimateOf(standardized),
    as_sample: asSample.standardized && estimateOf(asSample.standardized),
    sign_flip: signFlip,
    compared_share: compared / (firstSide.positions.length + secondSide.positions.length),
    strata: cells
      .flatMap(({ value, first: against, second: group }, at) => {
        const { difference, weight = 0, reversed = false } = asSample.strata[at] ?? {};
        return difference
          ? { value, against, group, ...estimateOf(difference), weight, reversed }
          : [];
      })
      .sort((a, b) => b.weight - a.weight),
  };
}

/** The counts of each stratum that has a sampled document, by its code. */
function cellsOf({ codes }: Field, { positions, sampled }: Side): Map<number, GroupCounts> {
  const cells = new Map(
    [...groupBy(sampled, ({ stratum }) => String(stratum))].map(([code, documents]) => [
      Number(code),
      countLabels(0, documents).counts,
    ]),
  );
  for (const position of positions) {
    const cell = cells.get(codes[position] ?? EMPTY);
    if (cell) cell.documents += 1;
  }
  return cells;
}
