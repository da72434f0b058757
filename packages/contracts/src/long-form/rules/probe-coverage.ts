import { type Faults, fault, notAmong, own } from "../../faults.js";
import type { Contract } from "../schemas/contract.js";
import type { Manifest } from "../schemas/manifest.js";
import { discharged, type WrittenProbe } from "../schemas/probe.js";
import { isPlanted } from "./probe.js";

/** Where doing nothing is a defect, a probe must show that the evaluation notices it. */
export function* mandatoryActionFaults(
  { mandatoryActionBehaviors }: Manifest,
  { behaviors }: Contract,
  probes: WrittenProbe[],
): Faults {
  const known = behaviors.map(({ id }) => id);
  const probed = probes
    .filter((probe) => probe.probeClass === "zero-action" && isPlanted(probe))
    .flatMap((probe) => probe.defects.map(({ behaviorId }) => behaviorId ?? probe.behaviorId));
  for (const id of mandatoryActionBehaviors) {
    const problem = known.includes(id)
      ? !probed.includes(id) &&
        `${id} needs a probe with probeClass "zero-action" and a defect on ${id}, in which the target does nothing`
      : notAmong(id, "the behaviors", known);
    if (problem) yield fault("mandatory-action", "mandatoryActionBehaviors", problem);
  }
}

/** Only warnings, since folders were written before this was asked of them. */
export function* heldOutCoverageWarnings(
  { heldOutProbes, heldOutCoverageExclusions: exclusions }: Manifest,
  { behaviors }: Contract,
  probes: WrittenProbe[],
): Faults {
  const known = behaviors.map(({ id }) => id);
  for (const id of Object.keys(exclusions).filter((one) => !known.includes(one))) {
    yield fault("held-out", "heldOutCoverageExclusions", notAmong(id, "the behaviors", known));
  }
  if (heldOutProbes.length === 0) return;
  const covered = probes
    .filter((probe) => heldOutProbes.includes(probe.id) && isPlanted(probe))
    .flatMap(discharged);
  for (const { id, severity } of behaviors) {
    if (severity === "low" || covered.includes(id) || own(exclusions, id)) continue;
    const message = `${id} is ${severity} and has no held-out probe; hold one out, or say why not in heldOutCoverageExclusions`;
    yield fault("held-out", "heldOutProbes", message);
  }
}
