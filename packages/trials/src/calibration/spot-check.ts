import { type Evaluation, exampleKey } from "@plumbline/contracts";
import { type Evaluator, EvaluatorError } from "@plumbline/evaluators";
import {
  SPOT_CHECK_ASKS,
  SPOT_CHECK_SIZE,
  spotCheck,
  testsJudge,
} from "@plumbline/judge-calibration";
import type { Receipt } from "@plumbline/judge-client";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { judgesOf } from "./judges.js";
import type { Measured } from "./measure.js";

/** One label of each side. */
const SMALLEST_SIZE = 2;

/**
 * Says what shows that the judge is no longer the one that gave the stored grades, if anything.
 * `graded` is the number of grades that the run has so far.
 */
export async function findChange(
  evaluation: Evaluation,
  evaluator: Evaluator,
  { measurement, asked, models }: Measured,
  { folder, concurrency, maxRequests = Infinity, signal }: ActiveRun,
  graded: number,
): Promise<string | undefined> {
  const { invocationId } = folder.manifest;
  // A pair takes a request for each order.
  const budget = maxRequests / (evaluation.criteria.some(({ compares }) => compares) ? 2 : 1);
  const size = Math.max(SMALLEST_SIZE, Math.min(SPOT_CHECK_SIZE, Math.floor(budget / 2)));
  // A check that may take the whole budget goes on after a resume, until a grade rests on it.
  const recheck = budget > size * SPOT_CHECK_ASKS || `${invocationId}/${graded}`;
  const served = new Set<string>();
  const onReceipts = (receipts: readonly Receipt[]): void => {
    for (const { model } of receipts) if (model) served.add(model);
  };
  const judges = judgesOf(evaluator, concurrency);
  const criteria = evaluation.criteria.map((criterion, position) => {
    const { items: answers = [] } = measurement.criteria[position] ?? {};
    const seen = new Set<string>();
    const items = criterion.labels.flatMap((label, index) => {
      const { example, expectedLevel: expected } = label;
      const { actual = null, orders } = answers[index] ?? {};
      if (!testsJudge(criterion, { actual, orders })) return [];
      const key = exampleKey(criterion, example);
      const isStored = actual !== null && !asked.has(label) && !seen.has(key);
      seen.add(key);
      const question = { example, index, onReceipts, recheck };
      return { expected, actual, example: isStored ? question : undefined };
    });
    const levels = criterion.levels.map(({ level }) => level);
    const { passLevel, compares } = criterion;
    return { levels, passLevel, compares, items, judge: judges(criterion) };
  });

  const { changed, checked, unanswered, differing } = await spotCheck(criteria, {
    gate: evaluation.calibration,
    // Each run checks other labels, so a narrow change cannot stay unseen.
    seed: invocationId,
    size,
    signal,
  });
  if (changed) return `it now grades ${differing} of ${checked} labels differently`;
  if (unanswered > checked / 2) {
    throw new EvaluatorError(
      `the judge gave no usable answer for ${unanswered} of ${checked} labels that it has graded before; \`calibrate --fresh\` shows why`,
    );
  }
  const model = [...served].find((one) => !models.includes(one));
  return model && models.length > 0 ? `it now answers as ${model}` : undefined;
}
