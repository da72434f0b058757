import { mapConcurrently } from "@plumbline/helpers";
import { errorMessage } from "@plumbline/io";
import { JudgeFatalError } from "@plumbline/judge-client";
import { sliceCodePoints, type Task } from "@plumbline/tib-data";
import { UnansweredError } from "../asking/client.js";
import type { Prepared, ReadyTask, Settled } from "../prepare-task.js";
import { openPool } from "../threads/pool.js";
import type { Run } from "./run.js";

const MAX_ERROR_LENGTH = 500;
/** An open task may be down to one request, or to none while it is read or written. */
const SPARE_TASKS = 2;

/** `deferred`: the request budget ran out first. The same command continues the task. */
export type TaskLine<Result> = { task_id: string } & (Result | Settled | { status: "deferred" });

/**
 * Works on enough tasks at once to keep every request slot busy, and on no more, so that memory
 * does not grow with their number. Results are reported in task order. A task in `checked` is taken
 * from there, and any other is prepared now.
 */
export async function eachTask<Result extends { status: string }>(
  tasks: readonly Task[],
  run: Run,
  work: (task: Task, ready: ReadyTask) => Promise<Result>,
  onResult?: (line: TaskLine<Result>) => void,
  checked: Map<Task, Prepared> = new Map(),
): Promise<TaskLine<Result>[]> {
  const halt = new AbortController();
  const signal = AbortSignal.any(run.signal ? [run.signal, halt.signal] : [halt.signal]);
  const pool = openPool(tasks, signal);

  async function settle(task: Task): Promise<TaskLine<Result>> {
    const { task_id } = task;
    try {
      const prepared = checked.get(task) ?? (await pool.run("prepare", task, run.input));
      checked.delete(task);
      if (prepared.status === "oversized") return { task_id, ...failure(prepared.error) };
      return { task_id, ...(prepared.status === "ready" ? await work(task, prepared) : prepared) };
    } catch (error) {
      if (error instanceof JudgeFatalError) halt.abort(error);
      signal.throwIfAborted();
      if (error instanceof UnansweredError && error.kind === "over-budget") {
        return { task_id, status: "deferred" };
      }
      return { task_id, ...failure(error) };
    }
  }

  const atOnce = run.client.session.pool.concurrency + SPARE_TASKS;
  return mapConcurrently(tasks, atOnce, settle, onResult).finally(() => pool.close());
}

export function failure(error: unknown): { status: "error"; error: string } {
  const message = sliceCodePoints(errorMessage(error), 0, MAX_ERROR_LENGTH).toWellFormed();
  return { status: "error", error: message };
}
