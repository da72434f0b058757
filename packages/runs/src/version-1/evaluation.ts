import {
  armsAmong,
  type Case,
  defectsAmong,
  type Ending,
  type Evaluation,
  type Expectation,
  endsWith,
  withOperations,
} from "@plumbline/contracts";
import type { Version1Evaluation } from "./schemas.js";

const DEFAULT_ENDINGS = new Map<string, Ending>([
  ["exitCode: 0 (the default)", { kind: "exit", code: 0 }],
  ["status: 2xx (the default)", { kind: "status" }],
  ["toolError: false (the default)", { kind: "tool", isError: false }],
]);

export function evaluationFromVersion1(old: Version1Evaluation): Evaluation {
  const { form, policy: written, ...unchanged } = old;
  const {
    probes,
    operations,
    principals,
    referenceSets,
    preflight,
    coverageGaps,
    hasPartitionPlan,
    refusal,
    ...core
  } = unchanged;
  const { minimumPassRate, catchThreshold, confidenceThreshold, ...policy } = written;
  const contract = {
    probes,
    operations,
    principals,
    referenceSets,
    preflight,
    coverageGaps,
    policy,
    hasPartitionPlan,
    refusal,
  };
  return {
    ...core,
    cases: old.cases.map((one) => toCase(one, old)),
    arms: armsAmong(old.arms, probes),
    defects: defectsAmong(probes),
    minimumPassRate,
    catchThreshold,
    confidenceThreshold,
    ...(form === "long" && { contract }),
  };
}

function toCase(
  old: Version1Evaluation["cases"][number],
  { form, operations, referenceSets }: Version1Evaluation,
): Case {
  const steps = withOperations(old.steps, operations);
  if (form === "long") return { ...old, columns: {}, steps, referenceSets };
  return {
    ...old,
    columns: {},
    steps: steps.map(({ declared, ...step }) => step),
    expectations: old.expectations.map(withEnding),
  };
}

/** That the call worked was a check of numbers then. This one holds alike, and says why it fails. */
function withEnding(expectation: Expectation): Expectation {
  const ending = DEFAULT_ENDINGS.get(expectation.description);
  if (!ending || expectation.kind !== "check") return expectation;
  return { ...expectation, check: endsWith("call", ending) };
}
