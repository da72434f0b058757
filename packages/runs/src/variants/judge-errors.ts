import {
  allLabels,
  type Case,
  type Criterion,
  type Evaluation,
  rubricsOf,
} from "@plumbline/contracts";
import { count } from "@plumbline/helpers";
import { type ClusteredValue, MIN_LABELLED_PAIRS } from "@plumbline/judge-calibration";
import { nameOfCases } from "../rates/digests.js";
import { otherExpectations, readOtherResults } from "../rates/other-results.js";
import { casesInSampleOrder, populationsOf } from "../rates/population.js";
import type { Run } from "../run/stored-run.js";
import { trialsUnder } from "../run/variant-run.js";
import { type Comparison, passesBeside } from "./changes.js";
import { isSkipped, isTuned, type Mark, type PairedSample, pairedSample } from "./paired-sample.js";

/** What random labels show of the judge, in one comparison. */
export type JudgeErrors = {
  /** The criteria that have enough of them. */
  criteria: Criterion[];
  /** For each case of the sample, the change by the labels less the change by the judge. */
  byCase: Map<string, ClusteredValue>;
  /** The cases that the judge was tuned on. They count neither in the sample nor beside it. */
  tuned: Set<string>;
  /** The sample's cases that lack a label. */
  skipped: number;
  /** Some labels are of an earlier run's outputs, from the same files. */
  isOutdated: boolean;
  /** Set where labels were drawn, and correct nothing. */
  whyUnused?: string;
};

const UNCHECKED =
  "they are of an earlier run's outputs, on which a check of today's was not run; remove them, and label this run";

const NO_LABELS: JudgeErrors = {
  criteria: [],
  byCase: new Map(),
  tuned: new Set(),
  skipped: 0,
  isOutdated: false,
};

/** The cases are labelled in one random order, so any start of it is a random sample. */
export function judgeErrors(run: Run, { variantId, preference }: Comparison): JudgeErrors {
  const drawn = (preference ? [preference] : rubricsOf(run.evaluation)).filter(hasDrawnLabels);
  if (drawn.length === 0) return NO_LABELS;
  const order = casesInSampleOrder(run.evaluation);
  const found = drawn.map((criterion) => ({
    criterion,
    sample: enough(pairedSample(run, order, criterion, variantId)),
  }));
  const samples = found.flatMap(({ criterion, sample }) =>
    typeof sample === "string" ? [] : { criterion, sample },
  );
  if (samples.length === 0) return { ...NO_LABELS, whyUnused: String(found[0]?.sample) };

  const criteria = samples.map(({ criterion }) => criterion);
  const size = Math.min(...samples.map(({ sample }) => sample.length));
  const drawnCases = order.slice(0, size).map((theCase, place) => ({
    theCase,
    marks: samples.map(({ sample }) => sample[place] ?? []),
  }));
  const tuned = drawnCases.filter(({ marks }) => marks.some(isTuned));
  const marked = drawnCases.filter(({ marks }) => marks.every(isUsable));
  if (marked.length < MIN_LABELLED_PAIRS) return { ...NO_LABELS, whyUnused: tooFew(marked.length) };

  const errorIn = (theCase: Case, marks: Mark[][]): number => {
    const onSide = (side: number): Mark[] => marks.flatMap((both) => both[side] ?? []);
    if (preference) return errorOf(onSide(0));
    const [first = 0, own = 0] = [undefined, variantId].map((id, side) => {
      const error = errorOf(onSide(side));
      // A wrong grade changes the result only where nothing else fails.
      return error && error * (restOf(run, theCase, id, criteria, onSide(side)) ?? Number.NaN);
    });
    return own - first;
  };
  const errors = marked.map(
    ({ theCase, marks }) =>
      [theCase.id, { cluster: theCase.cluster, value: errorIn(theCase, marks) }] as const,
  );
  if (errors.some(([, { value }]) => Number.isNaN(value)))
    return { ...NO_LABELS, whyUnused: UNCHECKED };
  return {
    criteria,
    byCase: new Map(errors),
    tuned: new Set(tuned.map(({ theCase }) => theCase.id)),
    skipped: size - tuned.length - marked.length,
    isOutdated: marked.some(({ marks }) =>
      marks.flat().some((one) => "isOutdated" in one && one.isOutdated),
    ),
  };
}

/** The start of the sample order that holds every label drawn from these cases. */
export function labelledCases(evaluation: Evaluation): Case[] {
  const ids = new Set(
    evaluation.criteria.filter(hasDrawnLabels).flatMap((criterion) => {
      const cases = nameOfCases(casesInSampleOrder(evaluation, criterion));
      return allLabels(criterion)
        .filter((label) => populationsOf(label).some((id) => id.startsWith(cases)))
        .map(({ drawnFrom }) => drawnFrom?.caseId);
    }),
  );
  const order = ids.size > 0 ? casesInSampleOrder(evaluation) : [];
  return order.slice(0, order.findLastIndex(({ id }) => ids.has(id)) + 1);
}

function enough(sample: PairedSample | string): PairedSample | string {
  if (typeof sample === "string") return sample;
  const labelled = count(sample, isUsable);
  return labelled < MIN_LABELLED_PAIRS ? tooFew(labelled) : sample;
}

function isUsable(marks: readonly Mark[]): boolean {
  return !isSkipped(marks) && !isTuned(marks);
}

function tooFew(labelled: number): string {
  return `they cover ${labelled} of the ${MIN_LABELLED_PAIRS} cases that it takes`;
}

function hasDrawnLabels({ labels }: Criterion): boolean {
  return labels.some(({ drawnFrom }) => drawnFrom);
}

/** An output passes if it passes every rubric, so their marks multiply. */
function errorOf(marks: readonly Mark[]): number {
  const by = (who: "label" | "judge"): number =>
    marks.reduce((all, one) => all * (one.status === "labelled" ? one[who] : 1), 1);
  return by("label") - by("judge");
}

/** 1 if the labelled output meets all else that is expected, and 0 if not. Nothing, where that is unknown. */
function restOf(
  { evaluation, variantTrials }: Run,
  theCase: Case,
  variantId: string | undefined,
  rubrics: readonly Criterion[],
  marks: readonly Mark[],
): number | undefined {
  const [earlier] = marks.flatMap((one) =>
    one.status === "labelled" && one.isOutdated ? one.row : [],
  );
  if (earlier) {
    const known = readOtherResults(evaluation, theCase, earlier);
    const results = otherExpectations(theCase, rubrics).map(({ id }) => known.get(id));
    return results.includes(false) ? 0 : results.includes(undefined) ? undefined : 1;
  }
  const [trial] = trialsUnder({ trials: 1 }, theCase, variantId);
  const result = trial && variantTrials?.result(trial);
  return result && Number(passesBeside(result, rubrics));
}
