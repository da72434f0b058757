import { Judgment } from "@plumbline/contracts";
import { counted, someOf } from "../wording.js";
import { scoreCleanControl } from "./clean-control.js";
import { scorePlantedDefect } from "./planted-defect.js";
import {
  type ProbeContext,
  type ProbeOutcome,
  repeatedTrialReasons,
  voidingReasons,
} from "./probe-outcome.js";
import type { OutcomeState, ProbeScore } from "./result.js";
import { among } from "./tally.js";
import { type Reason, reason } from "./verdict.js";

/** A probe's score before the reasons that the whole run shares are added to its own. */
export type ProbeDraft = {
  score: Omit<ProbeScore, "verdict" | "reasons">;
  reasons: Reason[];
  warnings: string[];
};

const RECOMMENDATIONS = Judgment.shape.recommendation.unwrap().options;

const NEVER_RUN: ProbeOutcome = {
  state: "infrastructure-error",
  cases: [],
  reasons: [reason("Invalid", "no trial is recorded")],
  warnings: [],
  trialCount: 0,
};

export function draftProbe(context: ProbeContext, beforeState: boolean): ProbeDraft {
  const { evaluation, probe, recorded } = context;
  const outcome = outcomeOf(context, beforeState);
  const trials = recorded.flatMap((one) => one.trials);
  const reasons = [
    ...voidingReasons(evaluation, trials),
    ...repeatedTrialReasons(recorded),
    ...outcome.reasons,
  ];
  const { minimumTrialCount } = evaluation.policy;
  const hasEnough = outcome.trialCount >= minimumTrialCount;
  if (!hasEnough) {
    const text = `${counted(outcome.trialCount, "trial")}, below the minimum of ${minimumTrialCount}`;
    reasons.push(reason("CONCERNS", text));
  }

  const states = outcome.cases.flatMap((one) => one.trials.map(({ state }) => state));
  const isVoid = reasons.some(({ verdict }) => verdict === "Invalid");
  const disagreements = [...new Set(trials.flatMap((trial) => trial.disagreements))].filter(
    among(probe.expectationIds),
  );
  const warnings = [...outcome.warnings];
  if (disagreements.length > 0) {
    warnings.push(`the evaluator and the contract's check disagree on ${someOf(disagreements)}`);
  }
  const recommendation = RECOMMENDATIONS.findLast((level) =>
    trials.some(({ record }) => record.judgment.recommendation === level),
  );
  const score = {
    probeId: probe.id,
    armId: probe.armId,
    class: probe.class,
    expects: probe.expects,
    description: probe.description,
    severity: probe.severity,
    heldOut: probe.heldOut,
    state: isVoid ? voidState(states) : outcome.state,
    comparable: hasEnough && !isVoid && !states.includes("unreached"),
    ...outcome.rates,
    ...(recommendation && { recommendation }),
    disagreements,
    cases: outcome.cases,
  };
  return { score, reasons, warnings };
}

function outcomeOf(context: ProbeContext, beforeState: boolean): ProbeOutcome {
  if (context.probe.expects === "fail") return scorePlantedDefect(context);
  return context.recorded.length > 0 ? scoreCleanControl(context, beforeState) : NEVER_RUN;
}

function voidState(states: OutcomeState[]): OutcomeState {
  return states.find((state) => state.endsWith("-error")) ?? "infrastructure-error";
}
