import { CLEAN_ARM_ID, type Evaluation } from "@plumbline/contracts";
import { voteByFailures } from "../catch/rules.js";
import type { TrialResult } from "../trial/result.js";
import { ArmTrials } from "./arm-trials.js";
import { scoreDefect } from "./defect.js";
import { type SuggestedRates, withEarlierLabels } from "./earlier-labels.js";
import type { Estimators } from "./pass-rates.js";
import type { RunScore } from "./result.js";
import { asSample, type Sample } from "./sample.js";
import { scoreTarget } from "./target.js";
import { about, byId, conclude, decide } from "./verdict.js";

export type RunOptions = Estimators & {
  /** The trials that tested suspected catches. Left out, the majority of the others decides a catch. */
  confirmations?: readonly TrialResult[];
  sample?: Sample;
  suggestedRates?: SuggestedRates;
};

export type ScoreParts = Omit<RunScore, "evaluationId" | "partition" | "thresholds">;

/** The cases on the unchanged target, then each planted defect, then the verdict. */
export function scoreRun(
  evaluation: Evaluation,
  results: readonly TrialResult[],
  { confirmations, sample, suggestedRates = new Map(), ...estimators }: RunOptions,
): ScoreParts {
  const all = new ArmTrials(evaluation.cases, results.concat(confirmations ?? []));
  const onCases = scoreTarget(evaluation, all.on(CLEAN_ARM_ID), estimators);
  const target = sample ? asSample(onCases, sample) : withEarlierLabels(onCases, suggestedRates);
  const planted = byId(evaluation.defects).map((defect) => ({
    defect,
    draft: scoreDefect({ ...evaluation, defect, vote: voteByFailures }, all, !!confirmations),
  }));

  const defects = planted.map(({ defect, draft }) => conclude(defect, draft));
  const defectIds = defects.filter(({ state }) => state === "missed").map(({ id }) => id);
  const listed = (key: "reasons" | "warnings"): ScoreParts["reasons"] => [
    ...target[key],
    ...planted.flatMap(({ defect, draft }) => about(defect.id, draft[key])),
  ];
  const subject = {
    id: CLEAN_ARM_ID,
    armId: CLEAN_ARM_ID,
    description: "The target as it stands passes its cases",
    heldOut: evaluation.heldOutPlan?.wholeCases ?? false,
  };
  return {
    ...decide(listed("reasons")),
    weaknesses:
      defectIds.length > 0 ? [{ code: "defects-missed", defectIds, defects: defects.length }] : [],
    warnings: listed("warnings"),
    unchanged: [conclude(subject, target)],
    defects,
  };
}
