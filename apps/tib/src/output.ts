import { createTerminal, type Progress, type Terminal } from "@plumbline/display";
import { formatProblem, type Problem } from "@plumbline/io";
import type { JudgeEvent, Usage } from "@plumbline/judge-client";
import { lineForm } from "@plumbline/tib-data";

/** Everything for people goes to `terminal.err`, so that stdout holds only result lines. */
export const terminal: Terminal = createTerminal(process);

/** A result line on stdout, for scripts. */
export function printLine(value: unknown): void {
  terminal.out.line(lineForm(value));
}

/** Unwrapped lines on stderr. */
export function tell(...lines: string[]): void {
  for (const line of lines) terminal.err.line(line);
}

export function warn(problem: Problem): void {
  terminal.err.warning(formatProblem(problem));
}

export async function withProgress<T>(
  label: string,
  work: (onProgress: Progress["update"]) => Promise<T>,
): Promise<T> {
  // It starts with the first count, so that a refusal at the outset stands alone.
  let progress: Progress | undefined;
  try {
    return await work((counts) => {
      progress ??= terminal.progress(label);
      progress.update(counts);
    });
  } finally {
    progress?.finish();
  }
}

/** Keeps the progress line current, and tells of what the user would not expect. */
export function watchTraffic(
  update: Progress["update"],
): (event: JudgeEvent, usage: Usage) => void {
  return (event, { retries, inputTokens, outputTokens, costUsd }) => {
    update({ retries, tokens: inputTokens + outputTokens, cost: costUsd });
    if (event.type === "waiting") update({ waiting: event.waiting ?? null });
    else if (event.type === "model-changed") {
      terminal.err.warning(`The service changed its model from ${event.from} to ${event.to}.`);
    } else if (event.type === "parameter-switched") {
      terminal.err.warning(`The server refused ${event.from}; sending ${event.to} instead.`);
    }
  };
}
