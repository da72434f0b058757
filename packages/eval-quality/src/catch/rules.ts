import type { Defect } from "@plumbline/contracts";
import {
  type Counted,
  type Failure,
  failuresIn,
  isViolation,
  type OutcomeState,
  type TrialResult,
} from "../trial/result.js";
import type { Rules } from "../trial/tally.js";

/** Whether one trial with the defect noticed it, by the expectations that count. */
export type Vote = (trial: TrialResult, counted: Counted) => OutcomeState;

/** A defect and what decides whether it is caught. Without a control arm, any failure is its doing. */
export type CatchRules = Rules & {
  defect: Pick<Defect, "armId" | "controlArmId" | "expectationIds">;
  vote: Vote;
};

/** A trial notices a defect when an expectation is violated. */
export const voteByFailures: Vote = (trial, counted) => {
  const failures = failuresIn(trial, counted);
  return failures.some(isViolation) ? "caught" : unnoticedState(failures[0]);
};

/** Why a trial did not notice a defect, given an expectation that it left undecided. */
export function unnoticedState(undecided: Failure | undefined): OutcomeState {
  if (!undecided) return "no-effect";
  return undecided.status === "unreached" ? "unreached" : "abstained";
}
