export {
  caseChanges,
  type PairedExpectation,
  type PairedResults,
  type Passes,
} from "./case-changes.js";
export { type PassCount, tallyControl } from "./catch/control.js";
export {
  canBeConfirmed,
  endOfSearch,
  outageIn,
  plannedRecords,
  type RecordOf,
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
export { describeOutage, describeSuspect } from "./catch/wording.js";
export type { Evidence, PartialObservation } from "./checks/evidence.js";
export { type Explanation, explainCheck } from "./checks/explain-check.js";
export { type CheckResult, type Resolution, resolveCheck } from "./checks/resolve-check.js";
export {
  type Change,
  type Comparison,
  compareScores,
  type Dominance,
  type PairedCase,
} from "./compare.js";
export { judgePreflight, type PreflightResult, PreflightVerdict } from "./preflight.js";
export { quotableText } from "./quotation.js";
export { isPrecondition } from "./score/assess.js";
export { hasFailedCall, outcomeOf } from "./score/check-outcome.js";
export { readGrade } from "./score/grade.js";
export type { CorrectRate, RatedTrial } from "./score/pass-rates.js";
export {
  CaseScore,
  ExpectationRate,
  Failure,
  OutcomeState,
  ProbeScore,
  Score,
  TrialScore,
  Verdict,
} from "./score/result.js";
export { type ScoreOptions, score, scoreGap } from "./score/score.js";
export { tallyCase } from "./score/tally.js";
export { checkUnredacted } from "./score/unredacted.js";
export { operationOf, type Selection, selectSteps } from "./selection.js";
export { counted, excerpt, someOf } from "./wording.js";
