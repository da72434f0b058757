import type { Reason } from "../reason.js";
import type { Draft } from "./verdict.js";

/** For each rubric whose labels are real outputs but no random sample of this run, the rate that they suggest. */
export type SuggestedRates = ReadonlyMap<string, number>;

/**
 * Any edit to the project retires a random sample, and its correction with it. Those labels can
 * no longer fail the target, but the judge's known errors must not pass it unremarked.
 */
export function withEarlierLabels(draft: Draft, suggested: SuggestedRates): Draft {
  const { overall, expectations = [], state } = draft;
  if (!overall || state !== "passed") return draft;
  const doubts = expectations.flatMap((own): Reason[] => {
    const estimate = suggested.get(own.expectationId);
    if (estimate === undefined) return [];
    const { minimum = 1, trials } = own.minimum === undefined ? overall : own;
    const rate = 1 - ((1 - estimate) * own.trials) / trials;
    if (minimum === 1 || rate >= minimum) return [];
    const of = { expectationId: own.expectationId, description: own.description };
    return [{ code: "labels-doubt-pass", rates: [{ of, rate, isCorrected: true, minimum }] }];
  });
  return { ...draft, reasons: [...draft.reasons, ...doubts] };
}
