const FIRST_WAIT_MS = 500;
export const LONGEST_BACKOFF_MS = 8_000;
const JITTER = 0.25;

/** A server that asks for more than this is better tried by a later run. */
export const MAX_REQUESTED_WAIT_MS = 300_000;

/** A minute's allowance has come back by then, however it is counted. */
export const RENEWAL_MS = 75_000;

export function backoffMs(earlierFailures: number): number {
  return jittered(Math.min(FIRST_WAIT_MS * 2 ** earlierFailures, LONGEST_BACKOFF_MS));
}

/** For a rate limit that names no wait. The usual five of these outlast a minute that is used up. */
export function limitBackoffMs(earlierFailures: number): number {
  return Math.min(FIRST_WAIT_MS * 3 ** earlierFailures, RENEWAL_MS);
}

export function jittered(ms: number): number {
  return ms * (1 - JITTER * Math.random());
}
