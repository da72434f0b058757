import { jittered, LONGEST_BACKOFF_MS, RENEWAL_MS } from "./backoff.js";

const FIRST_GUESS_MS = 500;
/** A guess falls short of the last wait, or a limit that lifts sooner would never be noticed. */
const SHARE_OF_LAST = 0.8;
/** Each further pause is at least this share of the time waited so far. */
const GROWTH = { named: 0.05, expected: 0.2, unknown: 0.5 };
const SHORTEST_MS = { named: 10, guessed: 100 };
/** A server that rounds down to whole seconds names any shorter wait as 0. */
const ROUNDED_AWAY_MS = 1000;

/**
 * How long to pause for a rate limit. A wait lasts from a refusal until a request gets through, and
 * may take several pauses. Where the server names no time, the last wait is the guide.
 */
export class PauseLengths {
  #waitingSince: number | undefined;
  #lastWaitMs: number | undefined;

  /** Whether a wait has ever ended in a request that got through. */
  get hasLifted(): boolean {
    return this.#lastWaitMs !== undefined;
  }

  gotThrough(sentAt: number): void {
    if (this.#waitingSince === undefined || sentAt <= this.#waitingSince) return;
    this.#lastWaitMs = sentAt - this.#waitingSince;
    this.#waitingSince = undefined;
  }

  forget(): void {
    this.#waitingSince = undefined;
  }

  next(now: number, namedMs: number | undefined): number {
    this.#waitingSince ??= now;
    const elapsed = now - this.#waitingSince;
    if (namedMs === undefined) return this.#guess(elapsed, FIRST_GUESS_MS);
    if (namedMs === 0) return Math.min(this.#guess(elapsed, SHORTEST_MS.guessed), ROUNDED_AWAY_MS);
    return Math.max(namedMs, SHORTEST_MS.named, grown(elapsed, GROWTH.named));
  }

  #guess(elapsed: number, firstMs: number): number {
    const lastMs = this.#lastWaitMs;
    if (elapsed === 0) return lastMs ? SHARE_OF_LAST * Math.min(lastMs, RENEWAL_MS) : firstMs;
    const isExpected = lastMs !== undefined && elapsed < 2 * lastMs;
    const ms = grown(elapsed, isExpected ? GROWTH.expected : GROWTH.unknown);
    // Of two programs that pause in step, the same one would take every new allowance.
    return Math.max(SHORTEST_MS.guessed, jittered(ms));
  }
}

function grown(elapsed: number, growth: number): number {
  return Math.min(elapsed * growth, LONGEST_BACKOFF_MS);
}
