import { sum, sumBy } from "@plumbline/helpers";

/** A stretch of time, and the requests that a server accepted in it. */
export type Round = { ms: number; requests: number; chars: number };

/** A request uses up `msPerChar` of the allowance for each character, and for `extraChars` more. */
export type Rate = { msPerChar: number; extraChars: number };

/** By what a limit counts. 16,000 characters are about 4,096 tokens; beside 1e12, no size matters. */
const EXTRA_CHARS = { prompt: 0, promptAndOutputLimit: 16_000, requests: 1e12 };

export function combined(rounds: Round[]): Round {
  const of = (key: keyof Round): number => sumBy(rounds, (round) => round[key]);
  return { ms: of("ms"), requests: of("requests"), chars: of("chars") };
}

export function rateOver(rounds: Round[], extraChars: number): Rate {
  const { ms, requests, chars } = combined(rounds);
  return { extraChars, msPerChar: ms / Math.max(1, chars + extraChars * requests) };
}

/** How long the limit takes to allow these requests. */
export function msFor({ msPerChar, extraChars }: Rate, chars: number, requests = 1): number {
  return msPerChar * (chars + extraChars * requests);
}

/** By what share of their time a rate misses these rounds. */
export function fitError(rate: Rate, rounds: Round[]): number {
  const errors = rounds.map(({ ms, chars, requests }) =>
    Math.abs(ms - msFor(rate, chars, requests)),
  );
  return sum(errors) / combined(rounds).ms;
}

/** The rate, by the way of counting that best explains how long each round took. */
export function fitRate(rounds: Round[]): Rate {
  const rates = Object.values(EXTRA_CHARS).map((extraChars) => rateOver(rounds, extraChars));
  return rates.reduce((best, rate) =>
    fitError(rate, rounds) < fitError(best, rounds) ? rate : best,
  );
}
