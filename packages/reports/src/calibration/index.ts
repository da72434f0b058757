export { reportCalibration } from "./report.js";
