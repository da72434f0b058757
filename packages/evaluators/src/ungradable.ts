import {
  type Case,
  type Evaluation,
  type Grade,
  howToReport,
  type Judgment,
  type Transcript,
} from "@plumbline/contracts";
import { criteriaOf, usesOf } from "./criteria.js";
import { submissionOf } from "./submission.js";

/**
 * Gives the lowest level wherever a trial lacks what a rubric grades or shows. A judge that was
 * shown nothing would find no fault, and a missing grade would drop out of the rubric's rate.
 */
export function withUngradable(
  judgment: Judgment,
  evaluation: Evaluation,
  testCase: Case,
  transcript: Transcript,
): Judgment {
  const grades = criteriaOf(evaluation, testCase).flatMap((criterion) =>
    usesOf(criterion, testCase).flatMap((use): [string, Grade][] => {
      if (judgment.grades[use.id] || !(criterion.show || use.evidence)) return [];
      const { lacks } = submissionOf(criterion, use, testCase, transcript);
      if (!lacks) return [];
      const note =
        lacks === "path"
          ? `The answer has nothing at the path that ${criterion.key} grades.`
          : `There is no ${lacks} to show the judge; ${howToReport(lacks, evaluation)}.`;
      return [[use.id, { status: "graded", level: criterion.levels[0]?.level ?? 0, note }]];
    }),
  );
  if (grades.length === 0) return judgment;
  return { ...judgment, grades: { ...judgment.grades, ...Object.fromEntries(grades) } };
}
