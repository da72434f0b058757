import { CAP_RULES } from "../gates/caps.js";
import type { Support } from "../gates/support.js";
import type { FindingRecord } from "./record.js";

const GRADER_REASONS: Record<Support, string | null> = {
  supported: null,
  partial: "The grader finds the claim only partly supported.",
  uncertain: "The grader cannot tell whether the evidence supports the claim.",
  unsupported: "The grader finds the claim unsupported by its evidence.",
};

/** Why a finding has 0, half marks or no score, in either measure. Null if it has its full marks. */
export function scoreReason(finding: FindingRecord): string | null {
  const { task_fulfilled, duplicate_of, audited_support: support, audited_gate: gate } = finding;
  const isZeroByRule = !task_fulfilled || duplicate_of !== null;
  // Beside a 0, a rule that would only have halved the score explains nothing.
  const decides = (cap: Support): boolean =>
    cap === support && (!isZeroByRule || cap === "unsupported");
  const reasons = [
    !task_fulfilled && "It does not fulfil the task.",
    duplicate_of !== null && `It repeats finding ${duplicate_of}.`,
    ...gate.reasons.map(({ rule, cap }) => decides(cap) && CAP_RULES[rule]),
    decides(finding.support) && GRADER_REASONS[finding.support],
    !isZeroByRule &&
      readsOtherLabels(finding) &&
      "Its ids collide with another finding's, so the benchmark's gate read the wrong labels.",
  ];
  return [...new Set(reasons.filter(Boolean))].join(" ") || null;
}

function readsOtherLabels({ evidence_gate, audited_gate, ...one }: FindingRecord): boolean {
  return (
    one.score !== one.audited_score &&
    audited_gate.conditions.some(({ checked, disagreements }, at) => {
      const other = evidence_gate.conditions[at];
      return other?.checked !== checked || other.disagreements !== disagreements;
    })
  );
}
