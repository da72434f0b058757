export { chooseCriteria } from "./choose-criteria.js";
export { LabelBook, requireLabelFiles } from "./label-book.js";
export { Labelling } from "./labelling.js";
export { collectOutputs, findOutputs } from "./outputs-to-label.js";
export { drawSample, type SampleItem } from "./sample.js";
export { exportSheet, importSheet } from "./sheet.js";
