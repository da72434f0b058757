import { groupBy } from "@plumbline/helpers";
import type { Annotation } from "../blind/reply.js";
import { readComparison } from "../effect/readings.js";
import type { AuditFinding } from "../sample/audit.js";
import { isUnsureByQuota, reasonsBeyondQuotations } from "./beyond-quotations.js";
import { type CapReason, capOf, reasonsOf } from "./caps.js";
import { labelsOf } from "./finding-gates.js";
import { type ConditionCounts, countLabels, evidenceGate, gateReasons } from "./gate.js";
import { effectCap } from "./ruled-out.js";
import { SUPPORT_LEVELS, type Support } from "./support.js";
import { measureWithheld, type Withheld, withheldCap } from "./withheld.js";

/** The benchmark's gate with its holes closed. */
export type AuditedGate = {
  support_cap: Support;
  /** Every rule that applies, the one that sets the cap first. */
  reasons: CapReason[];
  conditions: (ConditionCounts & Withheld)[];
};

/**
 * Applies the benchmark's rules to each condition's own claims, then again with quoted documents
 * counting only for themselves, then the rules for withheld labels and for the effect.
 * `graded` is the support that the quality review gave.
 */
export function auditedGate(
  finding: AuditFinding,
  annotations: readonly Annotation[],
  graded: Support = "supported",
): AuditedGate {
  const labels = finding.conditions.map((condition) => labelsOf(condition, annotations));
  const conditions = finding.conditions.map((condition) => {
    const own = labelsOf(condition, annotations);
    return { ...countLabels(own), ...measureWithheld(condition, own.blind) };
  });
  const exempt = labels.filter((own) => isUnsureByQuota(own, finding.cells));
  const ofLabels = [
    ...gateReasons(evidenceGate(labels, finding.supporting)).filter(
      ({ rule, condition_id }) =>
        rule !== "blind_pass_unsure" || !exempt.some(({ id }) => id === condition_id),
    ),
    ...labels.flatMap((own) => reasonsBeyondQuotations(own, finding.cells)),
    ...conditions.flatMap((one) =>
      reasonsOf(one.condition_id, { labels_withheld: withheldCap(one) }),
    ),
  ];

  const effect = effectCap(readComparison(finding, annotations));
  // An uncertain finding has no score, which would keep one that is ruled out from lowering a mean.
  const isUncertain = [graded, capOf(ofLabels)].includes("uncertain");
  const cap = effect === "partial" && isUncertain ? "unsupported" : effect;
  const ofEffect = reasonsOf(null, { effect_ruled_out: cap });
  const reasons = worstOfEachRule([...ofEffect, ...ofLabels]);
  return { support_cap: capOf(reasons), reasons, conditions };
}

/** Worst first, with each rule once for each condition. */
function worstOfEachRule(reasons: readonly CapReason[]): CapReason[] {
  const rank = ({ cap }: CapReason): number => SUPPORT_LEVELS.indexOf(cap);
  const sorted = reasons.toSorted((a, b) => rank(a) - rank(b));
  const rules = groupBy(sorted, ({ rule, condition_id }) => `${rule} ${condition_id}`);
  return [...rules.values()].flatMap(([worst]) => worst ?? []);
}
