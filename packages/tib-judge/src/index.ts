export type { CostEstimate } from "./asking/estimate.js";
export type { AskingOptions } from "./asking/options.js";
export { batchDocuments } from "./blind/batches.js";
export { type Annotation, blindReply } from "./blind/reply.js";
export type { Definition } from "./blind/request.js";
export { type BlindBatch, blindBatches } from "./blind/request.js";
export { segment } from "./blind/segments.js";
export { type AnnotatorCalibration, calibrateAnnotator } from "./calibration/calibrate.js";
export {
  type CheckOptions,
  type CheckOutcome,
  type CheckPlan,
  type CheckResult,
  checkCorpus,
  type Preview,
  planCheck,
  previewCheck,
  type Refused,
} from "./check/check.js";
export type { Estimate } from "./check/counts.js";
export {
  type AnnotatorOptions,
  type DocumentLabel,
  labelDocuments,
  UnfinishedError,
} from "./check/labelling/annotator.js";
export type { ConditionResult, GroupComparison, GroupResult } from "./check/measure.js";
export type { LabelledDocument, LabelledSample } from "./check/sample.js";
export type { Scope } from "./check/scope.js";
export type { WithinStrata } from "./check/within.js";
export type { Claim } from "./claims/claim.js";
export type { PointDifference } from "./claims/difference.js";
export type { ClaimGroup } from "./claims/groups.js";
export type { ClaimAxis, ClaimStratum } from "./claims/strata.js";
export {
  type DiscoveryOutcome,
  type DiscoveryResult,
  discoverDifferences,
} from "./discover/discover.js";
export { type DiscoveryPlan, planDiscovery } from "./discover/plan.js";
export type { DiscoverOptions } from "./discover/prepare.js";
export { type Proposals, proposeConditions } from "./discover/propose.js";
export type { Contrast } from "./discover/request.js";
export type { AuditedEffect } from "./effect/estimate.js";
export { isReviewFolder } from "./folder/contents.js";
export { type MergedReviews, mergeReviews } from "./folder/merge.js";
export { AUDIT_RULES_VERSION, CAP_RULES, type CapReason, type CapRule } from "./gates/caps.js";
export { type ConditionLabels, evidenceGate, type Gate } from "./gates/gate.js";
export type { Support } from "./gates/support.js";
export { type JudgePlan, type PlanLine, planJudging } from "./judging/dry-run.js";
export { type JudgeLine, type JudgeResult, judgeSubmissions } from "./judging/judge.js";
export type { JudgeOptions } from "./judging/options.js";
export { type Entry, parseEntry } from "./leaderboard/entries.js";
export { type Leaderboard, type RankedAgent, rankReports } from "./leaderboard/leaderboard.js";
export { type Prompts, protocolDigest, readPrompts } from "./protocol.js";
export type { Assessment } from "./quality/assessment.js";
export { type Comparison, compareReports, type Difference } from "./report/compare.js";
export {
  type EvaluatedTask,
  type EvaluateOptions,
  evaluateSubmissions,
  type Report,
} from "./report/evaluate.js";
export { type LostScore, lostScores } from "./report/lost-scores.js";
export type { OutdatedReport } from "./report/stored-reports.js";
export type { Summary } from "./report/summary.js";
export type { Zeroed } from "./report/task-scores.js";
export { drawSample, type Sample, type Sampling } from "./sample/draw.js";
export { rank } from "./sample/rank.js";
export type { ConditionExhibit, Dispute, FindingExhibit } from "./score/exhibits.js";
export type { ExplainedFinding, ExplainedTask } from "./score/explained.js";
export { scoreFinding } from "./score/formula.js";
export type {
  FindingRecord,
  TaskRecord,
  TaskStatus,
} from "./score/record.js";
