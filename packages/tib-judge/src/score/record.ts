import type { Task } from "@plumbline/tib-data";
import { type AuditedEffect, estimateEffect } from "../effect/estimate.js";
import { readComparison } from "../effect/readings.js";
import type { CheckedReview } from "../folder/review-file.js";
import { type AuditedGate, auditedGate } from "../gates/audited-gate.js";
import { benchmarkGate } from "../gates/finding-gates.js";
import type { Gate } from "../gates/gate.js";
import type { Support } from "../gates/support.js";
import { meanOfAll } from "../lists.js";
import { SCORING_VERSION } from "../protocol.js";
import type { Assessment } from "../quality/assessment.js";
import type { AuditFinding, Binding } from "../sample/audit.js";
import { conditionDisagreement, type Disagreement } from "./disagreement.js";
import { scoreFinding } from "./formula.js";

export const TASK_STATUSES = [
  "scored",
  "unresolved",
  "pending_review",
  "abstained",
  "invalid",
  "missing",
] as const;

export type TaskStatus = (typeof TASK_STATUSES)[number];

/** The `audited_` fields repeat the benchmark's, with the holes in its gate closed. */
export type FindingRecord = Assessment & {
  score: number | null;
  effective_support: Support;
  evidence_gate: Gate;
  audited_score: number | null;
  audited_support: Support;
  audited_gate: AuditedGate;
  audited_effect: AuditedEffect;
  disagreement: Disagreement[];
};

type Outcome = {
  task_id: string;
  quality: number | null;
  audited_quality: number | null;
  reference_coverage: null;
};

export type UnreviewedRecord = Outcome & {
  status: Exclude<TaskStatus, ReviewedRecord["status"]>;
  error?: string;
  /** It has no review because it was too large to judge, which `error` explains. */
  oversized?: true;
};

export type ReviewedRecord = Outcome &
  Binding & {
    status: "scored" | "unresolved";
    reference_sha256: string;
    scoring_version: string;
    findings: FindingRecord[];
    reviewer_method: string;
  };

export type TaskRecord = UnreviewedRecord | ReviewedRecord;

export function unreviewedRecord(
  { task_id }: Task,
  status: UnreviewedRecord["status"],
  error?: string,
): UnreviewedRecord {
  const record = { task_id, quality: null, reference_coverage: null, status };
  return { ...record, ...(error === undefined ? {} : { error }), audited_quality: null };
}

export function reviewedRecord(
  { task_id }: Task,
  review: CheckedReview,
  referenceSha256: string,
): ReviewedRecord {
  const findings = review.audit.findings.flatMap((finding) =>
    review.assessments
      .filter(({ finding_id }) => finding_id === finding.id)
      .map((assessment) => findingRecord(finding, assessment, review)),
  );
  const quality = meanOfAll(findings.map(({ score }) => score));
  return {
    task_id,
    submission_sha256: review.binding.submission_sha256,
    corpus_sha256: review.binding.corpus_sha256,
    reference_sha256: referenceSha256,
    scoring_version: SCORING_VERSION,
    task_sha256: review.binding.task_sha256,
    status: quality === null ? "unresolved" : "scored",
    findings,
    quality,
    reference_coverage: null,
    reviewer_method: review.reviewerMethod,
    audited_quality: meanOfAll(findings.map(({ audited_score }) => audited_score)),
  };
}

function findingRecord(
  finding: AuditFinding,
  { finding_id, ...grades }: Assessment,
  { audit, check: { annotations } }: CheckedReview,
): FindingRecord {
  const gate = benchmarkGate(audit, finding, annotations);
  const closedGate = auditedGate(finding, annotations, grades.support);
  const benchmark = scoreFinding(grades, gate.support_cap);
  const audited = scoreFinding(grades, closedGate.support_cap);
  return {
    finding_id,
    score: benchmark.score,
    ...grades,
    effective_support: benchmark.support,
    evidence_gate: gate,
    audited_score: audited.score,
    audited_support: audited.support,
    audited_gate: closedGate,
    audited_effect: estimateEffect(readComparison(finding, annotations)),
    disagreement: finding.conditions.map((one) => conditionDisagreement(one, annotations)),
  };
}
