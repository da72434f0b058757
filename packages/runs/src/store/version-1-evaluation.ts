import {
  type Case,
  type Contract,
  defectsAmong,
  type Evaluation,
  type Policy,
  type Thresholds,
} from "@plumbline/contracts";

/** Version 1 held every evaluation as a contract, and made one up for a short form. */
export type Version1Evaluation = Omit<
  Evaluation,
  "cases" | "defects" | "contract" | keyof Thresholds
> &
  Omit<Contract, "policy"> & {
    form: "long" | "short";
    cases: Omit<Case, "columns">[];
    policy: Policy & Thresholds;
  };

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
