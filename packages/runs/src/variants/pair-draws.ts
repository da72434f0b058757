import {
  type Case,
  type Criterion,
  digestBytes,
  type Example,
  isSameText,
  type Label,
  pairExample,
  pairIn,
} from "@plumbline/contracts";
import {
  casesInSampleOrder,
  labelsByCase,
  populationId,
  populationsOf,
} from "../rates/population.js";
import type { Run } from "../run/stored-run.js";
import { trialsUnder } from "../run/variant-run.js";
import { pairOf, type TrialPair } from "./pairs.js";

/** One case's place in the random order in which a variant's pairs are labelled. */
export type PairDraw = {
  case: Case;
  /** From the case's first trial, with the first variant's answer first. */
  readPair(): TrialPair | undefined;
  /** A person is shown the answers in a random order, which `population` records. */
  shown: { isSwapped: boolean; population: string };
  /** By index among the preference's labels. `isSwapped`: it has the further variant's answer first. */
  label?: { index: number; isSwapped: boolean };
};

export function pairDraws(run: Run, preference: Criterion, variantId: string): PairDraw[] {
  const cases = casesInSampleOrder(run.evaluation, preference);
  const ids = [undefined, variantId].map((id) => populationId(run, cases, id));
  const [straight = "", swapped = ""] = [ids, ids.toReversed()].map(
    (both) => `pair-${digestBytes(both.join()).slice(-16)}`,
  );
  const labels = labelsByCase(preference);
  return cases.map((theCase) => {
    const [trial] = trialsUnder({ trials: 1 }, theCase, variantId);
    const readPair = (): TrialPair | undefined =>
      trial && run.variantTrials && pairOf(theCase, trial, run.variantTrials);
    const own = labels.get(theCase.id) ?? [];
    const find = (fits: (label: Label, isSwapped: boolean) => boolean): PairDraw["label"] =>
      own
        .flatMap(([index, one]) =>
          [false, true].flatMap((isSwapped) => (fits(one, isSwapped) ? { index, isSwapped } : [])),
        )
        .at(-1);
    const label =
      find((one, isSwapped) => populationsOf(one).includes(isSwapped ? swapped : straight)) ??
      find(({ example }, isSwapped) => isOfPair(isSwapped ? swap(example) : example, readPair()));
    const isSwapped = /[0-7]$/.test(digestBytes(theCase.id));
    const shown = { isSwapped, population: isSwapped ? swapped : straight };
    return { case: theCase, readPair, shown, label };
  });
}

function swap(example: Example): Example {
  const { first, second } = pairIn(example);
  return pairExample({ ...example, first: second, second: first });
}

function isOfPair(labelled: Example, pair: TrialPair | undefined): boolean {
  if (!pair || !("example" in pair)) return false;
  const [a, b] = [pairIn(labelled), pairIn(pair.example)];
  return (
    isSameText(labelled.input, pair.example.input) &&
    isSameText(a.first, b.first) &&
    isSameText(a.second, b.second)
  );
}
