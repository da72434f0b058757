import { rm } from "node:fs/promises";
import { basename } from "node:path";
import {
  type Command,
  createRedactor,
  describeEnd,
  formatProblem,
  type Problem,
  type ProcessEnd,
  runProcessForBytes,
  writeAtomic,
} from "@plumbline/io";
import { type Corpus, loadCorpus } from "../data/corpus.js";
import type { DataFolder } from "../data/folder.js";
import type { Task } from "../data/task.js";
import { MAX_JSON_BYTES, parseExactFile } from "../json/files.js";
import { fileForm, messageForm } from "../json/write.js";
import { completeSubmission } from "../submission/complete.js";
import {
  notJson,
  submissionPath,
  summarizeProblems,
  type Validation,
  validateSubmission,
} from "../submission/validate.js";
import { agentInput, taskPaths } from "./agent-input.js";
import type { Confinement } from "./confine/confinement.js";
import { isDistinctive, keysInCommand } from "./keys.js";
import { keyRemover, logsOf, openLog } from "./logs.js";
import type { RunRecord } from "./record.js";

/** `blocked` says what a confined agent was kept from, even if it went on without. */
export type Attempt =
  | { task_id: string; status: "valid"; seconds: number; blocked?: string[] }
  | { task_id: string; status: "failed"; error: string; blocked?: string[] };

export type Setting = {
  data: DataFolder;
  record: RunRecord;
  output: string;
  /** With its keys, unlike the record's. */
  agent: Required<Command>;
  /** What no log or submission may hold. */
  keys: string[];
  confinement?: Confinement;
  beforeSaving(task: Task, content: Buffer): Promise<void>;
  signal?: AbortSignal;
};

/** Runs the agent on one task. Keeps its submission if valid, and otherwise all that it printed. */
export async function attemptTask(task: Task, setting: Setting): Promise<Attempt> {
  const { data, record, output, keys } = setting;
  const { task_id } = task;
  const corpus = await loadCorpus(data, task);
  const logs = logsOf(output, task);
  const withoutKeys = keyRemover(keys);
  const started = performance.now();
  const { end, stdout, blocked } = await runOn(task, setting, withoutKeys);
  const seconds = Math.round((performance.now() - started) / 10) / 100;
  const remarks = blocked.length > 0 && { blocked };

  const fail = async (faults: Problem[]): Promise<Attempt> => {
    const causes = blocked.map((message) => ({ file: basename(logs.stderr), message }));
    const problems = createRedactor(keys).json([...causes, ...faults]);
    await writeAtomic(logs.stdout, withoutKeys(stdout));
    await writeAtomic(logs.error, `${problems.map(formatProblem).join("\n")}\n`);
    return { task_id, status: "failed", error: summarizeProblems(problems), ...remarks };
  };
  if (end.status !== "exited" || end.exitCode !== 0) {
    return fail([{ file: basename(logs.stderr), message: `the agent ${describeEnd(end)}` }]);
  }
  const printed = keyRemover(leakedKeys(stdout, setting, [task, ...corpus.rows]))(stdout);
  const check = record.complete ? completeSubmission : validateSubmission;
  const result = checkOutput(check, printed, task, corpus, basename(logs.stdout));
  if (result.status === "invalid") return fail(result.problems);
  const content = Buffer.from(fileForm(result.submission));
  await setting.beforeSaving(task, content);
  await writeAtomic(submissionPath(output, task), content);
  await Promise.all([logs.stdout, logs.error].map((path) => rm(path, { force: true })));
  return { task_id, status: "valid", seconds, ...remarks };
}

async function runOn(
  task: Task,
  { data, record, output, agent, confinement, signal }: Setting,
  withoutKeys: (output: Buffer) => Buffer,
): Promise<{ end: ProcessEnd; stdout: Buffer; blocked: string[] }> {
  const paths = await taskPaths(data, task, record.track);
  const confined = await confinement?.open(paths);
  try {
    const log = openLog(logsOf(output, task).stderr, withoutKeys);
    const result = await runProcessForBytes({
      ...(confined?.command ?? agent),
      input: agentInput(task, confined?.paths ?? paths),
      timeoutMs: record.timeout_seconds * 1000,
      maxOutputBytes: MAX_JSON_BYTES,
      onStderr: log.write,
      signal,
    }).finally(log.close);
    return {
      end: result,
      blocked: [],
      ...confined?.finish(result, log.tail()),
      stdout: result.stdout,
    };
  } finally {
    confined?.close();
  }
}

/** A password may be a plain word, a text of the task, or a rate's digits. Those stay in a finding. */
function leakedKeys(stdout: Buffer, { keys, agent }: Setting, given: unknown[]): string[] {
  const printed = stdout.toString();
  const typed = keysInCommand([agent.command, ...agent.args]).filter((key) => /[^\d.]/.test(key));
  return [...typed, ...keys.filter(isDistinctive)].filter((key) => {
    const { text } = createRedactor([key]);
    const isIn = (written: string): boolean => text(written) !== written;
    return isIn(printed) && !given.some((one) => isIn(messageForm(one)));
  });
}

function checkOutput(
  check: typeof validateSubmission,
  stdout: Buffer,
  task: Task,
  corpus: Corpus,
  file: string,
): Validation {
  try {
    return check(parseExactFile(stdout, file), task, corpus, file);
  } catch (error) {
    return notJson(error);
  }
}
