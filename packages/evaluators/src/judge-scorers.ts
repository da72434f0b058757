import type { Criterion, ModelSettings } from "@plumbline/contracts";
import { allFinished } from "@plumbline/helpers";
import { usesOf } from "./criteria.js";
import type { EvaluatorOptions } from "./evaluator.js";
import { askPairJudge } from "./preference/judge.js";
import { pairPromptDigest, rubricPromptDigest } from "./prompt-digests.js";
import { askRubricJudge } from "./rubric/judge.js";
import type { Scorer } from "./scorer.js";
import { submissionOf } from "./submission.js";

/** Trials and repeats count from 1, so an answer under this number replaces none of theirs. */
const RECHECK = { trial: 0, fresh: true };

/**
 * A scorer for each rubric and preference, which asks a model about that one alone: only such a
 * request is calibrated. The client bounds its requests, retries them and stores their answers.
 */
export async function rubricScorers(
  all: readonly Criterion[],
  settings: ModelSettings,
  { connect, signal }: EvaluatorOptions,
): Promise<Scorer[]> {
  if (all.length === 0) return [];
  const client = await connect(settings);
  const judge = { ...client.identity };
  const ofRubrics = { judge, promptDigest: rubricPromptDigest() };
  const ofPreferences = { judge, preferencePromptDigest: pairPromptDigest() };
  return all.map((own) => ({
    identity: own.compares ? ofPreferences : ofRubrics,
    store: client,
    answers: (one) => one.kind === "criterion" && one.criterionKey === own.key,
    async score(testCase, transcript, context) {
      const {
        criteria: [criterion = own],
        trial,
        recheck,
        beforeAsking,
        onReceipts,
        onReplaced,
      } = context;
      const call = recheck === true ? RECHECK : { trial: recheck ? `${recheck}/${trial}` : trial };
      const options = { ...call, beforeAsking, onReceipts, onReplaced, signal };
      const ask = own.compares ? askPairJudge : askRubricJudge;
      const grades = usesOf(criterion, testCase).map(async (use) => {
        const submission = submissionOf(criterion, use, testCase, transcript);
        return [use.id, await ask(client, submission, options)];
      });
      return {
        dispositions: [],
        findings: [],
        grades: Object.fromEntries(await allFinished(grades)),
      };
    },
  }));
}
