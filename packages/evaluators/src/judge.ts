import {
  type Case,
  type Criterion,
  type CriterionExpectation,
  type Evaluation,
  type Example,
  type Expectation,
  type Grade,
  type Judgment,
  parseEvidencePointer,
  type Step,
  stepOf,
} from "@plumbline/contracts";
import { checkTrial, hasFailedCall } from "@plumbline/eval-quality";
import { allFinished } from "@plumbline/helpers";
import { criteriaOf, unscored } from "./criteria.js";
import type { Grading, Judged, TrialToJudge } from "./evaluator.js";
import type { Scorer } from "./scorer.js";
import { withUngradable } from "./ungradable.js";

const NOTHING: Judgment = { dispositions: [], findings: [], grades: {} };

const asItIs = (text: string): string => text;

/** An expectation that no scorer answers is left out of the judgment, and so can never pass. */
export async function judgeTrial(
  evaluation: Evaluation,
  scorers: readonly Scorer[],
  { case: testCase, transcript, index, earlier = NOTHING, redact = asItIs, ...given }: TrialToJudge,
): Promise<Judged> {
  const checked = given.checked ?? checkTrial(evaluation, testCase, transcript, redact);
  const callFailed = hasFailedCall(testCase, checked);
  const known = callFailed ? earlier : withUngradable(earlier, evaluation, testCase, transcript);
  const open = testCase.expectations.filter((one) => !isScored(one, known));
  const pending = scorers.flatMap((scorer) => {
    const expectations = open.filter((one) =>
      callFailed ? scorer.answersAfterFailedCall?.(one) : scorer.answers(one),
    );
    if (expectations.length === 0) return [];
    const part = { ...testCase, expectations };
    const criteria = criteriaOf(evaluation, part);
    return scorer.score(part, transcript, { ...given, checked, trial: index, criteria, redact });
  });
  // Where one scorer fails, the others' answers are still stored for the next try.
  const results = await allFinished(pending);
  const calls = results.find((one) => one.calls)?.calls;
  return {
    transcript: calls ? { steps: [...transcript.steps.map(asBaseline), ...calls] } : transcript,
    judgment: results.reduce(merge, known),
  };
}

/** Puts a labelled example to the criterion's scorer as a case of one step, so that it is graded as a trial is. */
export async function gradeExample(
  scorers: readonly Scorer[],
  criterion: Criterion,
  { observation, input, reference, columns }: Example,
  { index, repeat, ...asking }: Grading,
): Promise<Grade> {
  const { key, question, evidence } = criterion;
  const expectation: CriterionExpectation = {
    kind: "criterion",
    id: key,
    criterionKey: key,
    description: question,
    severity: "material",
    behaviorIds: [],
  };
  const testCase: Case = {
    id: `label-${index}`,
    columns: {},
    steps: [],
    expectations: [expectation],
    input,
    reference,
    rubricColumns: columns,
  };
  const step = { ...stepOf(observation), id: parseEvidencePointer(evidence)?.stepId ?? "" };
  const context = {
    ...asking,
    trial: repeat,
    criteria: [criterion],
    checked: { checks: {} },
    redact: asItIs,
  };
  const scorer = scorers.find((one) => one.answers(expectation));
  const judgment = await scorer?.score(testCase, { steps: [step] }, context);
  return judgment?.grades[key] ?? unscored(`the evaluation has no rubric ${key}`);
}

/** Whether a scorer has answered for the expectation, and did not fail at it. */
export function isScored(expectation: Expectation, { dispositions, grades }: Judgment): boolean {
  if (expectation.kind === "criterion") return grades[expectation.id]?.status === "graded";
  return dispositions.some(
    ({ expectationId, disposition }) =>
      expectationId === expectation.id && disposition !== "unscored",
  );
}

/** What `later` says of an expectation replaces all that was said of it. */
function merge(earlier: Judgment, later: Judgment): Judgment {
  const replaced = new Set<string | null>(later.dispositions.map((one) => one.expectationId));
  const stands = (one: { expectationId: string | null }): boolean =>
    !replaced.has(one.expectationId);
  const recommendation = later.recommendation ?? earlier.recommendation;
  return {
    dispositions: [...earlier.dispositions.filter(stands), ...later.dispositions],
    findings: [...earlier.findings.filter(stands), ...later.findings],
    grades: { ...earlier.grades, ...later.grades },
    ...(recommendation && { recommendation }),
  };
}

/** A scorer that made its own calls never saw the planned ones, so they can catch no defect. */
function asBaseline(step: Step): Step {
  return { ...step, observation: { ...step.observation, provenance: "baseline" } };
}
