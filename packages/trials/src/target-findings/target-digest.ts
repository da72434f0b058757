import { digestJson, type Evaluation, type LoadedEvaluation } from "@plumbline/contracts";
import { asStored, cleanArmOf, type Manifest } from "@plumbline/runs";
import { openTestbed, type Provenance } from "@plumbline/targets";
import type { RunEvidence } from "./run-evidence.js";

export function digestTestedTarget({ run }: RunEvidence): string {
  return digestOf(run.evaluation, run.manifest.provenance);
}

/** What a run from `source` would test now. It copies the project, and starts no target. */
export async function digestCurrentTarget(
  loaded: LoadedEvaluation,
  source: Manifest["source"],
): Promise<string> {
  const { evaluation } = loaded;
  const unconfined = { ...evaluation, workspace: { ...evaluation.workspace, confined: false } };
  const options = { seed: "", source, env: process.env };
  const testbed = await openTestbed({ ...loaded, evaluation: unconfined }, options);
  await testbed.close();
  return digestOf(asStored(testbed.redactor.json(evaluation)), testbed.provenance);
}

/** The project's files, how the target is called, and recorded outputs. Any partition gives the same. */
function digestOf(evaluation: Evaluation, provenance: Provenance | undefined): string {
  const source = cleanArmOf(evaluation)?.source;
  return digestJson([
    provenance?.treeDigest,
    evaluation.targets,
    source?.kind === "canned" && source,
  ]);
}
