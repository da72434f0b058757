import type { Case, Evaluation, Probe } from "@plumbline/contracts";
import type { Assessment } from "./assess.js";
import { findingsIn } from "./probe-outcome.js";
import type { OutcomeState } from "./result.js";
import { matchSignature, type Witness } from "./signature.js";
import { among, failuresIn, isViolation } from "./tally.js";

const STATE_OF_WITNESS: Partial<Record<Witness, OutcomeState>> = {
  unexercised: "not-applicable",
  "manifested-unclaimed": "missed",
  vacuous: "abstained",
};

/** Whether one trial with the defect noticed it, by the expectations that count for the probe. */
export function voteOf(
  evaluation: Evaluation,
  probe: Pick<Probe, "id" | "expectationIds" | "signature" | "designatedId">,
  theCase: Case,
  trial: Assessment,
  controlFails = false,
): OutcomeState {
  const { expectationIds, signature, designatedId } = probe;
  const counts = among(expectationIds);
  const failures = failuresIn(trial, counts);
  const violated = failures.filter(isViolation).map(({ expectationId }) => expectationId);
  if (controlFails && violated.length > 0) return "missed";

  const { observations, unredacted } = trial.record;
  const findings = findingsIn(trial, counts);
  const witness =
    signature &&
    matchSignature(evaluation, signature, observations, findings, unredacted?.signatures[probe.id]);
  if (witness === "unwitnessed-claim") return controlFails ? "missed" : "infrastructure-error";
  // A grade cites no observation, so a signature cannot vouch for it and need not.
  const isGradedDown = theCase.expectations.some(
    ({ id, kind }) => kind === "criterion" && violated.includes(id),
  );
  if (isGradedDown || (witness ? witness === "matched" : violated.length > 0)) return "caught";

  const designated = failures.find(({ expectationId: id }) => id === (designatedId ?? id));
  const fallback = designated?.status === "unreached" ? "unreached" : "abstained";
  return (witness && STATE_OF_WITNESS[witness]) ?? (designated ? fallback : "confirmed");
}
