import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { relative } from "node:path";
import { InputError, isLocked, type Problem, shardProblems } from "@plumbline/io";
import { type DataFolder, requireFolder } from "../data/folder.js";
import type { Task } from "../data/task.js";
import { writeFreshFolder } from "../fresh-folder.js";
import { fileForm } from "../json/write.js";
import { RECORD_FILE, submissionPath } from "../submission/validate.js";
import { quotedList } from "../text.js";
import { confinementProblems, type Run, runDifferences } from "./differences.js";
import { AGENT_FILE, readAgentLock } from "./identity/lock.js";
import { keysInCommand, withoutKeys } from "./keys.js";
import { keyRemover, logsOf } from "./logs.js";
import {
  type RunRecord,
  readWholeRecord,
  recordedTasks,
  withConfinedSubmissions,
} from "./record.js";

export type MergedSubmissions = { shards: number; submissions: number; failed: number };
type Part = Run & { folder: string };

/** Joins the folders of `tib run --shard` into the one that an unsharded run would have made. */
export async function mergeSubmissions(
  data: DataFolder,
  folders: readonly string[],
  output: string,
): Promise<MergedSubmissions> {
  const parts: Part[] = [];
  for (const folder of folders) {
    await requireFolder(folder);
    parts.push({
      folder,
      record: await readWholeRecord(folder),
      agent: await readAgentLock(folder),
    });
  }
  const [first] = parts;
  if (first === undefined) throw new RangeError("there are no shards to merge");
  const known = parts.find(({ agent }) => agent) ?? first;
  const reference = { ...known, name: known.folder };
  const unconfined = await Promise.all(
    parts.map(({ folder, record }) => confinementProblems(folder, record)),
  );
  const problems = [
    ...shardProblems(parts.map(({ folder, record }) => ({ file: folder, shard: record.shard }))),
    ...parts.flatMap((part) => runDifferences(part.folder, part, reference, ["shard"])),
    ...unconfined.flat(),
    ...parts.flatMap((part) => partProblems(data, part)),
  ];
  if (problems.length > 0) throw new InputError(problems);

  const owned = parts.flatMap(({ folder, record }) =>
    recordedTasks(data, record).map((task) => ({ folder, task })),
  );
  // An earlier version wrote keys into the record and the logs.
  const cleanLog = keyRemover(parts.flatMap(({ record }) => keysInCommand(record.command)));
  const copies = owned.flatMap(({ folder, task }) =>
    [submissionPath(folder, task), ...Object.values(logsOf(folder, task))]
      .filter((path) => existsSync(path))
      .map(
        (path) =>
          [
            relative(folder, path),
            () => (path.endsWith(".txt") ? readFile(path).then(cleanLog) : readFile(path)),
          ] as const,
      ),
  );
  const record = (): Buffer => Buffer.from(fileForm(mergedRecord(data, first.record, parts)));
  const lock = known.agent ? [[AGENT_FILE, () => Buffer.from(fileForm(known.agent))] as const] : [];
  const unknown = data.tasks.filter(
    (task) => hasSubmission(output, task) && !folders.some((folder) => hasSubmission(folder, task)),
  );
  if (unknown.length > 0) {
    const message = `holds submissions that no shard has, for ${idsOf(unknown)}; choose a fresh folder`;
    throw new InputError({ file: output, message });
  }
  await writeFreshFolder(output, [...copies, ...lock, [RECORD_FILE, record]]);
  const submissions = owned.filter(({ folder, task }) => hasSubmission(folder, task)).length;
  return { shards: parts.length, submissions, failed: owned.length - submissions };
}

function mergedRecord(data: DataFolder, record: RunRecord, parts: Part[]): RunRecord {
  const made = Object.assign({}, ...parts.map((part) => part.record.confined_submissions));
  const merged = { ...record, command: withoutKeys(record.command), shard: undefined };
  return record.confined ? withConfinedSubmissions(data, merged, made) : merged;
}

function partProblems(data: DataFolder, { folder: file, record }: Part): Problem[] {
  if (record.tasks_sha256 !== data.tasksSha256) {
    return [{ file, message: `was made for other tasks than those of ${data.path}` }];
  }
  if (isLocked(file)) return [{ file, message: "is still being written" }];
  const owned = new Set(recordedTasks(data, record));
  const foreign = data.tasks.filter((task) => !owned.has(task) && hasSubmission(file, task));
  // A task that the agent failed is a result. One that it never finished would pass for missing.
  const unfinished = [...owned].filter(
    (task) => !hasSubmission(file, task) && !existsSync(logsOf(file, task).error),
  );
  const messages = [
    foreign.length > 0 && `holds ${idsOf(foreign)}, which its shard does not own`,
    unfinished.length > 0 && `stopped before ${idsOf(unfinished)}; run that shard again`,
  ];
  return messages.flatMap((message) => (message ? [{ file, message }] : []));
}

function hasSubmission(folder: string, task: Task): boolean {
  return existsSync(submissionPath(folder, task));
}

function idsOf(tasks: Task[]): string {
  return quotedList(tasks.map((task) => task.task_id));
}
