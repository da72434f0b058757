import type { Case, CriterionExpectation, Evaluation, Judgment } from "@plumbline/contracts";
import { ownValue } from "../checks/evidence.js";
import type { Selection } from "../selection.js";
import { excerpt } from "../wording.js";
import type { Reading } from "./reading.js";

type GradedTrial = {
  evaluation: Evaluation;
  theCase: Case;
  selection: Selection;
  judgment: Judgment;
};

export function readGrade(
  { criterionKey }: CriterionExpectation,
  { evaluation: { criteria }, judgment: { grades } }: GradedTrial,
): Reading {
  const criterion = criteria.find(({ key }) => key === criterionKey);
  const grade = ownValue(grades, criterionKey);
  const unscored = (actual: string): Reading => ({ shortfall: { status: "judge-error", actual } });
  if (!criterion || !grade) return unscored("the judge gave no grade");
  if (grade.status === "unscored") return unscored(grade.problem);
  const { levels, passLevel } = criterion;
  const given = levels.find(({ level }) => level === grade.level);
  if (!given) return unscored(`level ${grade.level} is off the scale`);
  if (grade.level >= passLevel) return {};

  const anchor = levels.find(({ level }) => level === passLevel)?.anchor;
  const expected = `at least level ${passLevel}${anchor ? `: ${anchor}` : ""}`;
  const actual = `level ${grade.level}: ${excerpt(grade.note || given.anchor)}`;
  return { shortfall: { status: "violated", expected, actual } };
}
