import type {
  Case,
  Criterion,
  CriterionExpectation,
  Evaluation,
  Grade,
} from "@plumbline/contracts";

export function criteriaOf({ criteria }: Evaluation, testCase: Case): Criterion[] {
  return criteria.filter((criterion) => usesOf(criterion, testCase).length > 0);
}

/** A case may grade several turns, or parts of an answer, by one rubric. */
export function usesOf({ key }: Criterion, { expectations }: Case): CriterionExpectation[] {
  return expectations
    .filter((one) => one.kind === "criterion")
    .filter((one) => one.criterionKey === key);
}

export function isLevelOf({ levels }: Criterion, score: unknown): score is number {
  return levels.some(({ level }) => level === score);
}

export function levelList({ levels }: Criterion): string {
  return levels.map(({ level }) => level).join(", ");
}

/** An over-long note is cut, and the level stands. */
export function graded(criterion: Criterion, level: number, note: string): Grade {
  return { status: "graded", level, note: cutNote(criterion, note) };
}

export function cutNote({ maxNoteLength }: Criterion, note: string): string {
  return [...note].slice(0, maxNoteLength).join("");
}

export function unscored(problem: string): Grade {
  return { status: "unscored", problem };
}
