import type { Evaluation } from "@plumbline/contracts";
import { type Evaluator, EvaluatorError } from "@plumbline/evaluators";
import {
  describeFailure,
  type Outcome,
  preferredJudge,
  RunFile,
  reportCriterion,
  studyJudges,
} from "@plumbline/runs";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { type Measured, type MeasureOptions, measureJudges } from "./measure.js";

/**
 * Measures judges against the labels and records it all. The outcome is `stopped` unless one passes
 * the gate, and `measured` is of the preferred one.
 */
export async function gateJudges(
  evaluation: Evaluation,
  evaluators: readonly Evaluator[],
  active: ActiveRun,
  options: MeasureOptions = {},
): Promise<{ outcome: Outcome; measured: Measured | undefined }> {
  const { folder } = active;
  const all = await measureJudges(evaluation, evaluators, active, options).catch(async (error) => {
    if (error instanceof EvaluatorError) {
      const { message: fault, stdout, stderr } = error;
      await folder.write(RunFile.calibration, { fault, stdout, stderr });
    }
    throw error;
  });

  const measurements = all.map(({ measurement }) => measurement);
  const study = studyJudges(evaluation, measurements);
  const preferred = preferredJudge(study);
  const report = {
    minimumAgreement: evaluation.calibration.minimumAgreement,
    passed: study.passed,
    criteria: evaluation.criteria.flatMap((criterion, position) => {
      const studied = preferred?.criteria[position];
      return studied ? reportCriterion(criterion, studied, studied.gate) : [];
    }),
  };
  await folder.write(RunFile.judges, measurements);
  await folder.write(RunFile.calibration, report);
  const position = measurements.findIndex(({ name }) => name === preferred?.name);
  const [evaluator, measured] = [evaluators[position], all[position]];
  if (evaluator) await folder.update({ evaluator: evaluator.identity });
  const outcome: Outcome = study.passed
    ? { status: "finished" }
    : { status: "stopped", message: describeFailure(report) };
  return { outcome, measured };
}
