export { createEvaluator } from "./create-evaluator.js";
export {
  type Evaluator,
  EvaluatorError,
  type EvaluatorOptions,
  type GradeStore,
  type Grading,
  type ImportedEvaluator,
  type Judged,
  type LiveEvaluator,
  type TrialToJudge,
} from "./evaluator.js";
export {
  type CalibrationInput,
  type CalibrationInputs,
  calibrationInputs,
} from "./records/calibration.js";
export { type HarnessRun, type HarnessTrial, sealRecords } from "./records/seal.js";
