import type { Screen } from "@plumbline/reports/tib";

export const ExitCode = { ok: 0, failed: 1, usage: 2 } as const;

/** Flags that parse but make no sense. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

export type Context = { signal: AbortSignal; operands: string[]; json: boolean };

/** How a command ends: its result line on stdout, for scripts, and then the screen, for people. */
export type Ending = Screen & { line?: object; failed?: boolean };

export type Handler<Flags> = (flags: Flags, context: Context) => Promise<Ending>;
