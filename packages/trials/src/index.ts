export {
  acceptBaseline,
  compareRuns,
  exitCodeOfComparison,
  exitCodeOfMutation,
  exitCodeOfRun,
  mergeShards,
  passRates,
  type Run,
  readBaseline,
  readStatus,
  scoreRun,
  studyCalibration,
} from "@plumbline/runs";
export { type AlignOptions, alignEvaluation } from "./alignment/align-evaluation.js";
export { initEvaluation } from "./authoring/init-evaluation.js";
export { installSkill, type SkillOutcome } from "./authoring/install-skill.js";
export * from "./calibration/index.js";
export { CheckError, type CheckedFolder, checkFolder } from "./check/check-folder.js";
export type { Tier } from "./ci/check.js";
export { runTier } from "./ci/run-tier.js";
export * from "./evaluate/index.js";
export * from "./labelling/index.js";
export type { RunControls, RunOptions } from "./lifecycle/options.js";
export type { MutationCalls } from "./mutate/count.js";
export { countMutationCalls, resumeMutation, runMutation } from "./mutate/run-mutation.js";
export { type CallCount, countCalls } from "./run/dry-run.js";
export { preflightEvaluation } from "./run/preflight-evaluation.js";
export { resumeRun, runEvaluation } from "./run/run-evaluation.js";
export { type Proposal, proposeTargetFindings } from "./target-findings/propose.js";
