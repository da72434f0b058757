import { RENEWAL_MS } from "./backoff.js";
import { type Estimate, gapShare, LONG_ROUND, noEstimate, withRound } from "./estimate.js";
import { msFor } from "./rate.js";

/** Two requests leave this many of the quickest refusal's round trips apart, up to a limit. */
const SPACING = { roundTrips: 1.5, longestMs: 300 };
/** While no rate is known, each request that gets through shrinks the spacing to this share. */
const SPACING_DECAY = 0.8;

/** The request that opens a round counts to the round before, whose time earned it. */
type OpenRound = {
  startedAt: number;
  /** When the limit allows all the requests that have been sent. */
  dueAt: number;
  requests: number;
  chars: number;
};

/**
 * Says when the next request may leave. It divides time into rounds, each from the end of one pause
 * to the end of the next, and estimates the rate limit from what got through in them.
 */
export class Pacer {
  #estimate = noEstimate();
  #round: OpenRound | undefined;
  /** To go back to, should the request that opened this round be refused too. */
  #before: { estimate: Estimate; round: OpenRound | undefined } | undefined;
  #isPaused = false;
  #lastSentAt = 0;
  #quickestRefusalMs = Infinity;

  /** The earliest time for a request of `chars` characters. */
  nextAt(chars: number): number {
    const round = this.#round;
    if (this.#isPaused || !round) return 0;
    const spaced = this.#lastSentAt + this.#spacingMs(chars, round.requests);
    const { batch } = this.#estimate;
    const opensBatch = batch !== undefined && (round.requests + 1) % batch === 0;
    return opensBatch ? Math.max(spaced, round.dueAt + this.#gapMs(chars, round.requests)) : spaced;
  }

  sent(now: number, chars: number): void {
    this.#lastSentAt = now;
    const round = this.#round;
    if (this.#isPaused) {
      this.#openRound(now, chars);
    } else if (round) {
      round.dueAt += this.#gapMs(chars, round.requests);
      round.requests += 1;
      round.chars += chars;
    }
  }

  refused(chars: number, sentAt: number, now: number): void {
    this.#quickestRefusalMs = Math.min(this.#quickestRefusalMs, now - sentAt);
    this.takeBack(chars, sentAt);
  }

  /** For a request that was counted as sent, but did not get through. */
  takeBack(chars: number, sentAt: number): void {
    const round = this.#round;
    if (!round || sentAt < round.startedAt) return;
    if (round.requests > 0) {
      round.requests -= 1;
      round.chars -= chars;
    } else if (this.#before) {
      this.#estimate = this.#before.estimate;
      this.#round = this.#before.round;
      this.#before = undefined;
    }
  }

  paused(): void {
    this.#isPaused = true;
  }

  /** When the last pause ended, unless every request since then has been refused. */
  get resumedAt(): number | undefined {
    return this.#before && this.#round?.startedAt;
  }

  forget(): void {
    this.#estimate = noEstimate(this.#estimate.roundsToMeasure);
    this.#round = undefined;
    this.#before = undefined;
  }

  #openRound(now: number, chars: number): void {
    const last = this.#round;
    this.#isPaused = false;
    this.#before = { estimate: this.#estimate, round: last };
    this.#round = { startedAt: now, dueAt: now, requests: 0, chars: 0 };
    if (!last) return;
    this.#estimate = withRound(this.#estimate, {
      ms: now - last.startedAt,
      requests: last.requests + 1,
      chars: last.chars + chars,
    });
  }

  /** A request that needs more than a whole allowance gains nothing by waiting for it. */
  #gapMs(chars: number, sent: number): number {
    const { rate } = this.#estimate;
    return rate ? Math.min(msFor(rate, chars), RENEWAL_MS) * gapShare(sent) : 0;
  }

  /** Lets one refusal come back before the next request leaves, or a whole pool is refused at once. */
  #spacingMs(chars: number, sent: number): number {
    const { rate } = this.#estimate;
    const roundTripMs = Math.min(SPACING.roundTrips * this.#quickestRefusalMs, SPACING.longestMs);
    // One refusal alone may be chance, and must not slow a long run.
    if (!rate) return roundTripMs * SPACING_DECAY ** sent;
    return Math.min(roundTripMs, msFor(rate, chars) / 2) / (1 + sent / LONG_ROUND);
  }
}
