import { someOf } from "../wording.js";
import type { ExpectationRate, PassRate } from "./result.js";

export type Rates = { overall: PassRate; expectations: ExpectationRate[] };

export function meetsAll({ overall, expectations }: Rates): boolean {
  return [overall, ...expectations].every(({ meetsMinimum = true }) => meetsMinimum);
}

/** Those that are missed, or else all that tolerate a failure. */
export function describeMinimums({ overall, expectations }: Rates): string {
  const own = expectations.filter(({ minimum }) => minimum !== undefined);
  if (own.length === 0 && overall.minimum === 1) return "";
  const named = [
    ...own.map((one) => ({ ...one, name: `${one.expectationId}: ` })),
    { ...overall, name: own.length > 0 ? "the other expectations: " : "" },
  ];
  const missed = named.filter(({ meetsMinimum }) => !meetsMinimum);
  const shown = missed.length > 0 ? missed : named.filter(({ rate }) => rate !== 1);
  const percent = (rate: number): string => `${Math.floor(rate * 1000 + 1e-9) / 10}%`;
  const parts = shown.map(({ name, rate, correctedRate, minimum = 1 }) => {
    const kind = correctedRate === undefined ? "pass rate" : "corrected pass rate";
    return `${name}${kind} ${percent(correctedRate ?? rate ?? 0)}, minimum ${percent(minimum)}`;
  });
  return parts.length > 0 ? ` (${someOf(parts, "; ")})` : "";
}
