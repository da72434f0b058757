export { type CalibrateOptions, calibrateEvaluation } from "./calibrate-evaluation.js";
export { type PromptPreview, previewPrompts } from "./preview-prompts.js";
