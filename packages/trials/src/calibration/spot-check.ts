import { type Criterion, type Evaluation, exampleKey, type Label } from "@plumbline/contracts";
import { type Evaluator, EvaluatorError } from "@plumbline/evaluators";
import { allFinished } from "@plumbline/helpers";
import {
  confirmPass,
  SPOT_CHECK_ASKS,
  SPOT_CHECK_SIZE,
  spotCheck,
  testsJudge,
} from "@plumbline/judge-calibration";
import type { Receipt } from "@plumbline/judge-client";
import { type JudgeMeasurement, studyJudges } from "@plumbline/runs";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { judgesOf } from "./judges.js";
import type { Measured } from "./measure.js";
import { countRepairAttempt } from "./repair-attempts.js";

/** One label of each side. */
const SMALLEST_SIZE = 2;

/** Why a pass does not hold, and for each criterion that fails, by key, a repeat that shows it. */
export type LuckyPass = { message: string; repeats: ReadonlyMap<string, number> };

/**
 * Grades that follow a change are a second try at the gate, so further ones must bear them out.
 * Those are stored as repeats, so running again draws no others.
 */
export async function findLuckyPass(
  evaluation: Evaluation,
  evaluator: Evaluator,
  measurement: JudgeMeasurement,
  { concurrency, signal }: ActiveRun,
): Promise<LuckyPass | undefined> {
  if (measurement.changedAt === undefined) return undefined;
  const judges = judgesOf(evaluator, concurrency);
  const confirmations = await allFinished(
    evaluation.criteria.map(async (criterion, position) => {
      const items = countedLabels(criterion, measurement.criteria[position]).map(
        ({ label: { example }, index, ...pair }) => ({ ...pair, example: { example, index } }),
      );
      const {
        failedRepeat: repeat,
        matched,
        grades,
      } = await confirmPass(
        { ...scaleOf(criterion), items, judge: judges(criterion) },
        { gate: evaluation.calibration, signal },
      );
      const { key } = criterion;
      return repeat
        ? [{ key, repeat, reason: `on ${key} it matched ${matched} of ${grades}` }]
        : [];
    }),
  );
  const failures = confirmations.flat();
  if (failures.length === 0) return undefined;
  const reasons = failures.map(({ reason }) => reason).join("; ");
  return {
    message: `judge calibration failed: since it changed, the judge passed on one set of grades but not on further ones (${reasons}); \`run --fresh\` measures it anew`,
    repeats: new Map(failures.map(({ key, repeat }) => [key, repeat])),
  };
}

/**
 * Says what shows that the judge is no longer the one that gave the stored grades, if anything.
 * `graded` is the number of grades that the run has so far. `isLucky`: see `findLuckyPass`.
 */
export async function findChange(
  evaluation: Evaluation,
  evaluator: Evaluator,
  { measurement, asked, models }: Measured,
  { folder, concurrency, maxRequests = Infinity, notify, signal }: ActiveRun,
  { graded, isLucky }: { graded: number; isLucky: boolean },
): Promise<string | undefined> {
  const { invocationId } = folder.manifest;
  // A pair takes a request for each order.
  const budget = maxRequests / (evaluation.criteria.some(({ compares }) => compares) ? 2 : 1);
  const size = Math.max(SMALLEST_SIZE, Math.min(SPOT_CHECK_SIZE, Math.floor(budget / 2)));
  // A check that may take the whole budget goes on after a resume, until a grade rests on it.
  const mayRepair = !studyJudges(evaluation, [measurement]).passed;
  const isAffordable = mayRepair ? budget === Infinity : budget > size * SPOT_CHECK_ASKS;
  const recheck = isAffordable || `${invocationId}/${graded}`;
  const served = new Set<string>();
  const onReceipts = (receipts: readonly Receipt[]): void => {
    for (const { model } of receipts) if (model) served.add(model);
  };
  const judges = judgesOf(evaluator, concurrency);
  const criteria = evaluation.criteria.map((criterion, position) => {
    const seen = new Set<string>();
    const counted = countedLabels(criterion, measurement.criteria[position]);
    const items = counted.map(({ label, index, expected, actual }) => {
      const { example } = label;
      const key = exampleKey(criterion, example);
      const isStored = actual !== null && !asked.has(label) && !seen.has(key);
      seen.add(key);
      const question = { example, index, onReceipts, recheck };
      return { expected, actual, example: isStored ? question : undefined };
    });
    return { ...scaleOf(criterion), items, judge: judges(criterion) };
  });

  const { changed, unproven, checked, unanswered, differing } = await spotCheck(criteria, {
    gate: evaluation.calibration,
    // Each run checks other labels, so a narrow change cannot stay unseen.
    seed: invocationId,
    size,
    signal,
    countAttempt: () => countRepairAttempt(evaluator, folder),
  });
  if (changed) return `it now grades ${differing} of ${checked} labels differently`;
  if (unanswered > checked / 2) {
    throw new EvaluatorError(
      `the judge gave no usable answer for ${unanswered} of ${checked} labels that it has graded before; \`calibrate --fresh\` shows why`,
    );
  }
  const model = [...served].find((one) => !models.includes(one));
  if (model && models.length > 0) return `it now answers as ${model}`;
  // `calibrate --fresh` leaves the repeats of a lucky pass as they are.
  if (unproven && !isLucky) {
    notify(
      "the judge now matches some labels that it missed, but that may be luck, so its failure stands. If it was repaired, `calibrate --fresh` measures it anew",
    );
  }
  return undefined;
}

/** The labels that the gate counts, with their places and the judge's levels. */
function countedLabels(
  criterion: Criterion,
  measured: JudgeMeasurement["criteria"][number] | undefined,
): { label: Label; index: number; expected: number; actual: number | null }[] {
  return criterion.labels.flatMap((label, index) => {
    const { actual = null, orders } = measured?.items[index] ?? {};
    if (!testsJudge(criterion, { actual, orders })) return [];
    return { label, index, expected: label.expectedLevel, actual };
  });
}

function scaleOf({
  levels,
  passLevel,
  compares,
}: Criterion): Pick<Criterion, "passLevel" | "compares"> & { levels: number[] } {
  return { levels: levels.map(({ level }) => level), passLevel, compares };
}
