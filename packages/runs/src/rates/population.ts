import {
  allLabels,
  type Case,
  type Criterion,
  type Evaluation,
  isSameText,
  type Label,
} from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import { randomSample } from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";
import { variantRun } from "../run/variant-run.js";
import { digestCases, identityOf, nameOfCases, shortDigest } from "./digests.js";
import { describeOtherResults } from "./other-results.js";
import { casesGradedOn, cleanTrials, isLabelOf, type Output, outputOf } from "./outputs.js";

/**
 * - `own`: drawn from this target and these cases.
 * - `carried`: drawn from these cases, under another target that gave the same output.
 * - `reused`: drawn from other cases or another variant, for the same question and output. It saves labelling twice.
 * - `stale`: drawn from these cases, under another target that gave another output.
 */
type Fit = (typeof BEST_FIRST)[number];
const BEST_FIRST = ["own", "carried", "reused", "stale"] as const;

/** One case's place in the random order in which a run's outputs are labelled. */
export type Draw<Drawn = Output> = {
  case: Case;
  /** From the case's first trial, which is as good a draw as any other. */
  readOutput(): Drawn | undefined;
  /** Its best label, by index among `allLabels`. */
  label?: { index: number; fit: Fit };
};

/** The outputs of one target on one set of cases. `id` goes into every label drawn from them. */
export type Population = {
  id: string;
  draws: (Draw & { readOtherResults(): string | undefined })[];
  /** Whether a label is of another variant, on whose outputs the judge may err in other ways. */
  isForeign(label: Label): boolean;
};

/** `isEarlier` knows the IDs that the same variant had on these cases before it changed. */
export type Origin = { isOwn(ids: string[]): boolean; isEarlier(ids: string[]): boolean };

/**
 * The order is seeded by the cases alone, so every session of labelling and every run continues one
 * sample. Variants are compared on whole cases, so there all criteria share one order.
 */
export function casesInSampleOrder(evaluation: Evaluation, criterion?: Criterion): Case[] {
  const graded = criterion ? casesGradedOn(evaluation, criterion) : evaluation.cases;
  if (evaluation.variants && graded.length < evaluation.cases.length) {
    const own = new Set(graded);
    return casesInSampleOrder(evaluation).filter((one) => own.has(one));
  }
  const cases = graded.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  return randomSample(cases, cases.length, digestCases(cases));
}

/** An output that several variants gave has one label, which names each of their populations. */
export function populationsOf({ drawnFrom }: Label): string[] {
  return drawnFrom?.population?.split(" ") ?? [];
}

/** The drawn labels, each with its index. */
export function labelsByCase(criterion: Criterion): Map<string | undefined, [number, Label][]> {
  return groupBy(allLabels(criterion).entries(), ([, { drawnFrom }]) => drawnFrom?.caseId);
}

/** By default of the first variant. */
export function populationOf(run: Run, criterion: Criterion, variantId?: string): Population {
  const order = casesInSampleOrder(run.evaluation, criterion);
  const { id, ...origin } = originOf(run, criterion, nameOfCases(order), variantId);
  const labels = labelsByCase(criterion);

  const own = variantRun(run, variantId);
  const cases = new Map(variantId ? own.evaluation.cases.map((one) => [one.id, one]) : []);
  const trials = cleanTrials(own);
  const draws = order.map((ofFirst): Population["draws"][number] => {
    const theCase = cases.get(ofFirst.id) ?? ofFirst;
    const [first] = trials.get(theCase.id) ?? [];
    const readOutput = (): Output | undefined => first && outputOf(run, criterion, theCase, first);
    const label = bestFit(
      (labels.get(theCase.id) ?? []).map(([index, one]) => {
        const output = readOutput();
        const isSame = isLabelOf(one, output, criterion);
        const fit = fitOf(one, origin, isSame);
        return { index, fit: fit ?? (isSame && asksTheSame(one, output) ? "reused" : undefined) };
      }),
    );
    const readOtherResults = (): string | undefined =>
      first && describeOtherResults(theCase, criterion, first);
    return { case: theCase, readOutput, readOtherResults, label };
  });
  const isForeign = (label: Label): boolean =>
    populationsOf(label).some((one) => one.includes("-variant-")) && !fitOf(label, origin, false);
  return { id, draws, isForeign };
}

/**
 * Labels follow what a variant is, whatever its name or place, and its name where another looks the
 * same. The name also shows that it has changed. The first stands for the target without variants.
 */
function originOf(
  run: Run,
  criterion: Criterion,
  cases: string,
  variantId?: string,
): Origin & { id: string } {
  const { name, alone, ofFiles, isDistinct } = identityOf(run, criterion, variantId);
  const named = `${cases}-variant-${name}`;
  const own = [
    ...(isDistinct ? [alone] : []),
    ...(run.evaluation.variants ? [`${named}-${shortDigest(alone)}`] : []),
  ];
  const isInherited = (ids: string[]): boolean =>
    variantId === undefined &&
    ids.length === 1 &&
    ids.every((id) => id.startsWith(`${cases}-target-`));
  return {
    id: own.join(" "),
    isOwn: (ids) =>
      own.some((id) => ids.includes(id)) || (isDistinct && isInherited(ids) && ids[0] === ofFiles),
    isEarlier: (ids) => isInherited(ids) || ids.some((id) => id.startsWith(named)),
  };
}

/** Nothing, for a label of other cases or of another variant. */
export function fitOf(
  label: Label,
  { isOwn, isEarlier }: Origin,
  isSameOutput: boolean,
): Fit | undefined {
  const ids = populationsOf(label);
  if (isOwn(ids)) return "own";
  if (!isEarlier(ids)) return undefined;
  return isSameOutput ? "carried" : "stale";
}

export function bestFit<One extends { fit: Fit | undefined }>(
  labels: One[],
): (One & { fit: Fit }) | undefined {
  return BEST_FIRST.map((fit) =>
    labels.find((one): one is One & { fit: Fit } => one.fit === fit),
  ).find(Boolean);
}

/** `align` takes half of each level at random, so what it leaves is a random sample too. */
export function isTunedOn({ label }: Draw<unknown>, criterion: Criterion): boolean {
  const { labels, uncountedLabels } = criterion;
  return !!label && uncountedLabels?.[label.index - labels.length]?.uncounted === "tuned";
}

/** The draws up to the last label that are a random sample of this run, or why none are. */
export function randomStart<One extends Draw<unknown>>(all: readonly One[]): One[] | string {
  const draws = all
    .slice(0, all.findLastIndex(({ label }) => label) + 1)
    .filter((draw) => draw.readOutput());
  const isStale = ({ label }: One): boolean => label?.fit === "stale";
  const upToLast = (test: (draw: One) => boolean): One[] =>
    draws.slice(0, draws.findLastIndex(test) + 1);
  const reached = upToLast(({ label }) => label !== undefined && label.fit !== "reused");
  if (reached.length === 0) return "the cases have changed since they were drawn";
  // Keeping only the outputs that a change left alone would hide what the change did.
  const sample = reached.some(isStale) ? upToLast(({ label }) => label?.fit === "own") : reached;
  return sample.length === 0 || sample.some(isStale)
    ? "the target has changed since they were drawn"
    : sample;
}

function asksTheSame({ example }: Label, output: Output | undefined): boolean {
  return (
    isSameText(example.input, output?.shown.input) &&
    isSameText(example.reference, output?.shown.reference) &&
    Object.entries(example.columns ?? {}).every(([name, text]) =>
      isSameText(text, output?.shown.columns?.[name]),
    )
  );
}
