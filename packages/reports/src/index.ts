export * from "./calibration/index.js";
export { reportComparison } from "./comparison/report.js";
export { checkReportFolder, reportFailure, writeReport } from "./files.js";
export { LabelView, type Screen } from "./label-view.js";
export {
  AFTER_UNDO,
  describeLabel,
  isOneKey,
  type Part,
  partsToLabel,
  workedExamples,
} from "./label-words.js";
export { type MutationOptions, reportMutation } from "./mutation/report.js";
export type { Headline } from "./parts/outline.js";
export { passRateSection } from "./parts/pass-rates.js";
export { quoter } from "./parts/quote.js";
export type { Report, Result } from "./parts/report.js";
export { shownEntries } from "./parts/shown.js";
export {
  commandsOn,
  describeSpending,
  formatRate,
  formatShare,
  type ReportOptions,
} from "./parts/words.js";
export { runHeadline } from "./run/headline.js";
export { type CaseJson, type RunJson, runJson } from "./run/json.js";
export { reportRun } from "./run/report.js";
export { reportStatus } from "./status.js";
export { reportTier } from "./tier.js";
export { variantSection } from "./variants/page.js";
