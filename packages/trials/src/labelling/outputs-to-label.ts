import { join } from "node:path";
import { type Criterion, type LoadedEvaluation, profileOf } from "@plumbline/contracts";
import { mapConcurrently } from "@plumbline/helpers";
import { lockFolder } from "@plumbline/io";
import {
  casesInSampleOrder,
  cleanArmOf,
  describeRun,
  differences,
  digestEvaluation,
  findRun,
  findWholeRun,
  ignoreInGit,
  newInvocationId,
  type Run,
  RunFolder,
  readRun,
  runsFolder,
  TrialLog,
  UsageError,
} from "@plumbline/runs";
import { type ExecutorOptions, TrialExecutor } from "../execution/executor.js";
import { CASES_PER_SLOT, planTrials, trialsOn } from "../execution/plan.js";
import { withActiveRun } from "../lifecycle/active-run.js";
import type { RunOptions } from "../lifecycle/options.js";
import { prepareArms, withResources } from "../lifecycle/resources.js";
import { describeTargets } from "../lifecycle/tested-target.js";

const NO_JUDGE: ExecutorOptions["evaluator"] = {
  scorers: [],
  grade: async () => ({ status: "unscored", problem: "outputs are only collected" }),
  judge: async ({ transcript }) => ({
    transcript,
    judgment: { dispositions: [], findings: [], grades: {} },
  }),
};

/** A whole run, by default the latest: the outputs of any other are no random few. */
export function findOutputsFolder(path: string, id?: string): Promise<RunFolder | undefined> {
  return findWholeRun(path, { id, commands: ["run", "label"] });
}

export async function findOutputs(path: string, id?: string): Promise<Run | undefined> {
  const folder = await findOutputsFolder(path, id);
  return folder ? readRun(folder) : undefined;
}

type CollectOptions = RunOptions & {
  /** The evaluation's path, to go on with its interrupted collection if nothing has changed since. */
  resumeIn?: string;
};

/**
 * Calls each variant once on each case of the sample, and judges nothing. This gives real outputs to
 * an evaluation whose judge has no labels yet, and so cannot pass the gate of a run.
 */
export async function collectOutputs(
  loaded: LoadedEvaluation,
  criteria: readonly Criterion[],
  size: number,
  options: CollectOptions = {},
): Promise<Run> {
  const runs = runsFolder(loaded.location.folder);
  await ignoreInGit(runs);
  // A second collection would take the first for an interrupted one.
  const lock = lockFolder(join(runs, "labelling", "collecting"));
  return collect(loaded, criteria, size, options).finally(() => lock.release());
}

async function collect(
  loaded: LoadedEvaluation,
  criteria: readonly Criterion[],
  size: number,
  { resumeIn, ...options }: CollectOptions,
): Promise<Run> {
  const { evaluation, location } = loaded;
  const arm = cleanArmOf(evaluation);
  if (evaluation.contract?.refusal) throw new Error(evaluation.contract.refusal);
  if (!arm || profileOf(evaluation).importsTrials)
    throw new UsageError("this evaluation calls no target as it stands, so leave --collect off");
  const cases = new Set(
    criteria.flatMap((criterion) => casesInSampleOrder(evaluation, criterion).slice(0, size)),
  );
  const invocationId = newInvocationId();
  const interrupted = resumeIn === undefined ? undefined : await findInterrupted(resumeIn);
  const seed = interrupted?.manifest.seed ?? invocationId;
  return withResources(loaded, { ...options, seed }, async (resources) => {
    const { models, testbed, testbedOf, redacted } = resources;
    await prepareArms(resources, arm.id);
    const arms = planTrials({ ...evaluation, trials: 1 }).arms.filter(
      (one) => one.arm.id === arm.id,
    );
    const trials = [...cases].flatMap((one) => trialsOn(arms, one));
    const tested = {
      evaluator: {},
      evaluationDigest: digestEvaluation(redacted),
      ...(await describeTargets(resources, options.env ?? process.env)),
    };
    const isResumed = interrupted && differences(interrupted.manifest, tested).length === 0;
    const folder = isResumed
      ? interrupted
      : await RunFolder.create(location.folder, redacted, {
          invocationId,
          command: "label",
          seed,
          source: options.source,
          partition: evaluation.partition,
          ...tested,
        });
    const log = await TrialLog.open(folder, redacted);
    await withActiveRun(
      folder,
      models,
      options,
      async ({ begin, advance, concurrency, signal }) => {
        await folder.update({ plannedTrials: trials.length });
        await begin("trials", trials.length);
        const executor = new TrialExecutor({
          testbed,
          testbedOf,
          evaluator: NO_JUDGE,
          log,
          concurrency,
          signal,
        });
        await mapConcurrently(trials, concurrency * CASES_PER_SLOT, (one) =>
          executor.run(one).then(() => advance()),
        ).finally(() => log.close());
        // What was paid for can be labelled, even if the target gave nothing for a few cases.
        const message = log.openTrials()[0]?.problem;
        return log.results().length > 0
          ? { status: "finished" }
          : { status: "incomplete", message };
      },
    );
    return describeRun(folder, redacted, log);
  });
}

async function findInterrupted(path: string): Promise<RunFolder | undefined> {
  const latest = await findRun(path, { commands: ["label"] }).catch((error) => {
    if (error instanceof UsageError) return undefined;
    throw error;
  });
  return latest?.manifest.outcome?.status === "finished" ? undefined : latest;
}
