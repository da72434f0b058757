import type { Evaluation } from "@plumbline/contracts";
import { hasFailedCall, selectSteps } from "@plumbline/eval-quality";
import { judgeChecks } from "./deterministic/checks.js";
import type { LiveEvaluator } from "./evaluator.js";

/** A call that failed has no answer to grade, so its checks alone judge it, at no cost. */
export function skippingFailedCalls(
  evaluation: Evaluation,
  evaluator: LiveEvaluator,
): LiveEvaluator {
  return {
    ...evaluator,
    async judge(trial) {
      const { case: theCase, observations, unredacted } = trial;
      const selection = selectSteps(evaluation, theCase.steps, observations);
      if (!hasFailedCall(theCase, selection, unredacted)) return evaluator.judge(trial);
      const checks = theCase.expectations.filter((one) => one.kind === "check");
      return {
        observations,
        judgment: { ...judgeChecks(checks, selection, unredacted), grades: {} },
      };
    },
  };
}
