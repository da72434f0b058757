import {
  type Criterion,
  digestBytes,
  type Evaluation,
  type Grade,
  type Json,
  type ModelSettings,
  type Observation,
  parseEvidencePointer,
  readEvidence,
} from "@plumbline/contracts";
import { selectSteps } from "@plumbline/eval-quality";
import { criteriaOf, unscored } from "../criteria.js";
import type { EvaluatorOptions, Grading, LiveEvaluator } from "../evaluator.js";
import { judgeChecks } from "./checks.js";
import { askRubricJudge } from "./rubric-judge.js";
import { INSTRUCTIONS, type Submission } from "./rubric-prompt.js";

/** Judges checks by resolving them, and rubric criteria by asking a model. */
export async function deterministicEvaluator(
  evaluation: Evaluation,
  settings: ModelSettings,
  { connect, signal }: EvaluatorOptions,
): Promise<LiveEvaluator> {
  const client = evaluation.criteria.length > 0 ? await connect(settings) : undefined;
  const ask = async (
    submissions: Submission[],
    trial: number,
    onReceipts?: Grading["onReceipts"],
  ): Promise<Record<string, Grade>> =>
    client && submissions.length > 0
      ? askRubricJudge(client, submissions, { trial, signal, onReceipts })
      : {};

  return {
    kind: "deterministic",
    identity: {
      kind: "deterministic",
      ...(client && { judge: { ...client.identity }, promptDigest: digestBytes(INSTRUCTIONS) }),
    },

    async judge({ case: theCase, observations, unredacted, index }) {
      const { steps, expectations, input, reference } = theCase;
      const selection = selectSteps(evaluation, steps, observations);
      const checks = expectations.filter((expectation) => expectation.kind === "check");
      const submissions = criteriaOf(evaluation, theCase).map((criterion) => {
        const evidence = evidenceFor(criterion, (stepId) => selection.observations[stepId]);
        return { criterion, evidence, input, reference };
      });
      const grades = await ask(submissions, index);
      return { observations, judgment: { ...judgeChecks(checks, selection, unredacted), grades } };
    },

    async grade(criterion, { observation, input, reference }, { repeat, onReceipts }) {
      const evidence = evidenceFor(criterion, () => observation);
      const grades = await ask([{ criterion, evidence, input, reference }], repeat, onReceipts);
      return grades[criterion.key] ?? unscored("the evaluation has no judge");
    },
  };
}

function evidenceFor(
  criterion: Criterion,
  observationOf: (stepId: string) => Observation | undefined,
): Json {
  const pointer = parseEvidencePointer(criterion.evidence);
  const observation = pointer && observationOf(pointer.stepId);
  return (observation && readEvidence(observation, pointer)) ?? null;
}
