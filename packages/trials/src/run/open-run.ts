import {
  digestJson,
  type Evaluation,
  type LoadedEvaluation,
  variantIdsOf,
} from "@plumbline/contracts";
import { createEvaluator, type Evaluator } from "@plumbline/evaluators";
import {
  differences,
  digestEvaluation,
  type Manifest,
  newInvocationId,
  RunFolder,
  type Tested,
  targetDifferences,
  testedAs,
  UsageError,
  withTested,
} from "@plumbline/runs";
import { armIdsOf } from "../execution/plan.js";
import { checkSelection, type RunOptions } from "../lifecycle/options.js";
import { prepareArms, type RunResources, withResources } from "../lifecycle/resources.js";
import { describeTargets, watchServedModels } from "../lifecycle/tested-target.js";
import { isJudgedAlike } from "./earlier-judgments.js";
import { earlierOutputs, keepOutputs, type Output } from "./earlier-outputs.js";
import { judgesStoredOutputs, outputsToReuse } from "./reuse-outputs.js";
import { readReusedRun } from "./reused-run.js";

export type OpenRun = RunResources & { evaluator: Evaluator; folder: RunFolder };

type OpenOptions = RunOptions & {
  command: Manifest["command"];
  earlier?: RunFolder;
  /** Narrows what the evaluator gets and the folder stores. The target is called as for the whole. */
  judgedAs?: (evaluation: Evaluation) => Evaluation;
};

/**
 * Readies the target, the evaluator and a folder: a new one, or `earlier` if nothing that it
 * tested has changed. All that can be refused is refused before a folder is made or money spent.
 */
export async function withOpenRun<T>(
  loaded: LoadedEvaluation,
  options: OpenOptions,
  use: (run: OpenRun) => Promise<T>,
): Promise<T> {
  const { evaluation } = loaded;
  const { refusal } = evaluation.contract ?? {};
  if (refusal && options.command !== "preflight") throw new Error(refusal);
  const { command, earlier, shard, env = process.env, signal } = options;
  const invocationId = newInvocationId();
  // Shards start on different machines, yet must draw the same values.
  const seed = options.seed ?? (shard ? digestEvaluation(evaluation) : invocationId);
  const selection = { ...checkSelection(options), seed, partition: evaluation.partition };
  const runId = earlier?.manifest.invocationId ?? invocationId;

  return withResources(loaded, { ...options, seed, runId }, async (whole) => {
    const resources = { ...whole, redacted: options.judgedAs?.(whole.redacted) ?? whole.redacted };
    const { models, redacted } = resources;
    await prepareArms(resources);
    const evaluator = await createEvaluator(
      { ...loaded, evaluation: redacted },
      { connect: models.connect, waits: models.waits, env, signal },
    );
    try {
      const start = { ...selection, invocationId, command, evaluator: evaluator.identity };
      const folder = await openFolder(loaded, start, resources, options);
      watchServedModels(folder, models);
      return await use({ ...resources, evaluator, folder });
    } finally {
      await evaluator.close();
    }
  });
}

/** The earlier run's folder or a new one, with all outputs in its log that need no call again. */
async function openFolder(
  { evaluation, location, heldOutDigest }: LoadedEvaluation,
  start: Parameters<typeof RunFolder.create>[2],
  resources: RunResources,
  {
    earlier,
    outputsOf,
    preflightDirectory,
    env = process.env,
    storage = location.folder,
  }: OpenOptions,
): Promise<RunFolder> {
  const { redacted } = resources;
  const tested = await describeTargets(resources, env);
  const reused = outputsOf ? await readReusedRun(storage, outputsOf, tested, resources) : undefined;
  const run = { ...start, ...(reused?.tested ?? tested), heldOutDigest };
  const { resumed, outputs } = await continuationOf(earlier, run, resources);
  const kept = reused
    ? outputsToReuse(evaluation, reused.outputs, run)
    : (outputs ?? (await preflightOutputs(preflightDirectory, run, resources)));
  const folder = resumed ?? (await RunFolder.create(storage, redacted, run));
  if (kept) await keepOutputs(folder, redacted, kept);
  return folder;
}

/** Of a run whose evaluation loads differently today, the outputs and paid judgments go on, in a new run. */
async function continuationOf(
  earlier: RunFolder | undefined,
  now: Omit<Tested, "evaluationDigest">,
  resources: RunResources,
): Promise<{ resumed?: RunFolder; outputs?: Output[] }> {
  if (!earlier) return {};
  if (!earlier.rules.loadsAsToday) {
    const { manifest } = earlier;
    const then = await earlier.readEvaluation();
    const isSame = digestCalls(then) === digestCalls(resources.redacted);
    refuseChanges(earlier, [
      ...(isSame ? [] : ["the evaluation"]),
      ...targetDifferences(manifest, now),
    ]);
    const isAlike = isJudgedAlike(
      { evaluation: then, identity: manifest.evaluator },
      { evaluation: resources.redacted, identity: now.evaluator },
    );
    return { outputs: await earlierOutputs(earlier, resources, { isJudgedAlike: isAlike }) };
  }
  const evaluationDigest = digestEvaluation(resources.redacted);
  refuseChanges(earlier, differences(earlier.manifest, { ...now, evaluationDigest }));
  // A run counts as confined only if all of its calls were.
  for (const variantId of variantIdsOf(resources.redacted)) {
    const [{ provenance }, then] = [
      testedAs(now, variantId),
      testedAs(earlier.manifest, variantId),
    ];
    if (provenance?.confinement !== "unavailable" || !then.provenance) continue;
    const { confinement, confinementReason } = provenance;
    const all = { ...then, provenance: { ...then.provenance, confinement, confinementReason } };
    await earlier.update(withTested(earlier.manifest, variantId, all));
  }
  return { resumed: earlier };
}

/** Nothing for an agent, which needs the trial's workspace, or where the target has changed since. */
async function preflightOutputs(
  directory: string | undefined,
  now: Pick<Tested, "provenance" | "target" | "variants">,
  resources: RunResources,
): Promise<Output[] | undefined> {
  if (directory === undefined || !judgesStoredOutputs(resources.redacted)) return undefined;
  const preflight = await RunFolder.open(directory);
  if (targetDifferences(preflight.manifest, now).length > 0) return undefined;
  // The preflight's partition may be the wider, and a development run holds nothing held out.
  const armIds = armIdsOf(resources.redacted);
  return (await earlierOutputs(preflight, resources)).filter(({ armId }) => armIds.includes(armId));
}

/** How the target is called and changed. */
function digestCalls({ targets, arms }: Evaluation): string {
  const mutations = arms.map(({ id, source }) => "mutation" in source && [id, source.mutation]);
  return digestJson([targets, mutations]);
}

function refuseChanges({ manifest }: RunFolder, changed: string[]): void {
  if (changed.length === 0) return;
  throw new UsageError(
    `run ${manifest.invocationId} cannot be resumed: ${changed.join(" and ")} changed since. ` +
      "Undo that, or start a new run, which reuses the judge's stored answers",
  );
}
