import type { Reason } from "../reason.js";
import type { PassRate } from "./result.js";
import type { Draft } from "./verdict.js";

/** The cases that ran are a random few `of` more. `boundsOf` gives what a rate may be on them all. */
export type Sample = { of: number; boundsOf(rate: PassRate): [lower: number, upper: number] };

/** A sample neither passes nor fails a minimum that the other cases could still decide. */
export function asSample(draft: Draft, { of, boundsOf }: Sample): Draft {
  const standings = [draft.overall ?? [], draft.expectations ?? []].flat().map((rate) => {
    const { minimum = 0, meetsMinimum } = rate;
    if (minimum === 1) return meetsMinimum ? "open" : "missed";
    const [lower, upper] = boundsOf(rate);
    return lower >= minimum ? "met" : upper < minimum ? "missed" : "open";
  });
  if (standings.includes("missed") || !standings.includes("open")) return draft;
  const isOfRate = ({ code }: Reason): boolean =>
    code === "cases-failed" || code === "labels-show-failures";
  return {
    ...draft,
    reasons: [
      ...draft.reasons.filter((one) => !isOfRate(one)),
      { code: "stopped-early", cases: draft.cases.length, of },
    ],
    warnings: [...draft.reasons.filter(isOfRate), ...draft.warnings],
  };
}
