import { expectationIdsOf } from "../catch/control.js";
import type { CatchRules } from "../catch/rules.js";
import type { SuspectedCatch } from "../catch/suspected-catch.js";
import {
  type Counted,
  failuresIn,
  isCounted,
  isError,
  isViolation,
  type OutcomeState,
  type TrialResult,
} from "../trial/result.js";
import { isMajority, missingTrials, tallyCase } from "../trial/tally.js";
import type { ArmTrials, CaseTrials } from "./arm-trials.js";
import type { CaseScore, TrialScore } from "./result.js";

/** Why a case does or does not catch a defect. */
export type CatchOutcome =
  | "caught"
  | "unnoticed"
  /** The case does not pass without the defect either, so its failure says nothing. */
  | "control-fails"
  /** Trials that could change the result, on either arm, are missing. */
  | "incomplete";

export type DefectCase = { score: CaseScore; catchOutcome: CatchOutcome };

/** How a case does without the defect; `unknown` while that arm lacks the trials to tell. */
export type Control = "passes" | "fails" | "unknown";

/** Scores a case by the majority of its trials on each arm, where no more can be asked for. */
export function scoreByMajority(
  rules: CatchRules,
  recorded: CaseTrials,
  control: Control,
): DefectCase {
  const scores = scoreTrials(rules, recorded, rules.defect.expectationIds, control === "fails");
  const count = (...states: OutcomeState[]): number =>
    scores.filter(({ state }) => states.includes(state)).length;
  const missing = missingTrials(rules, recorded.trials);
  const voters = scores.length - count("not-applicable", "unreached") + missing;
  const outcomeOf = (): CatchOutcome => {
    if (control === "fails") return "control-fails";
    if (!isMajority(rules, count("caught") + missing, voters)) return "unnoticed";
    const isCaught = control === "passes" && isMajority(rules, count("caught"), voters);
    return isCaught ? "caught" : "incomplete";
  };
  return defectCase(rules, recorded, scores, outcomeOf());
}

/** The same where a catch must be confirmed. Without `suspected`, the case raised no suspicion. */
export function scoreByConfirmation(
  rules: CatchRules,
  recorded: CaseTrials,
  control: Control,
  suspected: SuspectedCatch | undefined,
): DefectCase {
  const { suspects = [], isConfirmed = false } = suspected ?? {};
  const controlFails = !isConfirmed && control === "fails";
  const failingAnyway = suspects.filter(({ status }) => status === "control-fails");
  const counted = expectationIdsOf(recorded.case)
    .filter((id) => isCounted(id, rules.defect.expectationIds))
    .filter((id) => !isConfirmed || !failingAnyway.some((one) => one.expectationId === id));
  const outcomeOf = (): CatchOutcome => {
    if (isConfirmed) return "caught";
    if (suspected?.isUnfinished || missingTrials(rules, recorded.trials) > 0) return "incomplete";
    const failsAnyway = suspected ? failingAnyway.length === suspects.length : controlFails;
    return failsAnyway ? "control-fails" : "unnoticed";
  };
  const scores = scoreTrials(rules, recorded, counted, controlFails);
  const { score, catchOutcome } = defectCase(rules, recorded, scores, outcomeOf());
  return { score: suspected ? { ...score, suspects } : score, catchOutcome };
}

export function controlOf(
  rules: CatchRules,
  all: ArmTrials,
  { case: theCase, trials }: CaseTrials,
): Control {
  const { controlArmId, expectationIds } = rules.defect;
  if (controlArmId === undefined) return "passes";
  const control = all.ofCase(controlArmId, theCase.id);
  if (control.length === 0)
    return trials.some(({ importedFor }) => importedFor) ? "passes" : "unknown";

  // An expectation that the evaluator never judges has no part in a catch, on either arm.
  const isNeverJudged = (id: string): boolean =>
    [...control, ...trials].every((trial) =>
      failuresIn(trial, [id]).some(({ status }) => status === "not-attempted"),
    );
  const counted = (expectationIds ?? expectationIdsOf(theCase)).filter((id) => !isNeverJudged(id));
  const { outcome } = tallyCase(rules, control, counted);
  const isWhole = missingTrials(rules, control) === 0;
  const isScored = control.every(({ errors }) => errors.length === 0);
  if (outcome === "undecided" && !(isWhole && isScored)) return "unknown";
  return outcome === "pass" ? "passes" : "fails";
}

function scoreTrials(
  { defect, vote }: CatchRules,
  { trials }: CaseTrials,
  counted: Counted,
  controlFails: boolean,
): TrialScore[] {
  const stateOf = (trial: TrialResult): OutcomeState => {
    const state = vote(trial, counted);
    const hasFailed = isError(state) || failuresIn(trial, counted).some(isViolation);
    return controlFails && hasFailed ? "missed" : state;
  };
  return trials.map((trial) => ({
    index: trial.index,
    state: trial.errors[0]?.state ?? stateOf(trial),
    failures: failuresIn(trial, defect.expectationIds),
  }));
}

function defectCase(
  rules: CatchRules,
  { case: theCase, trials }: CaseTrials,
  scores: TrialScore[],
  catchOutcome: CatchOutcome,
): DefectCase {
  const error = scores.find(({ state }) => isError(state))?.state;
  const score: CaseScore = {
    caseId: theCase.id,
    state: error ?? (catchOutcome === "caught" ? "caught" : "missed"),
    ...tallyCase(rules, trials, rules.defect.expectationIds),
    trials: scores,
  };
  return { score, catchOutcome };
}
