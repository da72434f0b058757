import { realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import {
  checkShape,
  InputError,
  isWithin,
  readBytes,
  readJson,
  Shard,
  shardOwns,
} from "@plumbline/io";
import * as z from "zod";
import { MAX_JSON_BYTES, parseExactFile } from "../json/files.js";
import { digest, sha256 } from "../json/write.js";
import { quoted, quotedList } from "../text.js";
import { checkTasks, type Task } from "./task.js";

export type DataFolder = {
  /** The folder, as it was given. */
  path: string;
  /** The `version` in `release.json`. */
  version: string;
  tasks: Task[];
  /** SHA-256 of the bytes of `tasks.json`. */
  tasksSha256: string;
  /** The digest of the task array. */
  effectiveTasksSha256: string;
};

export type TaskSelection = { taskId?: string; limit?: number; shard?: Shard };

/** Reads a data folder's tasks. Corpora are read one at a time, by `loadCorpus`. */
export async function openData(path: string): Promise<DataFolder> {
  await requireFolder(path, "make one with `tib download` or `tib pack`");
  const file = join(path, "tasks.json");
  const bytes = await readBytes(file, { maxBytes: MAX_JSON_BYTES });
  const tasks = checkTasks(parseExactFile(bytes, file), file);
  const { version } = await readJson(join(path, "release.json"), z.object({ version: z.string() }));
  return { path, version, tasks, tasksSha256: sha256(bytes), effectiveTasksSha256: digest(tasks) };
}

/** Picks one task by id, keeps the first `limit`, then those of the shard. */
export function selectTasks(data: DataFolder, { taskId, limit, shard }: TaskSelection): Task[] {
  if (limit !== undefined && limit < 1) {
    throw new InputError({ file: "--limit", message: `must be at least 1, not ${limit}` });
  }
  checkShape(shard, Shard.optional(), { file: "--shard" });
  const tasks = data.tasks.filter((task) => taskId === undefined || task.task_id === taskId);
  const owned = new Set(data.tasks.filter((_, position) => shardOwns(shard, position)));
  if (tasks.length > 0) return tasks.slice(0, limit).filter((task) => owned.has(task));
  const message = `has no task ${quoted(taskId ?? "")}; it has ${quotedList(data.tasks.map((task) => task.task_id))}`;
  throw new InputError({ file: join(data.path, "tasks.json"), message });
}

/** Rejects with an `InputError`, ending in `hint`, unless `path` is a folder. */
export async function requireFolder(path: string, hint?: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) return;
  const fault = stats === undefined ? "no such folder" : "is not a folder";
  throw new InputError({ file: path, message: hint ? `${fault}; ${hint}` : fault });
}

/** The real path of a file that a data folder names, which may not lie outside it. */
export async function resolveInside(folder: string, name: string): Promise<string> {
  const file = join(folder, name);
  const path = await realpath(resolve(folder, name)).catch(() => {
    throw new InputError({ file, message: "no such file" });
  });
  if (isWithin(await realpath(folder), path)) return path;
  throw new InputError({ file, message: `leads outside the data folder, to ${path}` });
}
