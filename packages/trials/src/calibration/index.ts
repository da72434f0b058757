export { BackgroundCalibration, type CalibrationState } from "./background-calibration.js";
export { type CalibrateOptions, calibrateEvaluation } from "./calibrate-evaluation.js";
export { countLabels } from "./count.js";
export {
  type Calibrated,
  type CriterionStatus,
  calibratedBy,
  changedSettings,
  type Disagreement,
  statusesOf,
} from "./criterion-status.js";
export { findCalibration } from "./find-calibration.js";
export { isHeldOut } from "./held-out.js";
export { type PromptPreview, previewPrompts } from "./preview-prompts.js";
export { countUnasked, labelsToSettle, type Settling } from "./settling.js";
