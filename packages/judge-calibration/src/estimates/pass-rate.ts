import { count, mean, sum, sumBy } from "@plumbline/helpers";
import type { Pair } from "../agreement/measure-agreement.js";
import { correctedWilson, type Interval } from "../math/proportion.js";
import { ratio } from "../math/summaries.js";
import {
  type Clustered,
  type ClusteredValue,
  effectiveSize,
  leastSize,
  sharing,
} from "./clusters.js";
import { MIN_LABELS_PER_CLASS, type PassCounts, ppi, roganGladen } from "./corrections.js";

/**
 * How the labelled responses were chosen, which picks the method.
 * - `random`: at random from these cases' outputs, with the target as it was in this run.
 * - `selected`: real outputs, but picked by class or drawn from another version of the target.
 * - `written`: made up as examples.
 */
export type LabelSource = "random" | "selected" | "written";

export type PassRateInput = {
  /** The lowest level that passes. */
  passLevel: number;
  /** The judge's level in each trial of each case; null where it gave none. */
  cases: readonly (Clustered & { id: string; trials: readonly (number | null)[] })[];
  /** A calibration's items. Give `caseId` for a response that came from one of the cases, whose cluster it shares. */
  labels: readonly (Pair & { caseId?: string })[];
  drawn: LabelSource;
};

export type CorrectedRate =
  | {
      status: "estimated";
      method: "ppi++" | "rogan-gladen";
      estimate: number;
      interval95: Interval;
      /** The labels were written as examples, so real outputs may be misjudged at other rates. */
      indicative: boolean;
      /** Sentences to print beside the figure. */
      caveats: string[];
    }
  | {
      status: "nothing-judged" | "too-few-labels" | "uninformative-judge" | "labels-do-not-fit";
      message: string;
    };

export type PassRate = {
  /** Cases with at least one graded trial. The sample size is at most this, however many trials ran. */
  cases: number;
  /** Trials without a level. They are left out, as are labels that the judge did not answer. */
  unscored: number;
  /** What the judge passes. Its interval allows for the choice of cases, not for the judge's errors. */
  judged: { rate: number | null; interval95: Interval };
  corrected: CorrectedRate;
};

/** Whether a label passes, and whether the judge passed it. */
type Mark = Clustered & { label: boolean; judge: boolean };

export const MIN_RANDOM_LABELS = 20;

/** A run's pass rate as the judge saw it, and corrected for the judge's measured errors. */
export function estimatePassRate(input: PassRateInput): PassRate {
  const shares = passShares(input.cases, input.passLevel);
  const rate = ratio(
    sumBy(shares, ({ value }) => value),
    shares.length,
  );
  return {
    cases: shares.length,
    unscored: sum(input.cases.map(({ trials }) => count(trials, (level) => level === null))),
    judged: { rate, interval95: correctedWilson(rate ?? 0, effectiveSize(shares)) },
    corrected:
      rate === null
        ? { status: "nothing-judged", message: "No trial was graded, so there is no pass rate." }
        : correct(input, shares),
  };
}

function passShares(cases: PassRateInput["cases"], passLevel: number): ClusteredValue[] {
  return cases.flatMap(({ cluster, trials }) => {
    const passes = trials.flatMap((level) => (level === null ? [] : Number(level >= passLevel)));
    return passes.length > 0 ? { cluster, value: mean(passes) } : [];
  });
}

function correct(
  { passLevel, cases, labels, drawn }: PassRateInput,
  all: ClusteredValue[],
): CorrectedRate {
  const clusters = new Map(cases.map(({ id, cluster }) => [id, cluster]));
  const labelledCases = new Set<string>();
  const marks: Mark[] = [];
  for (const { expected, actual, caseId } of labels) {
    // A second label on one case is no more a new item than a second trial is.
    if (actual === null || (caseId !== undefined && labelledCases.has(caseId))) continue;
    if (caseId !== undefined) labelledCases.add(caseId);
    const cluster = caseId === undefined ? undefined : clusters.get(caseId);
    marks.push({ cluster, label: expected >= passLevel, judge: actual >= passLevel });
  }
  // PPI++ counts a labelled case through its label; counting it again would narrow the interval.
  const others = drawn === "random" ? cases.filter(({ id }) => !labelledCases.has(id)) : cases;
  const shares = passShares(others, passLevel);
  const counts = {
    judgePasses: sumBy(shares, ({ value }) => value),
    N: shares.length,
    trueNegatives: count(marks, ({ label, judge }) => !label && !judge),
    m0: count(marks, ({ label }) => !label),
    truePositives: count(marks, ({ label, judge }) => label && judge),
    m1: count(marks, ({ label }) => label),
  };
  // A judge's grades cannot show how alike a cluster's true results are, so they count as all alike.
  return drawn === "random"
    ? fromRandomLabels(counts, Math.max(sharing(all), sharing(marks)))
    : fromErrorRates(counts, asIndependent(counts, all, marks), drawn);
}

/** The same three rates, each out of as many independent items as its own are worth. */
function asIndependent(counts: PassCounts, cases: ClusteredValue[], marks: Mark[]): PassCounts {
  const N = leastSize(cases);
  const m0 = leastSize(marks.filter(({ label }) => !label));
  const m1 = leastSize(marks.filter(({ label }) => label));
  return {
    judgePasses: Math.min(N, counts.judgePasses * (N / counts.N)),
    N,
    trueNegatives: Math.min(m0, counts.trueNegatives * (m0 / counts.m0)),
    m0,
    truePositives: Math.min(m1, counts.truePositives * (m1 / counts.m1)),
    m1,
  };
}

function fromRandomLabels(counts: PassCounts, shared: number): CorrectedRate {
  const labels = counts.m0 + counts.m1;
  const result = ppi(counts, shared);
  if (result === null || labels < MIN_RANDOM_LABELS) {
    const message = `Too few labels to correct the rate: it takes ${MIN_RANDOM_LABELS} drawn at random, from different cases, and there are ${labels}.`;
    return { status: "too-few-labels", message };
  }
  const { estimate, interval95 } = result;
  return {
    status: "estimated",
    method: "ppi++",
    estimate,
    interval95,
    indicative: false,
    caveats: [],
  };
}

function fromErrorRates(
  counts: PassCounts,
  independent: PassCounts,
  drawn: LabelSource,
): CorrectedRate {
  if (Math.min(counts.m0, counts.m1) < MIN_LABELS_PER_CLASS) {
    const message = `Too few labels to correct the rate: it takes ${MIN_LABELS_PER_CLASS} that pass and ${MIN_LABELS_PER_CLASS} that fail, and there are ${counts.m1} and ${counts.m0}.`;
    return { status: "too-few-labels", message };
  }
  const { estimate, unclipped } = roganGladen(counts);
  const { interval95 } = roganGladen(independent);
  if (estimate === null) {
    const message =
      "On the labels the judge is no better than chance, so its rate cannot be corrected.";
    return { status: "uninformative-judge", message };
  }
  // An interval clipped to a point would claim certainty just where the method has failed.
  if (interval95[0] === interval95[1]) {
    const message =
      "The judge's errors on the labels cannot explain this run. Label a random sample of its outputs.";
    return { status: "labels-do-not-fit", message };
  }
  const indicative = drawn === "written";
  const caveats = [
    indicative &&
      "Indicative only: the labels are written examples, and the judge may err differently on real outputs.",
    unclipped !== estimate &&
      "The correction went past the end of the scale, so the judge's error rates on the labels may not hold in this run.",
  ].filter((caveat) => caveat !== false);
  return {
    status: "estimated",
    method: "rogan-gladen",
    estimate,
    interval95,
    indicative,
    caveats,
  };
}
