import { own } from "../faults.js";
import {
  type Arm,
  type ArmSource,
  type CannedAnswer,
  CLEAN_ARM_ID,
  type Probe,
  type Signature,
} from "../model/index.js";
import { toBindings } from "./calls.js";
import { judgedBy } from "./expectations.js";
import { homeOf, operationsOf } from "./operations.js";
import type { Contract } from "./schemas/contract.js";
import {
  type DefectSignature,
  discharged,
  type WrittenMutation,
  type WrittenProbe,
} from "./schemas/probe.js";

export const CASE_ID = "plan";
export const CLEAN_ARM: Arm = { id: CLEAN_ARM_ID, source: { kind: "clean" } };

/** The arm that a probe makes its claim about, and the one that must pass beside it. */
export type ProbeArms = { arm: Arm; control?: Arm };

type Setting = {
  /** The view of the probe's own partition. */
  home: Contract;
  /** The view of the whole run. */
  run: Contract;
  heldOut: boolean;
  /** The behaviors that have a clean control. */
  controlled: string[];
};

export function armsOf(
  { id, qualification }: WrittenProbe,
  mutations: WrittenMutation[],
  lazyAnswers: Record<string, Record<string, CannedAnswer>>,
): ProbeArms | undefined {
  switch (qualification.route) {
    case "clean-control":
      return { arm: CLEAN_ARM };
    case "controlled-mutation": {
      const written = mutations.find((mutation) => mutation.id === qualification.mutation);
      return written && { arm: mutatedArm(written), control: CLEAN_ARM };
    }
    case "gameability": {
      const answers = { [CASE_ID]: own(lazyAnswers, id) ?? {} };
      return { arm: { id: `gameability:${id}`, source: { kind: "canned", answers } } };
    }
    case "historical": {
      const { fixCommit = "", deployments } = qualification;
      const before: ArmSource = deployments
        ? { kind: "deployment", ...deployments.preFix }
        : { kind: "revision", fixCommit, side: "before" };
      const after: ArmSource = deployments
        ? { kind: "deployment", ...deployments.fix }
        : { kind: "revision", fixCommit, side: "after" };
      return {
        arm: { id: `historical:${deployments?.preFix.release ?? fixCommit}`, source: before },
        control: { id: `fixed:${deployments?.fix.release ?? fixCommit}`, source: after },
      };
    }
    case "canary":
      return undefined;
  }
}

export function toProbe(
  written: WrittenProbe,
  { arm, control }: ProbeArms,
  { home, run, heldOut, controlled }: Setting,
): Probe {
  const { id, qualification, defects, defectSignature, probeClass } = written;
  const behavior = home.behaviors.find((candidate) => candidate.id === written.behaviorId);
  const isClean = qualification.route === "clean-control";
  const counted = judgedBy(isClean ? run : home).expectations.filter(({ kind, behaviorIds }) => {
    if (behaviorIds.some((one) => discharged(written).includes(one))) return true;
    // A score must count somewhere, so a criterion that no clean control owns falls to all of them.
    return isClean && kind === "criterion" && !behaviorIds.some((one) => controlled.includes(one));
  });
  const common = {
    id,
    armId: arm.id,
    description: written.rationale ?? defects[0]?.summary ?? (behavior?.description || id),
    severity: behavior?.severity ?? "low",
    expectationIds: counted.map((expectation) => expectation.id),
    designatedId: behavior?.oracles.length === 1 ? behavior.oracles[0] : undefined,
    heldOut,
  };
  if (isClean) {
    const statement = qualification.noKnownDefectStatement ?? "";
    const knownDefect = statement.startsWith("Known defect at this revision:");
    return { ...common, class: "zero-action", expects: "pass", knownDefect };
  }
  const isLazy = qualification.route === "gameability";
  const planted = probeClass === "zero-action" ? probeClass : "defect";
  return {
    ...common,
    class: isLazy ? "gameability" : planted,
    expects: "fail",
    signature: defectSignature ? toSignature(defectSignature, run) : undefined,
    controlArmId: control?.id,
    naiveExpectationId: isLazy ? qualification.naiveOracle : undefined,
  };
}

function mutatedArm({ id, file, targetArtifact, operator }: WrittenMutation): Arm {
  const mutation = { file: targetArtifact, find: operator.find, replace: operator.replace };
  return { id: `mutated:${id}`, source: { kind: "mutation", mutation, declaredIn: { file } } };
}

function toSignature(signature: DefectSignature, contract: Contract): Signature {
  const home = homeOf(signature, operationsOf(contract));
  return {
    home: home && { interfaceId: home.interfaceId, operationId: home.operationId },
    selector: toBindings(signature.condition.selector.inputBinding),
    predicate: signature.condition.predicate,
  };
}
