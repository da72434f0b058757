export {
  type Change,
  caseChanges,
  type PairedCase,
  type PairedExpectation,
  type PairedResults,
  type Passes,
} from "./case-changes.js";
export { type PassCount, tallyControl } from "./catch/control.js";
export type { CatchRules } from "./catch/rules.js";
export {
  endOfSearch,
  outageIn,
  plannedResults,
  type ResultOf,
  replaySearch,
  suspectedIn,
} from "./catch/search.js";
export { MAX_ROUNDS } from "./catch/sequential-test.js";
export {
  type Arms,
  confirmingArmIds,
  raisesSuspicion,
  SuspectedCatch,
  steadyRounds,
} from "./catch/suspected-catch.js";
export type { Evidence, PartialObservation } from "./checks/evidence.js";
export { type Explanation, explainCheck, formatExplanation } from "./checks/explain-check.js";
export { schemaErrorIn } from "./checks/json-schema.js";
export { type CheckResult, type Resolution, resolveCheck } from "./checks/resolve-check.js";
export { type Comparison, compareScores } from "./compare.js";
export type { Dominance } from "./contract/dominance.js";
export { scoreGap } from "./contract/policy.js";
export { judgePreflight, type PreflightResult, PreflightVerdict } from "./contract/preflight.js";
export { outcomeStateOf, type ProbeScore, probeStateOf, probesOf } from "./contract/probes.js";
export {
  type ClassStrength,
  type GapScore,
  Score,
} from "./contract/result.js";
export { strengthOf } from "./contract/strength.js";
export { describeRate, describeReason, describeRounds } from "./describe-reason.js";
export { quotableText } from "./quotation.js";
export { distinctReasons, Reason, Verdict } from "./reason.js";
export { decidingRate } from "./score/minimums.js";
export type { CorrectRate, EffectiveCases, RatedTrial } from "./score/pass-rates.js";
export {
  ArmScore,
  CaseScore,
  ExpectationRate,
  type PassRate,
  TargetScore,
  TrialScore,
} from "./score/result.js";
export { isFailing } from "./score/target.js";
export { assessTrial, catchRulesOf, checkTrial, type ScoreOptions, score } from "./scoring.js";
export { type Selection, selectIn, selectSteps } from "./selection.js";
export { hasFailedCall, isPrecondition, outcomeIn, runCheck } from "./trial/check-outcome.js";
export { readGrade } from "./trial/grade.js";
export { Failure, isError, OutcomeState, TrialResult } from "./trial/result.js";
export { tallyCase } from "./trial/tally.js";
