import { count } from "@plumbline/helpers";
import { TASK_STATUSES, type TaskStatus } from "../score/record.js";
import { isAudited, type LoadedReport } from "./stored-reports.js";

export type Measure = "quality" | "audited_quality";

/** Tasks by status, summed over an agent's reports. */
export type Coverage = Record<TaskStatus, number>;

/** Tasks that count as 0 in audited quality, though their status does not say so. */
export type Zeroed = {
  /** The agent's own finding was too vague for the audit to settle. */
  uncertain: number;
  /** The submission was too large for the audit budget or for a request. */
  oversized: number;
};

type StoredTask = LoadedReport["task_scores"][number];

const COUNTED_AS_ZERO: readonly TaskStatus[] = ["abstained", "invalid", "missing"];

export function taskIdsOf(reports: readonly LoadedReport[]): string[] {
  return [...new Set(reports.flatMap(({ task_scores }) => task_scores.map((one) => one.task_id)))];
}

/**
 * A task's score in each of an agent's runs, or null where it is open. What the agent brought about
 * counts as 0, so in audited quality a task is open only if the judge has not answered it.
 */
export function scoresByTask(
  runs: readonly LoadedReport[],
  measure: Measure,
): (taskId: string) => (number | null)[] {
  const scoreOf = (task: StoredTask, report: LoadedReport): number | null => {
    if (COUNTED_AS_ZERO.includes(task.status) || task.oversized) return 0;
    if (measure === "quality") return task.quality;
    return isUncertain(task, report) ? 0 : auditedQuality(task, report);
  };
  const scores = runs.map(
    (report) => new Map(report.task_scores.map((task) => [task.task_id, scoreOf(task, report)])),
  );
  return (taskId) => scores.map((run) => run.get(taskId) ?? null);
}

export function coverageOf(runs: readonly LoadedReport[]): Coverage {
  const tasks = runs.flatMap(({ task_scores }) => task_scores);
  const counts = TASK_STATUSES.map((name) => [name, count(tasks, (one) => one.status === name)]);
  return Object.fromEntries(counts);
}

export function zeroedOf(runs: readonly LoadedReport[]): Zeroed {
  const tasks = runs.flatMap((report) => report.task_scores.map((task) => ({ task, report })));
  return {
    uncertain: count(tasks, ({ task, report }) => isUncertain(task, report)),
    oversized: count(tasks, ({ task }) => task.oversized === true),
  };
}

function isUncertain(task: StoredTask, report: LoadedReport): boolean {
  const isReviewed = task.status === "scored" || task.status === "unresolved";
  return isReviewed && auditedQuality(task, report) === null;
}

/** The original program's quality is the same formula, with none of the audit's rules. */
function auditedQuality(task: StoredTask, report: LoadedReport): number | null {
  return isAudited(report) ? (task.audited_quality ?? null) : task.quality;
}
