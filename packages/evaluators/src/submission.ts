import {
  type Case,
  type Criterion,
  type CriterionExpectation,
  type Evaluation,
  fillCriterion,
  type Graded,
  gradedIn,
  type Json,
  materialOf,
  type Transcript,
} from "@plumbline/contracts";
import { type ShownGuidance, shownGuidance } from "./guidance.js";

/** One criterion, with all that an evaluator may see of a response. */
export type Submission = Graded & {
  criterion: Criterion;
  /** The criterion before its placeholders were filled for this response. */
  unfilled?: Criterion;
};

/** A submission as evaluators of every kind read it. It holds no label and no pass level. */
export type ShownRubric = ShownGuidance & {
  rubricId: string;
  scaleLevels: Criterion["levels"];
  failureModePenalties: Criterion["penalties"];
  maxLength: number;
  criteria: [
    { criterionId: string; text: string; evidence: Json } & Pick<Graded, "input" | "reference">,
  ];
};

/** A trial and a labelled example both come through here, so that they are graded alike. */
export function submissionOf(
  criterion: Criterion,
  use: CriterionExpectation | undefined,
  testCase: Case,
  { steps }: Transcript,
): Submission {
  const observations = Object.fromEntries(
    steps.toReversed().map((one) => [one.id, one.observation]),
  );
  const graded = gradedIn(criterion, use ?? {}, testCase, { steps, observations });
  return { ...graded, criterion: fillCriterion(criterion, graded), unfilled: criterion };
}

export function shownRubric(submission: Submission): ShownRubric {
  const { criterion, unfilled = criterion, input, reference, evidence = null } = submission;
  const { rubricId, levels, penalties, maxNoteLength, criterionId, question } = criterion;
  const material = materialOf(criterion, submission);
  return {
    rubricId,
    scaleLevels: levels,
    failureModePenalties: penalties,
    maxLength: maxNoteLength,
    ...shownGuidance({ ...unfilled, guidance: criterion.guidance }),
    criteria: [{ criterionId, text: question, input, reference, ...material, evidence }],
  };
}

/** Without penalties an agent's prompt has no key for them, and so keeps its stored grades. */
export function hasPenalties({ criteria }: Pick<Evaluation, "criteria">): boolean {
  return criteria.some(({ penalties }) => penalties.length > 0);
}
