import { type Interval, wilson } from "@plumbline/judge-calibration";
import { effectOf } from "@plumbline/tib-data";
import { type Outcome, weightOf } from "../sample/cells.js";
import {
  type Comparison,
  claimsOf,
  possibleOutcomes,
  type ReadCell,
  tallyOf,
  type Weighted,
} from "./readings.js";

/**
 * A finding's effect in percentage points: the second group's rate less the first's or, in a
 * compound finding, the second condition's rate where the first holds less where it does not.
 */
export type AuditedEffect = {
  /** By the participant's labels. Null if a side has no known label. */
  claimed: number | null;
  /** As the blind pass would find it in the whole population. Null if the sample cannot say. */
  estimate: number | null;
  /** Allows for the draw of the sample, not for documents beyond this corpus. */
  interval95: Interval | null;
};

const MAX_POINTS = 100;

/** Scales each cell's readings up to its size. A cell that was not sampled stays as claimed. */
export function estimateEffect(comparison: Comparison): AuditedEffect {
  const { cells } = comparison;
  const claimed = pointsOf(cells.map(claimsOf));
  const documents = cells.flatMap(documentsOf);
  const estimate = pointsOf(documents);
  if (estimate === null) return { claimed, estimate, interval95: null };

  const { n0, n1, hits0, hits1 } = tallyOf(documents);
  const total: Weighted[] = [
    { side: "negative", state: "positive", weight: hits0 },
    { side: "negative", state: "negative", weight: n0 - hits0 },
    { side: "positive", state: "positive", weight: hits1 },
    { side: "positive", state: "negative", weight: n1 - hits1 },
  ];
  const shifts = cells
    .flatMap((cell) => plausibleMoves(cell, possibleOutcomes(comparison, cell)))
    .map((move) => (pointsOf([...total, ...move]) ?? estimate) - estimate);
  const reach = (sign: 1 | -1): number => Math.hypot(...shifts.filter((shift) => sign * shift > 0));
  return {
    claimed,
    estimate: hasUnreadSide(cells) ? null : estimate,
    interval95: [
      Math.max(-MAX_POINTS, estimate - reach(-1)),
      Math.min(MAX_POINTS, estimate + reach(1)),
    ],
  };
}

export function documentsOf(cell: ReadCell): Weighted[] {
  return cell.readings.length > 0 ? cell.readings : [claimsOf(cell)];
}

export function pointsOf(documents: readonly Weighted[]): number | null {
  const tally = tallyOf(documents);
  // Weights that cancel leave rounding errors, not zero.
  return Math.min(tally.n0, tally.n1) < 1e-6 ? null : effectOf(tally);
}

/**
 * For each outcome but the cell's commonest, the documents that would move to it, and from it, at
 * the bounds of Wilson's interval. Joining these (MOVER) gives width to errors that were not seen.
 */
function plausibleMoves(cell: ReadCell, outcomes: readonly Outcome[]): Weighted[][] {
  const { size, readings, effectiveSample } = cell;
  const unseen = size - readings.length;
  const documents = documentsOf(cell);
  const [commonest, ...others] = outcomes
    .map(({ side, state }) => {
      const weight = weightOf(documents.filter((one) => one.side === side && one.state === state));
      return { side, state, weight };
    })
    .sort((a, b) => b.weight - a.weight);
  if (commonest === undefined || unseen === 0) return [];
  return others.flatMap((other) =>
    wilson(other.weight / size, (effectiveSample * size) / unseen).map((share) => {
      const moved = Math.min(share * size - other.weight, commonest.weight, unseen);
      return [
        { ...other, weight: moved },
        { ...commonest, weight: -moved },
      ];
    }),
  );
}

/** Where most of a side lies in cells that were not sampled, an estimate would only echo the claim. */
function hasUnreadSide(cells: readonly ReadCell[]): boolean {
  const all = tallyOf(cells.map(claimsOf));
  const unread = tallyOf(cells.filter(({ readings }) => readings.length === 0).map(claimsOf));
  return unread.n0 > all.n0 / 2 || unread.n1 > all.n1 / 2;
}
