import { count } from "@plumbline/helpers";
import { binomialCdf } from "../math/distributions.js";
import { type Proportion, proportion } from "../math/proportion.js";
import { changedItsMind } from "./choices.js";
import type { Answer } from "./judge.js";

/** The pairs on which both orders agree. A pair without a usable answer is not among them. */
export type PositionConsistency = Proportion & {
  /** Where the orders differ, how often that favoured the answer shown first, and shown second. */
  favouredFirst: number;
  favouredSecond: number;
  /** Null unless the two counts differ by more than chance. */
  leansTo: "first" | "second" | null;
};

const SIGNIFICANCE = 0.05;

/** Measures how much a judge's choice between two answers depends on which it is shown first. */
export function measurePositionConsistency(
  answers: readonly Pick<Answer, "orders">[],
): PositionConsistency {
  const changed = answers.filter(changedItsMind);
  // The second answer is the one that is shown first once they are swapped.
  const favouredFirst = count(changed, ({ orders }) => orders?.[0] === 1 || orders?.[1] === 2);
  const favouredSecond = changed.length - favouredFirst;
  const rarer = Math.min(favouredFirst, favouredSecond);
  const leans = changed.length > 0 && 2 * binomialCdf(rarer, changed.length, 0.5) < SIGNIFICANCE;
  const agreeing = count(answers, ({ orders }) => orders !== undefined) - changed.length;
  return {
    ...proportion(agreeing, answers.length),
    favouredFirst,
    favouredSecond,
    leansTo: leans ? (favouredFirst > favouredSecond ? "first" : "second") : null,
  };
}
