import { Judgment, repeated } from "@plumbline/contracts";
import type { Reason } from "../reason.js";
import { type Counted, findingsIn, isCounted, type TrialResult } from "../trial/result.js";
import type { Rules } from "../trial/tally.js";
import type { CaseTrials } from "./arm-trials.js";
import type { Draft } from "./verdict.js";

const MOST_PROBLEMS = 10;
const RECOMMENDATIONS = Judgment.shape.recommendation.unwrap().options;

type Doubts = Pick<Draft, "reasons" | "warnings" | "disagreements" | "recommendation">;

/** What speaks against trusting an arm's trials, whether or not it has a defect. */
export function doubtsOf(rules: Rules, recorded: CaseTrials[], counted?: Counted): Doubts {
  const trials = recorded.flatMap((one) => one.trials);
  const twice = recorded.flatMap((one) => repeated(one.trials.map(({ index }) => index)));
  const findings = trials.flatMap((trial) => findingsIn(trial, counted));
  const threshold = rules.confidenceThreshold;
  const unsure = findings.filter(({ confidence }) => confidence < threshold).length;
  const unexplained = findings.filter(({ expectationId }) => expectationId === null).length;

  const reasons = errorReasons(rules, trials);
  for (const index of new Set(twice)) reasons.push({ code: "repeated-trial", index });
  if (unsure > 0) reasons.push({ code: "unsure-findings", count: unsure, threshold });
  if (unexplained > 0) reasons.push({ code: "unexplained-findings", count: unexplained });

  const disagreements = [...new Set(trials.flatMap((trial) => trial.disagreements))].filter((id) =>
    isCounted(id, counted),
  );
  const recommendation = RECOMMENDATIONS.findLast((level) =>
    trials.some((trial) => trial.recommendation === level),
  );
  return {
    reasons,
    warnings:
      disagreements.length > 0 ? [{ code: "disagreement", expectationIds: disagreements }] : [],
    disagreements,
    ...(recommendation && { recommendation }),
  };
}

/** One reason for each distinct problem, which keeps a dead judge from filling a report. */
export function errorReasons({ cases }: Rules, trials: readonly TrialResult[]): Reason[] {
  const distinct = new Map<string, Extract<Reason, { code: "not-scored" }>>();
  for (const { errors, caseId, index } of trials) {
    for (const { of, problem } of errors) {
      const key = `${of?.expectationId} ${problem}`;
      const known = distinct.get(key);
      const place = { ...(cases.length > 1 && { caseId }), index };
      if (known) known.others += 1;
      else distinct.set(key, { code: "not-scored", of, problem, ...place, others: 0 });
    }
  }
  const reasons: Reason[] = [...distinct.values()];
  const { length: count } = reasons.splice(MOST_PROBLEMS);
  return count > 0 ? [...reasons, { code: "more-problems", count }] : reasons;
}
