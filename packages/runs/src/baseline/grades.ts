import {
  allLabels,
  type Criterion,
  type CriterionExpectation,
  type Evaluation,
  gradedIn,
  withoutLabels,
} from "@plumbline/contracts";
import { readGrade } from "@plumbline/eval-quality";
import { type Side, type SideTrial, selectionOf } from "./sides.js";

/** Whether a trial met an expectation. Undefined where that cannot be told. */
export type Met = boolean | undefined;

/** What a label says of an answer, and what the judge said. */
export type Grades = { label: Met; judge: Met };

/**
 * A trial of `side`, by the labels and pass level of the run of `owner`. `gradeId` is the ID that
 * the judge's level is stored under, if that level counts.
 */
export function gradesOf(
  use: CriterionExpectation,
  owner: Side,
  side: Side,
  trial: SideTrial,
  gradeId: string | undefined,
): Grades {
  const { evaluation } = owner.run;
  const criterion = criterionOf(use, evaluation);
  if (!criterion) return { label: undefined, judge: undefined };
  const { judgment } = trial.read();
  const selection = selectionOf(side, trial);
  const metBy = (one: Criterion, grades: typeof judgment.grades): Met => {
    const { shortfall } = readGrade(use, {
      evaluation: { ...evaluation, criteria: [one] },
      theCase: owner.case,
      selection,
      judgment: { ...judgment, grades },
    });
    return shortfall?.status === "judge-error" ? undefined : shortfall === undefined;
  };
  const grade = gradeId === undefined ? undefined : judgment.grades[gradeId];
  const judge = grade && metBy({ ...withoutLabels(criterion), labels: [] }, { [use.id]: grade });
  // With nothing to grade, the failure is as sure as a label.
  const { lacks } = gradedIn(criterion, use, owner.case, selection);
  return { label: lacks ? judge : metBy(criterion, {}), judge };
}

export function hasLabels(use: CriterionExpectation, evaluation: Evaluation): boolean {
  const criterion = criterionOf(use, evaluation);
  return criterion !== undefined && allLabels(criterion).length > 0;
}

export function isOverruled({ label, judge }: Grades): boolean {
  return label !== undefined && label !== judge;
}

function criterionOf(use: CriterionExpectation, { criteria }: Evaluation): Criterion | undefined {
  return criteria.find(({ key }) => key === use.criterionKey);
}
