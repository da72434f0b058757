export { acceptBaseline, readBaseline } from "./baseline/baseline.js";
export { type BaselineComparison, compareRuns } from "./baseline/compare.js";
export type { RateChange } from "./baseline/noise.js";
export { runToCompare } from "./baseline/run-to-compare.js";
export { type CalibrateOptions, calibrateEvaluation } from "./calibration/calibrate-evaluation.js";
export type { CalibrationReport } from "./calibration/report.js";
export {
  type CalibrationStudy,
  type CriterionStudy,
  type JudgeStudy,
  preferredJudge,
  type StudiedLabel,
  studyCalibration,
} from "./calibration/study.js";
export { CheckError, type CheckedFolder, checkFolder } from "./check/check-folder.js";
export type { Tier } from "./ci/check.js";
export { type CheckResult, runTier, type TierResult } from "./ci/run-tier.js";
export { UsageError } from "./errors.js";
export {
  ExitCode,
  exitCodeOfComparison,
  exitCodeOfError,
  exitCodeOfRun,
  preflightFault,
} from "./exit-code.js";
export { LabelBook, requireLabelFiles } from "./labelling/label-book.js";
export { Labelling } from "./labelling/labelling.js";
export { collectOutputs, findOutputs } from "./labelling/outputs-to-label.js";
export { drawSample, type SampleItem } from "./labelling/sample.js";
export { exportSheet, readSheet } from "./labelling/sheet.js";
export type { MutationCalls } from "./mutate/count.js";
export { diffOf, formatDefects } from "./mutate/describe.js";
export { exitCodeOfMutation, type MutationRun, readMutationRun } from "./mutate/mutation-run.js";
export type { MutantResult } from "./mutate/report.js";
export { countMutationCalls, resumeMutation, runMutation } from "./mutate/run-mutation.js";
export { type ExpectationResult, expectationResults } from "./rates/expectation-rates.js";
export { type CriterionRate, passRates } from "./rates/pass-rates.js";
export { latestRates } from "./rates/recorrect.js";
export { type CallCount, countCalls } from "./run/dry-run.js";
export { isWithheld, withoutHeldOut } from "./run/held-out.js";
export type { RunControls, RunEvent, RunOptions } from "./run/options.js";
export { preflightEvaluation } from "./run/preflight-evaluation.js";
export { preflightReasons } from "./run/preflight-reasons.js";
export { resumeRun, runEvaluation } from "./run/run-evaluation.js";
export { readScoredRun, type ScoredRun, scoreRun } from "./run/score-run.js";
export { notingFailedStart } from "./store/failed-start.js";
export { type Manifest, type Spending, totalSpending } from "./store/manifest.js";
export { mergeShards } from "./store/merge.js";
export { type RunStatus, readStatus } from "./store/status.js";
export type { Run } from "./store/stored-run.js";
export { type Proposal, proposeTargetFindings } from "./target-findings/propose.js";
