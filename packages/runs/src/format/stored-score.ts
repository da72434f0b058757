import { OutcomeState, type Score, Verdict } from "@plumbline/eval-quality";
import * as z from "zod";

/**
 * All that is read back from `score.json`. No digest covers that file, so a run's score is always
 * worked out again from its trials, and this only says what it should come to.
 */
export const StoredScore = z.object({
  verdict: Verdict,
  /** When waivers were checked for expiry. */
  scoredAt: z.iso.datetime().optional(),
  /** Of the unchanged target and of each defect. */
  outcomes: z.array(
    z.object({ id: z.string(), state: OutcomeState, verdict: Verdict, heldOut: z.boolean() }),
  ),
});
export type StoredScore = z.infer<typeof StoredScore>;

export function summaryOf(score: Score): StoredScore {
  const outcomes = [...score.unchanged, ...score.defects].map(
    ({ id, state, verdict, heldOut }) => ({ id, state, verdict, heldOut }),
  );
  return { verdict: score.verdict, scoredAt: score.contract?.scoredAt, outcomes };
}
