export { namesColumn } from "./columns/template.js";
export * from "./details/index.js";
export { digestBytes, digestJson } from "./digest.js";
export { isCompileFailure, repeated, unquoted } from "./faults.js";
export { findEvaluationFiles } from "./hidden/find-evaluation-files.js";
export { jsonSchemas } from "./json-schemas.js";
export { type Fingerprint, fingerprintOf, isAmong } from "./labels/fingerprint.js";
export { appendLabels, type LabelRow, Level, readLabels } from "./labels/label-file.js";
export { LabelSplit, partsUnder, SPLIT_FORMAT } from "./labels/label-split.js";
export { appendPairs, type PairRow, readChoice } from "./labels/pair-file.js";
export {
  comparable,
  evidenceFor,
  exampleKey,
  isSameText,
  spellingsOf,
} from "./labels/same-example.js";
export { labelledChoice } from "./labels/same-pair.js";
export { loadEvaluation, loadFromCode } from "./load-evaluation.js";
export type { LoadOptions } from "./load-options.js";
export { baselineName, evaluationName } from "./locate.js";
export { type BuiltInCheckId, type CiCheck, type CiPlan, loadCiPlan } from "./long-form/ci-plan.js";
export { armsAmong, defectsAmong, probesToFileUnder, withOperations } from "./long-form/compile.js";
export { digestFolderFile, writeCorpusIndex } from "./long-form/corpus.js";
export * from "./model/index.js";
export { JOURNAL_START, storedPaths } from "./own-files/stored-paths.js";
export {
  compilePattern,
  type Pattern,
  type PatternOptions,
  plainPattern,
} from "./patterns/compile-pattern.js";
export { markWords } from "./patterns/words.js";
export {
  CalibrationJudgments,
  EvaluatorConfiguration,
  ForbiddenInput,
  IsolationManifest,
  SealedRunRecord,
} from "./records.js";
export { nodesOf, operandsOf } from "./schemas/check-tree.js";
export { checkArgument } from "./schemas/parse.js";
export { INVOCATION_ID } from "./schemas/vocabulary.js";
export { digestFiles } from "./short-form/expectations/functions.js";
export { suggest } from "./short-form/nearest.js";
export {
  type Adopted,
  checkSavable,
  joinGuidance,
  saveAlignment,
} from "./short-form/save-alignment.js";
export type { WrittenExpectation, WrittenShortForm } from "./short-form/schema.js";
export { speller } from "./short-form/slices.js";
export { parseChatFile } from "./short-form/targets/chat-file.js";
export { citedName, measurementOf, runsMeasuring } from "./target-findings/measurement-rules.js";
export { findingsSchemaProblems, readTargetFindings } from "./target-findings/read.js";
export { FINDINGS_RULE } from "./target-findings/rules.js";
export type {
  FindingEvidence,
  Measurement,
  ProbeResult,
  TargetFinding,
} from "./target-findings/schema.js";
export {
  coveredBy,
  type FindingSubjects,
  readFindingSubjects,
} from "./target-findings/subjects.js";
export {
  asVariant,
  everyVariant,
  furtherVariants,
  loadedAsVariant,
  variantIdsOf,
  withCases,
  withoutVariants,
} from "./variants.js";
export { withoutDefects } from "./without-defects.js";
