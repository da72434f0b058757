export { reportAlignment } from "./alignment/report.js";
export * from "./calibration/index.js";
export { comparisonLead, reportComparison } from "./comparison/report.js";
export { measurableChanges, OUTCOMES } from "./comparison/summary.js";
export { checkReportFolder, reportFailure, writeReport } from "./files.js";
export { LabelView, type Screen } from "./label-view.js";
export {
  AFTER_UNDO,
  describeSaving,
  isOneKey,
  type Part,
  partsToLabel,
  workedExamples,
} from "./label-words.js";
export { type MutationOptions, reportMutation } from "./mutation/report.js";
export { type CostFigure, costFigures } from "./parts/about.js";
export type { Headline } from "./parts/outline.js";
export { passRateSection } from "./parts/pass-rates.js";
export { quoter } from "./parts/quote.js";
export type { Report, Result } from "./parts/report.js";
export { shownEntries } from "./parts/shown.js";
export { type Label, worstFirst } from "./parts/table.js";
export {
  commandsOn,
  describeSpending,
  formatRate,
  formatShare,
  present,
  type ReportOptions,
  titleOfExpectation,
} from "./parts/words.js";
export { type BaselineChange, rateChangePart } from "./run/baseline.js";
export { commandsFor, runHeadline, VERDICT_TONES } from "./run/headline.js";
export { defectSection, transcriptOf } from "./run/items.js";
export { type CaseJson, type RunJson, runJson } from "./run/json.js";
export { reportRun, runOverview } from "./run/report.js";
export { type AnsweredCase, answeredCases, answerRows } from "./run/side-by-side.js";
export {
  correctedRates,
  describeFailure,
  type Item,
  itemsOf,
  type RunSummary,
  summarize,
} from "./run/summary.js";
export { marksOf } from "./run/trial/details.js";
export { describeTrials, reportStatus } from "./status.js";
export { reportTier } from "./tier.js";
export { variantSection } from "./variants/page.js";
export { sentenceOf } from "./variants/wording.js";
