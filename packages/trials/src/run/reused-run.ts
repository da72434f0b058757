import { join } from "node:path";
import {
  asVariant,
  digestJson,
  type Evaluation,
  furtherVariants,
  variantIdsOf,
} from "@plumbline/contracts";
import {
  RunFolder,
  runsFolder,
  StoredTrials,
  type TestedTargets,
  testedAs,
  UsageError,
} from "@plumbline/runs";
import type { RunResources } from "../lifecycle/resources.js";
import { earlierOutputs, type Output } from "./earlier-outputs.js";

/** The outputs of an earlier run, and what gave them. They say nothing of the target as it is now. */
export async function readReusedRun(
  storage: string,
  id: string,
  now: TestedTargets,
  resources: RunResources,
): Promise<{ tested: TestedTargets; outputs: Output[] }> {
  const folder = await RunFolder.open(join(runsFolder(storage), id));
  const [then, log] = await Promise.all([folder.readEvaluation(), StoredTrials.read(folder)]);
  const { redacted: evaluation } = resources;
  const tested = new Map<string | undefined, TestedTargets>();
  const outputs: Output[][] = [];
  for (const variantId of variantIdsOf(evaluation)) {
    const testbed = resources.testbedOf(variantId);
    const own = testedAs(now, variantId);
    const isRecorded = testbed.evaluation.targets.length === 0;
    const earlierId = isRecorded ? undefined : sameVariantIn(then, evaluation, variantId, id);
    const { provenance, target } = isRecorded ? own : testedAs(folder.manifest, earlierId);
    // Two functions may share a folder and their cases, and nothing else would tell them apart.
    const isFunction = testbed.evaluation.targets.some(({ kind }) => kind === "function");
    if (isFunction && provenance?.treeDigest !== own.provenance?.treeDigest) {
      throw new UsageError(
        `the latest run, ${id}, called another function or version; run once without reuseOutputs`,
      );
    }
    const [was, is] = [asVariant(then, earlierId), asVariant(evaluation, variantId)];
    if (evaluation.variants && !isRecorded && digestJson(was.targets) !== digestJson(is.targets)) {
      const name = variantId ?? evaluation.variants.firstId;
      throw new UsageError(
        `the variant ${name} has changed since run ${id}; run once without --reuse-outputs`,
      );
    }
    tested.set(variantId, { provenance, target });
    if (isRecorded) continue;
    const found = await earlierOutputs(
      folder,
      { ...resources, testbed },
      { variantId: earlierId, read: log },
    );
    outputs.push(
      found.map(({ variantId: _, ...one }) => ({ ...(variantId && { variantId }), ...one })),
    );
  }
  const others = furtherVariants(evaluation).map(({ id }) => [id, tested.get(id)]);
  return {
    tested: {
      ...tested.get(undefined),
      ...(others.length > 0 && { variants: Object.fromEntries(others) }),
    },
    outputs: outputs.flat(),
  };
}

/** By name, since another may have become the first. A lone target stands for the first. */
function sameVariantIn(
  then: Evaluation,
  now: Evaluation,
  variantId: string | undefined,
  runId: string,
): string | undefined {
  const name = variantId ?? now.variants?.firstId;
  if (name === then.variants?.firstId || (variantId === undefined && !then.variants))
    return undefined;
  if (furtherVariants(then).some(({ id }) => id === name)) return name;
  const lacking = name === undefined ? "compared variants" : `has no variant ${name}`;
  throw new UsageError(`the latest run, ${runId}, ${lacking}; run once without --reuse-outputs`);
}
