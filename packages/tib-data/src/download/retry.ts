import { withRetries } from "@plumbline/helpers";
import { errorCode, InputError } from "@plumbline/io";

const MAX_ATTEMPTS = 6;
const FIRST_WAIT_MS = 200;
const MAX_WAIT_MS = 300_000;

/** A failed request to the Hub. It is worth repeating only if `transient`. */
export class HubError extends Error {
  override readonly name = "HubError";

  constructor(
    message: string,
    readonly retry: { transient: boolean; waitMs?: number } = { transient: false },
  ) {
    super(message);
  }
}

export type RetryOptions = {
  signal?: AbortSignal;
  onRetry?: () => void;
  /** An attempt that advanced is not counted, so a flaky line can still finish a large file. */
  advanced?: () => boolean;
};

export function askHub<T>(
  what: string,
  action: () => Promise<T>,
  { signal, onRetry, advanced }: RetryOptions,
): Promise<T> {
  let failures = 0;
  const attempt = (): Promise<T> => {
    if (failures > 0) onRetry?.();
    return action();
  };
  const pauseAfter = (error: unknown): number => {
    signal?.throwIfAborted();
    const { message, retry } = asHubError(error);
    failures = advanced?.() ? 1 : failures + 1;
    const waitMs = retry.waitMs ?? FIRST_WAIT_MS * 2 ** (failures - 1);
    if (retry.transient && failures < MAX_ATTEMPTS && waitMs <= MAX_WAIT_MS) return waitMs;
    throw new HubError(`${what}: ${message}`);
  };
  return withRetries(attempt, pauseAfter, signal);
}

function asHubError(error: unknown): HubError {
  if (error instanceof HubError) return error;
  if (error instanceof SyntaxError) return new HubError("the reply is not JSON; check HF_ENDPOINT");
  // `fetch` reports every network fault as a TypeError with a cause.
  if (!(error instanceof TypeError && error.cause instanceof Error)) throw error;
  if (error.cause instanceof InputError) throw error.cause;
  const reason = error.cause.message || errorCode(error.cause);
  return new HubError(`the connection failed (${reason})`, { transient: true });
}
