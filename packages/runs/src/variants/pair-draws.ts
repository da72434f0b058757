import { type Criterion, type Example, isSameText, pairIn } from "@plumbline/contracts";
import { identityOf, nameOfCases, shortDigest } from "../rates/digests.js";
import {
  bestFit,
  casesInSampleOrder,
  type Draw,
  fitOf,
  labelsByCase,
} from "../rates/population.js";
import type { Run } from "../run/stored-run.js";
import { trialsUnder } from "../run/variant-run.js";
import { pairOf, type TrialPair } from "./pairs.js";

/** Its output says whether it belongs in a sample. */
export type PairDraw = Draw<boolean> & {
  /** With the first variant's answer first. */
  readPair(): TrialPair | undefined;
  /** `isSwapped`: the label has the further variant's answer first. */
  label?: { isSwapped: boolean; isOutdated: boolean };
};

/** A label's population says in which order its two answers stand. */
export type PairPopulation = { ids: { straight: string; swapped: string }; draws: PairDraw[] };

/** The pairs of one variant with the first, in the order in which they are labelled. */
export function pairPopulationOf(
  run: Run,
  preference: Criterion,
  variantId: string,
): PairPopulation {
  const cases = casesInSampleOrder(run.evaluation, preference);
  const both = [undefined, variantId].map((id) => identityOf(run, preference, id));
  const [first, own] = both.map(({ name, alone, isDistinct }) =>
    isDistinct ? alone : name + alone,
  );
  const prefix = `${nameOfCases(cases)}-pair`;
  const [straight, swapped] = [
    `${prefix}-${shortDigest([first, own])}`,
    `${prefix}-${shortDigest([own, first])}`,
  ];
  const named = `${prefix}-of-${shortDigest(both.map(({ name }) => name).sort())}`;
  const labels = labelsByCase(preference);
  const draws = cases.map((theCase): PairDraw => {
    const [trial] = trialsUnder({ trials: 1 }, theCase, variantId);
    const readPair = (): TrialPair | undefined =>
      trial && run.variantTrials && pairOf(theCase, trial, run.variantTrials);
    const readings = (labels.get(theCase.id) ?? []).flatMap(([index, label]) =>
      [false, true].map((isSwapped) => {
        const isSame = isOfPair(label.example, readPair()?.example, isSwapped);
        const origin = {
          isOwn: (all: string[]): boolean => all.includes(isSwapped ? swapped : straight),
          isEarlier: (all: string[]): boolean => all.includes(named),
        };
        const fit = fitOf(label, origin, isSame) ?? (isSame ? ("reused" as const) : undefined);
        return { index, fit, isSwapped, isOutdated: !isSame };
      }),
    );
    const label = bestFit(readings);
    const readOutput = (): boolean => {
      const { example, settled } = readPair() ?? {};
      // A label of an earlier run's pair is as good a draw, even if this run's answers are the same.
      return !!example && (!settled || label?.fit === "own");
    };
    return { case: theCase, readPair, readOutput, label };
  });
  return { ids: { straight: `${straight} ${named}`, swapped: `${swapped} ${named}` }, draws };
}

function isOfPair(labelled: Example, drawn: Example | undefined, isSwapped: boolean): boolean {
  if (!drawn) return false;
  const [{ first, second }, pair] = [pairIn(labelled), pairIn(drawn)];
  return (
    isSameText(labelled.input, drawn.input) &&
    isSameText(isSwapped ? second : first, pair.first) &&
    isSameText(isSwapped ? first : second, pair.second)
  );
}
