import type { Evaluation } from "@plumbline/contracts";

/** The evaluation less these probes, and less the arms and preflight calls that only they need. */
export function withoutProbes(
  evaluation: Evaluation,
  dropped: readonly { probeId: string }[],
): Evaluation {
  if (dropped.length === 0) return evaluation;
  const isKept = (id: string): boolean => !dropped.some(({ probeId }) => probeId === id);
  const probes = evaluation.probes.filter(({ id }) => isKept(id));
  const arms = evaluation.arms.filter(
    ({ id, source }) =>
      source.kind === "clean" ||
      probes.some((probe) => id === probe.armId || id === probe.controlArmId),
  );
  const { contract } = evaluation;
  const { legs, checks } = evaluation.preflight;
  const preflight = {
    legs: legs.filter(({ armId }) => arms.some(({ id }) => id === armId)),
    checks: checks.filter((check) => !("probeId" in check) || isKept(check.probeId)),
  };
  return {
    ...evaluation,
    probes,
    contract: contract && { ...contract, probes, preflight },
    defects: evaluation.defects.filter(({ id }) => isKept(id)),
    arms,
    preflight,
  };
}
