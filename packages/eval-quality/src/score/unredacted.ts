import type { Case, Evaluation, Observation, UnredactedResults } from "@plumbline/contracts";
import { selectSteps } from "../selection.js";
import { outcomeOf } from "./check-outcome.js";
import { resolveSignature } from "./signature.js";

/** Runs all that reads a trial's real observations, and gives results that are safe to store. */
export function checkUnredacted(
  evaluation: Evaluation,
  trial: { case: Case; observations: readonly Observation[] },
  redact: (text: string) => string,
): UnredactedResults {
  const { case: theCase, observations } = trial;
  const evidence = { ...selectSteps(evaluation, theCase.steps, observations), redact };
  const checks = theCase.expectations.flatMap((one) =>
    one.kind === "check" ? [[one.id, outcomeOf(one, evidence)] as const] : [],
  );
  const signatures = evaluation.probes.flatMap(({ id, signature }) =>
    signature ? [[id, resolveSignature(evaluation, signature, observations)] as const] : [],
  );
  return { checks: Object.fromEntries(checks), signatures: Object.fromEntries(signatures) };
}
