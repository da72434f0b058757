import type { LoadedEvaluation } from "@plumbline/contracts";
import { createEvaluator, type Evaluator } from "@plumbline/evaluators";
import { UsageError } from "../errors.js";
import type { Manifest } from "../store/manifest.js";
import { digestEvaluation, newInvocationId, RunFolder } from "../store/run-folder.js";
import type { RunOptions } from "./options.js";
import { type Rig, withRig } from "./rig.js";
import { describeTarget, targetDifferences, watchServedModels } from "./tested-target.js";

export type OpenRun = Rig & { evaluator: Evaluator; folder: RunFolder };

/**
 * Readies the target, the evaluator and a folder: a new one, or `earlier` if nothing that it
 * tested has changed. All that can be refused is refused before a folder is made or money spent.
 */
export function withOpenRun<T>(
  loaded: LoadedEvaluation,
  options: RunOptions & { command: Manifest["command"]; earlier?: RunFolder },
  use: (run: OpenRun) => Promise<T>,
): Promise<T> {
  const { evaluation, location } = loaded;
  if (evaluation.refusal) return Promise.reject(new Error(evaluation.refusal));
  const {
    command,
    earlier,
    source,
    caseIds,
    shard,
    beforeState,
    fresh,
    env = process.env,
    signal,
  } = options;
  const invocationId = newInvocationId();
  // Shards start on different machines, yet must draw the same values.
  const seed = options.seed ?? (shard ? digestEvaluation(evaluation) : invocationId);

  return withRig(loaded, { ...options, seed }, async ({ models, testbed, redacted }) => {
    // Preparing a deployment calls it, and no target is called before the judge is calibrated.
    for (const arm of evaluation.arms)
      if (arm.source.kind !== "deployment") await testbed.prepare(arm);
    const evaluator = await createEvaluator(
      { location, evaluation: redacted },
      { connect: models.connect, env, signal },
    );
    const target = await describeTarget(evaluation, models, env);
    const tested = { evaluator: evaluator.identity, provenance: testbed.provenance, target };
    if (earlier)
      assertUnchanged(earlier.manifest, {
        ...tested,
        evaluationDigest: digestEvaluation(redacted),
      });
    const selection = {
      seed,
      partition: evaluation.partition,
      source,
      caseIds,
      shard,
      beforeState,
      fresh,
      files: options.files,
      maxMutants: options.maxMutants,
    };
    const folder =
      earlier ??
      (await RunFolder.create(location.folder, redacted, {
        invocationId,
        command,
        ...selection,
        ...tested,
      }));
    watchServedModels(folder, models);
    return use({ models, testbed, redacted, evaluator, folder });
  });
}

type Tested = Pick<Manifest, "evaluationDigest" | "evaluator" | "provenance" | "target">;

/** What differs between two runs that should be parts of one. */
export function differences(a: Tested, b: Tested): string[] {
  return [
    a.evaluationDigest !== b.evaluationDigest && "the evaluation",
    JSON.stringify(a.evaluator) !== JSON.stringify(b.evaluator) && "the evaluator or its judge",
    ...targetDifferences(a, b),
  ].filter((difference) => difference !== false);
}

function assertUnchanged(earlier: Manifest, now: Tested): void {
  const changed = differences(earlier, now);
  if (changed.length === 0) return;
  throw new UsageError(
    `run ${earlier.invocationId} cannot be resumed: ${changed.join(" and ")} changed since. ` +
      "Undo that, or start a new run, which reuses the judge's stored answers",
  );
}
