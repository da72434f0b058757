import { isDeepStrictEqual } from "node:util";
import { EvaluatorError } from "@plumbline/evaluators";
import { errorMessage, lockFolder } from "@plumbline/io";
import { JudgeFatalError } from "@plumbline/judge-client";
import {
  type Manifest,
  type Outcome,
  type RunFolder,
  type Stage,
  totalSpending,
} from "@plumbline/runs";
import { TargetError } from "@plumbline/targets";
import { isRefusedSetting } from "../errors.js";
import { GaveUpError } from "../execution/executor.js";
import type { Models } from "./models.js";
import { DEFAULT_CONCURRENCY, type RunControls } from "./options.js";

/** One process's work on a run. A resumed run has several. */
export type ActiveRun = {
  folder: RunFolder;
  concurrency: number;
  maxRequests: number | undefined;
  signal: AbortSignal | undefined;
  begin(stage: Stage, total: number): Promise<void>;
  advance(reused?: boolean): void;
  notify(message: string): void;
};

const SAVE_EVERY_MS = 250;
const OUTAGES = [TargetError, EvaluatorError, JudgeFatalError, GaveUpError];

/**
 * Holds the run's folder while `work` goes through its stages, then records how it ended. An outage
 * or an abort leaves the run incomplete; any other error is recorded too, and thrown on.
 */
export async function withActiveRun(
  folder: RunFolder,
  models: Models,
  { concurrency = DEFAULT_CONCURRENCY, maxRequests, signal, onEvent }: RunControls,
  work: (active: ActiveRun) => Promise<Outcome>,
): Promise<void> {
  const lock = lockFolder(folder.directory);
  const started = Date.now();
  const earlier = folder.manifest;
  const used = (): Pick<Manifest, "durationMs" | "spending"> => ({
    durationMs: earlier.durationMs + Date.now() - started,
    spending: totalSpending([earlier.spending, models.spending()]),
  });
  // A killed process records no end, and what it paid for still belongs in the run's cost.
  const saving = setInterval(() => {
    const now = used();
    if (isDeepStrictEqual(now.spending, folder.manifest.spending)) return;
    // A folder that cannot be written is reported by the next write that is awaited.
    folder.update(now).catch(() => {});
  }, SAVE_EVERY_MS).unref();
  const end = async (outcome: Outcome): Promise<void> => {
    clearInterval(saving);
    await folder.update({
      outcome,
      ...used(),
      servedModels: [...new Set([...earlier.servedModels, ...models.served()])],
      evidence: outcome.status === "finished" ? await folder.digestEvidence() : {},
    });
  };
  try {
    await folder.update({ outcome: undefined, evidence: {} });
    const outcome = await work({
      folder,
      concurrency,
      maxRequests,
      signal,
      async begin(stage, total) {
        await folder.update({ stage });
        onEvent?.({ type: "stage-started", stage, total });
      },
      advance: (reused = false) => onEvent?.({ type: "advanced", reused }),
      notify: (message) => onEvent?.({ type: "notice", message }),
    });
    await end(outcome);
  } catch (error) {
    await end({
      status: "incomplete",
      message: signal?.aborted ? "interrupted" : errorMessage(error),
      ...(isRefusedSetting(error) && { needsNewRun: true }),
    });
    const isOutage = OUTAGES.some((kind) => error instanceof kind) && !isRefusedSetting(error);
    if (!signal?.aborted && !isOutage) throw error;
  } finally {
    lock.release();
  }
}
