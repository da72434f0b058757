import type { Task } from "@plumbline/tib-data";
import type { Prepared } from "../prepare-task.js";
import { openPool } from "../threads/pool.js";
import { failure } from "./each-task.js";
import type { Run } from "./run.js";

/** Four times the requests of the benchmark's release. Tasks beyond it are prepared twice. */
const MAX_KEPT_CHARACTERS = 50_000_000;

export type CheckListeners = {
  /** Called before any request, in task order, for each task that cannot be judged. */
  onInvalid?(task: { task_id: string; error: string }): void;
  onChecked?(progress: { done: number; total: number }): void;
};

/** Prepares every task before any request, and keeps the results so that none is read again. */
export async function checkTasks(
  tasks: readonly Task[],
  { input, signal }: Run,
  { onInvalid, onChecked }: CheckListeners,
): Promise<Map<Task, Prepared>> {
  const pool = openPool(tasks, signal);
  const kept = new Map<Task, Prepared>();
  let [done, characters] = [0, 0];
  const pending = tasks.map(async (task) => {
    const prepared: Prepared = await pool.run("prepare", task, input).catch(failure);
    if (prepared.status === "ready") characters += prepared.outline.qualityChars;
    if (prepared.status !== "ready" || characters <= MAX_KEPT_CHARACTERS) kept.set(task, prepared);
    return "error" in prepared ? { task_id: task.task_id, error: prepared.error } : undefined;
  });
  try {
    for (const checked of pending) {
      const invalid = await checked;
      signal?.throwIfAborted();
      if (invalid) onInvalid?.(invalid);
      onChecked?.({ done: ++done, total: tasks.length });
    }
    return kept;
  } finally {
    await Promise.all(pending);
    await pool.close();
  }
}
