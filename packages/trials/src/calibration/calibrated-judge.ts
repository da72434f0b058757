import { rm } from "node:fs/promises";
import { type Evaluation, type Grade, profileOf, trialOf } from "@plumbline/contracts";
import type { Evaluator, GradeStore } from "@plumbline/evaluators";
import {
  CalibrationFile,
  JudgeMeasurement,
  type Outcome,
  RunFile,
  type RunFolder,
  studyJudges,
  type TrialLog,
} from "@plumbline/runs";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { gateJudges } from "./gate.js";
import type { Measured } from "./measure.js";
import { findChange, findLuckyPass } from "./spot-check.js";
import { withStoredGrades } from "./stored-grades.js";

type Judging = { evaluation: Evaluation; evaluator: Evaluator; log: TrialLog };
type Gated = { outcome: Outcome; measured: Measured | undefined; isLucky?: boolean };
type Stages = (calibrated: Evaluator) => Promise<Outcome>;

/** All in a run's folder that rests on the judge, beside its measurement and the log's grades. */
const JUDGED_FILES = [
  RunFile.calibration,
  RunFile.qualification,
  RunFile.attempts,
  RunFile.score,
  RunFile.mutation,
];

const RETIRED: Grade = {
  status: "unscored",
  problem: "the judge has changed since it graded this",
};

/** Stops every trial, where an `EvaluatorError` would leave only one open. */
class SpotCheckStop extends Error {}

/**
 * Runs `stages` with a judge that has passed the gate. Stored grades of labels vouch for a new
 * grade only after a spot check. Where that finds another judge, all that the old one said is
 * retired, and the gate and `stages` run again; what the target said is kept.
 */
export function withCalibratedJudge(
  judging: Judging,
  active: ActiveRun,
  stages: Stages,
): Promise<Outcome> {
  const { evaluation, evaluator, log } = judging;
  if (evaluation.criteria.length === 0) return stages(evaluator);
  // Only an evaluator with a store of its own can judge a trial without being asked.
  const willAsk = !evaluator.store && log.results().length === 0;
  return withStoredGrades(evaluator, active.folder, async (storing) => {
    for (;;) {
      try {
        return await gateThenRun({ ...judging, evaluator: storing }, willAsk, active, stages);
      } catch (error) {
        if (!(error instanceof SpotCheckStop)) throw error;
        if (error.cause) throw error.cause;
      }
    }
  });
}

async function gateThenRun(
  { evaluation, evaluator, log }: Judging,
  willAsk: boolean,
  active: ActiveRun,
  stages: Stages,
): Promise<Outcome> {
  const { folder } = active;
  const [earlier] = (await folder.read(RunFile.judges, JudgeMeasurement.array())) ?? [];
  const isRetired = earlier && earlier.changedAt !== (await evaluator.store?.forgottenAt());
  if (isRetired) await retireGrades(evaluation, folder, log);
  const gated =
    (earlier && (await passedEarlier(evaluation, earlier, folder))) ??
    (await gateJudges(evaluation, [evaluator], active));
  const {
    outcome,
    measured,
    isLucky = false,
  } = await confirmed(gated, evaluation, evaluator, active);
  const failed = outcome.status === "stopped";
  if (!evaluator.store || !measured) return failed ? outcome : stages(evaluator);

  const { store } = evaluator;
  const graded = log
    .results()
    .flatMap((one) => [
      ...Object.values(one.grades),
      ...Array.from(log.compared(one).values(), ({ grade }) => grade),
    ])
    .filter(({ status }) => status === "graded").length;
  let checking: Promise<void> | undefined;
  let isChecked = false;
  const beforeAsking = async (): Promise<void> => {
    checking ??= stopOnChange(
      findChange(evaluation, evaluator, measured, active, { graded, isLucky }),
      store,
      active,
    );
    await checking;
    isChecked = true;
  };
  // A judge that failed may have been fixed since.
  if (failed || willAsk) await beforeAsking();
  const judge: Evaluator["judge"] = (trial, scorers) =>
    evaluator.judge(isChecked ? trial : { ...trial, beforeAsking }, scorers);
  const grade: Evaluator["grade"] = (criterion, example, grading) => {
    const checkFirst = async (): Promise<void> => {
      await beforeAsking();
      await grading.beforeAsking?.();
    };
    return evaluator.grade(
      criterion,
      example,
      isChecked ? grading : { ...grading, beforeAsking: checkFirst },
    );
  };
  return failed ? outcome : stages({ ...evaluator, judge, grade });
}

/** In place of a lucky pass, the run records stored grades that failed, so its reports agree. */
async function confirmed(
  gated: Gated,
  evaluation: Evaluation,
  evaluator: Evaluator,
  active: ActiveRun,
): Promise<Gated> {
  if (gated.outcome.status === "stopped" || !gated.measured) return gated;
  const lucky = await findLuckyPass(evaluation, evaluator, gated.measured.measurement, active);
  if (!lucky) return gated;
  const grade: Evaluator["grade"] = (criterion, example, grading) => {
    const repeat = lucky.repeats.get(criterion.key) ?? grading.repeat;
    return evaluator.grade(criterion, example, { ...grading, repeat, onReplaced: undefined });
  };
  const { measured } = await gateJudges(evaluation, [{ ...evaluator, grade }], active);
  return {
    outcome: { status: "stopped", message: lucky.message },
    measured: measured && { ...measured, asked: gated.measured.asked },
    isLucky: true,
  };
}

/** The calibration of a run that is being resumed. */
async function passedEarlier(
  evaluation: Evaluation,
  measurement: JudgeMeasurement,
  folder: RunFolder,
): Promise<Gated | undefined> {
  const report = await folder.read(RunFile.calibration, CalibrationFile);
  const isWhole = report && "passed" in report && report.passed;
  if (!isWhole || !studyJudges(evaluation, [measurement]).passed) return undefined;
  const measured: Measured = {
    measurement,
    asked: new Set(),
    models: folder.manifest.servedModels,
  };
  return { outcome: { status: "finished" }, measured };
}

async function stopOnChange(
  checking: Promise<string | undefined>,
  store: GradeStore,
  { notify }: ActiveRun,
): Promise<void> {
  const change = await checking.catch((cause) => {
    throw new SpotCheckStop("the judge could not be checked", { cause });
  });
  if (change === undefined) return;
  await store.forget();
  notify(
    `the judge has changed: ${change}. Its stored grades are dropped, and it is calibrated again`,
  );
  throw new SpotCheckStop("the judge has changed");
}

/** The executor grades an unscored trial again, from the observations in the log. */
async function retireGrades(
  evaluation: Evaluation,
  folder: RunFolder,
  log: TrialLog,
): Promise<void> {
  await Promise.all(JUDGED_FILES.map((name) => rm(folder.path(name), { force: true })));
  const { decides } = profileOf(evaluation);
  const cases = new Map(evaluation.cases.map((one) => [one.id, one]));
  for (const result of log.results()) {
    const choices = [...log.compared(result).keys()].map((key) => [key, { grade: RETIRED }]);
    if (choices.length > 0)
      log.append({ kind: "compared", ...trialOf(result), choices: Object.fromEntries(choices) });
    const keys = Object.keys(result.grades);
    if (keys.length === 0) continue;
    const { caseId, judgment } = log.record(result);
    const grades = Object.fromEntries(keys.map((key) => [key, RETIRED]));
    // A program or an agent that has changed may have judged checks too.
    const itsOwn = cases.get(caseId)?.expectations.filter(decides) ?? [];
    const dispositions = judgment.dispositions.filter(
      ({ expectationId }) => !itsOwn.some(({ id }) => id === expectationId),
    );
    log.append({
      kind: "judged",
      ...trialOf(result),
      judgment: { ...judgment, dispositions, grades },
    });
  }
}
