import { STATES, type State, type Tally } from "@plumbline/tib-data";
import type { Annotation } from "../blind/reply.js";
import type { AuditFinding } from "../sample/audit.js";
import type { Cell, Outcome } from "../sample/cells.js";

/** An outcome, and the number of documents that have it. */
export type Weighted = Outcome & { weight: number };

/** A cell, with its sampled documents as the blind pass read them. */
export type ReadCell = Omit<Cell, "sampled"> & { readings: Weighted[] };

/** A finding's cells. Groups are facts of the corpus; only a compound finding's sides are labels. */
export type Comparison = { cells: ReadCell[]; isCompound: boolean };

/** `annotations` are in sample order. */
export function readComparison(
  { cells, conditions }: AuditFinding,
  annotations: readonly Annotation[],
): Comparison {
  const read = cells.map(({ sampled, ...cell }) => ({
    ...cell,
    readings: sampled.map(({ at, weight }) => {
      const [first = "unknown", second]: (State | undefined)[] = conditions.map(
        ({ column }) => annotations[at]?.states[column] ?? "unknown",
      );
      return second === undefined
        ? { side: cell.claimed.side, state: first, weight }
        : { side: first, state: second, weight };
    }),
  }));
  return { cells: read, isCompound: conditions.length === 2 };
}

/** What the blind pass might make of a document of this cell. */
export function possibleOutcomes({ isCompound }: Comparison, { claimed }: ReadCell): Outcome[] {
  const sides = isCompound ? STATES : [claimed.side];
  return sides.flatMap((side) => STATES.map((state) => ({ side, state })));
}

export function claimsOf({ claimed, size }: ReadCell): Weighted {
  return { ...claimed, weight: size };
}

export function isKnown({ side, state }: Outcome): boolean {
  return side !== "unknown" && state !== "unknown";
}

/** As in the benchmark's statistics, a document that is unknown in any way is left out. */
export function tallyOf(documents: readonly Weighted[]): Tally {
  const tally = { n0: 0, n1: 0, hits0: 0, hits1: 0 };
  for (const { side, state, weight } of documents) {
    if (state === "unknown") continue;
    const hits = state === "positive" ? weight : 0;
    if (side === "negative") [tally.n0, tally.hits0] = [tally.n0 + weight, tally.hits0 + hits];
    if (side === "positive") [tally.n1, tally.hits1] = [tally.n1 + weight, tally.hits1 + hits];
  }
  return tally;
}
