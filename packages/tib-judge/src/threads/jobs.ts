import { InputError, type Problem } from "@plumbline/io";
import { parseExact, type Task } from "@plumbline/tib-data";
import { prepareTask } from "../prepare-task.js";
import { scoreTask } from "../score/score-task.js";

/** The work that needs a task's whole corpus in memory. */
const JOBS = { prepare: prepareTask, score: scoreTask };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

/** The task is JSON text because a copy between threads would forget its kinds of number. */
export type Job = { name: JobName; task: string; input: unknown };
/** An `InputError` would lose its class on the way back, so its problems go as data. */
export type JobResult = { output: unknown } | { problems: readonly Problem[] };

export async function runJob({ name, task, input }: Job): Promise<JobResult> {
  try {
    return { output: await JOBS[name](parseExact(task) as Task, input as never) };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}
