import { isDeepStrictEqual } from "node:util";
import type { Criterion } from "@plumbline/contracts";
import { type Run, readRun } from "../run/stored-run.js";
import { findWholeRun } from "../store/find-run.js";
import { judgeChangedAt } from "../store/measurements.js";
import { type CriterionRate, passRates } from "./pass-rates.js";

/** The latest run's pass rates under a later calibration, so that new labels need no new trials. */
export async function latestRates(
  path: string,
  calibrated: Run,
): Promise<{ runId: string; passRates: CriterionRate[] } | undefined> {
  if (!calibrated.evaluation.criteria.some(({ labels }) => labels.some((one) => one.drawnFrom)))
    return undefined;
  const folder = await findWholeRun(path);
  if (!folder) return undefined;
  const rates = recorrectedRates(await readRun(folder), calibrated);
  return rates.length > 0 ? { runId: folder.manifest.invocationId, passRates: rates } : undefined;
}

/** Only where the judge and the criterion are still those that graded the run. */
function recorrectedRates(run: Run, calibrated: Run): CriterionRate[] {
  if (!isDeepStrictEqual(run.manifest.evaluator, calibrated.manifest.evaluator)) return [];
  if (judgeChangedAt(run) !== judgeChangedAt(calibrated)) return [];
  const criteria = calibrated.evaluation.criteria.filter((now) =>
    run.evaluation.criteria.some((then) => wordingOf(then) === wordingOf(now)),
  );
  const { calibration } = calibrated;
  return passRates({ ...run, evaluation: { ...run.evaluation, criteria }, calibration });
}

function wordingOf({ labels, labelFile, ...wording }: Criterion): string {
  return JSON.stringify(wording);
}
