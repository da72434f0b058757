import { type Case, KEEPS_SECRETS } from "@plumbline/contracts";
import type { TrialResult } from "../trial/result.js";
import type { Outcome } from "./sequential-test.js";

export type PassCount = { passed: number; failed: number };

/** All that a case may fail on: its expectations, and the one that every case has. */
export function expectationIdsOf({ expectations }: Case): string[] {
  return [...expectations.map(({ id }) => id), KEEPS_SECRETS.expectationId];
}

/** How an expectation did in a trial without the defect, where only a plain pass will do. */
export function controlOutcomeOf(trial: TrialResult, id: string): Outcome {
  if (trial.errors.length > 0) return "unknown";
  if (trial.callFailed) return "fail";
  const failure = trial.failures.find(({ expectationId }) => expectationId === id);
  if (!failure) return "pass";
  return failure.status === "unreached" ? "unknown" : "fail";
}

export function countOutcomes(outcomes: readonly Outcome[]): PassCount {
  const count = (wanted: Outcome): number => outcomes.filter((one) => one === wanted).length;
  return { passed: count("pass"), failed: count("fail") };
}

/** How each expectation of a case did, by its ID, in trials without any defect. */
export function tallyControl(
  theCase: Case,
  trials: readonly TrialResult[],
): Map<string, PassCount> {
  return new Map(
    expectationIdsOf(theCase).map((id) => [
      id,
      countOutcomes(trials.map((trial) => controlOutcomeOf(trial, id))),
    ]),
  );
}
