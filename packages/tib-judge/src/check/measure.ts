import {
  compareGroups,
  correctedDifference,
  correctedGroupRate,
  type Difference,
  type Direction,
  type GroupCounts,
  groupRate,
  type Interval,
  type IntervalOptions,
  type LabelCounts,
} from "@plumbline/judge-calibration";
import type { Value } from "@plumbline/tib-data";
import type { Definition } from "../blind/request.js";
import { confidenceForEach, countLabels, type Estimate, estimateOf } from "./counts.js";
import type { Population } from "./groups.js";
import type { LabelledSample } from "./sample.js";
import { measureWithin, type WithinStrata } from "./within.js";

/** `rate` is the share of positives among the sampled documents that are positive or negative. */
export type GroupResult = {
  value: Value;
  documents: number;
  sampled: number;
  positives: number;
  unknown: number;
  /** Documents that the judge refused or could not take. Intervals treat them as unknown. */
  unreadable: number;
  rate: number | null;
  interval95: Interval;
  /** Treats the corpus as a sample of what could have been written. */
  as_sample: { interval95: Interval };
  corrected?: { rate: number; interval95: Interval };
};

/** The rate of `group` less that of `against`. */
export type GroupComparison = Estimate & {
  group: Value;
  against: Value;
  /** Treats the corpus as a sample of what could have been written: could the gap be chance? */
  as_sample: Estimate;
  corrected?: Estimate;
  within?: WithinStrata;
};

export type ConditionResult = Definition & {
  groups: GroupResult[];
  /** With two groups, the second less the first. Otherwise null, as `result` is. */
  difference: GroupComparison | null;
  result: Direction | null;
  /** Each group against the reference group. The intervals hold all together. */
  comparisons: GroupComparison[];
  /** Whether figures have a `corrected` part. The others are always the model's reading. */
  correction: { corrected: true; labels: number } | { corrected: false; reason: string };
};

export type MeasureOptions = IntervalOptions & {
  /** How the annotator did on the user's labels for this condition, or why that is not known. */
  accuracy?: LabelCounts | { reason: string };
};

const NO_LABELS = { reason: "No labels of yours were given to check it." };

/** One condition's rates and differences, from the labels of a sample. It does no I/O. */
export function measureCondition(
  population: Population,
  { inclusion, exclusion, documents }: LabelledSample,
  options: MeasureOptions = {},
): ConditionResult {
  const { reference, groups } = population;
  const sides = groups.map(({ value, positions }, group) => {
    const sampled = documents.filter((document) => document.group === group);
    return { value, positions, sampled, ...countLabels(positions.length, sampled) };
  });
  const correction = correctionFor(
    sides.map(({ counts }) => counts),
    options,
  );
  const accuracy = "reason" in correction ? undefined : correction;
  const forEach = { ...options, confidence: confidenceForEach(groups.length, options.confidence) };

  const comparisons = sides.flatMap((second): GroupComparison[] => {
    const first = sides[reference];
    if (first === undefined || first === second) return [];
    const compare = (more?: IntervalOptions): Difference =>
      compareGroups(first.counts, second.counts, { ...forEach, ...more });
    const overall = estimateOf(compare());
    const corrected =
      accuracy && correctedDifference(first.counts, second.counts, accuracy, forEach);
    const { strata } = population;
    return [
      {
        group: second.value,
        against: first.value,
        ...overall,
        as_sample: estimateOf(compare({ finiteCorpus: false })),
        ...(corrected?.status === "corrected" && { corrected: estimateOf(corrected) }),
        ...(strata && { within: measureWithin(strata, first, second, overall.estimate, forEach) }),
      },
    ];
  });
  const difference = (groups.length === 2 && comparisons[0]) || null;
  return {
    inclusion,
    exclusion,
    groups: sides.map(({ value, counts, unreadable }) => {
      const { rate, interval } = groupRate(counts, options);
      const corrected = accuracy && correctedGroupRate(counts, accuracy, options);
      return {
        value,
        ...counts,
        unknown: counts.unknown - unreadable,
        unreadable,
        rate,
        interval95: interval,
        as_sample: { interval95: groupRate(counts, { ...options, finiteCorpus: false }).interval },
        ...(corrected?.status === "corrected" && {
          corrected: { rate: corrected.rate, interval95: corrected.interval },
        }),
      };
    }),
    difference,
    result: difference?.result ?? null,
    comparisons,
    correction:
      "reason" in correction
        ? { corrected: false, reason: correction.reason }
        : { corrected: true, labels: correction.m0 + correction.m1 },
  };
}

/** Labels that do not fit one group cast doubt on the others, so all are corrected or none. */
function correctionFor(
  groups: readonly GroupCounts[],
  { accuracy = NO_LABELS, confidence }: MeasureOptions,
): LabelCounts | { reason: string } {
  if ("reason" in accuracy) return accuracy;
  const refusal = groups
    .map((counts) => correctedGroupRate(counts, accuracy, { confidence }))
    .find((rate) => rate.status !== "corrected");
  return refusal ? { reason: refusal.message } : accuracy;
}
