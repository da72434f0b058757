import { calibrate } from "../calibration/calibrate.js";
import { applyGate, type Gate, type GateResult } from "../calibration/gate.js";
import type { Grade } from "../calibration/judge.js";
import type { Proportion } from "../math/proportion.js";
import { type Gain, gainsNeeded, measureGain, thresholdAt } from "./gain.js";

type Grader<Label> = (label: Label) => Promise<Grade>;

export type ConfirmOptions<Label> = {
  levels: readonly number[];
  passLevel: number;
  gate: Gate;
  /** Under the rubric as it stands. Stored grades will do. */
  current: Grader<Label>;
  /** Left out where tuning found nothing. `currentAfresh` gives none of the grades of `current`. */
  change?: { candidate: Grader<Label>; currentAfresh: Grader<Label> };
  /** Which attempt on these labels this is, from 1. */
  attempt: number;
};

type Measured = { agreement: Proportion; gate: GateResult };

/**
 * - `too-few-misses`: even a perfect candidate could not have been told from chance. It uses up no attempt.
 * - `one-sided`: agreement rose by giving up on a level, or on one side of the pass level.
 */
export type Confirmation = { before: Measured; after: Measured; gainsNeeded: number } & (
  | { result: "no-candidate" | "too-few-misses" }
  | { result: "adopted" | "within-noise" | "one-sided"; gain: Gain & { threshold: number } }
);

/** Measures one candidate on the labels that were held back, and says whether it earns its place. */
export async function confirmChange<Label extends { expected: number; cluster: string }>(
  labels: readonly Label[],
  { levels, passLevel, gate, current, change, attempt }: ConfirmOptions<Label>,
): Promise<Confirmation> {
  const items = labels.map((label) => ({ example: label, expected: label.expected }));
  const measure = async (judge: Grader<Label>): Promise<[Measured, (boolean | null)[]]> => {
    const calibration = await calibrate({ levels, items, judge: (label) => judge(label) });
    const { agreement } = calibration.statistics;
    return [
      { agreement, gate: applyGate({ ...calibration, passLevel }, gate) },
      calibration.items.map(({ expected, actual }) =>
        actual === null ? null : actual === expected,
      ),
    ];
  };
  const needed = gainsNeeded(attempt);
  const [stored, matched] = await measure(current);
  if (!change)
    return { result: "no-candidate", before: stored, after: stored, gainsNeeded: needed };

  const [after, matchedAfter] = await measure(change.candidate);
  const missed = new Set(
    labels.filter((_, at) => matched[at] === false).map(({ cluster }) => cluster),
  );
  if (missed.size < needed)
    return { result: "too-few-misses", before: stored, after, gainsNeeded: needed };

  // People align a judge after a bad result. Against those same grades, any new ones would look better.
  const [before, matchedBefore] = await measure(change.currentAfresh);
  const outcomes = labels.map(({ cluster }, at) => ({
    cluster,
    // Where the judge failed to answer before, nothing shows that it has learned.
    before: matchedBefore[at] ?? !!matchedAfter[at],
    after: !!matchedAfter[at],
  }));
  const gain = { ...measureGain(outcomes), threshold: thresholdAt(attempt) };
  const isReal = gain.p <= gain.threshold && after.agreement.k > before.agreement.k;
  const result = !isReal ? "within-noise" : givesUp(before, after) ? "one-sided" : "adopted";
  return { result, before, after, gain, gainsNeeded: needed };
}

function givesUp(before: Measured, after: Measured): boolean {
  const neglected = ({ gate }: Measured): unknown[] =>
    gate.failures.flatMap((one) => ("level" in one ? one.level : "side" in one ? one.side : []));
  return neglected(after).some((one) => !neglected(before).includes(one));
}
