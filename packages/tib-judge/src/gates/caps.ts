import { type Support, worstSupport } from "./support.js";

/**
 * The version of the rules behind `audited_quality`, raised whenever a review could score
 * otherwise. A report that names none was made under version 1, which had no audited effect.
 */
export const AUDIT_RULES_VERSION = 2;

/** Each rule that can cap a finding's support, and what it found. */
export const CAP_RULES = {
  effect_ruled_out: "The blind labels rule out an effect of the claimed size.",
  positives_contradicted: "The blind pass contradicts too many claimed positives.",
  labels_contradicted: "The blind pass contradicts too many labels.",
  labels_withheld: "Too many documents labelled unknown were clear to the blind pass.",
  support_contradicted: "The blind pass contradicts every supporting document.",
  support_unconfirmed: "The blind pass confirms fewer than 3 supporting documents.",
  blind_pass_unsure: "The blind pass is unsure of too many documents.",
} as const;

export type CapRule = keyof typeof CAP_RULES;

/** A rule that applies to a finding. `condition_id` is null if it is about the finding as a whole. */
export type CapReason = {
  rule: CapRule;
  cap: Exclude<Support, "supported">;
  condition_id: string | null;
};

/** Keeps the rules that cap anything. */
export function reasonsOf(
  conditionId: string | null,
  caps: Partial<Record<CapRule, Support>>,
): CapReason[] {
  return (Object.entries(caps) as [CapRule, Support][]).flatMap(([rule, cap]) =>
    cap === "supported" ? [] : { rule, cap, condition_id: conditionId },
  );
}

export function capOf(reasons: readonly CapReason[]): Support {
  return worstSupport(reasons.map(({ cap }) => cap));
}
