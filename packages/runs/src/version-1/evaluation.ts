import { type Case, defectsAmong, type Evaluation, withOperations } from "@plumbline/contracts";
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
    cases: old.cases.map((one) => toCase(one, old)),
    defects: defectsAmong(probes),
    minimumPassRate,
    catchThreshold,
    confidenceThreshold,
    ...(old.form === "long" && { contract }),
  };
}

function toCase(
  old: Version1Evaluation["cases"][number],
  { form, operations, referenceSets }: Version1Evaluation,
): Case {
  const steps = withOperations(old.steps, operations);
  if (form === "long") return { ...old, columns: {}, steps, referenceSets };
  return { ...old, columns: {}, steps: steps.map(({ declared, ...step }) => step) };
}
