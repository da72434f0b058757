import { fitRate, misfit, msFor, type Rate, type Round, rateOver, sum } from "./rate.js";

const ROUNDS_KEPT = 16;
/** Two rounds give the rate if it explains them this well. Otherwise it takes more. */
const MOST_MISFIT = 0.1;
const ROUNDS_IF_UNLIKE = 8;
/** With so many requests between two pauses, refusals are few already. */
const LONG_ROUND = 12;
/** The pace starts this much slower than the limit, and passes it after `REQUESTS_TO_LIMIT`. */
const MARGIN = 0.04;
const REQUESTS_TO_LIMIT = 16;
/** Where the pace got far past the estimate, it starts again this much slower than it ended. */
const STEP_BACK = 1.3;
const MOST_SLOWDOWN = 1.1;
const MOST_SPEED_UP = 4;
const LONGEST_SPACING_MS = 300;

/** What the rounds so far have shown. */
type Estimate = {
  unpaced: Round[];
  paced: Round[];
  roundsToMeasure: number;
  rate?: Rate;
  /** Set while pacing. So many leave together, which suits a window that resets all at once. */
  batch?: number;
};

/** The request that opens a round counts to the round before, whose time earned it. */
type OpenRound = { startedAt: number; dueAt: number; requests: number; chars: number };

/**
 * Learns a rate limit from the rounds of requests that get through between pauses, and spaces
 * requests to fit it. The pace quickens until one is refused, so a limit that rises is found.
 */
export class Pacer {
  #estimate: Estimate = { unpaced: [], paced: [], roundsToMeasure: 2 };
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
    if (!batch || (round.requests + 1) % batch !== 0) return spaced;
    return Math.max(spaced, round.dueAt + this.#gapMs(chars, round.requests));
  }

  sent(now: number, chars: number): void {
    this.#lastSentAt = now;
    const [estimate, round] = [this.#estimate, this.#round];
    if (this.#isPaused) {
      this.#isPaused = false;
      this.#before = { estimate, round };
      this.#round = { startedAt: now, dueAt: now, requests: 0, chars: 0 };
      if (!round) return;
      const ended = {
        ms: now - round.startedAt,
        requests: round.requests + 1,
        chars: round.chars + chars,
      };
      const { rate, batch } = estimate;
      this.#estimate = rate && batch ? refine(estimate, rate, ended) : measure(estimate, ended);
    } else if (round) {
      round.dueAt += this.#gapMs(chars, round.requests);
      round.requests += 1;
      round.chars += chars;
    }
  }

  /** Takes back a request that did not get through. */
  refused(chars: number, sentAt: number, now: number): void {
    this.#quickestRefusalMs = Math.min(this.#quickestRefusalMs, now - sentAt);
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

  /** When the last pause ended, if a request has got through since. */
  get resumedAt(): number | undefined {
    return this.#before && this.#round?.startedAt;
  }

  forget(): void {
    this.#estimate = { unpaced: [], paced: [], roundsToMeasure: this.#estimate.roundsToMeasure };
    this.#round = undefined;
    this.#before = undefined;
  }

  #gapMs(chars: number, sent: number): number {
    const { rate } = this.#estimate;
    return rate ? msFor(rate, chars) * slowness(sent) : 0;
  }

  /** Lets one refusal come back before the next request leaves, or a whole pool is refused at once. */
  #spacingMs(chars: number, sent: number): number {
    const { rate } = this.#estimate;
    const roundTripMs = Math.min(1.5 * this.#quickestRefusalMs, LONGEST_SPACING_MS);
    // One refusal alone may be chance, and must not slow a long run.
    if (!rate) return roundTripMs * 0.8 ** sent;
    return Math.min(roundTripMs, msFor(rate, chars) / 2) / (1 + sent / LONG_ROUND);
  }
}

/** The gap after `sent` requests of a round, as a share of what the limit is thought to need. */
function slowness(sent: number): number {
  return Math.max(0, 1 + MARGIN * (1 - (sent / REQUESTS_TO_LIMIT) ** 3));
}

function measure({ unpaced: earlier, roundsToMeasure }: Estimate, round: Round): Estimate {
  const unpaced = [...earlier, round].slice(-Math.max(roundsToMeasure, ROUNDS_KEPT));
  const rate = fitRate(unpaced);
  const agree = misfit(rate, unpaced) < MOST_MISFIT;
  const isEnough = unpaced.length >= Math.max(roundsToMeasure, agree ? 0 : ROUNDS_IF_UNLIKE);
  return {
    unpaced,
    paced: [],
    roundsToMeasure,
    rate,
    batch: isEnough ? batchFor(unpaced, rate) : undefined,
  };
}

function refine(estimate: Estimate, used: Rate, round: Round): Estimate {
  const { unpaced, roundsToMeasure } = estimate;
  const paced = [...estimate.paced, round].slice(-ROUNDS_KEPT);
  const fitted = fitRate([...unpaced, ...paced]);
  const { ms, chars, requests } = sum(paced);
  const msAt = (rate: Rate): number => msFor(rate, chars, requests);
  // A pace that costs time, as it does against random refusals, is dropped for ever longer.
  if (ms > msAt(rateOver(unpaced, fitted.extraChars)) * MOST_SLOWDOWN + sum(unpaced).ms / 2)
    return { unpaced: [], paced: [], roundsToMeasure: 2 * roundsToMeasure, rate: fitted };
  const share = Math.max(slowness(round.requests), 1 / MOST_SPEED_UP) * STEP_BACK;
  const reached = { ...used, msPerChar: used.msPerChar * share };
  return { ...estimate, paced, rate: msAt(reached) < msAt(fitted) ? reached : fitted };
}

/** Nothing where no pace is needed, or where one would leave windows half empty. */
function batchFor(rounds: Round[], rate: Rate): number | undefined {
  const batch = Math.floor(sum(rounds).requests / rounds.length);
  if (batch >= LONG_ROUND) return undefined;
  const areAlike = (of: (round: Round) => number, within: number): boolean =>
    Math.max(...rounds.map(of)) <= (1 + within) * Math.min(...rounds.map(of));
  const holdAsMany = rounds.length >= 4 && areAlike(({ requests }) => requests, 0);
  if (batch === 1 || holdAsMany || areAlike(({ chars, requests }) => chars / requests, 0.06))
    return batch;
  const refillsSteadily = misfit(rate, rounds) < 3 * MOST_MISFIT && !areAlike(({ ms }) => ms, 0.5);
  return refillsSteadily ? 1 : undefined;
}
