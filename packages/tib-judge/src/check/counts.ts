import { count } from "@plumbline/helpers";
import type { Difference, Direction, GroupCounts, Interval } from "@plumbline/judge-calibration";
import type { DocumentLabel } from "./labelling/annotator.js";

/** A difference of rates, as results spell it. */
export type Estimate = { estimate: number | null; interval95: Interval; result: Direction };

/** In `counts`, an unreadable document is unknown: it could be either. */
export function countLabels(
  documents: number,
  sampled: readonly Pick<DocumentLabel, "state">[],
): { counts: GroupCounts; unreadable: number } {
  const labelled = (wanted: DocumentLabel["state"]): number =>
    count(sampled, ({ state }) => state === wanted);
  const unreadable = labelled("unreadable");
  const unknown = labelled("unknown") + unreadable;
  const counts = { documents, sampled: sampled.length, positives: labelled("positive"), unknown };
  return { counts, unreadable };
}

export function estimateOf({ estimate, interval, result }: Difference): Estimate {
  return { estimate, interval95: interval, result };
}

/** Bonferroni's level for each of the comparisons among so many groups. */
export function confidenceForEach(groups: number, confidence = 0.95): number {
  return groups <= 2 ? confidence : 1 - (1 - confidence) / (groups - 1);
}
