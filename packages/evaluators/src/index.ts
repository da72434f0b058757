export { dataSection } from "./answer-block.js";
export { askJudge, type JudgeAnswer, type JudgeCall, type JudgeQuestion } from "./ask-judge.js";
export { createEvaluator } from "./create-evaluator.js";
export {
  type Evaluator,
  EvaluatorError,
  type EvaluatorOptions,
  type Grading,
  type Judged,
  type TrialToJudge,
} from "./evaluator.js";
export { functionScorers } from "./functions/scorer.js";
export { guidanceSentences, type ShownExample, shownExample, shownGuidance } from "./guidance.js";
export { isScored } from "./judge.js";
export {
  type CalibrationInput,
  type CalibrationInputs,
  calibrationInputs,
} from "./records/calibration.js";
export type { HarnessRun, HarnessTrial } from "./records/harness-run.js";
export { withOmittedChecks } from "./records/import.js";
export { sealRecords } from "./records/seal.js";
export type { GradeStore, Needs, Scorer, ScoringContext } from "./scorer.js";
export type { ShownRubric } from "./submission.js";
