import { count } from "@plumbline/helpers";
import { estimateDisagreement, type Interval } from "@plumbline/judge-calibration";
import type { Annotation } from "../blind/reply.js";
import { labelsOf } from "../gates/finding-gates.js";
import type { AuditCondition, Stratum } from "../sample/audit.js";

/**
 * The share of a finding's whole population that the blind pass would label otherwise. The blind
 * pass can be wrong too, so this is not an error rate.
 */
export type Disagreement = {
  condition_id: string;
  /** Null where a stratum has documents and none was drawn. */
  estimate: number | null;
  /** At 95%. It holds whichever way the `unanswered` documents would fall. */
  interval: Interval;
  strata: {
    stratum: Stratum["name"];
    size: number;
    audited: number;
    disagreements: number;
    /** Claimed positive or negative, and unknown to the blind pass. */
    unanswered: number;
  }[];
};

export function conditionDisagreement(
  condition: AuditCondition,
  annotations: readonly Annotation[],
): Disagreement {
  const { claimed, blind } = labelsOf(condition, annotations);
  const strata = condition.strata.map(({ name, size, sampled }) => {
    const differing = sampled.filter((at) => blind[at] !== claimed[at]);
    const unanswered = count(differing, (at) => blind[at] === "unknown");
    const disagreements = differing.length - unanswered;
    return { stratum: name, size, audited: sampled.length, disagreements, unanswered };
  });
  const { estimate, interval95 } = estimateDisagreement(strata);
  return { condition_id: condition.id, estimate, interval: interval95, strata };
}
