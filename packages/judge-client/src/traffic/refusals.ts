import { LONGEST_BACKOFF_MS, MAX_REQUESTED_WAIT_MS } from "./backoff.js";

/** A minute's allowance has come back by then, however it is counted. */
const PATIENCE_MS = 75_000;
const LEAST_PAUSES = 3;
const FIRST_GUESS_MS = 500;
/** Each further pause is at least this share of the time refused so far. */
const GROWTH = { named: 0.05, expected: 0.2, unknown: 0.5 };
const SHORTEST_MS = { named: 10, guessed: 100 };

/** A stretch of time in which a server refuses every request for its rate limit. */
export class Refusals {
  #startedAt = 0;
  #pauses = 0;
  #lastLengthMs: number | undefined;

  /** A request that left at `sentAt` got through. */
  end(sentAt: number): void {
    if (this.#pauses === 0 || sentAt <= this.#startedAt) return;
    this.#lastLengthMs = sentAt - this.#startedAt;
    this.#pauses = 0;
  }

  forget(): void {
    this.#pauses = 0;
  }

  /** Without a named wait, it goes by how long the last stretch was. */
  nextPauseMs(now: number, namedMs: number | undefined): number {
    const lastMs = this.#lastLengthMs;
    if (this.#pauses++ === 0) {
      this.#startedAt = now;
      return namedMs ?? (lastMs ? 0.8 * Math.min(lastMs, PATIENCE_MS) : FIRST_GUESS_MS);
    }
    const elapsed = now - this.#startedAt;
    const grown = (growth: number): number => Math.min(elapsed * growth, LONGEST_BACKOFF_MS);
    if (namedMs !== undefined) return Math.max(namedMs, SHORTEST_MS.named, grown(GROWTH.named));
    const isExpected = lastMs !== undefined && elapsed < 2 * lastMs;
    return Math.max(SHORTEST_MS.guessed, grown(isExpected ? GROWTH.expected : GROWTH.unknown));
  }

  /**
   * How long it has lasted, once that is too long. A server that has answered before and names its
   * waits is probably shared with other work, and is given longer.
   */
  hopelessAfterMs(now: number, isTrusted: boolean): number | undefined {
    const elapsed = now - this.#startedAt;
    const patience = isTrusted ? MAX_REQUESTED_WAIT_MS : PATIENCE_MS;
    return this.#pauses >= LEAST_PAUSES && elapsed > patience ? elapsed : undefined;
  }
}
