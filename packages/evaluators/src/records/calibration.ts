import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import {
  type CalibrationJudgments,
  type Criterion,
  digestJson,
  type Evaluation,
  EvaluatorConfiguration,
  type JsonObject,
  type LoadedEvaluation,
} from "@plumbline/contracts";
import { type Problem, readJson } from "@plumbline/io";
import { guidanceSentences } from "../guidance.js";
import { hasPenalties, type ShownRubric, shownRubric } from "../submission.js";
import { CONFIGURATION_FILE, JUDGMENTS_FILE, type RecordsFolder, recordsFolder } from "./layout.js";

const LABELS_KEY = "tea.judgeCalibrationDigest";
const MINIMUM_KEY = "tea.judgeCalibrationMinimumAgreement";

/** One labelled example as a harness's scorer is to see it: without its label. */
export type CalibrationInput = { rubricId: string; criterionId: string; scorerInput: JsonObject };

export type CalibrationInputs = {
  /** What every record must carry. A harness cannot work these two out from the files. */
  contractDigest: string;
  sealedBriefDigest: string;
  calibrationDigest: string | null;
  /** `null` until the harness has written its configuration. */
  scorerConfigurationDigest: string | null;
  /** One for each criterion, where any has penalties, guidance or examples. */
  rubrics?: ShownRubric[];
  items: CalibrationInput[];
};

/** What a `records` harness must grade, and the digests that bind its answers. */
export async function calibrationInputs(loaded: LoadedEvaluation): Promise<CalibrationInputs> {
  const folder = recordsFolder(loaded);
  const { criteria } = loaded.evaluation;
  const [path, name] = [folder.path(CONFIGURATION_FILE), folder.name(CONFIGURATION_FILE)];
  return {
    contractDigest: folder.contractDigest,
    sealedBriefDigest: digestJson(folder.brief),
    calibrationDigest: folder.labelsDigest ?? null,
    scorerConfigurationDigest: existsSync(path)
      ? scorerDigest(await readJson(path, EvaluatorConfiguration, { name }))
      : null,
    ...((hasPenalties({ criteria }) || guidanceSentences(criteria).length > 0) && {
      rubrics: criteria.map((criterion) => shownRubric({ criterion })),
    }),
    items: criteria.flatMap(inputsOf),
  };
}

function inputsOf({ rubricId, criterionId, labels }: Criterion): CalibrationInput[] {
  return labels.map(({ example: { observation, input, reference, columns } }) => ({
    rubricId,
    criterionId,
    scorerInput: {
      ...observation,
      ...(input !== undefined && { input }),
      ...(reference !== undefined && { reference }),
      ...(columns && { columns }),
    },
  }));
}

/** The entries by which a configuration says which labels and minimum it was calibrated against. */
export function calibrationStamp(
  { criteria, calibration }: Evaluation,
  folder: RecordsFolder,
): JsonObject {
  if (criteria.length === 0) return {};
  return { [LABELS_KEY]: folder.labelsDigest ?? null, [MINIMUM_KEY]: calibration.minimumAgreement };
}

export function scorerDigest(configuration: EvaluatorConfiguration): string {
  const entries = Object.entries(configuration.decodingParameters);
  const own = entries.filter(([key]) => key !== LABELS_KEY && key !== MINIMUM_KEY);
  return digestJson({ ...configuration, decodingParameters: Object.fromEntries(own) });
}

/** A harness may have answered every row of a label file. A repeated row counts once all the same. */
export function answersFor(
  { items }: CalibrationJudgments,
  criterion: Criterion,
): CalibrationJudgments["items"] {
  const { rubricId, criterionId } = criterion;
  const wanted = inputsOf(criterion).map(({ scorerInput }) => digestJson(scorerInput));
  const seen = new Set<string>();
  const answers: CalibrationJudgments["items"] = [];
  for (const item of items) {
    if (item.rubricId !== rubricId || item.criterionId !== criterionId) continue;
    const digest = digestJson(item.scorerInput);
    if (digest === wanted[answers.length] || !seen.has(digest)) answers.push(item);
    seen.add(digest);
  }
  return answers;
}

/** Why these answers might be another scorer's, or about other examples. */
export function judgmentProblems(
  evaluation: Evaluation,
  folder: RecordsFolder,
  configuration: EvaluatorConfiguration,
  judgments: CalibrationJudgments,
): Problem[] {
  const problem = (file: string, place: string, message: string): Problem => ({
    file: folder.name(file),
    rule: "judge-calibration",
    place,
    message,
  });
  const problems = Object.entries(calibrationStamp(evaluation, folder))
    .filter(([key, value]) => configuration.decodingParameters[key] !== value)
    .map(([key, value]) =>
      problem(
        CONFIGURATION_FILE,
        "decodingParameters",
        `"${key}" must be ${JSON.stringify(value)}`,
      ),
    );
  const digest = scorerDigest(configuration);
  if (judgments.scorerConfigurationDigest !== digest) {
    const message = `must be ${digest}; calibrate again with the scorer that made the records`;
    problems.push(problem(JUDGMENTS_FILE, "scorerConfigurationDigest", message));
  }
  const shown = (items: CalibrationInput[]): JsonObject[] => items.map((item) => item.scorerInput);
  for (const criterion of evaluation.criteria) {
    if (isDeepStrictEqual(shown(answersFor(judgments, criterion)), shown(inputsOf(criterion))))
      continue;
    const message = `must answer the ${criterion.labels.length} examples of ${criterion.key} in order, as \`digest --calibration-inputs\` prints them`;
    problems.push(problem(JUDGMENTS_FILE, "items", message));
  }
  return problems;
}
