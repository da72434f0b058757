export { canAlign } from "./next-step.js";
export { calibrationSections } from "./page.js";
export { reportCalibration } from "./report.js";
export {
  agreementFigures,
  describeLabel,
  disagreementsOf,
  labelOfCriterion,
  levelName,
  placeOf,
  quoteInput,
  quoteLabel,
} from "./summary.js";
