import {
  type Evaluation,
  type EvaluatorSettings,
  type LoadedEvaluation,
  profileOf,
} from "@plumbline/contracts";
import { createEvaluator, type Evaluator } from "@plumbline/evaluators";
import { newInvocationId, type Run, RunFolder, readRun, UsageError } from "@plumbline/runs";
import { redactorFor } from "@plumbline/targets";
import { withActiveRun } from "../lifecycle/active-run.js";
import { openModels } from "../lifecycle/models.js";
import type { RunControls } from "../lifecycle/options.js";
import { gateJudges } from "./gate.js";
import type { MeasureOptions } from "./measure.js";

export type CalibrateOptions = RunControls &
  MeasureOptions & {
    /** Tried side by side, in place of the evaluation's own model. */
    models?: readonly string[];
    fresh?: boolean;
  };

/**
 * Measures judges against the labels in a run folder of its own, without any target. The run is
 * `stopped` when no judge passes the gate. `studyCalibration` reads the result.
 */
export async function calibrateEvaluation(
  loaded: LoadedEvaluation,
  options: CalibrateOptions = {},
): Promise<Run> {
  const { location } = loaded;
  const { env = process.env, signal, fresh } = options;
  const evaluation = redactorFor(loaded, env).json(loaded.evaluation);
  assertMeasurable(evaluation, options);
  const models = openModels(location.folder, options);
  const evaluators: Evaluator[] = [];
  try {
    for (const evaluator of candidatesOf(evaluation, options.models)) {
      const candidate = { ...loaded, evaluation: { ...evaluation, evaluator } };
      evaluators.push(
        await createEvaluator(candidate, {
          connect: models.connect,
          waits: models.waits,
          env,
          signal,
        }),
      );
    }
    const invocationId = newInvocationId();
    const folder = await RunFolder.create(location.folder, evaluation, {
      invocationId,
      command: "calibrate",
      seed: invocationId,
      partition: evaluation.partition,
      fresh,
      evaluator: evaluators[0]?.identity ?? {},
    });
    await withActiveRun(folder, models, options, async (active) => {
      const { outcome } = await gateJudges(evaluation, evaluators, active, options);
      return outcome;
    });
    return await readRun(folder);
  } finally {
    await Promise.all([models, ...evaluators].map((one) => one.close()));
  }
}

function assertMeasurable(evaluation: Evaluation, options: CalibrateOptions): void {
  if (evaluation.criteria.length === 0)
    throw new UsageError("the evaluation has no rubric, so there is no judge to calibrate");
  if (profileOf(evaluation).importsTrials && (options.stress || (options.repeats ?? 1) > 1)) {
    throw new UsageError(
      "a harness's answers are imported and cannot be asked again; leave --repeat and --stress off",
    );
  }
}

function candidatesOf(evaluation: Evaluation, models: readonly string[] = []): EvaluatorSettings[] {
  if (models.length === 0) return [evaluation.evaluator];
  const { withModel } = profileOf(evaluation);
  if (!withModel) throw new UsageError("this evaluator picks its own model; leave --model off");
  // The prices that an evaluation gives are those of its own model.
  return [...new Set(models)].map((model) =>
    withModel((own) => (own.model === model ? own : { ...own, model, prices: undefined })),
  );
}
