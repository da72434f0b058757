import {
  type Case,
  type CheckExpectation,
  type CheckOutcome,
  type CheckResults,
  type Expectation,
  LAST_STEP,
} from "@plumbline/contracts";
import { type Evidence, ownValue } from "../checks/evidence.js";
import { explainCheck } from "../checks/explain-check.js";
import { resolveCheck } from "../checks/resolve-check.js";

const NOT_RUN: CheckOutcome = {
  status: "check-error",
  expected: "a result",
  actual: "the check was not run",
};

/** How an expectation's own check comes out. */
export function runCheck(expectation: CheckExpectation, evidence: Evidence): CheckOutcome {
  const earlier = expectation.everyTurn ? (evidence.steps ?? []).slice(0, -1) : [];
  for (const [at, { observation }] of earlier.entries()) {
    const ofTurn = { ...evidence, observations: { [LAST_STEP]: observation } };
    const outcome = outcomeOf(expectation, ofTurn);
    if (outcome.status !== "held")
      return { ...outcome, expected: `in turn ${at + 1} ${outcome.expected}` };
  }
  return outcomeOf(expectation, evidence);
}

function outcomeOf({ check, polarity }: CheckExpectation, evidence: Evidence): CheckOutcome {
  const { resolution, overran } = resolveCheck(check, evidence, polarity);
  if (resolution === (polarity === "expects-hold" ? "true" : "false")) return { status: "held" };
  const undecided = overran ? "check-error" : "insufficient-evidence";
  const status = resolution === "insufficient-evidence" ? undecided : "violated";
  return { status, ...explainCheck(check, evidence, polarity) };
}

/** A check that was not run can never pass. */
export function outcomeIn({ checks }: CheckResults, expectationId: string): CheckOutcome {
  return ownValue(checks, expectationId) ?? NOT_RUN;
}

/** Whether the call crashed, gave an error or was cut off, and so left no answer to grade. */
export function hasFailedCall({ expectations }: Case, checked: CheckResults): boolean {
  return expectations.some(
    (one) => isPrecondition(one) && outcomeIn(checked, one.id).status === "violated",
  );
}

export function isPrecondition(expectation: Expectation): boolean {
  return expectation.kind === "check" && expectation.precondition === true;
}
