import type { Arm, Case, Endpoint, Observation, Principal } from "@plumbline/contracts";
import type { Problem } from "@plumbline/io";
import { expectsStatus } from "./calls/busy.js";
import type { Observed429 } from "./calls/rate-limits.js";

/** The observations of a case so far, in order, by the IDs of their steps. */
export type Earlier = ReadonlyMap<string, Observation>;

/** What an evaluation may say of its calls, beyond the steps of its cases. */
export type Rules = {
  principals: Record<string, Principal>;
  /** `output` is the answer as a person would read it, which the session then works out. */
  answerChannelOf(call: Omit<Endpoint, "address">): string | undefined;
  observed429(call: Endpoint, at: { arm: Arm; testCase?: Case; earlier?: Earlier }): Observed429;
  /** The calls on this arm, other than the cases' steps, that would be denied. */
  problemsOf(arm: Arm): Problem[];
  /** Whether the arm's calls can change a service that other trials call too. */
  sharesState(arm: Arm): boolean;
  /** Why the arm is not, or is no longer, the state of the target that it names. */
  whyRefused(arm: Arm): Promise<string | undefined>;
};

export const DEFAULT_RULES: Rules = {
  principals: {},
  answerChannelOf: () => "output",
  observed429: (_, { testCase }) =>
    testCase && expectsStatus(testCase, 429) ? "all" : () => false,
  problemsOf: () => [],
  sharesState: () => false,
  whyRefused: async () => undefined,
};
