import type { Annotation } from "../blind/reply.js";
import {
  type Audit,
  type AuditCondition,
  type AuditFinding,
  claimsByKey,
} from "../sample/audit.js";
import { type ConditionLabels, evidenceGate, type Gate } from "./gate.js";

/** `annotations` are in sample order, here and below. */
export function labelsOf(
  { id, claimed, column }: AuditCondition,
  annotations: readonly Annotation[],
): ConditionLabels {
  return { id, claimed, blind: annotations.map(({ states }) => states[column] ?? "unknown") };
}

/** The gate exactly as the benchmark applies it, colliding keys included. */
export function benchmarkGate(
  audit: Audit,
  finding: AuditFinding,
  annotations: readonly Annotation[],
): Gate {
  const claims = claimsByKey(audit);
  const labels = finding.conditions.map((condition) => ({
    ...labelsOf(condition, annotations),
    claimed: claims.get(condition.key) ?? condition.claimed,
  }));
  return evidenceGate(labels, finding.supporting);
}
