import { statSync } from "node:fs";
import { isLocked } from "@plumbline/io";
import { findRun } from "../store/find-run.js";
import { type Outcome, type Spending, type Stage, totalSpending } from "../store/manifest.js";
import { RunFile, RunFolder } from "../store/run-folder.js";
import { StoredTrials } from "../store/trial-log.js";
import { publicMessage } from "./held-out.js";

export type RunStatus = {
  invocationId: string;
  runDirectory: string;
  command: string;
  /** `killed`: its process ended without recording an outcome. */
  state: "running" | "killed" | Outcome["status"];
  stage: Stage;
  message?: string;
  needsNewRun?: true;
  trials: { done: number; open: number; planned: number };
  elapsedMs: number;
  lastActivity: string;
  spending: Spending;
  targetSpending: Spending;
};

/** How far a run has come, by default the latest. Safe to call while it is under way. */
export async function readStatus(path: string, { id }: { id?: string } = {}): Promise<RunStatus> {
  const query = { commands: ["run", "mutate", "calibrate", "preflight"] as const };
  return statusAt((await findRun(path, { ...query, id })).directory);
}

/** The same, for the run in a given folder. */
export async function statusAt(directory: string): Promise<RunStatus> {
  // The lock is read first: a run records its outcome before it lets go.
  const running = isLocked(directory);
  const folder = await RunFolder.open(directory);
  const { invocationId, command, stage, outcome, plannedTrials, startedAt, durationMs, spending } =
    folder.manifest;
  const log = await StoredTrials.read(folder);
  const touched = (name: string): number =>
    statSync(folder.path(name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const lastActivity = Math.max(touched(RunFile.manifest), touched(RunFile.trials));
  const [done, open] = [log.results().length, log.openTrials().length];
  const message =
    outcome?.message && open > 0
      ? publicMessage(outcome.message, await folder.readEvaluation(), log.openTrials())
      : outcome?.message;
  return {
    invocationId,
    runDirectory: folder.directory,
    command,
    state: outcome?.status ?? (running ? "running" : "killed"),
    stage,
    message,
    needsNewRun: outcome?.needsNewRun,
    // A flaky target needs more confirming trials than could be planned.
    trials: { done, open, planned: Math.max(plannedTrials, done + open) },
    elapsedMs: outcome ? durationMs : (running ? Date.now() : lastActivity) - Date.parse(startedAt),
    lastActivity: new Date(lastActivity).toISOString(),
    spending,
    targetSpending: totalSpending(log.targetUsage),
  };
}
