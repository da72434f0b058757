import { existsSync } from "node:fs";
import { formatCount, formatDuration } from "@plumbline/display";
import { ExitCode, type RunStatus } from "@plumbline/runs";
import { pagePath, type Result } from "./parts/report.js";
import { commandsOn, describeSpending, type ReportOptions } from "./parts/words.js";

/** The command that looks into a run which stopped at a stage. */
const TO_DIAGNOSE: Record<string, string> = { calibration: "calibrate", preflight: "preflight" };

/**
 * How far a run has come. `progress` says it in one line.
 *
 * @example
 * terminal.out.show(reportStatus(await readStatus(".")).view);
 */
export function reportStatus(
  status: RunStatus,
  { evaluation }: ReportOptions = {},
): Result<RunStatus> & { progress: string } {
  const { state, stage, invocationId, runDirectory: directory, trials } = status;
  const page = pagePath(directory);
  const elapsed = formatDuration(status.elapsedMs);
  const idle = formatDuration(Math.max(0, Date.now() - Date.parse(status.lastActivity)));
  const facts = [
    ["Command", status.command],
    ["Stage", stage],
    ["Trials", trials.planned + trials.done > 0 ? describeTrials(status) : ""],
    ["Elapsed", elapsed],
    ["Last activity", `${idle} ago`],
    ["Models", describeSpending(status.spending)],
    ["Target", describeSpending(status.targetSpending)],
    ["Report", state !== "running" && existsSync(page) ? page : ""],
  ] as const;
  const next = nextWords(status);
  const closing = {
    tone: state === "running" || state === "finished" ? "neutral" : "warn",
    result: state,
    summary: status.message,
    facts: facts.filter(([, value]) => value),
    next: next && commandsOn(evaluation)(...next),
  } as const;
  return {
    exitCode: ExitCode.ok,
    summary: `${invocationId} is ${state}`,
    directory,
    json: status,
    view: { closing },
    progress: `${stage}: trials ${describeTrials(status)}, ${elapsed}`,
  };
}

/** Trials past a defect's first catch are planned but skipped, so a finished run has no total. */
export function describeTrials({ state, trials: { done, open, planned } }: RunStatus): string {
  const total = state === "finished" || planned === 0 ? "" : ` of at most ${formatCount(planned)}`;
  return `${formatCount(done)} done${total}${open > 0 ? `, ${formatCount(open)} could not run` : ""}`;
}

function nextWords(run: RunStatus): string[] | undefined {
  const { state, stage, command, invocationId, needsNewRun } = run;
  if (state === "running") return ["status", "--follow"];
  if (state === "finished") return undefined;
  if (state === "stopped") return [TO_DIAGNOSE[stage] ?? "run"];
  return (command === "run" || command === "mutate") && !needsNewRun
    ? [command, "--resume", invocationId]
    : [command];
}
