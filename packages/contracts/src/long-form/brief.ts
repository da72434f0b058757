import { type Check, type JsonObject, parseEvidencePointer, pointersOf } from "../model/index.js";
import { boundKeys, stepIdOf, violatesType } from "./calls.js";
import { type Declared, findOperation, operationsOf } from "./operations.js";
import type { Contract, Oracle, WrittenStep } from "./schemas/contract.js";

const RELATIONS: Record<Check["op"], string> = {
  calls: "the right tools are called",
  within: "it stays within a budget",
  schema: "it fits a schema",
  equality: "it equals the value that the behavior calls for",
  "deep-equality": "it equals the value that the behavior calls for",
  "less-than": "it lies below a limit",
  "greater-than": "it lies above a limit",
  existence: "it is present",
  absence: "it is missing",
  containment: "it contains what the behavior calls for",
  regex: "it has a required form",
  "set-membership": "it is one of a fixed set of values",
  ordering: "it is in order",
  ends: "the call ends as it should",
  "has-type": "it is of the right type",
  "count-tolerance": "it has the right number of items",
  shape: "it has the right keys and types",
  "covers-by-key": "it holds each expected record once, and no other",
  not: "a certain condition is false",
  all: "several conditions are all true",
  any: "at least one of several conditions is true",
  "for-all": "every item meets a condition",
  "for-any": "some item meets a condition",
};

const NOUNS = {
  cli: "command",
  api: "endpoint",
  mcp: "tool",
  prompt: "prompt",
  function: "function",
};

/** All that an evaluator is told: no check, expected value, step, rubric or probe. */
export function sealBrief(contract: Contract, contractDigest: string): JsonObject {
  const interfaces = contract.permittedInterfaces.map(({ logicalId, kind }) => ({
    logicalId,
    kind,
  }));
  const directions = contract.oracles.map((oracle) => ({
    oracleId: oracle.id,
    text: directionText(oracle, contract),
  }));
  return {
    schemaVersion: 2,
    parentDigest: null,
    revisionCount: 0,
    contractDigest,
    behaviors: contract.behaviors,
    directions: directions.sort((a, b) => (a.oracleId < b.oracleId ? -1 : 1)),
    permittedInterfaces: interfaces.sort((a, b) => (a.logicalId < b.logicalId ? -1 : 1)),
    principals: Object.keys(contract.testData?.principals ?? {}).sort(),
    scopedResources: [],
    budgets: contract.budgets,
    probeStepBound: contract.probeStepBound,
    safetyLimits: contract.safetyLimits.toSorted(),
  };
}

function directionText({ check, direction, polarity }: Oracle, contract: Contract): string {
  if (!check) return "";
  const operations = operationsOf(contract);
  const targets = [...new Set(direction?.evidenceTargets ?? pointersOf(check))];
  const readings = contract.interactionPlan.flatMap((step) => {
    const parts = targets
      .filter((pointer) => stepIdOf(pointer) === step.stepId)
      .map(describeEvidence);
    if (parts.length === 0) return [];
    return [`Call ${describeCall(step, operations)} and read ${parts.join(" and ")}.`];
  });
  const relation = RELATIONS[(direction?.relation ?? check.op) as Check["op"]];
  return [
    ...readings,
    `The test is whether ${relation}.`,
    `A correct system makes this ${polarity === "expects-hold" ? "true" : "false"}.`,
    direction?.scope && `Where to look: ${direction.scope}`,
    direction?.negativeDomain && `What counts as a defect: ${direction.negativeDomain}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function describeCall(step: WrittenStep, operations: Declared[]): string {
  const noun = NOUNS[findOperation(operations, step)?.address.kind ?? "cli"];
  const isShared = operations.filter((one) => one.operationId === step.operationId).length > 1;
  const inputs = boundKeys(step.inputBinding).map(
    (bound) => `${bound.channel} "${bound.key}"${violatesType(bound) ? " of the wrong type" : ""}`,
  );
  return [
    `the ${step.operationId.replaceAll("-", " ")} ${noun}`,
    isShared && `of ${step.interfaceId}`,
    inputs.length > 0 && `with ${inputs.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function describeEvidence(pointer: string): string {
  const { channel = "", tokens = [] } = parseEvidencePointer(pointer) ?? {};
  const whole = `its ${channel.replace("-", " ")}`;
  return tokens.length > 0 ? `"${tokens.join(".")}" in ${whole}` : whole;
}
