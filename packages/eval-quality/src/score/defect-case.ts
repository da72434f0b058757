import { expectationIdsOf } from "../catch/control.js";
import type { SuspectedCatch } from "../catch/suspected-catch.js";
import type { Assessment } from "./assess.js";
import type { ProbeContext } from "./probe-outcome.js";
import type { CaseScore, CaseTally, OutcomeState, TrialScore } from "./result.js";
import { among, failuresIn, isImported, isMajority, missingTrials, tally } from "./tally.js";
import type { CaseTrials } from "./trial-sets.js";
import { voteOf } from "./vote.js";

/** Why a case does or does not catch its probe's defect. */
export type Standing =
  | "caught"
  | "unnoticed"
  /** The case does not pass without the defect either, so its failure says nothing. */
  | "control-fails"
  /** The lazy answer fails the naive oracle too, so it games nothing. */
  | "naive-fails"
  /** Trials that could change the result, on either arm, have no record. */
  | "incomplete";

export type DefectCase = { score: CaseScore; standing: Standing };

/** Scores a case by the majority of its trials on each arm, where no more can be asked for. */
export function scoreDefectCase(context: ProbeContext, recorded: CaseTrials): DefectCase {
  const { evaluation, probe } = context;
  const control = controlOutcome(context, recorded);
  const controlFails = isFailing(control);
  const scores = scoreTrials(context, recorded, probe.expectationIds, controlFails);
  const count = (...states: OutcomeState[]): number =>
    scores.filter(({ state }) => states.includes(state)).length;
  const missing = missingTrials(evaluation, recorded.trials);
  const voters = scores.length - count("not-applicable", "unreached") + missing;
  const standingOf = (): Standing => {
    if (controlFails) return "control-fails";
    if (!isMajority(evaluation, count("caught") + missing, voters)) return "unnoticed";
    if (control === "unknown" || !isMajority(evaluation, count("caught"), voters))
      return "incomplete";
    return foolsNaiveOracle(context, recorded.trials) ? "caught" : "naive-fails";
  };
  return defectCase(context, recorded, scores, standingOf());
}

/** The same where a catch must be confirmed. Without `suspected`, the case raised no suspicion. */
export function scoreConfirmedCase(
  context: ProbeContext,
  recorded: CaseTrials,
  suspected: SuspectedCatch | undefined,
): DefectCase {
  const { evaluation, probe } = context;
  const { suspects = [], isConfirmed = false } = suspected ?? {};
  const controlFails = !isConfirmed && isFailing(controlOutcome(context, recorded));
  const failingAnyway = suspects.filter(({ status }) => status === "control-fails");
  const counted = expectationIdsOf(recorded.case)
    .filter(among(probe.expectationIds))
    .filter((id) => !isConfirmed || !failingAnyway.some((one) => one.expectationId === id));
  const standingOf = (): Standing => {
    if (isConfirmed) return "caught";
    if (suspected?.isUnfinished || missingTrials(evaluation, recorded.trials) > 0)
      return "incomplete";
    const failsAnyway = suspected ? failingAnyway.length === suspects.length : controlFails;
    return failsAnyway ? "control-fails" : "unnoticed";
  };
  const scores = scoreTrials(context, recorded, counted, controlFails);
  const { score, standing } = defectCase(context, recorded, scores, standingOf());
  return { score: suspected ? { ...score, suspects } : score, standing };
}

function scoreTrials(
  { evaluation, probe }: ProbeContext,
  { case: theCase, trials }: CaseTrials,
  expectationIds: string[] | undefined,
  controlFails: boolean,
): TrialScore[] {
  const voters = { ...probe, expectationIds };
  return trials.map((trial) => ({
    index: trial.record.index,
    state: trial.errors[0]?.state ?? voteOf(evaluation, voters, theCase, trial, controlFails),
    failures: failuresIn(trial, among(probe.expectationIds)),
  }));
}

function defectCase(
  { evaluation, probe }: ProbeContext,
  { case: theCase, trials }: CaseTrials,
  scores: TrialScore[],
  standing: Standing,
): DefectCase {
  const error = scores.find(({ state }) => state.endsWith("-error"))?.state;
  const score: CaseScore = {
    caseId: theCase.id,
    state: error ?? (standing === "caught" ? "caught" : "missed"),
    ...tally(evaluation, trials, among(probe.expectationIds)),
    trials: scores,
  };
  return { score, standing };
}

export function isFailing(control: CaseTally["outcome"] | "unknown"): boolean {
  return control === "fail" || control === "undecided";
}

/** How the case fares without the defect; `unknown` while that arm lacks the records to tell. */
export function controlOutcome(
  { evaluation, probe, sets }: ProbeContext,
  { case: theCase, trials }: CaseTrials,
): CaseTally["outcome"] | "unknown" {
  if (probe.controlArmId === undefined) return "pass";
  const control = sets.onArm(probe.controlArmId, theCase.id);
  if (control.length === 0) return trials.some(isImported) ? "pass" : "unknown";

  // An oracle that the evaluator never judges has no part in a catch, on either arm.
  const isNeverJudged = (id: string): boolean =>
    [...control, ...trials].every((trial) =>
      failuresIn(trial, among([id])).some(({ status }) => status === "not-attempted"),
    );
  const counts = (id: string): boolean => among(probe.expectationIds)(id) && !isNeverJudged(id);
  const { outcome } = tally(evaluation, control, counts);
  const isWhole = missingTrials(evaluation, control) === 0;
  const isSound = control.every(({ errors }) => errors.length === 0);
  return outcome === "undecided" && !(isWhole && isSound) ? "unknown" : outcome;
}

function foolsNaiveOracle({ evaluation, probe }: ProbeContext, trials: Assessment[]): boolean {
  const naive = probe.naiveExpectationId;
  if (naive === undefined) return true;
  // An evaluator need not judge the naive oracle; its own check then speaks for it.
  const holds = (trial: Assessment): boolean =>
    failuresIn(trial, among([naive])).every(
      ({ status }) => status === "not-attempted" && !trial.disagreements.includes(naive),
    );
  return isMajority(evaluation, trials.filter(holds).length, trials.length);
}
