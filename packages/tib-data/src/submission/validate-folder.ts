import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, type Problem } from "@plumbline/io";
import { type DataFolder, requireFolder } from "../data/folder.js";
import type { LongCall } from "../progress.js";
import { findingHints, type Hint } from "./hints.js";
import {
  loadSubmission,
  RECORD_FILE,
  submissionPath,
  summarizeProblems,
  type ValidSubmission,
} from "./validate.js";

type ValidLine = {
  task_id: string;
  valid: true;
  findings: number;
  submission_sha256: string;
  corpus_sha256: string;
};

export type FileVerdict = {
  file: string;
  line: ValidLine | { task_id: string; valid: false; error: string };
  problems: Problem[];
  hints: Hint[];
};

/** What `tib validate` prints for a valid submission. */
export function validLine({ task, findings, sha256 }: ValidSubmission): ValidLine {
  return {
    task_id: task.task_id,
    valid: true,
    findings: findings.length,
    submission_sha256: sha256,
    corpus_sha256: task.corpus_sha256,
  };
}

/** Validates every submission in a folder, holding one corpus at a time. */
export async function validateFolder(
  data: DataFolder,
  folder: string,
  { signal, onProgress, onVerdict }: LongCall & { onVerdict?: (verdict: FileVerdict) => void } = {},
): Promise<{ verdicts: FileVerdict[]; missing: string[] }> {
  await requireFolder(folder);
  const verdicts: FileVerdict[] = [];
  const missing: string[] = [];
  const record = (verdict: FileVerdict): void => {
    verdicts.push(verdict);
    onVerdict?.(verdict);
  };
  for (const [at, task] of data.tasks.entries()) {
    signal?.throwIfAborted();
    const file = submissionPath(folder, task);
    const result = await loadSubmission(data, task, folder);
    if (result.status === "missing") missing.push(task.task_id);
    else if (result.status === "valid") {
      record({ file, line: validLine(result), problems: [], hints: findingHints(result) });
    } else record(invalid(task.task_id, file, result.problems));
    onProgress?.({ done: at + 1, total: data.tasks.length });
  }
  // A misnamed file would otherwise be scored as missing without a word.
  for (const name of await misnamedFiles(data, folder)) {
    const file = join(folder, name);
    const message = "is not named <task_id>.json for any task, so it would not be scored";
    record(invalid(name.replace(/\.json$/i, ""), file, [{ file, rule: "T1", message }]));
  }
  if (verdicts.length > 0) return { verdicts, missing };
  throw new InputError({ file: folder, message: "holds no <task_id>.json file" });
}

function invalid(id: string, file: string, problems: Problem[]): FileVerdict {
  return {
    file,
    line: { task_id: id, valid: false, error: summarizeProblems(problems) },
    problems,
    hints: [],
  };
}

async function misnamedFiles(data: DataFolder, folder: string): Promise<string[]> {
  const known = new Set([RECORD_FILE, ...data.tasks.map((task) => `${task.task_id}.json`)]);
  return (await readdir(folder)).filter((name) => /^[^.].*\.json$/i.test(name) && !known.has(name));
}
