import { type Faults, fault } from "../../faults.js";
import { liesIn } from "../../layout.js";
import { type Manifest, provisioned } from "../schemas/manifest.js";
import type { WrittenMutation } from "../schemas/probe.js";

export function* mutationFaults(mutation: WrittenMutation, manifest: Manifest | undefined): Faults {
  const { kind = "replace-exact", occurrences = 1, find, replace } = mutation.operator;
  if (kind !== "replace-exact" || occurrences !== 1) {
    const message = 'kind can only be "replace-exact", and occurrences only 1';
    yield fault("mutation-operator", "operator", message);
  }
  if (find === "" || find === replace) {
    yield fault("mutation-operator", "operator.find", "must be text that differs from replace");
  }
  if (!manifest) return;
  const { targetArtifact } = mutation;
  const readOnly = provisioned(manifest).find((directory) => liesIn(targetArtifact, directory));
  if (readOnly) {
    const message = `lies in ${readOnly}, which is provisioned and so cannot be changed`;
    yield fault("provisioned-target", "targetArtifact", message);
  }
  const { skillRoot } = manifest.launch;
  if (skillRoot && !liesIn(targetArtifact, skillRoot)) {
    yield fault("skill-root", "targetArtifact", `must lie in launch.skillRoot, ${skillRoot}`);
  }
}
