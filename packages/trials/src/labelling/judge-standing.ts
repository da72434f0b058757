import {
  type Criterion,
  digestBytes,
  digestJson,
  type Evaluation,
  exampleKey,
  fillCriterion,
  isIdentical,
  type Label,
  pairIn,
} from "@plumbline/contracts";
import { labelsNeeded, type Reading } from "@plumbline/judge-calibration";
import {
  type CalibrationStudy,
  type CriterionStudy,
  type JudgeStudy,
  preferredJudge,
  type Run,
  type StudiedLabel,
  studyCalibration,
} from "@plumbline/runs";
import { isHeldOut } from "./choose-criteria.js";
import { isSameJudge, isSameRubric, labelChanges, labelFinder } from "./since-calibration.js";

/** What a run showed of its judge, without the run's cases and trials. */
export type Calibrated = Pick<Run, "manifest"> & {
  evaluation: Pick<Evaluation, "criteria" | "calibration" | "evaluator" | "heldOutPlan">;
  study: CalibrationStudy;
  judge: JudgeStudy;
};

export type Disagreement = {
  /** Names its example and case, and so outlasts changes to the label file. */
  id: string;
  /** As the judge was shown it, redacted. */
  studied: StudiedLabel;
  /** The anchors as that label filled them. */
  levels: Criterion["levels"];
  /** In the label file now, unless it has been removed or reworded. It is not redacted. */
  label: Label | undefined;
};

/** One of today's criteria, against the latest calibration. */
export type Standing = {
  criterion: Criterion;
  isHeldOut: boolean;
  /** Absent where the judge has not been measured on it. */
  measured?: ReturnType<typeof labelChanges> & {
    study: CriterionStudy;
    isSameRubric: boolean;
    /** None for a held-out criterion. */
    disagreements: Disagreement[];
  };
};

/** `more` labels would settle the gate if the judge matched them all, and null where no number would. */
export type Settling = { standing: Reading["standing"] | "unchecked"; more: number | null };

export function calibratedBy(run: Run): Calibrated | undefined {
  const study = studyCalibration(run);
  const judge = study && preferredJudge(study);
  const { criteria, calibration, evaluator, heldOutPlan } = run.evaluation;
  const evaluation = { criteria, calibration, evaluator, heldOutPlan };
  return judge && { manifest: run.manifest, evaluation, study, judge };
}

export function standingsOf(today: Evaluation, calibrated: Calibrated | undefined): Standing[] {
  return today.criteria.map((criterion) => {
    const isHidden = [today, calibrated?.evaluation].some(
      (one) => one && isHeldOut(one, criterion),
    );
    const found = measuredOn(criterion, calibrated);
    if (!found) return { criterion, isHeldOut: isHidden };
    const { stored, study } = found;
    const measured = {
      study,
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

/**
 * Counts down from the calibration by the number of labels alone. It knows nothing of the judge's
 * answers to newer ones, which would tell the labeller whether to undo.
 */
export function labelsToSettle(
  today: Evaluation,
  criterion: Criterion,
  calibrated: Calibrated | undefined,
  env: NodeJS.ProcessEnv = process.env,
): Settling {
  const holds = calibrated && changedSettings(today, calibrated, env).length === 0;
  const found = holds && measuredOn(criterion, calibrated);
  if (found && isSameRubric(found.stored, criterion)) {
    const { standing, moreLabels } = found.study.reading;
    const added = countTests(criterion) - countTests(found.stored);
    return { standing, more: moreLabels && Math.max(0, moreLabels - added) };
  }
  const { minimumLowerBound, minimumAgreement } = today.calibration;
  const more = labelsNeeded(minimumLowerBound ?? minimumAgreement, 0) - countTests(criterion);
  return { standing: "unchecked", more: Number.isFinite(more) ? Math.max(0, more) : null };
}

/** No judge is asked about two answers that are the same. */
function countTests({ labels, compares }: Criterion): number {
  return labels.filter(({ example }) => !(compares && isIdentical(pairIn(example)))).length;
}

function measuredOn(
  { key }: Criterion,
  calibrated: Calibrated | undefined,
): { stored: Criterion; study: CriterionStudy } | undefined {
  const stored = calibrated?.evaluation.criteria.find((one) => one.key === key);
  const study = calibrated?.judge.criteria.find((one) => one.key === key);
  return stored && study && { stored, study };
}

function disagreementsOf(then: Criterion, study: CriterionStudy, today: Criterion): Disagreement[] {
  const find = labelFinder(today);
  return then.labels.flatMap((stored, index) => {
    const studied = study.items[index];
    if (!studied || studied.actual === studied.expected) return [];
    const names = [then.key, exampleKey(then, stored.example), stored.drawnFrom?.caseId];
    const { levels } = fillCriterion(then, stored.example);
    return {
      id: digestBytes(JSON.stringify(names)).slice(-16),
      studied,
      levels,
      label: find(stored),
    };
  });
}
