import type { JsonObject, LoadedEvaluation } from "@plumbline/contracts";
import { agentScorer } from "./agent/scorer.js";
import { checksScorer } from "./checks.js";
import { commandScorer } from "./command/scorer.js";
import type { Evaluator, EvaluatorOptions } from "./evaluator.js";
import { functionScorers } from "./functions/scorer.js";
import { gradeExample, judgeTrial } from "./judge.js";
import { rubricScorers } from "./judge-scorers.js";
import { importRecords } from "./records/import.js";
import type { Scorer } from "./scorer.js";

/**
 * Readies an evaluation's scorers. It may ask a program for its version, but pays for nothing.
 *
 * @example
 * const evaluator = await createEvaluator(loaded, { connect: createJudgeClient, env: process.env });
 * const { judgment } = await evaluator.judge({ case: testCase, transcript, index: 1 });
 * await evaluator.close();
 */
export async function createEvaluator(
  loaded: LoadedEvaluation,
  options: EvaluatorOptions,
): Promise<Evaluator> {
  const { evaluation } = loaded;
  const settings = evaluation.evaluator;
  const withBuiltIn = async (graders: Scorer[]): Promise<Evaluator> =>
    evaluatorOf(loaded, [
      checksScorer(evaluation),
      ...graders,
      ...(await functionScorers(loaded, options)),
    ]);
  switch (settings.kind) {
    case "deterministic":
      return withBuiltIn(await rubricScorers(evaluation.criteria, settings.judge, options));
    case "command":
      return withBuiltIn([await commandScorer(loaded, settings, options)]);
    case "sealed-brief-agent":
      return withBuiltIn([await agentScorer(loaded, settings, options)]);
    case "records":
      return { ...evaluatorOf(loaded, []), ...(await importRecords(loaded)) };
  }
}

function evaluatorOf({ evaluation }: LoadedEvaluation, scorers: Scorer[]): Evaluator {
  const identityOf = (some: Scorer[]): JsonObject =>
    Object.assign({ kind: evaluation.evaluator.kind }, ...some.map(({ identity }) => identity));
  return {
    scorers,
    identity: identityOf(scorers),
    judgeIdentity: identityOf(scorers.filter(({ needs }) => !needs?.realText)),
    store: scorers.find(({ store }) => store)?.store,
    gradingKey: scorers.find(({ gradingKey }) => gradingKey)?.gradingKey,
    judge: (trial, asked = scorers) => judgeTrial(evaluation, asked, trial),
    grade: (criterion, example, grading) => gradeExample(scorers, criterion, example, grading),
    async close() {
      await Promise.all(scorers.map((scorer) => scorer.close?.()));
    },
  };
}
