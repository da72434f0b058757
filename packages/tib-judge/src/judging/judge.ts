import { type JudgeClient, JudgeConfigError, type Usage } from "@plumbline/judge-client";
import { type Task, writeExact } from "@plumbline/tib-data";
import { keylessClient, withClient } from "../asking/client.js";
import { type AnnotatorCalibration, runCalibration } from "../calibration/calibrate.js";
import { clearOversized, writeOversized } from "../folder/oversized-file.js";
import { replaceResults } from "../folder/replaced.js";
import { writeShardFile } from "../folder/shard-file.js";
import { folderFile } from "../review-paths.js";
import { type CheckListeners, checkTasks } from "./check-tasks.js";
import { eachTask, type TaskLine } from "./each-task.js";
import type { JudgeOptions } from "./options.js";
import { reviewTask } from "./review-task.js";
import { checkInputs, planRun } from "./run.js";

export type JudgeLine = TaskLine<{ status: "reviewed"; api_calls: number }>;

export type JudgeResult = {
  /** In task order. Empty if the calibration failed. */
  tasks: JudgeLine[];
  calibration?: AnnotatorCalibration;
  /** What this call spent. */
  usage: Usage;
};

export type JudgeListeners = CheckListeners & {
  onCalibration?(calibration: AnnotatorCalibration): void;
  onResult?(line: JudgeLine): void;
};

/**
 * Audits and grades submissions, writing a review for each into `output`. Every task is checked
 * before the first request, and a task's failure is a line in the result. Calling again with the
 * same options asks only for what is still missing.
 */
export async function judgeSubmissions(
  options: JudgeOptions & JudgeListeners,
): Promise<JudgeResult> {
  const tasks = await checkInputs(options);
  try {
    return await withClient(options, async (client) => ({
      ...(await judgeTasks(tasks, client, options)),
      usage: client.usage(),
    }));
  } catch (error) {
    // A missing key must not hide what else is wrong.
    if (error instanceof JudgeConfigError) {
      await checkTasks(tasks, await planRun(options, keylessClient(options)), options);
    }
    throw error;
  }
}

async function judgeTasks(
  tasks: readonly Task[],
  client: JudgeClient,
  options: JudgeOptions & JudgeListeners,
): Promise<Omit<JudgeResult, "usage">> {
  const { output, selection = {} } = options;
  const run = await planRun(options, client);
  const checked = await checkTasks(tasks, run, options);

  // It comes before the configuration is frozen, so that a better judge can use the same folder.
  const calibration =
    options.calibration && (await runCalibration(client, { ...options, ...options.calibration }));
  if (calibration) options.onCalibration?.(calibration);
  if (calibration?.passed === false) return { tasks: [], calibration };

  if (run.isNew) await writeExact(folderFile(output, "config"), run.input.config);
  else if (options.fresh) for (const task of tasks) replaceResults(output, task);
  await writeShardFile(output, selection);
  for (const task of tasks) {
    const prepared = checked.get(task);
    if (prepared?.status === "oversized") await writeOversized(output, task, prepared);
    else await clearOversized(output, task);
  }
  const lines = await eachTask(
    tasks,
    run,
    async (task, ready) => ({
      status: "reviewed" as const,
      api_calls: await reviewTask(task, ready, run),
    }),
    options.onResult,
    checked,
  );
  await writeShardFile(output, selection, lines);
  return { tasks: lines, calibration };
}
