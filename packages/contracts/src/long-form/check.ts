import { type Faults, fault } from "../faults.js";
import type { Folder } from "../folder.js";
import { FILES, HELD_OUT_DIRECTORY, liesIn } from "../layout.js";
import type { Partition } from "../model/index.js";
import { ciFitFaults, readCiPlan } from "./ci-plan.js";
import { checkCorpus } from "./corpus.js";
import { operationsOf } from "./operations.js";
import { addedFaults, type Views } from "./partitions.js";
import { checkRequirements, type Written } from "./read.js";
import { conditionFaults } from "./rules/conditions.js";
import { contractFaults } from "./rules/contract.js";
import { deploymentFaults } from "./rules/deployments.js";
import {
  judgeFaults,
  manifestContractFaults,
  manifestFaults,
  probeSetFaults,
  stepSettingFaults,
} from "./rules/manifest.js";
import { mutationFaults } from "./rules/mutation.js";
import { behaviorFaults, isPlanted, routeFaults } from "./rules/probe.js";
import { mandatoryActionFaults } from "./rules/probe-coverage.js";
import { runnerCallFaults } from "./rules/registry.js";
import { recognitionFaults } from "./rules/signature.js";
import type { Contract } from "./schemas/contract.js";
import type { Manifest } from "./schemas/manifest.js";

/** Applies each rule whose files could be read, even where others could not. */
export async function checkFiles(
  folder: Folder,
  written: Written,
  partition: Partition,
): Promise<void> {
  const { manifest, contract, policy, conditions, probes, mutations } = written;
  if (manifest) folder.report(FILES.manifest, manifestFaults(manifest, policy));
  if (contract) folder.report(FILES.contract, contractFaults(contract));
  if (manifest && conditions) {
    folder.report(FILES.conditions, conditionFaults(conditions, manifest));
  }
  if (manifest && probes.items.length === probes.ids.length) {
    folder.report(FILES.manifest, probeSetFaults(manifest, contract, probes.items));
    if (contract)
      folder.report(FILES.manifest, mandatoryActionFaults(manifest, contract, probes.items));
  }
  for (const probe of probes.items) folder.report(probe.file, routeFaults(probe, mutations.ids));
  for (const mutation of mutations.items) {
    folder.report(mutation.file, mutationFaults(mutation, manifest));
  }
  const ciPlan = await readCiPlan(folder);
  if (manifest && ciPlan) {
    folder.report(FILES.ciPlan, ciFitFaults(ciPlan, manifest, Boolean(contract?.rubrics.length)));
  }
  await checkRequirements(folder, written);
  await checkLayout(folder, written, partition);
}

/** The rules that hold the manifest and the probes against the contract's views. */
export function checkViews(
  folder: Folder,
  written: Written,
  manifest: Manifest,
  views: Views,
): void {
  const { development, both, plan } = views;
  const callFaults = (view: Contract): Faults => [
    ...stepSettingFaults(manifest, view),
    ...runnerCallFaults(manifest, view),
  ];
  const hasRubric = development.rubrics.length > 0 || (both && both.rubrics.length > 0);
  folder.report(FILES.manifest, manifestContractFaults(manifest, development));
  folder.report(FILES.manifest, judgeFaults(manifest, hasRubric));
  folder.report(FILES.contract, callFaults(development));
  if (plan && both) {
    const added = { ...both, interactionPlan: plan.interactionPlan };
    folder.report(plan.file, addedFaults(callFaults(added), callFaults(development)));
  }
  for (const probe of written.probes.items) {
    const home = manifest.heldOutProbes.includes(probe.id) ? views["held-out"] : development;
    if (home) folder.report(probe.file, behaviorFaults(probe, home));
    folder.report(probe.file, recognitionFaults(probe, manifest, development));
    folder.report(probe.file, deploymentFaults(probe, manifest, operationsOf(development)));
  }
}

async function checkLayout(
  folder: Folder,
  { probes }: Written,
  partition: Partition,
): Promise<void> {
  const missing = (file: string, message: string): void =>
    folder.report(file, [fault("missing-file", "", message)]);
  if (probes.ids.length === 0) missing("probes", "needs at least one probe, as P-001.probe.json");
  if (probes.items.some(isPlanted) && !(await folder.stat(FILES.policy))) {
    missing(FILES.policy, "is required: it says when a planted defect counts as caught");
  }
  const isSealed = (file: string): boolean =>
    partition === "development" && liesIn(file, HELD_OUT_DIRECTORY);
  await checkCorpus(folder, isSealed);
  const passedOver = /^\.\/(?:discovery|runs|baseline)$|\/(?:node_modules|\.[^/]+)$/;
  const entries = await folder.list(
    ".",
    (file) => passedOver.test(file) || isSealed(file.slice(2)),
  );
  for (const { file } of entries.filter((entry) => entry.file.endsWith(".candidate.json"))) {
    folder.report(file.slice(2), [fault("candidate-placement", "", "belongs in discovery/")]);
  }
}
