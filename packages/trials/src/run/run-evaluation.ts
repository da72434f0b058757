import {
  type Evaluation,
  type LoadedEvaluation,
  loadEvaluation,
  type Partition,
  profileOf,
} from "@plumbline/contracts";
import {
  asStopped,
  describeRun,
  isScorable,
  type Outcome,
  type Run,
  type RunFolder,
  scoreAndStore,
  TrialLog,
  UsageError,
} from "@plumbline/runs";
import { withCalibratedJudge } from "../calibration/calibrated-judge.js";
import { type ActiveRun, withActiveRun } from "../lifecycle/active-run.js";
import type { RunOptions } from "../lifecycle/options.js";
import { qualifyAgent } from "../long-form/qualify-agent.js";
import { type CoreStages, checkBeforeState, withContractStages } from "../long-form/stages.js";
import { type OpenRun, withOpenRun } from "./open-run.js";
import { findResumable, type ResumeOptions } from "./resume.js";
import { findRunToReuse } from "./reuse-outputs.js";
import { outcomeOfTrials, runTrials } from "./run-trials.js";
import { scopeOf } from "./scope.js";

/**
 * Calibrates the judge, runs the preflight and the trials, and scores them, all under
 * `runs/<invocationId>/`. A gate, an outage or an abort ends in a run without a score.
 */
export async function runEvaluation(
  loaded: LoadedEvaluation,
  options: RunOptions = {},
): Promise<Run> {
  if (options.beforeState) checkBeforeState(loaded.evaluation);
  if ((options.shard || options.caseIds) && profileOf(loaded.evaluation).importsTrials) {
    throw new UsageError("imported records are scored whole; leave --shard and --case off");
  }
  const outputsOf = options.reuseOutputs ? await findRunToReuse(loaded) : options.outputsOf;
  // With a new order each time, running again would be a way to try for another result.
  const seed = options.seed ?? (options.untilDecided ? "0" : undefined);
  return startRun(loaded, { ...options, outputsOf, seed });
}

/** Goes on with a run, by default the latest, repeating only what is unfinished or unscored. */
export function resumeRun(path: string, options: ResumeOptions = {}): Promise<Run> {
  return resumeLoaded(path, (partition) => loadEvaluation(path, { partition }), options);
}

/** Only the earlier run knows which partition to `load`. */
export async function resumeLoaded(
  path: string,
  load: (partition: Partition) => Promise<LoadedEvaluation>,
  options: ResumeOptions,
): Promise<Run> {
  const { earlier, selection } = await findResumable(path, "run", options);
  const loaded = await load(selection.partition);
  return startRun(loaded, { ...options, ...selection }, earlier);
}

function startRun(whole: LoadedEvaluation, options: RunOptions, earlier?: RunFolder): Promise<Run> {
  const loaded = scopeOf(whole, options);
  const { evaluation } = loaded;
  return withOpenRun(loaded, { ...options, command: "run", earlier }, async (open) => {
    const { folder, models, redacted } = open;
    const log = await TrialLog.open(folder, redacted);
    await withActiveRun(folder, models, options, (active) =>
      withCalibratedJudge(
        { evaluation: open.redacted, evaluator: open.evaluator, log },
        active,
        (evaluator) => runStages(evaluation, { ...open, evaluator }, log, active),
      ).finally(() => {
        log.close();
        return recordBlocked(open);
      }),
    );
    const run = await describeRun(folder, redacted, log);
    return isScorable(run) ? scoreAndStore(run) : run;
  });
}

/** A failure in the reports may have this cause, though the target said nothing of it. */
async function recordBlocked({ folder, blockedConnections }: OpenRun): Promise<void> {
  const all = [...(folder.manifest.blockedConnections ?? []), ...blockedConnections()];
  if (all.length > 0) await folder.update({ blockedConnections: [...new Set(all)] });
}

async function runStages(
  whole: Evaluation,
  open: OpenRun,
  log: TrialLog,
  active: ActiveRun,
): Promise<Outcome> {
  const core: CoreStages = {
    async runTrials(evaluation) {
      const stopped = await qualifyAgent(evaluation, open, active);
      if (!stopped) await runTrials(evaluation, open, log, active);
      return stopped;
    },
    conclude: (evaluation) => outcomeOfTrials(asStopped(evaluation, open.folder.manifest), log),
  };
  if (whole.contract) return withContractStages(whole, core, open.testbed, active);
  return (await core.runTrials(whole)) ?? core.conclude(whole);
}
