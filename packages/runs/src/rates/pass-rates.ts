import { type Criterion, rubricsOf } from "@plumbline/contracts";
import { plural } from "@plumbline/display";
import {
  estimatePassRate,
  type LabelSource,
  type PassRate,
  type PassRateInput,
} from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";
import { triesEveryCase } from "../store/manifest.js";
import { readOtherResults } from "./other-results.js";
import { casesGradedOn, cleanTrials, isLabelOf, levelForRates, tunedCases } from "./outputs.js";
import { isTunedOn, type Population, populationOf, randomStart } from "./population.js";

/** One criterion's pass rate on the clean arm, as judged and as corrected for the judge's errors. */
export type CriterionRate = PassRate & {
  key: string;
  passLevel: number;
  /** The labels that the correction rests on, and how they count for this run. */
  labels: { count: number; drawn: LabelSource };
  /** Sentences to print beside the figures: every caveat, or why there is no corrected rate. */
  notes: string[];
};

type LabelPair = PassRateInput["labels"][number];

/** `isOutdated`: its case has another output in this run than the one that was labelled. */
export type RandomLabel = LabelPair & {
  isOutdated?: boolean;
  /** For such a label, whether each other expectation held of its own output. */
  otherResults?: Map<string, boolean>;
};

/** Labels, by their index in the criterion, that one method may use. */
type Basis = {
  drawn: LabelSource;
  indexes: number[];
  notes: string[];
  outdated?: Map<string, Map<string, boolean>>;
};

/** Beyond this share of skipped outputs, a sample is the labeller's choice and no longer random. */
export const MOST_SKIPPED = 0.05;

/** Empty unless the run is whole: part of its cases would give a rate that looks like the run's. */
export function passRates(run: Run): CriterionRate[] {
  if ((!run.score && !run.storedScore) || run.manifest.untilDecided) return [];
  return rubricsOf(run.evaluation).flatMap((criterion) => rateOf(run, criterion) ?? []);
}

/** The corrected rates that rest on real outputs which are no random sample of this run. */
export function suggestedRates(run: Run): Map<string, number> {
  if (!triesEveryCase(run.manifest)) return new Map();
  const entries = rubricsOf(run.evaluation).flatMap((criterion) => {
    const rate = criterion.labels.some((one) => one.drawnFrom) && rateOf(run, criterion);
    return rate && rate.labels.drawn === "selected" && rate.corrected.status === "estimated"
      ? [[criterion.key, rate.corrected.estimate] as const]
      : [];
  });
  return new Map(entries);
}

/** A criterion's labels that are a random sample of this run, each beside the judge's level. */
export function randomLabels(run: Run, criterion: Criterion, variantId?: string): RandomLabel[] {
  const sample =
    criterion.labels.some((one) => one.drawnFrom) &&
    randomBasis(run, populationOf(run, criterion, variantId), criterion);
  if (typeof sample !== "object") return [];
  return pairsOf(run, criterion, sample.indexes).map((pair) => ({
    ...pair,
    isOutdated: sample.outdated?.has(pair.caseId ?? ""),
    otherResults: sample.outdated?.get(pair.caseId ?? ""),
  }));
}

function pairsOf(run: Run, { key, labels }: Criterion, indexes: number[]): LabelPair[] {
  const answers = run.calibration?.criteria.find((report) => report.key === key)?.items;
  return indexes.flatMap((index) => {
    const [label, actual] = [labels[index], answers?.[index]?.actualLevel ?? null];
    if (!label) return [];
    return { expected: levelForRates(label), actual, caseId: label.drawnFrom?.caseId };
  });
}

function rateOf(run: Run, criterion: Criterion): CriterionRate | undefined {
  const { key, passLevel } = criterion;
  const trials = cleanTrials(run);
  const results = [...trials.values()].flat();
  // A held-out criterion's grades are taken out of a run before it is shown.
  if (!results.some(({ grades }) => Object.hasOwn(grades, key))) return undefined;
  const cases = casesGradedOn(run.evaluation, criterion).map(({ id, cluster }) => ({
    id,
    cluster,
    // A call that failed has no grade at all.
    trials: (trials.get(id) ?? [])
      .flatMap(({ grades }) => grades[key] ?? [])
      .map((grade) => (grade.status === "graded" ? grade.level : null)),
  }));

  const tuned = tunedCases(run, criterion);
  const untuned = cases.filter(({ id }) => !tuned.has(id));
  const leftOut = `It leaves out the ${plural(tuned.size, "case")} that the judge was tuned on.`;

  const rates = basesOf(run, criterion).map(({ drawn, indexes, notes }): CriterionRate => {
    const pairs = pairsOf(run, criterion, indexes);
    const estimate = (some: typeof cases): PassRate =>
      estimatePassRate({ passLevel, cases: some, labels: pairs, drawn });
    const rate = estimate(cases);
    const { corrected } = tuned.size > 0 ? estimate(untuned) : rate;
    const own =
      corrected.status === "estimated"
        ? [...corrected.caveats, ...(tuned.size > 0 ? [leftOut] : [])]
        : [corrected.message];
    const used = { count: pairs.length, drawn };
    return { key, passLevel, ...rate, corrected, labels: used, notes: [...own, ...notes] };
  });
  // Only the number of labels picks the method. Picking by the result would be shopping for one.
  return rates.find(({ corrected }) => corrected.status !== "too-few-labels") ?? rates.at(-1);
}

/** The best basis first. Written labels never join a random sample, nor stale ones a fresh one. */
function basesOf(run: Run, criterion: Criterion): Basis[] {
  // Newest first, since only one label of a case counts.
  const newestFirst = [...criterion.labels.entries()].reverse();
  const population = criterion.labels.some((one) => one.drawnFrom)
    ? populationOf(run, criterion)
    : undefined;
  const usable = newestFirst.filter(([, label]) => !population?.isForeign(label));
  const all = usable.map(([index]) => index);
  const real = all.filter((index) => criterion.labels[index]?.drawnFrom);
  if (!population || real.length === 0) {
    const notes = population
      ? [
          "The drawn labels are of other variants, or of this one before it changed, and are not used.",
        ]
      : [];
    return [{ drawn: "written", indexes: all, notes }];
  }

  const sample = randomBasis(run, population, criterion);
  const notes = [
    typeof sample === "string"
      ? `The drawn labels are not a random sample of this run: ${sample}.`
      : `The random sample has ${sample.indexes.length} of the 20 labels that it takes to stand alone.`,
  ];
  const selected: Basis = { drawn: "selected", indexes: real, notes };
  return [
    ...(typeof sample === "string" ? [] : [sample]),
    selected,
    ...(real.length < all.length ? [{ drawn: "written" as const, indexes: all, notes }] : []),
  ];
}

/** The labels that are a random sample of this run's outputs, or why there are none. */
function randomBasis(
  { evaluation }: Run,
  { draws }: Population,
  criterion: Criterion,
): Basis | string {
  const start = randomStart(draws);
  if (typeof start === "string") return start;
  const sample = start.filter((draw) => !isTunedOn(draw, criterion));

  // A label that does not count for another reason was picked by hand, as a skip is.
  const indexes = sample.flatMap(({ label }) =>
    label && label.index < criterion.labels.length ? label.index : [],
  );
  const skipped = sample.length - indexes.length;
  const skips = `${skipped} of the ${start.length} outputs drawn ${skipped === 1 ? "was" : "were"} skipped`;
  if (skipped > MOST_SKIPPED * start.length) return skips;
  const outdated = sample.flatMap(({ case: theCase, label, readOutput }) => {
    const labelled = label && criterion.labels[label.index];
    if (!labelled || isLabelOf(labelled, readOutput(), criterion)) return [];
    return [[theCase.id, readOtherResults(evaluation, theCase, labelled)] as const];
  });
  const notes = [
    skipped > 0 && `${skips}, which biases the rate if they were the hard ones.`,
    outdated.length > 0 &&
      "The labels come from an earlier run of the same files, so they cannot help this one to meet a minimum. If a model or service behind the target has changed since, remove them and label again.",
  ].filter((note) => note !== false);
  return { drawn: "random", indexes, notes, outdated: new Map(outdated) };
}
