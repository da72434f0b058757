export { default as escapeRegExp } from "escape-string-regexp";
export { canBeSecret, credentialsIn, isCredential, secretsIn } from "./credentials.js";
export { hashFile } from "./hash-file.js";
export {
  HEADER_NAME,
  HEADER_VARIABLE_FORM,
  type HeaderValue,
  namesVariable,
  readHeaderValue,
  writtenHeaderProblem,
} from "./header-value.js";
export {
  checkJournal,
  type Journal,
  type JournalFormat,
  journalReader,
  openJournal,
  readJournal,
  readJournalAt,
  scanJournal,
} from "./journal.js";
export { parseJsonOrNothing } from "./json-or-nothing.js";
export { contentOf, fileAt, importsOf, isInstalled } from "./local-imports.js";
export { isLocked, type Lock, LockedError, lockFolder } from "./lock.js";
export {
  ancestorsOf,
  isEnvFile,
  isFile,
  isFolder,
  isWithin,
  namesIn,
  realPath,
  statOrNothing,
} from "./paths.js";
export {
  checkShape,
  errorCode,
  errorMessage,
  formatPlace,
  formatProblem,
  InputError,
  type Problem,
  schemaProblems,
} from "./problems.js";
export { type Command, type ProcessGroup, startProcess } from "./process-group.js";
export {
  isTransientStatus,
  type ProxyOptions,
  proxyFor,
  proxyOptions,
  proxyRefusal,
} from "./proxy.js";
export {
  decodeText,
  MAX_NESTING,
  nestsTooDeeply,
  parseJson,
  type ReadOptions,
  readBytes,
  readHead,
  readJson,
  readText,
} from "./read.js";
export { type LineSpan, readLines } from "./read-lines.js";
export { hasReasoningMark, REASONING_TAGS, withoutReasoning } from "./reasoning.js";
export { createRedactor, mapText, REDACTED, type Redactor } from "./redactor.js";
export { requestedWaitMs } from "./requested-wait.js";
export {
  describeEnd,
  type ProcessEnd,
  type ProcessResult,
  type RunOptions,
  runProcess,
  runProcessForBytes,
} from "./run-process.js";
export { withScratch } from "./scratch.js";
export { formatShard, Shard, shardOwns, shardProblems } from "./shard.js";
export { splitWords } from "./split-words.js";
export { appendToTable, formatCsv, unguardCell } from "./table/append-table.js";
export { type Cell, type TypedCell, textOf } from "./table/cell.js";
export { type Columns, columnKey, MissingColumnsError } from "./table/columns.js";
export { firstJsonKeys, jsonItemsIn } from "./table/json/objects.js";
export { Faults as RowFaults, pastLimit } from "./table/limits.js";
export { readTable, type Table, type TableRow } from "./table/read-table.js";
export type { ScannedRow, ScanOptions, TableSummary } from "./table/scan.js";
export { scanTable } from "./table/scan-table.js";
export { startWorker, type Worker } from "./worker.js";
export { makeFolder, WriteError, writeAtomic, writeJson } from "./write.js";
export { requireZod4 } from "./zod-version.js";
