// In a project of your own, import from the packages of these names, under "@plumbline/".
export { randomSample } from "../../../packages/judge-calibration/dist/index.js";
export { createJudgeClient } from "../../../packages/judge-client/dist/index.js";
export { labelDocuments, proposeConditions } from "../../../packages/tib-judge/dist/index.js";
