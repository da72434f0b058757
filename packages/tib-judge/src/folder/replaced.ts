import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import type { Task } from "@plumbline/tib-data";
import { blindPath, REPLACED_FOLDER, reviewPath } from "../review-paths.js";

/** How often a task was judged afresh. It keys the task's answers, so earlier ones never return. */
export function timesReplaced(folder: string, task: Task): number {
  const path = join(folder, REPLACED_FOLDER, task.task_id);
  return existsSync(path) ? readdirSync(path).length : 0;
}

/** Moves a task's results aside, so that an unfinished fresh run leaves none to pass for new. */
export function replaceResults(folder: string, task: Task): void {
  const round = String(timesReplaced(folder, task) + 1);
  const target = join(folder, REPLACED_FOLDER, task.task_id, round);
  mkdirSync(target, { recursive: true });
  for (const file of [blindPath(folder, task), reviewPath(folder, task)].filter(existsSync)) {
    renameSync(file, join(target, basename(file)));
  }
}
