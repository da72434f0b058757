import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatPlace, formatProblem, InputError, type Problem } from "@plumbline/io";
import type { z } from "zod";
import { type Corpus, loadCorpus } from "../data/corpus.js";
import type { DataFolder } from "../data/folder.js";
import type { Task } from "../data/task.js";
import { readExact } from "../json/files.js";
import { isJsonObject, type Json, type JsonObject } from "../json/value.js";
import { digest, UnwritableError } from "../json/write.js";
import { codePointLength, isBlank, quoted, quotedList, sliceCodePoints } from "../text.js";
import { type Analysis, checkFinding } from "./finding.js";
import { Finding, MAX_FINDINGS, MAX_ITEMS, type Report, repeatsIn, Submission } from "./schema.js";

const MAX_PROBLEMS = 500;
const MAX_SUMMARY_LENGTH = 500;

export type CheckedFinding = Analysis & { finding: Finding };

export type ValidSubmission = {
  status: "valid";
  task: Task;
  corpus: Corpus;
  /** As written, with its key order and its kinds of number. */
  submission: Submission;
  /** The submission's digest, `submission_sha256`. */
  sha256: string;
  /** In submission order. None means an abstention. */
  findings: CheckedFinding[];
};
export type InvalidSubmission = { status: "invalid"; problems: Problem[] };
export type Validation = ValidSubmission | InvalidSubmission;

/** Applies every rule of the benchmark. `file` names the submission in problems. */
export function validateSubmission(
  value: Json,
  task: Task,
  corpus: Corpus,
  file = "submission",
): Validation {
  return checkSubmission(value, task, corpus, { file });
}

/** With `fillStatistics`, each finding's statistics are overwritten instead of checked. */
export function checkSubmission(
  value: Json,
  task: Task,
  corpus: Corpus,
  { file, fillStatistics }: { file: string; fillStatistics?: boolean },
): Validation {
  const problems: Problem[] = [];
  const report: Report = (rule, path, message) => {
    if (problems.length === MAX_PROBLEMS) return;
    // A key with half a surrogate pair would make the whole report unwritable.
    problems.push({ file, rule, place: describePlace(value, path).toWellFormed(), message });
  };
  const issues = Submission.safeParse(value, { error: wording }).error?.issues ?? [];
  for (const { path, message } of issues) report(schemaRule(path, message), path, message);
  const written = isJsonObject(value) ? value : {};
  checkEnvelope(written, task, report);

  const findings = findingsOf(written).flatMap((finding, at) => {
    const sound = soundParts(finding, at, issues);
    if (fillStatistics) sound.statistics = undefined;
    const analysis = checkFinding(sound, task, corpus, (rule, path, message) =>
      report(rule, ["findings", at, ...path], message),
    );
    if (fillStatistics && analysis) finding.statistics = analysis.statistics;
    return analysis ? [{ ...analysis, finding: finding as Finding }] : [];
  });
  const sha256 = digestOrReport(value, report);
  if (problems.length > 0) return { status: "invalid", problems };
  return { status: "valid", task, corpus, submission: value as Submission, sha256, findings };
}

/** Beside the submissions, the record of the run that made them. */
export const RECORD_FILE = "run.json";

export function submissionPath(folder: string, task: Task): string {
  return join(folder, `${task.task_id}.json`);
}

/** Validates a task's file in a submissions folder. A bad corpus is thrown, as an `InputError`. */
export async function loadSubmission(
  data: Pick<DataFolder, "path">,
  task: Task,
  folder: string,
): Promise<Validation | { status: "missing" }> {
  const file = submissionPath(folder, task);
  if (!existsSync(file)) return { status: "missing" };
  const corpus = await loadCorpus(data, task);
  return readExact(file).then((value) => validateSubmission(value, task, corpus, file), notJson);
}

/** Validates a file against the task that it names. */
export function validateFile(data: DataFolder, file: string): Promise<Validation> {
  return readExact(file).then(async (value) => {
    const task = namedTask(data, value, file);
    return "status" in task
      ? task
      : validateSubmission(value, task, await loadCorpus(data, task), file);
  }, notJson);
}

export function namedTask(data: DataFolder, value: Json, file: string): Task | InvalidSubmission {
  const id = isJsonObject(value) ? value.task_id : undefined;
  const task = data.tasks.find((candidate) => candidate.task_id === id);
  if (task !== undefined) return task;
  const message = `must name one of the tasks: ${quotedList(data.tasks.map((one) => one.task_id))}`;
  return { status: "invalid", problems: [{ file, rule: "T1", place: "task_id", message }] };
}

export function notJson(error: unknown): InvalidSubmission {
  if (!(error instanceof InputError)) throw error;
  return { status: "invalid", problems: error.problems.map((one) => ({ ...one, rule: "J1" })) };
}

/** The problems on one line of at most 500 characters, for the `error` of a result. */
export function summarizeProblems(problems: readonly Problem[]): string {
  const text = problems
    .map((problem) => formatProblem({ ...problem, file: "" }).replace(/^:(?=\d)/, "line "))
    .map((line) => line.replace(/^: /, ""))
    .join(" | ");
  if (codePointLength(text) <= MAX_SUMMARY_LENGTH) return text;
  const ending = `… (${problems.length} in all)`;
  return sliceCodePoints(text, 0, MAX_SUMMARY_LENGTH - ending.length) + ending;
}

function checkEnvelope(submission: JsonObject, task: Task, report: Report): void {
  const { task_id: id, findings, abstention_reason: reason } = submission;
  if (typeof id === "string" && id !== task.task_id) {
    report("T1", ["task_id"], `is ${quoted(id)}; it must be ${quoted(task.task_id)}`);
  }
  if (!Array.isArray(findings)) return;
  if (findings.length > task.max_findings) {
    report("T2", ["findings"], `holds ${findings.length}; the task allows ${task.max_findings}`);
  }
  if (findings.length === 0 && typeof reason === "string" && isBlank(reason)) {
    report("T3", ["abstention_reason"], "must say why there are no findings");
  }
  const ids = findingsOf(submission).map((finding) => finding.finding_id);
  const repeats = repeatsIn(ids.filter((one) => typeof one === "string"));
  if (repeats.length > 0) report("F3", ["findings"], `repeat the id ${quotedList(repeats)}`);
}

function findingsOf(submission: Json): JsonObject[] {
  const findings = isJsonObject(submission) ? submission.findings : undefined;
  if (!Array.isArray(findings) || findings.length > MAX_ITEMS) return [];
  return findings.slice(0, MAX_FINDINGS).map((one) => (isJsonObject(one) ? one : {}));
}

/** The parts of a finding that later rules can read. An unknown key makes no part unreadable. */
function soundParts(finding: JsonObject, at: number, issues: z.core.$ZodIssue[]): Partial<Finding> {
  const makesUnreadable = ({ code, path }: z.core.$ZodIssue): boolean =>
    path[1] === at && code !== "unrecognized_keys" && !(path[2] === "statistics" && path[3]);
  const unreadable = new Set(issues.filter(makesUnreadable).map(({ path }) => path[2]));
  const keys = Object.keys(Finding.shape).filter((key) => !unreadable.has(key));
  return Object.fromEntries(keys.map((key) => [key, finding[key]]));
}

function digestOrReport(value: Json, report: Report): string {
  try {
    return digest(value);
  } catch (error) {
    if (!(error instanceof UnwritableError)) throw error;
    report("J2", [], error.message);
    return "";
  }
}

function describePlace(submission: Json, path: readonly PropertyKey[]): string {
  const [first, at, ...rest] = path;
  const id = first === "findings" ? findingsOf(submission)[Number(at)]?.finding_id : undefined;
  if (typeof id !== "string") return formatPlace(path);
  return `${formatPlace(["findings", Number(at), ...rest])} (finding ${quoted(id)})`;
}

const MISSING = "is missing";

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "unrecognized_keys") return `may not hold ${quotedList(issue.keys)}`;
  return issue.input === undefined ? MISSING : undefined;
}

function schemaRule(path: readonly PropertyKey[], message: string): string {
  const isSelection = path.length === 3 && (path[2] === "population" || path[2] === "comparison");
  return isSelection && message === MISSING ? "F1" : "S1";
}
