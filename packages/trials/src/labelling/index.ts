export { redactorFor } from "@plumbline/targets";
export { chooseCriteria } from "./choose-criteria.js";
export { copyInlineLabels, requireLabelFiles } from "./inline-labels.js";
export { LabelBook } from "./label-book.js";
export { Labelling } from "./labelling.js";
export { collectOutputs, findOutputs, findOutputsFolder } from "./outputs-to-label.js";
export { drawSample, type SampleItem } from "./sample.js";
export { exportSheet, importSheet } from "./sheet.js";
