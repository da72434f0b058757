import type { Rate } from "../reason.js";
import type { ExpectationRate, PassRate } from "./result.js";

export type Rates = { overall: PassRate; expectations: ExpectationRate[] };

export function meetsAll({ overall, expectations }: Rates): boolean {
  return [overall, ...expectations].every(({ meetsMinimum = true }) => meetsMinimum);
}

/** The rates that miss their minimums, or else all that tolerate a failure. None for the default. */
export function decisiveRates({ overall, expectations }: Rates): Rate[] {
  const own = expectations.filter(({ minimum }) => minimum !== undefined);
  if (own.length === 0 && overall.minimum === 1) return [];
  const all = [...own, overall];
  const missed = all.filter(({ meetsMinimum }) => !meetsMinimum);
  const shown = missed.length > 0 ? missed : all.filter(({ rate }) => rate !== 1);
  return shown.map((one) => ({ ...decidingRate(one), isRest: one === overall && own.length > 0 }));
}

/** A pass rate as it is held against its minimum. */
export function decidingRate(one: PassRate | ExpectationRate): Rate {
  const { rate, correctedRate, minimum = 1 } = one;
  return {
    ...("expectationId" in one && {
      of: { expectationId: one.expectationId, description: one.description },
    }),
    rate: correctedRate ?? rate ?? 0,
    isCorrected: correctedRate !== undefined,
    minimum,
  };
}
