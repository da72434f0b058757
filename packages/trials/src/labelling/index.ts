export { redactorFor } from "@plumbline/targets";
export { countLabels } from "../calibration/count.js";
export { chooseCriteria, isHeldOut } from "./choose-criteria.js";
export { findCalibration } from "./find-calibration.js";
export { requireLabelFiles } from "./inline-labels.js";
export { type CheckState, JudgeCheck } from "./judge-check.js";
export {
  type Calibrated,
  calibratedBy,
  changedSettings,
  type Disagreement,
  labelsToSettle,
  type Settling,
  type Standing,
  standingsOf,
} from "./judge-standing.js";
export { LabelBook } from "./label-book.js";
export { Labelling } from "./labelling.js";
export { collectOutputs, findOutputs, findOutputsFolder } from "./outputs-to-label.js";
export { drawSample, type SampleItem } from "./sample.js";
export { exportSheet, importSheet } from "./sheet.js";
export { isSameRubric } from "./since-calibration.js";
