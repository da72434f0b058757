import { isDeepStrictEqual } from "node:util";
import { type LoadedEvaluation, type Observation, type Shown, shownOf } from "@plumbline/contracts";
import { selectSteps } from "@plumbline/eval-quality";
import { criteriaOf } from "../criteria.js";
import {
  EvaluatorError,
  type EvaluatorOptions,
  type LiveEvaluator,
  type SettingsOf,
} from "../evaluator.js";
import { gradeOf, judgmentOf, keyOfCriterion, mappedChecks } from "../rows/judgment.js";
import { type Rows, readRows } from "../rows/schema.js";
import { type Submission, shownRubric, submissionOf } from "../submission.js";
import { probeFrameworks } from "./frameworks.js";
import { askProgram, homeOf } from "./program.js";

/** Hands each trial to the user's program, which is told nothing of arms, probes or labels. */
export async function commandEvaluator(
  { evaluation, location }: LoadedEvaluation,
  settings: SettingsOf<"command">,
  options: EvaluatorOptions,
): Promise<LiveEvaluator> {
  const { command, args, timeoutMs, environmentKeys, mapping, brief, digest } = settings;
  const home = homeOf(location.folder, environmentKeys, options);
  const frameworks = await probeFrameworks(home, settings.frameworks);

  async function ask(
    observations: Observation[],
    { input, reference, columns }: Shown,
    submissions: Submission[],
  ): Promise<Rows> {
    const rubrics = submissions.map((submission) => ({
      key: keyOfCriterion(mapping, submission.criterion),
      ...shownRubric(submission),
    }));
    const request = {
      sealedBrief: brief,
      observations: observations.toSorted((a, b) => a.sequence - b.sequence),
      input,
      reference,
      columns,
      rubrics,
    };
    const answer = await askProgram(
      home,
      { command, args, timeoutMs, input: `${JSON.stringify(request)}\n` },
      (printed) => readRows(printed, { mapping, criteria: evaluation.criteria }),
    );
    if (!isDeepStrictEqual(await probeFrameworks(home, settings.frameworks), frameworks)) {
      throw new EvaluatorError("a framework of the evaluator was reinstalled during the run");
    }
    const rows = answer.rows.map((row) => ({ ...row, comment: home.redact(row.comment ?? "") }));
    return { ...answer, rows };
  }

  return {
    kind: "command",
    identity: { kind: "command", command, args, digest, frameworks },

    async judge(trial) {
      const { observations, case: theCase } = trial;
      const selection = selectSteps(evaluation, theCase.steps, observations);
      const submissions = criteriaOf(evaluation, theCase).map((criterion) =>
        submissionOf(criterion, shownOf(theCase), (stepId) => selection.observations[stepId]),
      );
      const answer = await ask(observations, shownOf(theCase), submissions);
      if (answer.rows.length === 0 && mappedChecks(mapping, theCase).length > 0) {
        throw new EvaluatorError(`${command} printed no rows, so it judged nothing`);
      }
      return { observations, judgment: judgmentOf(evaluation, mapping, trial, answer) };
    },

    async grade(criterion, example) {
      const submission = submissionOf(criterion, example, () => example.observation);
      return gradeOf(mapping, criterion, await ask([example.observation], example, [submission]));
    },
  };
}
