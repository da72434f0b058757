import {
  type Case,
  type Criterion,
  type Evaluation,
  evidenceFor,
  fillCriterion,
  type Json,
  shownOf,
  type Transcript,
} from "@plumbline/contracts";

/** One criterion, with all that an evaluator may see of a response. */
export type Submission = {
  criterion: Criterion;
  evidence?: Json;
  input?: Json;
  reference?: string;
};

/** A submission as evaluators of every kind read it. It holds no label and no pass level. */
export type ShownRubric = {
  rubricId: string;
  scaleLevels: Criterion["levels"];
  failureModePenalties: Criterion["penalties"];
  maxLength: number;
  criteria: [{ criterionId: string; text: string } & Omit<Submission, "criterion">];
};

/** A trial and a labelled example both come through here, so that they are graded alike. */
export function submissionOf(
  criterion: Criterion,
  testCase: Case,
  { steps }: Transcript,
): Submission {
  const about = shownOf(testCase);
  return {
    criterion: fillCriterion(criterion, about),
    evidence:
      evidenceFor(criterion, (id) => steps.find((step) => step.id === id)?.observation) ?? null,
    input: about.input,
    reference: about.reference,
  };
}

export function shownRubric({ criterion, input, reference, evidence }: Submission): ShownRubric {
  const { rubricId, levels, penalties, maxNoteLength, criterionId, question } = criterion;
  return {
    rubricId,
    scaleLevels: levels,
    failureModePenalties: penalties,
    maxLength: maxNoteLength,
    criteria: [{ criterionId, text: question, input, reference, evidence }],
  };
}

/** Without penalties an agent's prompt has no key for them, and so keeps its stored grades. */
export function hasPenalties({ criteria }: Pick<Evaluation, "criteria">): boolean {
  return criteria.some(({ penalties }) => penalties.length > 0);
}
