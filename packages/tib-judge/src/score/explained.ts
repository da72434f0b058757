import type { Task, ValidSubmission } from "@plumbline/tib-data";
import { type Claim, describeClaim } from "../claims/claim.js";
import { shorten } from "../claims/shorten.js";
import { scoreReason } from "./reason.js";
import type { FindingRecord, ReviewedRecord, TaskRecord, UnreviewedRecord } from "./record.js";

export type ExplainedFinding = FindingRecord & {
  /** Why it has 0, half marks or no score. Null if it has its full marks. */
  reason: string | null;
};

/** A task as the report gives it: its scores, their reasons, and what was claimed. */
export type ExplainedTask = (
  | UnreviewedRecord
  | (Omit<ReviewedRecord, "findings"> & { findings: ExplainedFinding[] })
) & {
  question: string;
  /** Why it has no score or lost marks. Null if every finding has its full marks. */
  reason: string | null;
  /** In submission order, as `findings` are. */
  claims: Claim[];
};

export function explainTask(
  task: Task,
  record: TaskRecord,
  valid?: ValidSubmission,
): ExplainedTask {
  const question = shorten(task.question, "prose");
  const claims = valid?.findings.map((checked) => describeClaim(checked, valid.corpus)) ?? [];
  if (!("findings" in record)) {
    return { ...record, question, reason: unreviewedReason(record, valid), claims };
  }
  const findings = record.findings.map((one) => ({ ...one, reason: scoreReason(one) }));
  const reasons = findings.flatMap(({ finding_id, reason }) => {
    if (reason === null) return [];
    return findings.length === 1 ? reason : `Finding ${finding_id}: ${reason}`;
  });
  return { ...record, findings, question, reason: reasons.join(" ") || null, claims };
}

function unreviewedReason({ status, error }: UnreviewedRecord, valid?: ValidSubmission): string {
  return {
    abstained: shorten(valid?.submission.abstention_reason ?? "", "prose"),
    invalid: error ?? "",
    missing: "There is no submission for this task.",
    pending_review: error ?? "No review of it was given.",
  }[status];
}
