import {
  digestBytes,
  type Evaluation,
  type Grade,
  type ModelSettings,
  shownOf,
} from "@plumbline/contracts";
import { selectSteps } from "@plumbline/eval-quality";
import { criteriaOf, unscored } from "../criteria.js";
import type { EvaluatorOptions, LiveEvaluator } from "../evaluator.js";
import { type Submission, submissionOf } from "../submission.js";
import { judgeChecks } from "./checks.js";
import { askRubricJudge } from "./rubric-judge.js";
import { INSTRUCTIONS } from "./rubric-prompt.js";

/** Trials and repeats count from 1, so an answer under this number replaces none of theirs. */
const RECHECK = { trial: 0, fresh: true };

/** Judges checks by resolving them, and rubric criteria by asking a model. */
export async function deterministicEvaluator(
  evaluation: Evaluation,
  settings: ModelSettings,
  { connect, signal }: EvaluatorOptions,
): Promise<LiveEvaluator> {
  const client = evaluation.criteria.length > 0 ? await connect(settings) : undefined;

  /** One criterion a request, for trials as for labels: only that request was calibrated. */
  async function ask(
    submission: Submission,
    options: Parameters<typeof askRubricJudge>[2],
  ): Promise<Grade> {
    if (!client) return unscored("the evaluation has no judge");
    return askRubricJudge(client, submission, { ...options, signal });
  }

  return {
    kind: "deterministic",
    identity: {
      kind: "deterministic",
      ...(client && { judge: { ...client.identity }, promptDigest: digestBytes(INSTRUCTIONS) }),
    },
    store: client,

    async judge({ case: theCase, observations, unredacted, index, beforeAsking }) {
      const selection = selectSteps(evaluation, theCase.steps, observations);
      const checks = theCase.expectations.filter((expectation) => expectation.kind === "check");
      const pending = criteriaOf(evaluation, theCase).map(async (criterion) => {
        const submission = submissionOf(
          criterion,
          shownOf(theCase),
          (id) => selection.observations[id],
        );
        const grade = await ask(submission, { trial: index, beforeAsking });
        return [criterion.key, grade] as const;
      });
      // Where one request fails, the others' answers are still stored for the next try.
      await Promise.allSettled(pending);
      const grades = Object.fromEntries(await Promise.all(pending));
      return { observations, judgment: { ...judgeChecks(checks, selection, unredacted), grades } };
    },

    grade(criterion, example, { repeat, recheck, beforeAsking, onReceipts, onReplaced }) {
      const submission = submissionOf(criterion, example, () => example.observation);
      const trial = recheck ? `${recheck}/${repeat}` : repeat;
      const call = recheck === true ? RECHECK : { trial };
      return ask(submission, { ...call, beforeAsking, onReceipts, onReplaced });
    },
  };
}
