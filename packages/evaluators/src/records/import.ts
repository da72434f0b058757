import { existsSync } from "node:fs";
import {
  CalibrationJudgments,
  type Case,
  type CheckResults,
  digestJson,
  type Evaluation,
  EvaluatorConfiguration,
  type Judgment,
  type LoadedEvaluation,
  observationsOf,
  type TrialRecord,
} from "@plumbline/contracts";
import { selectSteps } from "@plumbline/eval-quality";
import { InputError } from "@plumbline/io";
import { judgeChecks } from "../checks.js";
import { graded, isLevelOf, unscored } from "../criteria.js";
import type { Evaluator } from "../evaluator.js";
import { answersFor, judgmentProblems } from "./calibration.js";
import { CONFIGURATION_FILE, JUDGMENTS_FILE, recordsFolder } from "./layout.js";
import { RecordsReader } from "./reader.js";

/** Imports what the user's own harness observed and judged. Malformed files are an `InputError`. */
export async function importRecords(
  loaded: LoadedEvaluation,
): Promise<Pick<Evaluator, "identity" | "records" | "grade">> {
  const { evaluation } = loaded;
  const folder = recordsFolder(loaded);
  if (!existsSync(folder.path())) {
    const message = "does not exist yet; run the harness that writes the records first";
    throw new InputError({ file: folder.name(), rule: "records", message });
  }
  const reader = new RecordsReader(evaluation, folder);
  const configuration = await reader.read(EvaluatorConfiguration, CONFIGURATION_FILE);
  const hasRubric = evaluation.criteria.length > 0;
  const judgments = hasRubric ? await reader.read(CalibrationJudgments, JUDGMENTS_FILE) : undefined;
  if (configuration && judgments) {
    reader.problems.push(...judgmentProblems(evaluation, folder, configuration, judgments));
  }
  const sets: TrialRecord[][] = [];
  for (const probe of evaluation.probes ?? [])
    sets.push(await reader.recordsOf(probe, configuration));
  if (!configuration || reader.problems.length > 0) throw new InputError(reader.problems);

  const { evaluatorIdentity, modelSnapshot: model } = configuration;
  const answers = new Map(
    evaluation.criteria.map((one) => [one.key, judgments ? answersFor(judgments, one) : []]),
  );
  return {
    identity: { kind: "records", evaluatorIdentity, model, digest: digestJson(configuration) },
    records: sets.flat(),
    async grade(criterion, _example, { index }) {
      const answer = answers.get(criterion.key)?.[index]?.answer ?? null;
      return isLevelOf(criterion, answer)
        ? graded(criterion, answer, "")
        : unscored(`the harness answered ${answer}, which is no level`);
    },
  };
}

/**
 * A harness's judgment with the checks that it may leave out: those that a case gets by default, and
 * those of a short form. These read `output`, and where that is missing, so is every forbidden word.
 */
export function withOmittedChecks(
  { contract }: Evaluation,
  theCase: Case,
  { transcript, judgment, checked }: TrialRecord & { checked: CheckResults },
): Judgment {
  const observations = observationsOf(transcript);
  const hasAnswer = !contract && observations.every(({ output }) => output !== undefined);
  const omitted = theCase.expectations
    .filter((one) => one.kind === "check")
    .filter(({ precondition }) => precondition || hasAnswer)
    .filter(({ id }) => !judgment.dispositions.some((one) => one.expectationId === id));
  const ours = judgeChecks(omitted, selectSteps(theCase, observations), checked);
  return {
    ...judgment,
    dispositions: [...judgment.dispositions, ...ours.dispositions],
    findings: [...judgment.findings, ...ours.findings],
  };
}
