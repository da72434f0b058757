import { count } from "@plumbline/helpers";
import { type Proportion, proportion } from "../math/proportion.js";

/** A choice between outputs 1 and 2, asked in both orders. Answers name the output, not its place. */
export type SwappedPair = { expected: 1 | 2; original: 1 | 2 | null; swapped: 1 | 2 | null };

export type PositionSwap = {
  /** Pairs where both orders were answered, and chose the same output. */
  consistency: Proportion;
  bothNull: number;
  correctOriginal: number;
  correctSwapped: number;
  correctBoth: number;
  alwaysFirstShown: number;
  alwaysSecondShown: number;
};

/** Measures how much a pairwise judge's choice depends on which output it is shown first. */
export function measurePositionSwap(pairs: readonly SwappedPair[]): PositionSwap {
  const where = (matches: (pair: SwappedPair) => boolean): number => count(pairs, matches);
  const consistent = where(({ original, swapped }) => original !== null && original === swapped);
  return {
    consistency: proportion(consistent, pairs.length),
    bothNull: where(({ original, swapped }) => original === null && swapped === null),
    correctOriginal: where(({ expected, original }) => original === expected),
    correctSwapped: where(({ expected, swapped }) => swapped === expected),
    correctBoth: where((pair) => pair.original === pair.expected && pair.swapped === pair.expected),
    alwaysFirstShown: where(({ original, swapped }) => original === 1 && swapped === 2),
    alwaysSecondShown: where(({ original, swapped }) => original === 2 && swapped === 1),
  };
}
