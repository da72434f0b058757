import type { Case, CheckExpectation, CheckOutcome, UnredactedResults } from "@plumbline/contracts";
import { type Evidence, ownValue } from "../checks/evidence.js";
import { explainCheck } from "../checks/explain-check.js";
import { resolveCheck } from "../checks/resolve-check.js";

/** How an expectation's own check comes out. A result from before redaction has the last word. */
export function outcomeOf(
  { id, check, polarity }: CheckExpectation,
  evidence: Evidence,
  unredacted?: UnredactedResults,
): CheckOutcome {
  const stored = unredacted && ownValue(unredacted.checks, id);
  if (stored) return stored;
  const { resolution, overran } = resolveCheck(check, evidence, polarity);
  if (resolution === (polarity === "expects-hold" ? "true" : "false")) return { status: "held" };
  const undecided = overran ? "check-error" : "insufficient-evidence";
  const status = resolution === "insufficient-evidence" ? undecided : "violated";
  return { status, ...explainCheck(check, evidence, polarity) };
}

/** Whether the call crashed, gave an error or was cut off, and so left no answer to grade. */
export function hasFailedCall(
  { expectations }: Case,
  evidence: Evidence,
  unredacted?: UnredactedResults,
): boolean {
  return expectations.some(
    (one) =>
      one.kind === "check" &&
      one.precondition &&
      outcomeOf(one, evidence, unredacted).status === "violated",
  );
}
