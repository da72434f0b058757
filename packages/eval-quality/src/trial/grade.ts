import {
  type Case,
  type CriterionExpectation,
  type Evaluation,
  fillCriterion,
  finalLevel,
  type Grade,
  gradedIn,
  type Json,
  type Judgment,
  type Label,
  type TrialView,
} from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import { ownValue } from "../checks/evidence.js";
import { labelFor } from "./label-for.js";
import type { Reading } from "./result.js";

type GradedTrial = {
  evaluation: Evaluation;
  theCase: Case;
  selection: TrialView;
  judgment: Judgment;
};

const NO_GRADE = "the judge gave no grade";

/** A label overrules the judge here and not in the judgment, whose raw levels a corrected rate needs. */
export function readGrade(
  use: CriterionExpectation,
  { evaluation: { criteria }, theCase, selection, judgment: { grades } }: GradedTrial,
): Reading {
  const criterion = criteria.find(({ key }) => key === use.criterionKey);
  if (!criterion) return unscored(NO_GRADE);
  const grade = ownValue(grades, use.id);
  const graded = gradedIn(criterion, use, theCase, selection);
  const label = labelFor(criterion, theCase.id, graded);
  const decided = label ? byLabel(label, grade) : grade;
  if (decided?.status !== "graded") return unscored(decided?.problem ?? NO_GRADE);

  const { levels, passLevel } = criterion;
  const given = levels.find(({ level }) => level === decided.level);
  if (!given) return unscored(`level ${decided.level} is off the scale`);
  if (given.level >= passLevel) return {};
  if (graded.lacks)
    return { shortfall: { status: "violated", actual: decided.note, isSentence: true } };
  const filled = fillCriterion(criterion, graded).levels;
  const [anchor, ownAnchor = ""] = [passLevel, given.level].map(
    (wanted) => filled.find(({ level }) => level === wanted)?.anchor,
  );
  const expected = `at least level ${passLevel}${anchor ? ` (${anchor})` : ""}`;
  const actual = `level ${given.level}: ${truncate(decided.note || ownAnchor)}${quote(graded.evidence)}`;
  return { shortfall: { status: "violated", expected, actual } };
}

function byLabel(label: Label, grade?: Grade): Grade {
  const { file, line } = label.source;
  const level = finalLevel(label);
  const corrected = label.correctedLevel === undefined ? "" : " as it was later corrected";
  const place = line === undefined ? file : `${file}:${line}`;
  const judge =
    grade?.status === "graded" &&
    (grade.level === level
      ? `, and the judge agrees${grade.note && `: ${grade.note}`}`
      : `, which overrules the judge's level ${grade.level}`);
  return {
    status: "graded",
    level,
    note: `decided by the label at ${place}${corrected}${judge || ""}`,
  };
}

function quote(evidence: Json | undefined): string {
  if (evidence === undefined) return "";
  const shown =
    typeof evidence === "string"
      ? JSON.stringify(truncate(evidence))
      : truncate(JSON.stringify(evidence));
  return ` (the answer: ${shown})`;
}

function unscored(actual: string): Reading {
  return { shortfall: { status: "judge-error", actual } };
}
