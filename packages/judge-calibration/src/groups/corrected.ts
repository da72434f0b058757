import { MIN_LABELS_PER_CLASS, type PassCounts, roganGladen } from "../estimates/corrections.js";
import { bisect } from "../math/distributions.js";
import type { Interval } from "../math/proportion.js";
import { compareGroups, type Difference, type Measured, withResult } from "./difference.js";
import {
  confidenceOf,
  type Draw,
  extremes,
  type GroupCounts,
  type IntervalOptions,
  wholeGroup,
} from "./rate.js";

/**
 * How the annotator did on `m0` labelled negatives and `m1` labelled positives. Leave out those
 * that it called unknown.
 */
export type LabelCounts = Pick<PassCounts, "trueNegatives" | "m0" | "truePositives" | "m1">;

/** A figure with the annotator's errors taken out, or a sentence on why the labels do not allow it. */
export type Corrected<Figure> =
  | ({ status: "corrected" } & Figure)
  | {
      status:
        | "too-few-labels"
        | "uninformative-annotator"
        | "labels-do-not-fit"
        | "nothing-labelled";
      message: string;
    };

/** Labelling every document leaves the annotator's errors, so the finite corpus is no help here. */
type Options = Pick<IntervalOptions, "confidence">;

/**
 * A group's rate by Rogan-Gladen, if the annotator errs in the group as it did on the labels.
 *
 * @example correctedGroupRate(pro, { trueNegatives: 48, m0: 50, truePositives: 41, m1: 50 })
 */
export function correctedGroupRate(
  counts: GroupCounts,
  labels: LabelCounts,
  options: Options = {},
): Corrected<Measured> {
  if (Math.min(labels.m0, labels.m1) < MIN_LABELS_PER_CLASS) {
    const message = `Too few labels to correct the rates: it takes ${MIN_LABELS_PER_CLASS} positive and ${MIN_LABELS_PER_CLASS} negative, and there are ${labels.m1} and ${labels.m0}.`;
    return { status: "too-few-labels", message };
  }
  if (skill(labels, options).interval[0] <= 0) {
    const message =
      "The labels do not show that the annotator is better than chance, so the rates cannot be corrected.";
    return { status: "uninformative-annotator", message };
  }
  const correct = (judgePasses: number, N: number): ReturnType<typeof roganGladen> =>
    roganGladen({ ...labels, judgePasses, N }, confidenceOf(options));
  const { fewest, most } = extremes(counts, {});
  const rate = correct(counts.positives, counts.sampled - counts.unknown).estimate;
  if (rate === null) {
    const message =
      "No document of a group is positive or negative, so there is no rate to correct.";
    return { status: "nothing-labelled", message };
  }
  // Half a document each way is a continuity correction, which small samples need.
  const lower = correct(Math.max(0, fewest.hits - 0.5), fewest.drawn).interval95[0];
  const upper = correct(Math.min(most.drawn, most.hits + 0.5), most.drawn).interval95[1];
  // An interval clipped to a point would claim certainty just where the method has failed.
  if (lower === upper) {
    const message =
      "The annotator's errors on the labels cannot explain what it found in the corpus. Label documents drawn from this corpus.";
    return { status: "labels-do-not-fit", message };
  }
  return { status: "corrected", rate, interval: [lower, upper] };
}

/**
 * The second group's corrected rate less the first's. With the same errors in both groups, false
 * positives cancel, and the difference that the annotator sees is the true one times its skill.
 */
export function correctedDifference(
  first: GroupCounts,
  second: GroupCounts,
  labels: LabelCounts,
  options: Options = {},
): Corrected<Difference> {
  const from = correctedGroupRate(first, labels, options);
  if (from.status !== "corrected") return from;
  const to = correctedGroupRate(second, labels, options);
  if (to.status !== "corrected") return to;

  const [a, b] = [extremes(first, {}), extremes(second, {})];
  const divisor = skill(labels, options);
  const estimate = to.rate - from.rate;
  const interval: Interval = [
    Math.min(estimate, lowestQuotient(gap(a.most, b.fewest, options), divisor)),
    Math.max(estimate, -lowestQuotient(gap(b.most, a.fewest, options), divisor)),
  ];
  return { status: "corrected", ...withResult(estimate, interval) };
}

type Count = Omit<Draw, "size">;

/** Youden's index: the share of positives found, less the share of negatives taken for positives. */
function skill({ trueNegatives, m0, truePositives, m1 }: LabelCounts, options: Options): Measured {
  return gap({ hits: m0 - trueNegatives, drawn: m0 }, { hits: truePositives, drawn: m1 }, options);
}

function gap(first: Count, second: Count, options: Options): Measured {
  const { estimate, interval } = compareGroups(
    wholeGroup(first.hits, first.drawn),
    wholeGroup(second.hits, second.drawn),
    { ...options, finiteCorpus: false },
  );
  return { rate: estimate ?? 0, interval };
}

/** Fieller's method on uneven intervals: the least q at which `top − q × bottom` could be zero. */
function lowestQuotient(top: Measured, bottom: Measured): number {
  return bisect(-1, 1, (q) => {
    const bottomError = bottom.interval[q > 0 ? 1 : 0] - bottom.rate;
    return top.rate - q * bottom.rate <= Math.hypot(top.rate - top.interval[0], q * bottomError);
  });
}
