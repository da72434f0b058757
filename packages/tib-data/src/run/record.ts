import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError, parseJsonOrNothing, readJson, Shard } from "@plumbline/io";
import * as z from "zod";
import { type DataFolder, selectTasks } from "../data/folder.js";
import type { Task } from "../data/task.js";
import { readExact } from "../json/files.js";
import { isJsonObject, type JsonObject } from "../json/value.js";
import { RECORD_FILE } from "../submission/validate.js";
import { textDigest } from "./identity/fingerprint.js";
import { withoutKeys } from "./keys.js";

export const RunRecord = z.object({
  tasks_sha256: z.string(),
  command: z.array(z.string()),
  track: z.enum(["task_only", "unlabeled_pool"]),
  timeout_seconds: z.int(),
  task_id: z.string().nullable(),
  limit: z.int().nullable(),
  difficulty: z.literal("discovery"),
  effective_tasks_sha256: z.string(),
  // Ours, and absent unless used, so that a plain run's record is the benchmark's.
  complete: z.literal(true).optional(),
  shard: Shard.optional(),
  confined: z.boolean().optional(),
  network: z.array(z.string()).optional(),
  /** The digest of each submission that a confined agent made, by its task. */
  confined_submissions: z.record(z.string(), z.string()).optional(),
});

const Submitted = z.object({ task_id: z.string() });

/** How a submissions folder was made. */
export type RunRecord = z.infer<typeof RunRecord>;

/**
 * A submissions folder's `run.json`, or null. Only its difficulty is checked. Its command has no
 * keys, and it is `confined` only while the folder holds nothing but that run's submissions.
 */
export async function readRunRecord(folder: string): Promise<JsonObject | null> {
  const file = join(folder, RECORD_FILE);
  if (!existsSync(file)) return null;
  const record = await readExact(file);
  if (!isJsonObject(record) || record.difficulty !== "discovery") {
    throw new InputError({ file, place: "difficulty", message: 'must be "discovery"' });
  }
  const { command, confined_submissions: made } = record;
  if (typeof command === "string") record.command = withoutKeys([command]).join();
  const words = RunRecord.shape.command.safeParse(command).data;
  if (words) record.command = withoutKeys(words);
  const digests = RunRecord.shape.confined_submissions.safeParse(made).data;
  if (digests && (await unconfinedSubmissions(folder, digests)).length > 0) record.confined = false;
  return record;
}

/** The tasks whose submission in the folder is not the one that a confined agent made. */
export async function unconfinedSubmissions(
  folder: string,
  made: RunRecord["confined_submissions"] = {},
): Promise<string[]> {
  const others: string[] = [];
  for (const name of (await readdir(folder)).filter((one) => one.endsWith(".json")).sort()) {
    const id = basename(name, ".json");
    const content = await readFile(join(folder, name)).catch(() => Buffer.of());
    if (made[id] === textDigest(content)) continue;
    if (Submitted.safeParse(parseJsonOrNothing(content.toString())).data?.task_id === id)
      others.push(id);
  }
  return others;
}

export function readWholeRecord(folder: string): Promise<RunRecord> {
  return readJson(join(folder, RECORD_FILE), RunRecord);
}

export function recordedTasks(data: DataFolder, { task_id, limit, shard }: RunRecord): Task[] {
  return selectTasks(data, { taskId: task_id ?? undefined, limit: limit ?? undefined, shard });
}

/** The narrowest record that covers both selections of tasks, so that a partial run can be extended. */
export function widerRecord(data: DataFolder, earlier: RunRecord, now: RunRecord): RunRecord {
  const covers = (record: RunRecord): boolean => {
    const tasks = new Set(recordedTasks(data, record));
    return [earlier, now].flatMap((one) => recordedTasks(data, one)).every((one) => tasks.has(one));
  };
  return [now, earlier].find(covers) ?? { ...now, task_id: null, limit: null };
}

/** Adds digests to the record, in the order of the tasks whatever order they were made in. */
export function withConfinedSubmissions(
  data: DataFolder,
  record: RunRecord,
  added: Record<string, string>,
): RunRecord {
  const made = new Map(Object.entries({ ...record.confined_submissions, ...added }));
  const ids = data.tasks.map((task) => task.task_id).filter((id) => made.has(id));
  return {
    ...record,
    confined_submissions: Object.fromEntries(ids.map((id) => [id, made.get(id) ?? ""])),
  };
}
