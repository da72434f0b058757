import type { Progress } from "@plumbline/display";
import type { RunControls, RunEvent } from "@plumbline/trials";
import type { Context } from "./context.js";

/** Shows a line of progress for each stage of `work`. */
export async function withProgress<T>(
  name: string,
  { terminal, signal }: Context,
  work: (controls: Pick<RunControls, "signal" | "onEvent">) => Promise<T>,
): Promise<T> {
  let progress: Progress | undefined;
  let counts = { done: 0, reused: 0 };

  function onEvent(event: RunEvent): void {
    switch (event.type) {
      case "stage-started":
        progress?.finish();
        progress = terminal.progress(`tea-evaluate ${name}: ${event.stage}`, event.total);
        counts = { done: 0, reused: 0 };
        break;
      case "advanced":
        counts = { done: counts.done + 1, reused: counts.reused + Number(event.reused) };
        progress?.update(counts);
        break;
      case "spent": {
        const { retries, inputTokens, outputTokens, costUsd } = event.spending;
        progress?.update({ retries, tokens: inputTokens + outputTokens, cost: costUsd });
        break;
      }
      case "waiting":
        progress?.update({ waiting: event.waiting ?? null });
        break;
      case "notice":
        terminal.err.warning(event.message);
    }
  }

  try {
    return await work({ signal, onEvent });
  } finally {
    progress?.finish();
  }
}
