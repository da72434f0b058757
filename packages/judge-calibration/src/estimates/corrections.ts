import { normalReach, Z95 } from "../math/distributions.js";
import { correctedWilson, type Interval, wilson } from "../math/proportion.js";
import { clip } from "../math/summaries.js";

/** What a judge passed in a run, and how it did on a separate, labelled set. */
export type PassCounts = {
  /** Out of `N`. It need not be whole: a case counts as the share of its trials that passed. */
  judgePasses: number;
  N: number;
  /** Labelled fails that the judge failed, out of `m0`. */
  trueNegatives: number;
  m0: number;
  /** Labelled passes that the judge passed, out of `m1`. */
  truePositives: number;
  m1: number;
};

export type RoganGladen = {
  /** Null when the labels do not show the judge to be better than chance. */
  estimate: number | null;
  /** Outside 0 to 1, the error rates on the labels cannot be quite those in the run. */
  unclipped: number | null;
  /** The one to print: `langReiczigel95`, widened to every true rate that the counts allow. */
  interval95: Interval;
  /** The published interval, which is too narrow for a weak judge on a large run. */
  langReiczigel95: Interval;
};

/** With fewer labels of either class, the error rates are too vague to correct anything. */
export const MIN_LABELS_PER_CLASS = 5;

/** A smoothed rate and its variance, after adding `extra` items, half of them hits. */
function smooth(hits: number, n: number, extra: number): { rate: number; variance: number } {
  const rate = (hits + extra / 2) / (n + extra);
  return { rate, variance: (rate * (1 - rate)) / (n + extra) };
}

/**
 * The Rogan-Gladen estimate with the Lang-Reiczigel interval. The labels need not be random.
 * With another `confidence`, both intervals are at that level.
 */
export function roganGladen(counts: PassCounts, confidence = 0.95): RoganGladen {
  const z = normalReach(confidence);
  const { judgePasses, N, trueNegatives, m0, truePositives, m1 } = counts;
  const passes = smooth(judgePasses, N, z ** 2);
  const specificity = smooth(trueNegatives, m0, 2);
  const sensitivity = smooth(truePositives, m1, 2);
  const skill = specificity.rate + sensitivity.rate - 1;
  const beatsChance = trueNegatives * m1 + truePositives * m0 > m0 * m1;
  if (N === 0 || !beatsChance || skill <= 0) {
    return { estimate: null, unclipped: null, interval95: [0, 1], langReiczigel95: [0, 1] };
  }

  const falseAlarms = 1 - trueNegatives / m0;
  const unclipped = (judgePasses / N - falseAlarms) / (truePositives / m1 - falseAlarms);
  const t = (passes.rate + specificity.rate - 1) / skill;
  const centre = t + 2 * z ** 2 * (t * sensitivity.variance - (1 - t) * specificity.variance);
  const variance =
    passes.variance + (1 - t) ** 2 * specificity.variance + t ** 2 * sensitivity.variance;
  const reach = (z * Math.sqrt(variance)) / skill;
  const langReiczigel95: Interval = [clip(centre - reach), clip(centre + reach)];
  const allowed = [clip(unclipped), ...langReiczigel95, ...ratesThatFit(counts, z)];
  return {
    estimate: clip(unclipped),
    unclipped,
    interval95: [Math.min(...allowed), Math.max(...allowed)],
    langReiczigel95,
  };
}

/** The true rates, in steps of 0.001, at which the judge could have passed as many as it did. */
function ratesThatFit(counts: PassCounts, z: number): number[] {
  const measure = (k: number, n: number): Record<"rate" | "down" | "up", number> => {
    const [lower, upper] = wilson(k / n, n, z);
    return { rate: k / n, down: k / n - lower, up: upper - k / n };
  };
  const run = measure(counts.judgePasses, counts.N);
  const onPasses = measure(counts.truePositives, counts.m1);
  const onFails = measure(counts.m0 - counts.trueNegatives, counts.m0);
  return Array.from({ length: 1001 }, (_, step) => step / 1000).filter((rate) => {
    const excess = run.rate - (rate * onPasses.rate + (1 - rate) * onFails.rate);
    const [inRun, inLabels] = excess > 0 ? (["down", "up"] as const) : (["up", "down"] as const);
    const slack =
      run[inRun] ** 2 + (rate * onPasses[inLabels]) ** 2 + ((1 - rate) * onFails[inLabels]) ** 2;
    return excess ** 2 <= slack;
  });
}

export type Ppi = {
  /** The weight given to the judge, from 0 (labels alone) to 1. */
  lambda: number;
  estimate: number;
  variance: number;
  /** The one to print: `wilson95` with a continuity correction and room for unseen errors. */
  interval95: Interval;
  wilson95: Interval;
  /** The published interval, which is too narrow with few labels or a rate near 0 or 1. */
  wald95Unclipped: Interval;
};

/**
 * PPI++, for labels drawn at random from the run's own population. Null without labels.
 * `sharing` is the chance that two draws give different items of one cluster, and widens `interval95`.
 */
export function ppi(counts: PassCounts, sharing = 0): Ppi | null {
  const { judgePasses, N, trueNegatives, m0, truePositives, m1 } = counts;
  const m = m0 + m1;
  if (m === 0) return null;
  const spread = (rate: number): number => rate * (1 - rate);
  const labelledPasses = truePositives + m0 - trueNegatives;
  const [human, judge, run] = [m1 / m, labelledPasses / m, N === 0 ? 0 : judgePasses / N];
  const covariance = truePositives / m - human * judge;
  const pooled = (spread((labelledPasses + judgePasses) / (m + N)) * (m + N)) / (m + N - 1);
  const lambda = N === 0 || pooled === 0 ? 0 : clip(covariance / ((1 + m / N) * pooled));

  const unclipped = human + lambda * (run - judge);
  const residual = spread(human) - 2 * lambda * covariance + lambda ** 2 * spread(judge);
  const variance = (lambda ** 2 * spread(run)) / Math.max(N, 1) + Math.max(0, residual) / m;
  const reach = Z95 * Math.sqrt(variance);
  const estimate = clip(unclipped);
  const effectiveN = (given: number): number => (given === 0 ? m : spread(human) / given);
  // A few labels often show none of a good judge's errors, which does not make it perfect.
  const unseenErrors = 2 * (lambda / m) ** 2;
  const independentN = effectiveN(variance + unseenErrors);
  return {
    lambda,
    estimate,
    variance,
    interval95: correctedWilson(estimate, independentN / (1 + independentN * sharing)),
    wilson95: wilson(estimate, effectiveN(variance)),
    wald95Unclipped: [unclipped - reach, unclipped + reach],
  };
}
