import { defectsAmong, type Evaluation } from "@plumbline/contracts";
import type { Version1Evaluation } from "./schemas.js";

export function evaluationFromVersion1(old: Version1Evaluation): Evaluation {
  const { probes, operations, principals, referenceSets, preflight, coverageGaps } = old;
  const { hasPartitionPlan, refusal } = old;
  const { minimumPassRate, catchThreshold, confidenceThreshold, ...policy } = old.policy;
  const contract = {
    probes,
    operations,
    principals,
    referenceSets,
    preflight,
    coverageGaps,
    policy,
    hasPartitionPlan,
    refusal,
  };
  return {
    ...old,
    cases: old.cases.map((one) => ({ ...one, columns: {} })),
    defects: defectsAmong(probes),
    minimumPassRate,
    catchThreshold,
    confidenceThreshold,
    ...(old.form === "long" && { contract }),
  };
}
