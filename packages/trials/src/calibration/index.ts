export { type CalibrateOptions, calibrateEvaluation } from "./calibrate-evaluation.js";
