import {
  type Criterion,
  digestBytes,
  digestJson,
  type Evaluation,
  exampleKey,
  fillCriterion,
  type Label,
  withoutLabels,
} from "@plumbline/contracts";
import {
  type CalibrationStudy,
  type CriterionStudy,
  type JudgeStudy,
  preferredJudge,
  type Run,
  type StudiedLabel,
  studyCalibration,
} from "@plumbline/runs";
import { isHeldOut } from "./held-out.js";
import { isSameJudge, isSameRubric, labelChanges, labelFinder } from "./since-calibration.js";

/** What a run showed of its judge, without the run's cases and trials. */
export type Calibrated = Pick<Run, "manifest"> & {
  evaluation: Pick<Evaluation, "criteria" | "calibration" | "evaluator" | "heldOutPlan">;
  study: CalibrationStudy;
  judge: JudgeStudy;
};

export type Disagreement = {
  /** Names its example, case and rubric, and so outlasts changes to the label file but not to the rubric. */
  id: string;
  /** As the judge was shown it, redacted. */
  studied: StudiedLabel;
  /** The anchors as that label filled them. */
  levels: Criterion["levels"];
  /** In the label file now, unless it has been removed or reworded. It is not redacted. */
  label: Label | undefined;
};

/** One of today's criteria, against the latest calibration. */
export type CriterionStatus = {
  criterion: Criterion;
  isHeldOut: boolean;
  /** Absent where the judge has not been measured on it. */
  measured?: ReturnType<typeof labelChanges> & {
    study: CriterionStudy;
    /** The rubric that the judge was given, redacted. */
    rubric: Criterion;
    isSameRubric: boolean;
    /** None for a held-out criterion. A label that got no usable answer is not among them. */
    disagreements: Disagreement[];
  };
};

export function calibratedBy(run: Run): Calibrated | undefined {
  const study = studyCalibration(run);
  const judge = study && preferredJudge(study);
  const { criteria, calibration, evaluator, heldOutPlan } = run.evaluation;
  const evaluation = { criteria, calibration, evaluator, heldOutPlan };
  return judge && { manifest: run.manifest, evaluation, study, judge };
}

export function statusesOf(
  today: Evaluation,
  calibrated: Calibrated | undefined,
): CriterionStatus[] {
  return today.criteria.map((criterion) => {
    const isHidden = [today, calibrated?.evaluation].some(
      (one) => one && isHeldOut(one, criterion),
    );
    const found = measuredOn(criterion, calibrated);
    if (!found) return { criterion, isHeldOut: isHidden };
    const { stored, study } = found;
    const measured = {
      study,
      rubric: stored,
      isSameRubric: isSameRubric(stored, criterion),
      ...labelChanges(stored, criterion),
      disagreements: isHidden ? [] : disagreementsOf(stored, study, criterion),
    };
    return { criterion, isHeldOut: isHidden, measured };
  });
}

/** Which settings are no longer those of the calibration. */
export function changedSettings(
  today: Evaluation,
  { evaluation, judge }: Calibrated,
  env: NodeJS.ProcessEnv = process.env,
): ("gate" | "judge")[] {
  return [
    digestJson(today.calibration) !== digestJson(evaluation.calibration) && ("gate" as const),
    !isSameJudge(evaluation.evaluator, judge.name, today.evaluator, env) && ("judge" as const),
  ].filter((changed) => changed !== false);
}

export function measuredOn(
  { key }: Criterion,
  calibrated: Calibrated | undefined,
): { stored: Criterion; study: CriterionStudy } | undefined {
  const stored = calibrated?.evaluation.criteria.find((one) => one.key === key);
  const study = calibrated?.judge.criteria.find((one) => one.key === key);
  return stored && study && { stored, study };
}

function disagreementsOf(then: Criterion, study: CriterionStudy, today: Criterion): Disagreement[] {
  const find = labelFinder(today);
  const rubric = digestBytes(JSON.stringify(withoutLabels(then)));
  return then.labels.flatMap((stored, index) => {
    const studied = study.items[index];
    if (!studied || studied.actual === null || studied.actual === studied.expected) return [];
    const names = [rubric, exampleKey(then, stored.example), stored.drawnFrom?.caseId];
    const { levels } = fillCriterion(then, stored.example);
    return {
      id: digestBytes(JSON.stringify(names)).slice(-16),
      studied,
      levels,
      label: find(stored),
    };
  });
}
