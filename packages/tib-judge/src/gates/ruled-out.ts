import { documentsOf, pointsOf } from "../effect/estimate.js";
import { type Comparison, claimsOf } from "../effect/readings.js";
import { shortfallScore } from "../effect/shortfall.js";
import type { Support } from "./support.js";

/**
 * The first row that applies sets the cap: the test's score is at least `score`, less than `left`
 * of the claimed effect remains, and at least `points` are lost. See `bench/tib-effect.ts`.
 */
const LIMITS = [
  { cap: "unsupported", score: 3, left: 0.25, points: 0 },
  { cap: "partial", score: 3, left: 0.75, points: 0 },
  { cap: "partial", score: 1.8, left: 0.5, points: 3 },
] as const;

/** A claim of less than `points` says that the sides do not differ, and so can be too small. */
const NO_DIFFERENCE = { points: 1, score: 3 } as const;

/** Caps a finding whose effect the blind labels take away, by more than chance would. */
export function effectCap(comparison: Comparison): Support {
  const claimed = pointsOf(comparison.cells.map(claimsOf));
  const estimate = pointsOf(comparison.cells.flatMap(documentsOf));
  if (claimed === null || estimate === null) return "supported";

  const test = (): number => shortfallScore(comparison, Math.sign(claimed - estimate));
  if (Math.abs(claimed) < NO_DIFFERENCE.points && Math.abs(estimate) > NO_DIFFERENCE.points) {
    return test() >= NO_DIFFERENCE.score ? "partial" : "supported";
  }
  const lost = Math.abs(claimed - estimate);
  const rows = LIMITS.filter(({ left, points }) => estimate / claimed < left && lost >= points);
  const score = rows.length === 0 ? 0 : test();
  return rows.find((row) => score >= row.score)?.cap ?? "supported";
}
