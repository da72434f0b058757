import { existsSync } from "node:fs";
import { readJson } from "@plumbline/io";
import * as z from "zod";
import type { TaskStatus } from "../score/record.js";
import type { Report } from "./evaluate.js";

/** What our reports and those of the original program have in common. */
const Scores = z.object({
  task_scores: z.array(z.object({ task_id: z.string(), status: z.string() })),
});

/** `status` is the task's in the new report, or null if that has no such task. */
export type LostScore = { task_id: string; status: TaskStatus | null };

/** The tasks whose scores would be lost if `report` replaced the one in `file`. */
export async function lostScores(file: string, report: Report): Promise<LostScore[]> {
  if (!existsSync(file)) return [];
  const { task_scores: earlier } = await readJson(file, Scores);
  const statuses = new Map(report.task_scores.map(({ task_id, status }) => [task_id, status]));
  return earlier.flatMap(({ task_id, status: before }) => {
    const status = statuses.get(task_id) ?? null;
    return completeness(before) > completeness(status) ? [{ task_id, status }] : [];
  });
}

/** An unresolved task has no score of its own, but holds its findings' scores and grades. */
function completeness(status: string | null): number {
  return ["unresolved", "scored"].indexOf(status ?? "");
}
