import type { Evaluation, Finding, Observation, Signature } from "@plumbline/contracts";
import { type Resolution, resolveCheck } from "../checks/resolve-check.js";
import { evidenceOf, isCallTo, meetsBindings, operationOf } from "../selection.js";

export type Witness =
  /** The evaluator never called the defect's operation. */
  | "unexercised"
  /** A finding blames a call in which the defect does not show. */
  | "unwitnessed-claim"
  | "matched"
  | "manifested-unclaimed"
  | "not-triggered"
  /** The signature had no evidence to decide on. */
  | "vacuous";

/** Whether the planted defect shows in a trial, and whether the findings are about it. */
export function matchSignature(
  evaluation: Evaluation,
  signature: Signature,
  observations: readonly Observation[],
  findings: readonly Finding[],
  resolutions: Record<string, Resolution> = resolveSignature(evaluation, signature, observations),
): Witness {
  const { home } = signature;
  const atHome = observations.filter((observation) => home && isCallTo(home, observation));
  if (!atHome.some(({ provenance }) => provenance === "evaluator-chosen")) return "unexercised";

  const candidates = Object.entries(resolutions).map(([observationId, resolution]) => ({
    observationId,
    resolution,
  }));
  const showing = candidates.filter(({ resolution }) => resolution === "true");
  const cites = (finding: Finding, calls: { observationId: string }[]): boolean =>
    calls.some(({ observationId }) => finding.observationIds.includes(observationId));
  const claims = findings.filter((finding) => cites(finding, atHome));

  if (claims.some((claim) => !cites(claim, showing))) return "unwitnessed-claim";
  if (claims.length > 0) return "matched";
  if (showing.length > 0) return "manifested-unclaimed";
  const refuted = candidates.some(({ resolution }) => resolution === "false");
  return refuted || candidates.length === 0 ? "not-triggered" : "vacuous";
}

/** Whether the defect shows in each call that could show it, by the observation's ID. */
export function resolveSignature(
  evaluation: Evaluation,
  { home, selector, predicate }: Signature,
  observations: readonly Observation[],
): Record<string, Resolution> {
  const candidates = observations
    .filter((call) => home && isCallTo(home, call) && call.provenance === "evaluator-chosen")
    .filter((call) => meetsBindings(call, selector, operationOf(evaluation, call)));
  return Object.fromEntries(
    candidates.map((observed) => [
      observed.observationId,
      resolveCheck(predicate, evidenceOf(evaluation, { observed })).resolution,
    ]),
  );
}
