import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@plumbline/io";
import type { DataFolder } from "../data/folder.js";
import type { Task } from "../data/task.js";
import { writeExact } from "../json/files.js";
import { RECORD_FILE, submissionPath } from "../submission/validate.js";
import { confinementProblems, type Run, runDifferences } from "./differences.js";
import { type Fingerprint, textDigest } from "./identity/fingerprint.js";
import { readAgentLock } from "./identity/lock.js";
import { watchAgent } from "./identity/watch.js";
import { withoutKeys } from "./keys.js";
import { type RunRecord, readWholeRecord, widerRecord, withConfinedSubmissions } from "./record.js";

/** Keeps a submissions folder's account of how it was made. */
export type OutputFolder = {
  /** Writes it for the first time. */
  begin(): Promise<void>;
  /** Rejects if the agent has been edited. */
  checkAgent(): Promise<void>;
  /** Call it before the submission is saved, so that a kill leaves none unaccounted for. */
  noteSubmission(task: Task, content: Buffer): Promise<void>;
};

type Claim = {
  record: RunRecord;
  keys: readonly string[];
  cwd: string;
  identify(): Promise<Fingerprint>;
};

/** Rejects if the folder holds the work of another run. Nothing is written yet. */
export async function claimOutput(
  data: DataFolder,
  output: string,
  claim: Claim,
): Promise<OutputFolder> {
  const now = { record: claim.record, agent: await claim.identify() };
  const earlier = await earlierRun(data, output, claim);
  if (earlier) {
    const differences = runDifferences(output, earlier, { ...now, name: "this run" }, [
      "task_id",
      "limit",
    ]);
    const message =
      "holds another run; to continue it, repeat its settings and restore its agent, or else choose a fresh folder";
    if (differences.length > 0) throw new InputError([...differences, { file: output, message }]);
  }
  const problems = await confinementProblems(output, earlier?.record ?? now.record);
  if (problems.length > 0) throw new InputError(problems);

  let record = earlier ? widerRecord(data, earlier.record, now.record) : now.record;
  const account = (added: Record<string, string>): Promise<void> => {
    if (record.confined) record = withConfinedSubmissions(data, record, added);
    return writeExact(join(output, RECORD_FILE), record);
  };
  const watch = watchAgent(output, earlier?.agent ?? now.agent, {
    cwd: claim.cwd,
    current: claim.identify,
    onlyReads: earlier?.agent !== undefined || record.confined === true,
  });
  return {
    async begin() {
      await watch.begin();
      await account(earlier?.record.confined_submissions ?? {});
    },
    checkAgent: watch.check,
    async noteSubmission({ task_id }, content) {
      await watch.noteSubmission(task_id);
      if (record.confined) await account({ [task_id]: textDigest(content) });
    },
  };
}

/** A folder is tied to its settings once it holds a submission, so a typo costs no folder. */
async function earlierRun(data: DataFolder, output: string, now: Claim): Promise<Run | undefined> {
  if (!existsSync(join(output, RECORD_FILE))) return undefined;
  const record = await readWholeRecord(output);
  const isUnused = data.tasks.every((task) => !existsSync(submissionPath(output, task)));
  if (isUnused && record.tasks_sha256 === now.record.tasks_sha256) return undefined;
  return {
    record: { ...record, command: withoutKeys(record.command, now.keys) },
    agent: await readAgentLock(output),
  };
}
