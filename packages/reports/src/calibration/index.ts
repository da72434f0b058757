export { calibrationSections } from "./page.js";
export { reportCalibration } from "./report.js";
export {
  agreementFigures,
  disagreementsOf,
  labelOfCriterion,
  levelName,
  placeOf,
  quoteLabel,
} from "./summary.js";
