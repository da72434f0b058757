import type { Closing } from "@plumbline/display";
import type { Hint } from "@plumbline/tib-data";

const RULE =
  'A bare contrast is valid, but scores 0. Say in the claim or limitations what these checks mean for it: see "What earns a score" in docs/tib-participants.md.';

/** Adds to the closing of a valid submission what may still keep it from scoring. */
export function withHints(closing: Closing, hints: readonly Hint[]): Closing {
  if (hints.length === 0) return closing;
  return {
    ...closing,
    items: [
      ...(closing.items ?? []),
      ...hints.map(({ task_id, finding_id, message }) => `${task_id} ${finding_id} ${message}`),
    ],
    facts: [["Hint", RULE], ...(closing.facts ?? [])],
  };
}
