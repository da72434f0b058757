import { withRetries } from "@plumbline/helpers";
import { TargetError } from "@plumbline/targets";

const ATTEMPTS = 3;
const PAUSE_MS = 250;

/** Tries `work` again while it fails in a way that may pass: twice, or as its failure asks. */
export function withAttempts<T>(
  work: () => Promise<T>,
  mayPass: (error: unknown) => boolean,
  signal: AbortSignal | undefined,
): Promise<T> {
  const pauseAfter = (error: unknown, attempt: number): number => {
    const retry = error instanceof TargetError ? error.retry : undefined;
    if (attempt >= (retry?.attempts ?? ATTEMPTS) || !mayPass(error)) throw error;
    // A timer can fire a millisecond early, and a service's wait is a minimum.
    const pauseMs =
      retry?.afterMs === undefined ? PAUSE_MS * 2 ** (attempt - 1) : retry.afterMs + 1;
    return Math.max(pauseMs, PAUSE_MS);
  };
  return withRetries(work, pauseAfter, signal);
}
