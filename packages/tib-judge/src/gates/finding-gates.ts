import type { Annotation } from "../blind/reply.js";
import {
  type Audit,
  type AuditCondition,
  type AuditFinding,
  claimsByKey,
} from "../sample/audit.js";
import type { CapReason } from "./caps.js";
import {
  type ConditionCounts,
  type ConditionLabels,
  countLabels,
  evidenceGate,
  type Gate,
} from "./gate.js";
import { type Support, worstSupport } from "./support.js";
import { measureWithheld, type Withheld, withheldCap } from "./withheld.js";

/** The benchmark's gate with its two holes closed. */
export type AuditedGate = {
  support_cap: Support;
  /** Every rule that applies, the one that sets the cap first. */
  reasons: CapReason[];
  conditions: (ConditionCounts & Withheld)[];
};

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

/** Each condition answers for its own claims, and for unknowns that the blind pass resolves. */
export function auditedGate(
  finding: AuditFinding,
  annotations: readonly Annotation[],
): AuditedGate {
  const conditions = finding.conditions.map((condition) => {
    const labels = labelsOf(condition, annotations);
    return { ...countLabels(labels), ...measureWithheld(condition, labels.blind) };
  });
  const labels = finding.conditions.map((condition) => labelsOf(condition, annotations));
  const { support_cap } = evidenceGate(labels, finding.supporting);
  return {
    support_cap: worstSupport([support_cap, ...conditions.map(withheldCap)]),
    reasons: [],
    conditions,
  };
}
