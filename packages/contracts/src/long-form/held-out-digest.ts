import { digestJson } from "../digest.js";
import { Folder } from "../folder.js";
import { HELD_OUT_DIRECTORY, liesIn } from "../layout.js";
import { indexCorpus } from "./corpus.js";
import { findOperation, operationsOf } from "./operations.js";
import { filesOfProbes } from "./probe-files.js";
import type { Written } from "./read.js";
import type { Contract } from "./schemas/contract.js";

/**
 * Covers the held-out probes' files and what the held-out `view` of the contract sends and checks.
 * An edit to a development probe, or to a development-only step, leaves it as it is.
 */
export async function digestHeldOut(
  path: string,
  probeIds: string[],
  written: Written,
  view: Contract,
): Promise<string> {
  const owned = filesOfProbes(written, (id) => probeIds.includes(id));
  const leadsToHeldOut = (file: string): boolean =>
    liesIn(file, HELD_OUT_DIRECTORY) ||
    [HELD_OUT_DIRECTORY, ...owned].some((one) => liesIn(one, file));
  const { interactionPlan, oracles, rubrics, referenceSets, behaviors } = view;
  const operations = operationsOf(view);
  return digestJson({
    files: await indexCorpus(new Folder(path), (file) => !leadsToHeldOut(file)),
    steps: interactionPlan.map((step) => [step, findOperation(operations, step)?.address]),
    behaviors: behaviors.map((behavior) => [behavior.id, behavior.severity, behavior.oracles]),
    oracles,
    rubrics,
    referenceSets,
  });
}
