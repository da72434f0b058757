import { isDeepStrictEqual } from "node:util";
import { type Criterion, withoutLabels } from "@plumbline/contracts";
import { InputError } from "@plumbline/io";
import { type CriterionRate, passRates } from "./rates/pass-rates.js";
import { type Run, readRun } from "./run/stored-run.js";
import { scoreRecords } from "./score-run.js";
import { findWholeRun } from "./store/find-run.js";
import { judgeChangedAt } from "./store/measurements.js";
import { type VariantResults, variantResults } from "./variants/results.js";

export type LatestRates = { runId: string; passRates: CriterionRate[] } & Partial<VariantResults>;

/** The latest run's results under a later calibration, so that new labels need no new trials. */
export async function latestRates(path: string, calibrated: Run): Promise<LatestRates | undefined> {
  const folder = hasDrawnLabels(calibrated) && (await findWholeRun(path));
  return folder ? ratesUnder(await readRun(folder), calibrated) : undefined;
}

/** The calibration is paid for, and a damaged run must not keep it from being shown. */
export async function unlessDamaged(
  rates: Promise<LatestRates | undefined>,
): Promise<{ rates?: LatestRates; damage?: string }> {
  try {
    return { rates: await rates };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { damage: `The latest run's rates are left out: ${error.message}` };
  }
}

/** Only labels of a run's own outputs can correct its rates. */
export function hasDrawnLabels({ evaluation }: Run): boolean {
  return evaluation.criteria.some(({ labels }) => labels.some((one) => one.drawnFrom));
}

/** The same for a run that is already read. */
export function ratesUnder(stored: Run, calibrated: Run): LatestRates | undefined {
  const run = hasDrawnLabels(calibrated) && withLabelsOf(stored, calibrated);
  if (!run) return undefined;
  const isLabelled = ({ key }: CriterionRate): boolean =>
    run.evaluation.criteria.some((one) => one.key === key && one.labels.length > 0);
  const latest = { runId: run.manifest.invocationId, passRates: passRates(run).filter(isLabelled) };
  if (run.evaluation.variants)
    return { ...latest, ...variantResults({ ...run, score: scoreRecords(run) }) };
  return latest.passRates.length > 0 ? latest : undefined;
}

/** Only where the judge and the criterion are still those that graded the run. */
function withLabelsOf(run: Run, calibrated: Run): Run | undefined {
  if (!isDeepStrictEqual(run.manifest.evaluator, calibrated.manifest.evaluator)) return undefined;
  if (judgeChangedAt(run) !== judgeChangedAt(calibrated)) return undefined;
  const criteria = run.evaluation.criteria.map(
    (then) =>
      calibrated.evaluation.criteria.find((now) => definitionOf(then) === definitionOf(now)) ?? {
        ...then,
        labels: [],
      },
  );
  return {
    ...run,
    evaluation: { ...run.evaluation, criteria },
    calibration: calibrated.calibration,
  };
}

/** Its wording, and also its name and pass level. */
export function definitionOf(criterion: Criterion): string {
  return JSON.stringify(withoutLabels(criterion));
}
