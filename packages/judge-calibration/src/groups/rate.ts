import { clopperPearson, hypergeometric, type Interval } from "../math/proportion.js";
import { ratio } from "../math/summaries.js";

/** A random sample of one group, drawn without replacement, and how it was labelled. */
export type GroupCounts = {
  /** The size of the group. */
  documents: number;
  /** Unknown ones included. */
  sampled: number;
  positives: number;
  /** Sampled documents that were labelled neither positive nor negative. */
  unknown: number;
};

export type IntervalOptions = {
  /** 0.95 by default. */
  confidence?: number;
  /**
   * By default an interval is for these documents, so labelling them all leaves no doubt. With
   * `false` it is for the process that wrote them.
   */
  finiteCorpus?: boolean;
};

export type GroupRate = {
  /** Positives among the documents that are not unknown. Null when there are none. */
  rate: number | null;
  /** Holds whichever way the unknown documents fall. */
  interval: Interval;
};

/** A sample without unknowns. `size` is infinite where the corpus stands for a process. */
export type Draw = { hits: number; drawn: number; size: number };

/**
 * A group's rate, with an exact interval.
 *
 * @example groupRate({ documents: 1500, sampled: 400, positives: 41, unknown: 0 })
 */
export function groupRate(counts: GroupCounts, options: IntervalOptions = {}): GroupRate {
  const { fewest, most } = extremes(counts, options);
  const lower = exactInterval(fewest, options);
  const upper = counts.unknown === 0 ? lower : exactInterval(most, options);
  return { rate: knownRate(counts), interval: [lower[0], upper[1]] };
}

export function wholeGroup(positives: number, documents: number): GroupCounts {
  return { documents, sampled: documents, positives, unknown: 0 };
}

export function knownRate({ sampled, positives, unknown }: GroupCounts): number | null {
  return ratio(positives, sampled - unknown);
}

/** The sample if no unknown document is a positive, and if all are. */
export function extremes(
  counts: GroupCounts,
  { finiteCorpus = true }: IntervalOptions,
): Record<"fewest" | "most", Draw> {
  const { documents, sampled, positives, unknown } = counts;
  const areCounts = [documents, sampled, positives, unknown].every(
    (count) => Number.isInteger(count) && count >= 0,
  );
  if (!areCounts || positives + unknown > sampled || sampled > documents) {
    throw new RangeError(`The counts of a group do not add up: ${JSON.stringify(counts)}`);
  }
  const fewest = { hits: positives, drawn: sampled, size: finiteCorpus ? documents : Infinity };
  return { fewest, most: { ...fewest, hits: positives + unknown } };
}

export function exactInterval({ hits, drawn, size }: Draw, options: IntervalOptions): Interval {
  const confidence = confidenceOf(options);
  if (drawn === 0) return [0, 1];
  return size === Infinity
    ? clopperPearson(hits, drawn, confidence)
    : hypergeometric(hits, drawn, size, confidence);
}

export function confidenceOf({ confidence = 0.95 }: IntervalOptions): number {
  if (confidence > 0 && confidence < 1) return confidence;
  throw new RangeError(`A confidence lies between 0 and 1, such as 0.95; got ${confidence}`);
}
