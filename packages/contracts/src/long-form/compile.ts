import {
  type Arm,
  CLEAN_ARM_ID,
  type Contract,
  type Defect,
  type Evaluation,
  type Operation,
  operationOf,
  type PlannedStep,
  type Probe,
} from "../model/index.js";

// How a contract's parts stand to the cases, arms and defects that every evaluation has.

/** Gives each step what its operation declares. Loading has refused a step that names none. */
export function withOperations(
  steps: Omit<PlannedStep, "address">[],
  operations: Operation[],
): PlannedStep[] {
  return steps.flatMap((step) => {
    const operation = operationOf({ operations }, step);
    if (!operation) return [];
    const { address, requestShape, describedChannel, collections } = operation;
    return { ...step, address, declared: { requestShape, describedChannel, collections } };
  });
}

/** A probe that must fail is a defect like any other. */
export function defectsAmong(probes: readonly Probe[]): Defect[] {
  return probes
    .filter(({ expects }) => expects === "fail")
    .map(({ id, description, severity, armId, controlArmId, expectationIds, heldOut }) => {
      return { id, description, severity, armId, controlArmId, expectationIds, heldOut };
    });
}

/** Those of `arms` that a probe names, as its own or as its control. */
export function armsAmong(arms: readonly Arm[], probes: readonly Probe[]): Arm[] {
  const named = new Set(probes.flatMap(({ armId, controlArmId }) => [armId, controlArmId]));
  return arms.filter(({ id }) => named.has(id));
}

/** The contract with only these probes, and without the preflight calls that only others need. */
export function withOnlyProbes(
  { arms: all }: Evaluation,
  contract: Contract,
  isKept: (probeId: string) => boolean,
): Pick<Evaluation, "arms" | "contract"> {
  const probes = contract.probes.filter(({ id }) => isKept(id));
  const arms = armsAmong(all, probes);
  const armIds = [CLEAN_ARM_ID, ...arms.map(({ id }) => id)];
  const preflight = {
    legs: contract.preflight.legs.filter(({ armId }) => armIds.includes(armId)),
    checks: contract.preflight.checks.filter((one) => !("probeId" in one) || isKept(one.probeId)),
  };
  return { arms, contract: { ...contract, probes, preflight } };
}

/**
 * A harness's records, an agent's qualification and target findings are written in the long form's
 * terms, and file each result under a probe. Without a contract, each arm stands for one.
 */
export function probesToFileUnder({ contract, defects, heldOutPlan }: Evaluation): Probe[] {
  if (contract) return contract.probes;
  const unchanged: Probe = {
    id: CLEAN_ARM_ID,
    armId: CLEAN_ARM_ID,
    class: "zero-action",
    expects: "pass",
    description: "The target as it stands passes its cases",
    severity: "material",
    heldOut: heldOutPlan?.wholeCases ?? false,
  };
  return [
    unchanged,
    ...defects.map((one): Probe => ({ ...one, class: "defect", expects: "fail" })),
  ];
}
