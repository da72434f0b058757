import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { formatCount, formatDuration } from "@plumbline/display";
import { ExitCode, type RunStatus, readStatus } from "@plumbline/runs";
import type { Context, Ending } from "../context.js";
import { FILES } from "../report/files.js";
import { describeSpending } from "../views/spending.js";

const FOLLOW_EVERY_MS = 2_000;
const MENDED_BY: Record<string, string> = { calibration: "calibrate", preflight: "preflight" };

export default async function status(
  flags: { run?: string; follow?: boolean },
  context: Context,
): Promise<Ending> {
  const { terminal, evaluation, signal, command } = context;
  let current = await readStatus(evaluation, { id: flags.run });
  while (flags.follow && current.state === "running") {
    terminal.err.line(
      `${current.stage}: trials ${describeTrials(current)}, ${formatDuration(current.elapsedMs)}`,
    );
    await setTimeout(FOLLOW_EVERY_MS, undefined, { signal });
    current = await readStatus(evaluation, { id: current.invocationId });
  }
  const { state, stage, invocationId } = current;
  const page = join(current.runDirectory, FILES.page);
  const facts = [
    ["Command", current.command],
    ["Stage", stage],
    ["Trials", current.trials.planned + current.trials.done > 0 ? describeTrials(current) : ""],
    ["Elapsed", formatDuration(current.elapsedMs)],
    [
      "Last activity",
      `${formatDuration(Math.max(0, Date.now() - Date.parse(current.lastActivity)))} ago`,
    ],
    ["Models", describeSpending(current.spending)],
    ["Target", describeSpending(current.targetSpending)],
    ["Report", state !== "running" && existsSync(page) ? relative(".", page) : ""],
  ] as const;
  const next = nextWords(current);
  terminal.out.closing({
    tone: state === "running" || state === "finished" ? "neutral" : "warn",
    result: state,
    summary: current.message,
    facts: facts.filter(([, value]) => value),
    next: next && command(...next),
  });
  return {
    exitCode: ExitCode.ok,
    summary: `${invocationId} is ${state}`,
    directory: current.runDirectory,
    json: current,
  };
}

/** Trials past a defect's first catch are planned but skipped, so a finished run has no total. */
function describeTrials({ state, trials: { done, open, planned } }: RunStatus): string {
  const total = state === "finished" || planned === 0 ? "" : ` of at most ${formatCount(planned)}`;
  return `${formatCount(done)} done${total}${open > 0 ? `, ${formatCount(open)} could not run` : ""}`;
}

function nextWords(run: RunStatus): string[] | undefined {
  const { state, stage, command, invocationId, needsNewRun } = run;
  if (state === "running") return ["status", "--follow"];
  if (state === "finished") return undefined;
  if (state === "stopped") return [MENDED_BY[stage] ?? "run"];
  return (command === "run" || command === "mutate") && !needsNewRun
    ? [command, "--resume", invocationId]
    : [command];
}
