import { join } from "node:path";
import { type Evaluation, rubricsOf, withoutDefects } from "@plumbline/contracts";
import { type Score, type ScoreOptions, score } from "@plumbline/eval-quality";
import { formatShard, writeAtomic } from "@plumbline/io";
import { summaryOf } from "./format/stored-score.js";
import { effectiveCasesOf } from "./rates/case-rates.js";
import { correctorOf } from "./rates/correct-rate.js";
import { suggestedRates } from "./rates/pass-rates.js";
import { intervalOfRate } from "./rates/rate-interval.js";
import { earlyStopOf, type Run, readRun } from "./run/stored-run.js";
import { variantRun } from "./run/variant-run.js";
import { refuseAfterFailedStart } from "./store/failed-start.js";
import { findRun } from "./store/find-run.js";
import { RunFile } from "./store/run-folder.js";
import { UsageError } from "./usage-error.js";

export type ScoredRun = Run & { score: Score };

/** Scores a run's stored records again as of now, by default the latest run's, without any call. */
export async function scoreRun(path: string, { id }: { id?: string } = {}): Promise<ScoredRun> {
  return scoreAndStore(await readScorable(path, id));
}

/** `scoreRun` as of when the run was last scored, without storing the score. */
export async function readScoredRun(
  path: string,
  { id }: { id?: string } = {},
): Promise<ScoredRun> {
  const run = await readScorable(path, id);
  return { ...run, score: scoreRecords(run) };
}

async function readScorable(path: string, id: string | undefined): Promise<Run> {
  const folder = await findRun(path, { id });
  if (id === undefined) refuseAfterFailedStart(folder);
  const run = await readRun(folder);
  if (!isScorable(run)) throw new UsageError(whyUnscorable(run));
  return run;
}

export function isScorable({ manifest }: Pick<Run, "manifest">): boolean {
  return manifest.outcome?.status === "finished" && manifest.shard === undefined;
}

/**
 * By default of the first variant, and at the instant of the stored score, so that a waiver's later
 * expiry changes nothing.
 */
export function scoreRecords(whole: Run, now = instantOf(whole), variantId?: string): Score {
  const run = variantRun(whole, variantId);
  return score(withoutRefused(run.evaluation, run.manifest), run.results, {
    preflight: run.preflight,
    beforeState: run.manifest.beforeState,
    confirmations: run.confirmations,
    now,
    correctRate: run.rules.labelsDecide ? correctorOf(whole, variantId) : undefined,
    suggestedRates:
      run.rules.labelsDecide && variantId === undefined ? suggestedRates(whole) : undefined,
    effectiveCases: effectiveCasesOf(run.evaluation),
    sample: sampleOf(run),
  });
}

/** Where a run stopped before its last case, what its rates show of all the cases. */
function sampleOf(run: Run): ScoreOptions["sample"] {
  const [{ evaluation, manifest }, stop] = [run, earlyStopOf(run)];
  if (!stop) return undefined;
  // In a whole run such labels may move the rate, by an amount that these cases cannot tell.
  const mayMove = rubricsOf(evaluation).some(({ labels }) => labels.some((one) => one.drawnFrom));
  return { of: stop.of, boundsOf: (rate) => (mayMove ? [0, 1] : intervalOfRate(manifest, rate)) };
}

/** The evaluation less the defects that the run could not plant. */
export function withoutRefused(evaluation: Evaluation, { refused }: Run["manifest"]): Evaluation {
  return withoutDefects(
    evaluation,
    refused.map(({ probeId }) => probeId),
  );
}

/** A score that records no instant was made as of the run's start. */
function instantOf({ score, storedScore, manifest }: Run): Date {
  const last = score ? summaryOf(score) : storedScore;
  return last ? new Date(last.scoredAt ?? manifest.startedAt) : new Date();
}

export async function scoreAndStore(run: Run): Promise<ScoredRun> {
  const scored = scoreRecords(run, new Date());
  const storedScore = summaryOf(scored);
  const text = JSON.stringify({ ...scored, ...storedScore });
  await writeAtomic(join(run.directory, RunFile.score), `${text}\n`);
  return { ...run, score: scored, storedScore };
}

function whyUnscorable({ manifest: { invocationId, outcome, shard } }: Run): string {
  if (outcome?.status === "stopped" || outcome?.needsNewRun)
    return `run ${invocationId} has no trials to score: ${outcome.message}`;
  if (outcome?.status === "finished" && shard) {
    return `run ${invocationId} is shard ${formatShard(shard)}; join the shards with \`tea-evaluate merge\``;
  }
  return `run ${invocationId} is incomplete; finish it with \`tea-evaluate run --resume\``;
}
