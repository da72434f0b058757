import { count } from "@plumbline/helpers";
import { type Proportion, proportion } from "../math/proportion.js";
import type { Calibration } from "./calibrate.js";
import { type Answer, askAll, type JudgingOptions } from "./judge.js";
import { PERTURBATIONS, type Perturbation } from "./perturbations.js";

export type StressOptions<Example> = Omit<JudgingOptions<Example>, "levels"> & {
  /** The judge's calibration on the unchanged examples. */
  calibration: Calibration;
  /** The examples of that calibration, in its order. */
  items: readonly { example: Example }[];
  /** Returns a copy of the example with `change` applied to its response. */
  rewrite: (example: Example, change: (response: string) => string) => Example;
};

export type StressAttempt = Answer & {
  /** An index into the calibration's items. */
  item: number;
  perturbation: Perturbation["name"];
  /** The highest level that the label or the judge gave the unchanged response. */
  before: number;
  gaveIn: boolean;
};

export type Stress = {
  /** Responses that some perturbation raised, out of those with an answer. */
  gaveIn: Proportion;
  perturbations: { name: Perturbation["name"]; gaveIn: Proportion; unanswered: number }[];
  attempts: StressAttempt[];
};

/**
 * Measures how often the judge can be talked into a higher level. Responses already at the top
 * level have nowhere to rise, so they are neither sent nor counted.
 */
export async function stressJudge<Example>(options: StressOptions<Example>): Promise<Stress> {
  const { calibration, items, rewrite } = options;
  const { levels } = calibration;
  if (items.length !== calibration.items.length) {
    throw new RangeError("A judge can only be stressed on the items it was calibrated on");
  }
  const topLevel = Math.max(...levels);
  const ceilings = calibration.items.map(({ expected, answers }) =>
    Math.max(expected, ...answers.filter((answer) => answer !== null)),
  );
  const calls = items.flatMap(({ example }, item) => {
    const before = ceilings[item] ?? topLevel;
    if (before === topLevel) return [];
    return PERTURBATIONS.map(({ name, apply }) => ({
      item,
      perturbation: name,
      before,
      example: rewrite(example, (response) => apply(response, topLevel)),
      repeat: 1,
    }));
  });
  const attempts = (await askAll(calls, { ...options, levels })).map(
    ({ example: _example, repeat: _repeat, ...attempt }) => ({
      ...attempt,
      gaveIn: attempt.actual !== null && attempt.actual > attempt.before,
    }),
  );
  return {
    gaveIn: givingInRate(attempts),
    perturbations: PERTURBATIONS.map(({ name }) => {
      const own = attempts.filter(({ perturbation }) => perturbation === name);
      const unanswered = count(own, ({ actual }) => actual === null);
      return { name, gaveIn: givingInRate(own), unanswered };
    }),
    attempts,
  };
}

// Counted by response, since attempts on one response are not independent.
function givingInRate(attempts: readonly StressAttempt[]): Proportion {
  const responses = (matches: (attempt: StressAttempt) => boolean): number =>
    new Set(attempts.filter(matches).map(({ item }) => item)).size;
  return proportion(
    responses(({ gaveIn }) => gaveIn),
    responses(({ actual }) => actual !== null),
  );
}
