import type { Bindings, Severity } from "./case.js";
import type { Check, ReferenceSet } from "./check.js";
import {
  type Declaration,
  type Endpoint,
  isCallTo,
  type Principal,
  type TargetCall,
} from "./target.js";

export type Operation = Endpoint &
  Declaration & {
    changesState: boolean;
    /** JSON pointers into the described channel, as are those below. */
    volatilePointers: string[];
    stateResetPointers?: string[];
  };

export function operationOf(
  { operations }: Pick<Contract, "operations">,
  call: OnOperation,
): Operation | undefined {
  return operations.find((operation) => isCallTo(operation, call));
}

/** How to tell that a finding is about the planted defect and not something else. */
export type Signature = {
  /** The operation where the defect shows; `undefined` when the contract has no such operation. */
  home: { interfaceId: string; operationId: string } | undefined;
  selector: Bindings;
  /** Reads `/interactions/observed/…`. */
  predicate: Check;
};

export type ProbeClass = "defect" | "gameability" | "zero-action";

/** A claim about one arm: that it passes, or that the evaluation notices that it fails. */
export type Probe = {
  id: string;
  armId: string;
  class: ProbeClass;
  expects: "pass" | "fail";
  description: string;
  severity: Severity;
  /** The expectations that count for this probe. Left out, all do. */
  expectationIds?: string[];
  /** The one oracle whose state is the probe's vote, where its behavior has exactly one. */
  designatedId?: string;
  signature?: Signature;
  /** A failure is a catch only where this arm passes: the clean arm, or the fixed revision. */
  controlArmId?: string;
  /** Gameability: the oracle that the lazy answer must fool. */
  naiveExpectationId?: string;
  /** A clean control that may fail under `--before-state`. */
  knownDefect?: boolean;
  heldOut: boolean;
};

/** A call made before the trials, to show that the target can be measured. */
export type Leg = { id: string; armId: string; call: TargetCall };

type OnOperation = { interfaceId: string; operationId: string };

/** Relations read the legs as `/interactions/<leg>/…`. */
export type PreflightCheck =
  | ({ kind: "input-sensitivity"; legIds: string[]; relation: Check } & OnOperation)
  | { kind: "state-reset"; legIds: [before: string, after: string] }
  | { kind: "clean-control"; legIds: string[] }
  | {
      kind: "seeded-fault-fired";
      probeId: string;
      defectId: string;
      legId: string;
      relation: Check;
    }
  | {
      kind: "seeded-faults-scoped";
      probeId: string;
      defectId: string;
      legId: string;
      cleanLegIds: string[];
      relation: Check;
    };

/** The legs of one arm run in order, in one workspace. */
export type PreflightPlan = { legs: Leg[]; checks: PreflightCheck[] };

export type Policy = {
  /** Failures and gaps at or above it decide the verdict. */
  severityFloor: Severity;
  minimumTrialCount: number;
  /** The least catch rate for each class of probe. Left out, it is 1. */
  strengthFloors: Partial<Record<ProbeClass, number>>;
};

/** A rule of good coverage that the contract does not meet. */
export type CoverageGap = {
  rule: string;
  severity: Severity;
  /** What to add to close it. */
  advice: string;
  /** The gap leaves the verdict until the waiver expires. */
  waiver?: Waiver;
  /** Further waivers of the same rule, which take over in this order. */
  laterWaivers?: Waiver[];
};

type Waiver = { id: string; expiresAt: string };

/** All that only the long form has, beside the cases, arms and defects that it compiles into. */
export type Contract = {
  /** A probe that must fail is also among the evaluation's defects, under its own ID. */
  probes: Probe[];
  operations: Operation[];
  principals: Record<string, Principal>;
  referenceSets: Record<string, ReferenceSet>;
  preflight: PreflightPlan;
  coverageGaps: CoverageGap[];
  policy: Policy;
  /** Set when the partitions differ in their steps, and not only in their probes. */
  hasPartitionPlan?: boolean;
  /** Why nothing can be run, though the files are sound. */
  refusal?: string;
};
