import { setTimeout } from "node:timers/promises";
import { TargetError } from "@plumbline/targets";

const ATTEMPTS = 3;
const PAUSE_MS = 250;

/** Tries `work` again while it fails in a way that may pass: twice, or as its failure asks. */
export async function withAttempts<T>(
  work: () => Promise<T>,
  mayPass: (error: unknown) => boolean,
  signal: AbortSignal | undefined,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      const retry = error instanceof TargetError ? error.retry : undefined;
      if (attempt >= (retry?.attempts ?? ATTEMPTS) || !mayPass(error)) throw error;
      // A timer can fire a millisecond early, and a service's wait is a minimum.
      const pauseMs =
        retry?.afterMs === undefined ? PAUSE_MS * 2 ** (attempt - 1) : retry.afterMs + 1;
      await setTimeout(Math.max(pauseMs, PAUSE_MS), undefined, { signal });
    }
  }
}

/** Like `Promise.all`, but lets paid work in flight finish before it reports a failure. */
export async function allFinished<T>(pending: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(pending);
  return Promise.all(pending);
}
