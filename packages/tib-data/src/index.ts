export { type Corpus, loadCorpus, type Row } from "./data/corpus.js";
export { dayOf } from "./data/day.js";
export { fieldDays, fieldValues } from "./data/fields.js";
export {
  type DataFolder,
  openData,
  requireFolder,
  selectTasks,
  type TaskSelection,
} from "./data/folder.js";
export { referenceSha256 } from "./data/references.js";
export type { Task, TaskKind } from "./data/task.js";
export { type Verification, verifyData } from "./data/verify.js";
export { type Download, type DownloadOptions, downloadData } from "./download/download.js";
export { findHubToken } from "./download/token.js";
export { type FolderContents, writeFreshFolder } from "./fresh-folder.js";
export { MAX_JSON_BYTES, readExact, writeExact } from "./json/files.js";
export { JsonSyntaxError, parseExact } from "./json/parse.js";
export {
  float,
  isJsonNumber,
  isJsonObject,
  type Json,
  type JsonNumber,
  type JsonObject,
  toNumber,
  WholeFloat,
} from "./json/value.js";
export { digest, fileForm, lineForm, messageForm, sha256 } from "./json/write.js";
export { type Pack, type PackOptions, packData } from "./pack/pack.js";
export type { Progress } from "./progress.js";
export {
  openRawCorpus,
  type RawCorpus,
  type RawCorpusOptions,
} from "./raw/corpus.js";
export type { ColumnOptions } from "./raw/documents.js";
export { EMPTY, type Field, listValues, regroup, type Value } from "./raw/field.js";
export { readAgentInput } from "./run/agent-input.js";
export type { Attempt } from "./run/attempt.js";
export { agentEnvironment } from "./run/environment.js";
export { agentKeys, withoutKeys } from "./run/keys.js";
export { type MergedSubmissions, mergeSubmissions } from "./run/merge.js";
export { readRunRecord } from "./run/record.js";
export { type RunOptions, type RunResult, runAgent } from "./run/run.js";
export { splitCommand } from "./run/split-command.js";
export { completeSubmission, completeText } from "./submission/complete.js";
export { applyFilter } from "./submission/filters.js";
export { findingHints, type Hint } from "./submission/hints.js";
export {
  type Axis,
  isComparable,
  MIN_ARM_ROWS,
  type Stratum,
  stratumName,
} from "./submission/robustness.js";
export type {
  Assignment,
  Definition,
  Filter,
  Finding,
  Span,
  Submission,
} from "./submission/schema.js";
export { type ClaimedState, OUTSIDE, STATES, type State } from "./submission/states.js";
export type { Statistics } from "./submission/statistics.js";
export { effect as effectOf, type Tally } from "./submission/tally.js";
export {
  type CheckedFinding,
  type InvalidSubmission,
  loadSubmission,
  summarizeProblems,
  type Validation,
  type ValidSubmission,
  validateFile,
  validateSubmission,
} from "./submission/validate.js";
export { type FileVerdict, validateFolder, validLine } from "./submission/validate-folder.js";
export {
  codePointLength,
  compareCodePoints,
  cutAfter,
  isBlank,
  isWhitespace,
  sliceCodePoints,
} from "./text.js";
