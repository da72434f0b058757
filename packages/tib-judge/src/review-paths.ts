import { join } from "node:path";
import type { Task } from "@plumbline/tib-data";

/** The files of a review folder that belong to no one task. */
export const FOLDER_FILES = {
  config: "judge_config.json",
  shard: "judge_shard.json",
  calibration: "judge_calibration.json",
  answers: "answers.jsonl",
  rejected: "rejected.jsonl",
} as const;

export const REPLACED_FOLDER = "replaced";
export const OVERSIZED_FOLDER = "oversized";

const BLIND_ENDING = ".blind.json";

export function folderFile(folder: string, file: keyof typeof FOLDER_FILES): string {
  return join(folder, FOLDER_FILES[file]);
}

export function reviewPath(folder: string, task: Task): string {
  return join(folder, `${task.task_id}.json`);
}

export function blindPath(folder: string, task: Task): string {
  return join(folder, task.task_id + BLIND_ENDING);
}

export function isBlindFile(name: string): boolean {
  return name.endsWith(BLIND_ENDING);
}
