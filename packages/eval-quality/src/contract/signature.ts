import {
  type Case,
  type Contract,
  isCallTo,
  type Observation,
  observationsOf,
  operationOf,
  type Probe,
} from "@plumbline/contracts";
import { unnoticedState, type Vote } from "../catch/rules.js";
import { resolveCheck } from "../checks/resolve-check.js";
import { meetsBindings } from "../selection.js";
import type { CheckedRecord } from "../trial/assess.js";
import {
  failuresIn,
  findingsIn,
  isViolation,
  type OutcomeState,
  type SignatureMatch,
  type TrialResult,
} from "../trial/result.js";
import { evidenceOf } from "./evidence.js";

type Resolutions = Record<string, SignatureMatch["shows"]>;

/** Whether each probe's defect shows in each call that could show it: by probe, then by observation. */
export function resolveSignatures(
  contract: Contract,
  observations: readonly Observation[],
): Resolutions {
  const entries = contract.probes.flatMap(({ id, signature }) => {
    if (!signature) return [];
    const { home, selector, predicate } = signature;
    const shows = observations
      .filter((call) => home && isCallTo(home, call) && call.provenance === "evaluator-chosen")
      .filter((call) => meetsBindings(call, selector, operationOf(contract, call)))
      .map((observed) => {
        const { resolution } = resolveCheck(predicate, evidenceOf(contract, { observed }));
        return [observed.observationId, resolution] as const;
      });
    return [[id, Object.fromEntries(shows)] as const];
  });
  return Object.fromEntries(entries);
}

/** What a trial's result keeps for the probes that have a signature. */
export function matchSignatures(
  { probes }: Contract,
  { transcript, checked }: CheckedRecord,
): TrialResult["signatures"] {
  const observations = observationsOf(transcript);
  const entries = probes.flatMap(({ id, signature }) => {
    const { home } = signature ?? {};
    const atHome = observations.filter((call) => home && isCallTo(home, call));
    if (!atHome.some(({ provenance }) => provenance === "evaluator-chosen")) return [];
    const calls = atHome.map(({ observationId }) => observationId);
    return [[id, { calls, shows: checked.signatures?.[id] ?? {} }] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A mutant is no probe, and has no vote of its own. */
export function voteIn({ probes }: Contract, id: string, cases: readonly Case[]): Vote | undefined {
  const probe = probes.find((one) => one.id === id);
  return probe && voteOf(probe, cases);
}

/** With a signature, a violated check notices the defect only if its finding cites a call that shows it. */
export function voteOf({ id, signature, designatedId }: Probe, cases: readonly Case[]): Vote {
  const criteria = cases.flatMap(({ expectations }) =>
    expectations.filter(({ kind }) => kind === "criterion").map((one) => one.id),
  );
  return (trial: TrialResult, counted) => {
    const failures = failuresIn(trial, counted);
    const state = signature && stateBySignature(trial.signatures?.[id], findingsIn(trial, counted));
    if (state === "infrastructure-error") return state;
    // A grade cites no observation, so a signature cannot vouch for it and need not.
    const isNoticed = failures
      .filter(isViolation)
      .some(({ expectationId }) => !signature || criteria.includes(expectationId));
    if (isNoticed) return "caught";
    const decidingId = counted?.length === 1 ? undefined : designatedId;
    const undecided = failures.find(({ expectationId: own }) => own === (decidingId ?? own));
    return state ?? unnoticedState(undecided);
  };
}

/** Nothing, where the defect does not show and no finding says that it does. */
function stateBySignature(
  match: SignatureMatch | undefined,
  findings: TrialResult["findings"],
): OutcomeState | undefined {
  if (!match) return "not-applicable";
  const { calls, shows } = match;
  const claims = findings.filter((one) => one.observationIds.some((id) => calls.includes(id)));
  const isWitnessed = claims.every((one) => one.observationIds.some((id) => shows[id] === "true"));
  if (claims.length > 0) return isWitnessed ? "caught" : "infrastructure-error";
  const resolutions = Object.values(shows);
  if (resolutions.includes("true")) return "missed";
  return resolutions.length === 0 || resolutions.includes("false") ? undefined : "abstained";
}
