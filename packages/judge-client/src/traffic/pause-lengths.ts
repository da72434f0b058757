import { LONGEST_BACKOFF_MS, RENEWAL_MS } from "./backoff.js";

const FIRST_GUESS_MS = 500;
/** A guess falls short of the last wait, or a limit that lifts sooner would never be noticed. */
const SHARE_OF_LAST = 0.8;
/** Each further pause is at least this share of the time waited so far. */
const GROWTH = { named: 0.05, expected: 0.2, unknown: 0.5 };
const SHORTEST_MS = { named: 10, guessed: 100 };

/**
 * How long to pause for a rate limit. A wait lasts from a refusal until a request gets through, and
 * may take several pauses. Where the server names no time, the last wait is the guide.
 */
export class PauseLengths {
  #waitingSince: number | undefined;
  #lastWaitMs: number | undefined;

  gotThrough(sentAt: number): void {
    if (this.#waitingSince === undefined || sentAt <= this.#waitingSince) return;
    this.#lastWaitMs = sentAt - this.#waitingSince;
    this.#waitingSince = undefined;
  }

  forget(): void {
    this.#waitingSince = undefined;
  }

  next(now: number, namedMs: number | undefined): number {
    const lastMs = this.#lastWaitMs;
    if (this.#waitingSince === undefined) {
      this.#waitingSince = now;
      return namedMs ?? (lastMs ? SHARE_OF_LAST * Math.min(lastMs, RENEWAL_MS) : FIRST_GUESS_MS);
    }
    const elapsed = now - this.#waitingSince;
    const grown = (growth: number): number => Math.min(elapsed * growth, LONGEST_BACKOFF_MS);
    if (namedMs !== undefined) return Math.max(namedMs, SHORTEST_MS.named, grown(GROWTH.named));
    const isExpected = lastMs !== undefined && elapsed < 2 * lastMs;
    return Math.max(SHORTEST_MS.guessed, grown(isExpected ? GROWTH.expected : GROWTH.unknown));
  }
}
