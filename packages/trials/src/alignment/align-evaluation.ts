import {
  type Criterion,
  checkSavable,
  type Evaluation,
  type LoadedEvaluation,
  type ModelSettings,
  saveAlignment,
} from "@plumbline/contracts";
import { createEvaluator, EvaluatorError } from "@plumbline/evaluators";
import { errorMessage, lockFolder } from "@plumbline/io";
import { JudgeFatalError } from "@plumbline/judge-client";
import {
  type Alignment,
  ignoreInGit,
  type RubricAlignment,
  runsFolder,
  UsageError,
} from "@plumbline/runs";
import { redactorFor } from "@plumbline/targets";
import { judgesOf } from "../calibration/judges.js";
import { isRefusedSetting } from "../errors.js";
import { chooseCriteria } from "../labelling/choose-criteria.js";
import { openModels } from "../lifecycle/models.js";
import { DEFAULT_CONCURRENCY, type RunControls } from "../lifecycle/options.js";
import { alignRubric } from "./align-rubric.js";
import { StoredSplit, splitsFolder } from "./stored-split.js";

export type AlignOptions = RunControls & {
  /** Only this rubric. */
  rubric?: string;
  /** Splits the labels that have no part yet. */
  seed?: string;
  /** The model that writes guidance, at the judge's service. Default: the judge's own. */
  guidanceModel?: string;
  /** Saves what is adopted in the evaluation's files. */
  write?: boolean;
};

/** The most grades of one label: in tuning, as it stands, taught by others and under three candidates. */
const MOST_GRADES = { tuning: 5, heldBack: 3 };

/**
 * Teaches the judge each rubric from half of its labels, and adopts the result only if the other
 * half shows a gain. It calls no target, and every answer is stored.
 *
 * @example
 * const loaded = await loadEvaluation("evals/support", { rubricsOnly: true });
 * const { rubrics } = await alignEvaluation(loaded, { write: true });
 */
export async function alignEvaluation(
  loaded: LoadedEvaluation,
  options: AlignOptions = {},
): Promise<Alignment> {
  const { location, evaluation } = loaded;
  const {
    env = process.env,
    concurrency = DEFAULT_CONCURRENCY,
    seed = "",
    signal,
    onEvent,
  } = options;
  const judge = judgeOf(loaded, options);
  const chosen = rubricsToAlign(evaluation, options.rubric);
  if (options.write) for (const { key } of chosen) await checkSavable(location, key);
  const redactor = redactorFor(loaded, env);
  const rubrics: RubricAlignment[] = [];
  await ignoreInGit(runsFolder(location.folder));
  const lock = lockFolder(splitsFolder(location.folder));
  const models = openModels(location.folder, options);
  try {
    const evaluator = await createEvaluator(loaded, { connect: models.connect, env, signal });
    const resources = {
      evaluator,
      judges: judgesOf(evaluator, concurrency, () =>
        onEvent?.({ type: "advanced", reused: false }),
      ),
      writer: models.connect(writerOf(judge, options.guidanceModel)),
      gate: evaluation.calibration,
      signal,
    };
    for (const rubric of chosen) {
      const split = await StoredSplit.open(location.folder, rubric, seed);
      const total =
        split.tuning.length * MOST_GRADES.tuning + split.heldBack.length * MOST_GRADES.heldBack;
      onEvent?.({ type: "stage-started", stage: "calibration", total });
      const { found, adopted } = await alignRubric(redactor.json(rubric), split, resources);
      const written =
        adopted && options.write && (await saveAlignment(location, rubric.key, adopted));
      rubrics.push({ ...found, written: written || [] });
    }
    return { rubrics, spending: models.spending() };
  } catch (error) {
    const isOutage = error instanceof EvaluatorError || error instanceof JudgeFatalError;
    if (!signal?.aborted && (!isOutage || isRefusedSetting(error))) throw error;
    const incomplete = signal?.aborted ? "interrupted" : errorMessage(error);
    return { rubrics, spending: models.spending(), incomplete };
  } finally {
    await models.close();
    lock.release();
  }
}

function judgeOf({ evaluation, code }: LoadedEvaluation, { write }: AlignOptions): ModelSettings {
  const { contract, evaluator } = evaluation;
  if (contract)
    throw new UsageError(
      "a long form's rubrics take no guidance or examples; reword their anchors",
    );
  if (evaluator.kind !== "deterministic")
    throw new UsageError(
      `only the built-in judge can be aligned, and this evaluator is of the kind ${evaluator.kind}`,
    );
  if (code && write)
    throw new UsageError(
      "an evaluation written in code cannot be saved; move its rubrics to a file",
    );
  return evaluator.judge;
}

function rubricsToAlign(evaluation: Evaluation, name: string | undefined): Criterion[] {
  const chosen = evaluation.criteria.length > 0 ? chooseCriteria(evaluation, name) : [];
  const rubrics = chosen.filter(({ compares }) => !compares);
  if (rubrics.length > 0) return rubrics;
  throw new UsageError(
    chosen.length > 0
      ? "a preference takes no guidance or examples; say in its question what decides"
      : "the evaluation has no rubric, so there is no judge to align",
  );
}

/** The prices that an evaluation gives are those of its own model. */
function writerOf(judge: ModelSettings, model = judge.model): ModelSettings {
  return model === judge.model ? judge : { ...judge, model, prices: undefined };
}
