import { combined, fitError, fitRate, msFor, type Rate, type Round, rateOver } from "./rate.js";

const ROUNDS_KEPT = 16;
/** Two rounds give the rate if it explains them this well. Otherwise it takes more. */
const MOST_FIT_ERROR = 0.1;
const ROUNDS_IF_UNLIKE = 8;
/** With so many requests between two pauses, refusals are few already. */
export const LONG_ROUND = 12;

/** The pace starts this much slower than the limit, and passes it after `REQUESTS_TO_LIMIT`. */
const MARGIN = 0.04;
const REQUESTS_TO_LIMIT = 16;
/** Where the pace got far past the estimate, it starts again this much slower than it ended. */
const STEP_BACK = 1.3;
const MOST_SPEED_UP = 4;
const MOST_SLOWDOWN = 1.1;

/** So many rounds with one count of requests show a limit on requests, whatever their sizes. */
const ROUNDS_TO_TRUST_COUNT = 4;
/** Rounds are alike in a respect if the largest is within this share of the smallest. */
const ALIKE = { requestSize: 0.06, length: 0.5 };
/** A bucket's rounds follow the sizes of their requests at least this well. */
const MOST_BUCKET_FIT_ERROR = 0.3;

/** What the rounds so far have shown of a rate limit. */
export type Estimate = {
  unpaced: Round[];
  paced: Round[];
  /** The least number of unpaced rounds before pacing begins. */
  roundsToMeasure: number;
  rate?: Rate;
  /** Set while pacing. So many leave together, which suits a window that resets all at once. */
  batch?: number;
};

export function noEstimate(roundsToMeasure = 2): Estimate {
  return { unpaced: [], paced: [], roundsToMeasure };
}

export function withRound(estimate: Estimate, round: Round): Estimate {
  const { rate, batch } = estimate;
  return rate && batch ? withPacedRound(estimate, rate, round) : withUnpacedRound(estimate, round);
}

/**
 * The gap after `sent` requests of a round, as a share of what the limit is thought to need. It
 * stays near 1 for a while and then falls quickly, so that a limit that has risen is found.
 */
export function gapShare(sent: number): number {
  return Math.max(0, 1 + MARGIN * (1 - (sent / REQUESTS_TO_LIMIT) ** 3));
}

function withUnpacedRound({ unpaced: earlier, roundsToMeasure }: Estimate, round: Round): Estimate {
  const unpaced = [...earlier, round].slice(-Math.max(roundsToMeasure, ROUNDS_KEPT));
  const rate = fitRate(unpaced);
  const fitsWell = fitError(rate, unpaced) < MOST_FIT_ERROR;
  const isEnough = unpaced.length >= Math.max(roundsToMeasure, fitsWell ? 0 : ROUNDS_IF_UNLIKE);
  const batch = isEnough ? batchFor(unpaced, rate) : undefined;
  return { unpaced, paced: [], roundsToMeasure, rate, batch };
}

function withPacedRound(estimate: Estimate, used: Rate, round: Round): Estimate {
  const { unpaced, roundsToMeasure } = estimate;
  const paced = [...estimate.paced, round].slice(-ROUNDS_KEPT);
  const fitted = fitRate([...unpaced, ...paced]);
  const { ms, chars, requests } = combined(paced);
  const msAt = (rate: Rate): number => msFor(rate, chars, requests);

  // A pace that costs time, as it does against random refusals, is dropped for ever longer.
  const msUnpaced = msAt(rateOver(unpaced, fitted.extraChars));
  const noiseMs = combined(unpaced).ms / 2;
  if (ms > msUnpaced * MOST_SLOWDOWN + noiseMs)
    return { ...noEstimate(2 * roundsToMeasure), rate: fitted };

  const share = Math.max(gapShare(round.requests), 1 / MOST_SPEED_UP) * STEP_BACK;
  const reached = { ...used, msPerChar: used.msPerChar * share };
  return { ...estimate, paced, rate: msAt(reached) < msAt(fitted) ? reached : fitted };
}

/** Nothing where no pace is needed, or where one would leave windows half empty. */
function batchFor(rounds: Round[], rate: Rate): number | undefined {
  const batch = Math.floor(combined(rounds).requests / rounds.length);
  if (batch >= LONG_ROUND) return undefined;
  const areAlike = (of: (round: Round) => number, within: number): boolean =>
    Math.max(...rounds.map(of)) <= (1 + within) * Math.min(...rounds.map(of));

  const haveOneCount =
    rounds.length >= ROUNDS_TO_TRUST_COUNT && areAlike(({ requests }) => requests, 0);
  const haveOneSize = areAlike(({ chars, requests }) => chars / requests, ALIKE.requestSize);
  if (batch === 1 || haveOneCount || haveOneSize) return batch;

  // A window's rounds all last as long as the window.
  const isBucket =
    fitError(rate, rounds) < MOST_BUCKET_FIT_ERROR && !areAlike(({ ms }) => ms, ALIKE.length);
  return isBucket ? 1 : undefined;
}
