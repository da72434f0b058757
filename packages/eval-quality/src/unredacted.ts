import type { Case, Evaluation, Observation, UnredactedResults } from "@plumbline/contracts";
import { resolveSignatures } from "./contract/signature.js";
import { selectSteps } from "./selection.js";
import { outcomeOf } from "./trial/check-outcome.js";

/** Runs all that reads a trial's real observations, and gives results that are safe to store. */
export function checkUnredacted(
  evaluation: Evaluation,
  trial: { case: Case; observations: readonly Observation[] },
  redact: (text: string) => string,
): UnredactedResults {
  const { case: theCase, observations } = trial;
  const evidence = { ...selectSteps(theCase, observations), redact };
  const checks = theCase.expectations.flatMap((one) =>
    one.kind === "check" ? [[one.id, outcomeOf(one, evidence)] as const] : [],
  );
  return {
    checks: Object.fromEntries(checks),
    signatures: resolveSignatures(evaluation, observations),
  };
}
