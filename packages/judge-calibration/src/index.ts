export { labelsForPower, labelsNeeded } from "./agreement/labels-needed.js";
export { type McNemar, mcnemar } from "./agreement/mcnemar.js";
export { type Agreement, measureAgreement, type Pair } from "./agreement/measure-agreement.js";
export {
  measurePositionSwap,
  type PositionSwap,
  type SwappedPair,
} from "./agreement/position-swap.js";
export { measureRaters } from "./agreement/raters.js";
export { type Confirmation, confirmChange } from "./alignment/confirm.js";
export { type LabelToSplit, type Part, type Placed, splitLabels } from "./alignment/split.js";
export {
  type Advice,
  type Judged,
  type LabelToTeach,
  type Teacher,
  type Teaching,
  type Tuning,
  tuneJudge,
} from "./alignment/tune.js";
export {
  agreementOf,
  type CalibratedItem,
  type CalibrateOptions,
  type Calibration,
  calibrate,
} from "./calibration/calibrate.js";
export { type Cause, likelyCauses } from "./calibration/causes.js";
export { levelDistance, testsJudge } from "./calibration/choices.js";
export {
  type Candidate,
  compareJudges,
  type JudgeComparison,
} from "./calibration/compare-judges.js";
export { applyGate, type Gate, type GateFailure, type GateResult } from "./calibration/gate.js";
export type { Grade, Judge, LabelledItem } from "./calibration/judge.js";
export type { PositionConsistency } from "./calibration/position-consistency.js";
export { type Reading, readLabels } from "./calibration/reading.js";
export {
  isAnotherJudge,
  SPOT_CHECK_ASKS,
  SPOT_CHECK_SIZE,
  type SpotCheck,
  type StoredCalibration,
  spotCheck,
} from "./calibration/spot-check.js";
export { confirmPass } from "./calibration/spot-check-rounds.js";
export {
  type Stress,
  type StressAttempt,
  type StressOptions,
  stressJudge,
} from "./calibration/stress.js";
export {
  type ClusteredValue,
  clustersOf,
  countClusters,
  effectiveSize,
} from "./estimates/clusters.js";
export { type PassCounts, ppi, roganGladen } from "./estimates/corrections.js";
export { type PairedDifference, type PairedInput, pairedDifference } from "./estimates/paired.js";
export {
  type CorrectedRate,
  estimatePassRate,
  type LabelSource,
  type PassRate,
  type PassRateInput,
} from "./estimates/pass-rate.js";
export { rankByTasks, type ScoreBounds, type Standing } from "./estimates/ranking.js";
export { type Disagreement, estimateDisagreement, type Stratum } from "./estimates/stratified.js";
export {
  type Corrected,
  correctedDifference,
  correctedGroupRate,
  type LabelCounts,
} from "./groups/corrected.js";
export {
  compareGroups,
  type Difference,
  type Direction,
  differenceOfRates,
} from "./groups/difference.js";
export {
  type GroupCounts,
  type GroupRate,
  groupRate,
  type IntervalOptions,
} from "./groups/rate.js";
export { sampleForMargin } from "./groups/sample-size.js";
export { compareWithin, type StratumCounts, type Within } from "./groups/within.js";
export { binomialCdf, bisect } from "./math/distributions.js";
export {
  correctedWilson,
  type Interval,
  type Proportion,
  proportion,
  wilson,
} from "./math/proportion.js";
export { randomSample, type Seed, seededRandom } from "./math/random.js";
export { anytimeInterval } from "./variants/betting.js";
export type { Change, VariantDifference } from "./variants/changes.js";
export {
  compareVariant,
  type LabelledChange,
  MIN_LABELLED_PAIRS,
} from "./variants/fixed-sample.js";
export {
  type Decision,
  SequentialComparison,
  type SequentialOptions,
} from "./variants/sequential.js";
