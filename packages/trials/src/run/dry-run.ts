import { type Case, type LoadedEvaluation, preferencesOf, profileOf } from "@plumbline/contracts";
import { sumBy } from "@plumbline/helpers";
import { countJudgeCalls, countLabels, countTargetCalls } from "../calibration/count.js";
import { costOfConfirming, costOfPlan, type Plan, planTrials } from "../execution/plan.js";
import { checkSelection, type RunOptions } from "../lifecycle/options.js";
import { onlyUnchanged } from "./reuse-outputs.js";
import { scopeOf } from "./scope.js";

/**
 * The most that a run needs when nothing is retried and nothing fails without a defect. Stored
 * answers and early catches lower it.
 */
export type CallCount = {
  trials: number;
  targetCalls: number;
  calibrationCalls: number;
  judgeCalls: number;
};

/** Counts a run's calls without making any. */
export function countCalls(loaded: LoadedEvaluation, options: RunOptions = {}): CallCount {
  const { shard } = checkSelection(options);
  const { reuseOutputs } = options;
  const chosen = scopeOf(loaded, options);
  const { evaluation } = reuseOutputs ? onlyUnchanged(chosen) : chosen;
  const preflightCalls = evaluation.contract?.preflight.legs.length ?? 0;
  const { importsTrials, exploration: agent } = profileOf(evaluation);
  if (importsTrials) {
    return { trials: 0, targetCalls: preflightCalls, calibrationCalls: 0, judgeCalls: 0 };
  }
  const plan = planTrials(evaluation, shard);
  const all = [plan, planTrials({ ...evaluation, trials: agent?.qualification.attempts ?? 0 })];
  const live = all.map(({ cases, arms }) => ({
    cases,
    arms: arms.filter(({ arm }) => !reuseOutputs && arm.source.kind !== "canned"),
  }));
  const total = (plans: Plan[], costOf: (theCase: Case) => number): number =>
    sumBy(plans, (one) => costOfPlan(one, costOf)) + costOfConfirming(evaluation, plan, costOf);
  const further = plan.arms.filter(({ variant }) => variant);
  // Each pair is put to the judge in both orders.
  const comparing = costOfPlan({ ...plan, arms: further }) * 2 * preferencesOf(evaluation).length;
  return {
    trials: total([plan], () => 1),
    targetCalls:
      total(live, (one) => countTargetCalls(one) + (agent?.maxToolCalls ?? 0)) + preflightCalls,
    calibrationCalls: countLabels(evaluation),
    judgeCalls: total(all, (theCase) => countJudgeCalls(evaluation, theCase)) + comparing,
  };
}
