import { AUDIT_RULES_VERSION } from "./gates/caps.js";

/** A stored report. A task is its score, its status, or the fields in which it differs. */
export function storedReport(tasks: readonly (number | string | object)[], changes = {}): object {
  const task_scores = tasks.map((task, at) => ({
    ...{ task_id: `t${at}`, status: "scored", quality: null, audited_quality: null },
    ...(typeof task === "number" && { quality: task, audited_quality: task }),
    ...(typeof task === "string" && { status: task }),
    ...(typeof task === "object" && task),
  }));
  return {
    ...{ tasks_sha256: "t", reference_sha256: "r", scoring_version: "s", reviewer_methods: ["j"] },
    ...{ report_version: 1, audit_rules_version: AUDIT_RULES_VERSION, task_scores, ...changes },
  };
}

export const times = <T>(count: number, task: T): T[] => Array(count).fill(task);
