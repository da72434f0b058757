import { type Case, type Criterion, rubricsOf } from "@plumbline/contracts";
import { count } from "@plumbline/helpers";
import { type Change, MIN_LABELLED_PAIRS } from "@plumbline/judge-calibration";
import { isLabelOf } from "../rates/outputs.js";
import { MOST_SKIPPED } from "../rates/pass-rates.js";
import { casesInSampleOrder, type Draw, populationOf } from "../rates/population.js";
import type { Run } from "../run/stored-run.js";
import { trialsUnder } from "../run/variant-run.js";
import { type Comparison, exactly, passesBeside, valueOfChoice } from "./changes.js";
import { pairDraws } from "./pair-draws.js";

/** What random labels show of the judge, in one comparison. */
export type JudgeErrors = {
  /** The criteria that have enough of them. */
  criteria: Criterion[];
  /** For each case of the sample, the change by the labels less the change by the judge. */
  byCase: Map<string, Change>;
  /** The sample's cases that lack a label. */
  skipped: number;
  /** Some labels are of an earlier run's outputs, from the same files. */
  isOutdated: boolean;
};

/** A label's level beside the judge's. Null where there was nothing to label. */
type Marks = { label: number; judge: number; isOutdated?: boolean } | null;

/** The marks on a case's two outputs, or on its one pair. Nothing, where a label is missing. */
type MarksOf = (theCase: Case) => Marks[] | undefined;

/**
 * The cases are labelled in one random order, so any start of it is a random sample. A run without
 * its trials gives bounds, which rest on the labels alone.
 */
export function judgeErrors(run: Run, { variantId, preference }: Comparison): JudgeErrors {
  const drawn = (preference ? [preference] : rubricsOf(run.evaluation)).filter(({ labels }) =>
    labels.some((one) => one.drawnFrom),
  );
  const order = drawn.length > 0 ? casesInSampleOrder(run.evaluation) : [];
  const samples = drawn
    .map((criterion) => {
      const marksOf = (preference ? pairMarks : rubricMarks)(run, criterion, variantId);
      return { criterion, marksOf, size: sampleSize(order, marksOf) };
    })
    .filter(({ size }) => size >= MIN_LABELLED_PAIRS);
  const criteria = samples.map(({ criterion }) => criterion);
  const size = samples.length > 0 ? Math.min(...samples.map((one) => one.size)) : 0;
  const marked = order.slice(0, size).flatMap((theCase) => {
    const marks = samples.map(({ marksOf }) => marksOf(theCase));
    return marks.every((one) => one !== undefined) ? { theCase, marks } : [];
  });
  if (marked.length < MIN_LABELLED_PAIRS)
    return { criteria: [], byCase: new Map(), skipped: 0, isOutdated: false };

  const errorIn = (theCase: Case, marks: Marks[][]): Change => {
    if (preference) return errorInPair(marks[0]?.[0]);
    const [first, own] = [undefined, variantId].map((id, side) =>
      errorInOutput(
        criteria,
        marks.map((both) => both[side]),
        restPasses(run, theCase, id, criteria),
      ),
    ) as [Change, Change];
    return { low: own.low - first.high, high: own.high - first.low };
  };
  return {
    criteria,
    byCase: new Map(marked.map(({ theCase, marks }) => [theCase.id, errorIn(theCase, marks)])),
    skipped: size - marked.length,
    isOutdated: marked.some(({ marks }) => marks.flat().some((one) => one?.isOutdated)),
  };
}

/** The longest start of the order that ends on a label, and skips few enough cases. */
function sampleSize(order: readonly Case[], marksOf: MarksOf): number {
  let [size, skipped, hasLabel] = [0, 0, false];
  for (const [at, theCase] of order.entries()) {
    const marks = marksOf(theCase);
    if (!marks && ++skipped > MOST_SKIPPED * order.length) break;
    const isLabelled = !!marks && count(marks, (one) => one !== null) > 0;
    hasLabel ||= isLabelled;
    const ends = isLabelled || (hasLabel && at + 1 === order.length);
    if (ends && skipped <= MOST_SKIPPED * (at + 1)) size = at + 1;
  }
  return size;
}

function rubricMarks(run: Run, criterion: Criterion, variantId: string): MarksOf {
  const sides = [undefined, variantId].map(
    (id) => new Map(populationOf(run, criterion, id).draws.map((one) => [one.case.id, one])),
  );
  const marksOn = (draw: Draw | undefined): Marks | undefined => {
    if (!draw) return null;
    const { label, isAnswered, readOutput } = draw;
    if (!label || label.fit === "stale") return isAnswered === false ? null : undefined;
    const [marks, labelled] = [marksAt(run, criterion, label.index), criterion.labels[label.index]];
    const output = readOutput();
    return (
      marks && {
        ...marks,
        isOutdated: output && labelled && !isLabelOf(labelled, output, criterion),
      }
    );
  };
  return ({ id }) => {
    const both = sides.map((draws) => marksOn(draws.get(id)));
    return both.every((one) => one !== undefined) ? both : undefined;
  };
}

function pairMarks(run: Run, preference: Criterion, variantId: string): MarksOf {
  const draws = new Map(pairDraws(run, preference, variantId).map((one) => [one.case.id, one]));
  return ({ id }) => {
    const { label, readPair } = draws.get(id) ?? {};
    if (!label) return "choice" in (readPair?.() ?? {}) ? [null] : undefined;
    const marks = marksAt(run, preference, label.index);
    const sign = label.isSwapped ? -1 : 1;
    return (
      marks && [
        { label: sign * valueOfChoice(marks.label), judge: sign * valueOfChoice(marks.judge) },
      ]
    );
  };
}

function marksAt(
  run: Run,
  { key, labels }: Criterion,
  index: number,
): NonNullable<Marks> | undefined {
  const judge = run.calibration?.criteria.find((one) => one.key === key)?.items[index]?.actualLevel;
  const label = labels[index]?.expectedLevel;
  return label === undefined || judge === undefined || judge === null
    ? undefined
    : { label, judge };
}

function errorInPair(marks: Marks | undefined): Change {
  return exactly(marks ? marks.label - marks.judge : 0);
}

/** A wrong grade changes the result only where nothing else fails. */
function errorInOutput(
  rubrics: readonly Criterion[],
  marks: readonly (Marks | undefined)[],
  rest: boolean | undefined,
): Change {
  const passesBy = (who: "label" | "judge"): number =>
    Number(rubrics.every(({ passLevel }, at) => (marks[at]?.[who] ?? passLevel) >= passLevel));
  const error = passesBy("label") - passesBy("judge");
  if (rest !== undefined) return exactly(rest ? error : 0);
  return { low: Math.min(0, error), high: Math.max(0, error) };
}

function restPasses(
  { variantTrials }: Run,
  theCase: Case,
  variantId: string | undefined,
  rubrics: readonly Criterion[],
): boolean | undefined {
  const isAll = theCase.expectations.every(
    (one) => "precondition" in one || rubrics.some(({ key }) => key === one.id),
  );
  if (isAll) return true;
  const [trial] = trialsUnder({ trials: 1 }, theCase, variantId);
  const result = trial && variantTrials?.result(trial);
  return result && passesBeside(result, rubrics);
}
