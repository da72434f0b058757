import type { Direction, Interval } from "@plumbline/judge-calibration";

/** The second group's rate less the first's, in percentage points. */
export type PointDifference = {
  estimate: number;
  /** For the process that wrote the documents, so labelling the whole corpus leaves it wide. */
  interval95: Interval;
  result: Direction;
};

export function inPoints(
  estimate: number | null,
  [lower, upper]: Interval,
  result: Direction,
): PointDifference | null {
  if (estimate === null) return null;
  return { estimate: 100 * estimate, interval95: [100 * lower, 100 * upper], result };
}
