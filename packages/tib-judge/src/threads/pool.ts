import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { sum } from "@plumbline/helpers";
import { InputError } from "@plumbline/io";
import { messageForm, type Task } from "@plumbline/tib-data";
import pLimit from "p-limit";
import {
  type Job,
  type JobInput,
  type JobName,
  type JobOutput,
  type JobResult,
  runJob,
} from "./jobs.js";

/** Fewer documents than this are read sooner than threads start. */
const DOCUMENTS_WORTH_THREADS = 20_000;
/** Each thread holds one corpus, so this bounds memory on a large machine. */
const MAX_THREADS = 4;

export type Pool = {
  run<Name extends JobName>(
    name: Name,
    task: Task,
    input: JobInput<Name>,
  ): Promise<JobOutput<Name>>;
  /** Call it once every job has settled. */
  close(): Promise<void>;
};

/** Runs jobs in the order given, on as many threads as these tasks are worth. */
export function openPool(tasks: readonly Task[], signal?: AbortSignal): Pool {
  const isSmall = sum(tasks.map((task) => task.n_documents)) < DOCUMENTS_WORTH_THREADS;
  const limit = pLimit(isSmall ? 1 : Math.min(availableParallelism(), MAX_THREADS));
  const idle: Worker[] = [];

  async function onThread(job: Job): Promise<JobResult> {
    const worker = idle.pop() ?? startWorker();
    worker.postMessage(job);
    const [result] = await once(worker, "message");
    idle.push(worker);
    return result;
  }

  // The copy lets go of the corpus, which slices of its text would keep alive.
  const here = async (job: Job): Promise<JobResult> => structuredClone(await runJob(job));

  return {
    run: (name, task, input) =>
      limit(async () => {
        signal?.throwIfAborted();
        const result = await (isSmall ? here : onThread)({ name, task: messageForm(task), input });
        if ("problems" in result) throw new InputError(result.problems);
        return result.output as JobOutput<typeof name>;
      }),
    async close() {
      await Promise.all(idle.splice(0).map((worker) => worker.terminate()));
    },
  };
}

function startWorker(): Worker {
  // The library and the program are both built with this file beside the rest of their code.
  const file = new URL("./tib-worker.js", import.meta.url);
  // With room for most of a corpus, its rows die young instead of being copied twice.
  return new Worker(file, { resourceLimits: { maxYoungGenerationSizeMb: 96 } });
}
