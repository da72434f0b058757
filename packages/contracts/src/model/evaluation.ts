import type { Problem } from "@plumbline/io";
import type { Case, Severity } from "./case.js";
import type { ReferenceSet } from "./check.js";
import type { CalibrationGate, Criterion } from "./criterion.js";
import type { EvaluatorSettings } from "./evaluator.js";
import type { Arm, PreflightPlan, Probe, ProbeClass } from "./probe.js";
import type { Operation, Target } from "./target.js";

export type Policy = {
  /** Failures and gaps at or above it decide the verdict. */
  severityFloor: Severity;
  confidenceThreshold: number;
  /** A defect is caught when more than this share of its trials catch it. */
  catchThreshold: number;
  minimumTrialCount: number;
  /** The share of its trials that a clean control must pass. */
  minimumPassRate: number;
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

export type Partition = "development" | "held-out" | "both";

export type WorkspaceSettings = {
  /** `git` tests a commit; `copy` the whole root; `working-tree` what git does not ignore. */
  kind: "git" | "copy" | "working-tree";
  /** Directories under the root that every workspace can read but not change. */
  provision: string[];
  /** Paths under the root that a `working-tree` holds though git ignores them. */
  include?: string[];
  confined: boolean;
};

/** What to run and how to score it. Both written forms load into this; it is plain JSON. */
export type Evaluation = {
  id: string;
  /** Set for a YAML file with a name of its own, which may share its folder with others. */
  name?: string;
  form: "long" | "short";
  partition: Partition;
  /** Set when the partitions differ in their steps, and not only in their probes. */
  hasPartitionPlan?: boolean;
  /** What the held-out plan adds to the case, and so what no report may quote. */
  heldOutPlan?: { stepIds: string[]; expectationIds: string[] };
  /** Why nothing can be run, though the files are sound. */
  refusal?: string;
  workspace: WorkspaceSettings;
  targets: Target[];
  operations: Operation[];
  principals: Record<string, { interfaceId: string; environmentKey: string; prefix: string }>;
  referenceSets: Record<string, ReferenceSet>;
  cases: Case[];
  /** Holds every arm that a probe names, as its own or as its control. */
  arms: Arm[];
  probes: Probe[];
  /** How often each case runs on each arm. */
  trials: number;
  criteria: Criterion[];
  calibration: CalibrationGate;
  evaluator: EvaluatorSettings;
  policy: Policy;
  preflight: PreflightPlan;
  coverageGaps: CoverageGap[];
};

/** Where an evaluation lies on this machine. All paths are absolute. */
export type Location = {
  folder: string;
  /** The project under test. */
  root: string;
  /** The evaluation's own files and folders, which no target may see. */
  ownPaths: string[];
};

export type LoadedEvaluation = {
  evaluation: Evaluation;
  location: Location;
  /** What is doubtful in the files, and stops nothing. */
  warnings?: Problem[];
  /** Changes with the held-out material. Set where the partition includes any. */
  heldOutDigest?: string;
};
