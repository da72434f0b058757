export type { Alignment, RubricAlignment } from "./alignment.js";
export {
  acceptBaseline,
  baselinePartition,
  readBaseline,
  readOwnBaseline,
} from "./baseline/baseline.js";
export { BaselineFolder } from "./baseline/baseline-folder.js";
export { type GroupedChange, groupChanges } from "./baseline/changes.js";
export { type BaselineComparison, compareRuns } from "./baseline/compare.js";
export { wordingOf } from "./baseline/judges.js";
export type { RateChange } from "./baseline/noise.js";
export type { RunNames } from "./baseline/notes.js";
export { pairCases } from "./baseline/pair-cases.js";
export { runToCompare } from "./baseline/run-to-compare.js";
export {
  type CalibrationStudy,
  type CriterionStudy,
  type JudgeStudy,
  judgeName,
  preferredJudge,
  type StudiedLabel,
  studyCalibration,
  studyJudges,
} from "./calibration-study.js";
export {
  ExitCode,
  exitCodeOfComparison,
  exitCodeOfRun,
  preflightFault,
} from "./exit-code.js";
export { asStored } from "./format/recorded-answers.js";
export { digestEvaluation } from "./format/snapshot.js";
export { type StoredScore, summaryOf } from "./format/stored-score.js";
export { type Observed, trialKey } from "./format/trial-entries.js";
export {
  type CalibrationDigest,
  calibrationsOf,
  measuresOf,
  recalibrated,
} from "./later-calibrations.js";
export {
  hasDrawnLabels,
  type LatestRates,
  latestRates,
  ratesUnder,
  unlessDamaged,
} from "./latest-rates.js";
export { exitCodeOfMutation, type MutationRun, readMutationRun } from "./mutation-run.js";
export { type CaseRate, type CaseRates, caseRates, type GroupResult } from "./rates/case-rates.js";
export { type ExpectationResult, expectationResults } from "./rates/expectation-rates.js";
export { casesGradedOn, cleanArmOf, isLabelOf } from "./rates/outputs.js";
export { type CriterionRate, passRates } from "./rates/pass-rates.js";
export { casesInSampleOrder, populationOf, populationsOf } from "./rates/population.js";
export {
  type CountedTrials,
  countedTrials,
  searchedDefects,
} from "./run/counted-trials.js";
export { asStopped, clustersInOrder } from "./run/early-stop.js";
export {
  holdsCasesOut,
  isWithheld,
  publicBlocked,
  publicFaults,
  withoutHeldOut,
} from "./run/held-out.js";
export { preflightReasons } from "./run/preflight-reasons.js";
export { type RunStatus, readStatus, statusAt } from "./run/status.js";
export { describeRun, earlyStopOf, type Run, readRun } from "./run/stored-run.js";
export { trialsUnder, variantRun } from "./run/variant-run.js";
export {
  isScorable,
  readScoredRun,
  type ScoredRun,
  scoreAndStore,
  scoreRecords,
  scoreRun,
  withoutRefused,
} from "./score-run.js";
export {
  CalibrationFile,
  CalibrationReport,
  describeFailure,
  reportCriterion,
} from "./store/calibration-report.js";
export { differences, type Tested, targetDifferences } from "./store/differences.js";
export { hasFailedStartAfter, notingFailedStart } from "./store/failed-start.js";
export {
  evaluationFolder,
  findRun,
  findWholeRun,
  latestRunOf,
  runDirectories,
} from "./store/find-run.js";
export { ignoreInGit, makeIgnoredFolder } from "./store/git-ignore.js";
export {
  Manifest,
  Outcome,
  RUN_FORMAT,
  Selection,
  Spending,
  Stage,
  TestedTarget,
  type TestedTargets,
  testedAs,
  totalSpending,
  triesEveryCase,
  withTested,
} from "./store/manifest.js";
export { JudgeMeasurement } from "./store/measurements.js";
export { mergeShards } from "./store/merge.js";
export { LeftOut, MutantResult, MutationReport, redactReport } from "./store/mutation-report.js";
export { QualificationReport } from "./store/qualification.js";
export {
  newInvocationId,
  RunFile,
  RunFolder,
  runsFolder,
} from "./store/run-folder.js";
export { StoredTrials, TrialLog } from "./store/trial-log.js";
export type { CheckResult, TierResult } from "./tier-result.js";
export { UsageError } from "./usage-error.js";
export type { Difference } from "./variants/difference.js";
export { labelledCases } from "./variants/judge-errors.js";
export { pairPopulationOf } from "./variants/pair-draws.js";
export { answerIn, pairOf } from "./variants/pairs.js";
export {
  type PreferenceResult,
  type VariantResult,
  type VariantResults,
  variantResults,
} from "./variants/results.js";
export { type Sequence, sequencesOf } from "./variants/sequential.js";
