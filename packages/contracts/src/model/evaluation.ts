import type { Problem } from "@plumbline/io";
import type { Arm, Defect } from "./arm.js";
import type { Case } from "./case.js";
import type { CheckFunctions } from "./check-function.js";
import type { Contract } from "./contract.js";
import type { TurnBinder } from "./conversation.js";
import type { CalibrationGate, Criterion } from "./criterion.js";
import type { EvaluatorSettings } from "./evaluator.js";
import type { DeclaredEndpoint, ModelSettings, Target } from "./target.js";
import type { TargetFunction } from "./target-function.js";
import type { Detail } from "./transcript.js";

export type Partition = "development" | "held-out" | "both";

export type WorkspaceSettings = {
  /** `git` tests a commit; `copy` the whole root; `working-tree` what git does not ignore. */
  kind: "git" | "copy" | "working-tree";
  /** Directories under the root that every workspace can read but not change. */
  provision: string[];
  /** Paths under the root that a `working-tree` holds though git ignores them. */
  include?: string[];
  /** With `auto`, wherever the host can. */
  confined: boolean | "auto";
};

export type Thresholds = {
  /** The share of its trials that the unchanged target must pass. */
  minimumPassRate: number;
  /** A defect is caught when more than this share of its trials catch it. */
  catchThreshold: number;
  /** An evaluator's finding of less confidence is doubtful. */
  confidenceThreshold: number;
};

export const DEFAULT_THRESHOLDS: Thresholds = {
  minimumPassRate: 1,
  catchThreshold: 0.5,
  confidenceThreshold: 0.7,
};

export type ReadPointers = Partial<Record<"output" | Exclude<Detail, "durationMs">, string>>;

export type RecordSetName = { id: string; armId: string; expects: "pass" | "fail" };

/** Another form of the target. It has the same cases, as they are sent to it and checked. */
export type Variant = Pick<Evaluation, "targets" | "read" | "cases" | "arms"> & { id: string };

/** What to run and how to score it. Both written forms load into this; it is plain JSON. */
export type Evaluation = Thresholds & {
  id: string;
  /** Set for a YAML file with a name of its own, which may share its folder with others. */
  name?: string;
  partition: Partition;
  /** What no report may quote. With `wholeCases`, only each case's ID and outcome is shown. */
  heldOutPlan?: { stepIds: string[]; expectationIds: string[]; wholeCases?: true };
  workspace: WorkspaceSettings;
  targets: Target[];
  cases: Case[];
  /** The states of the target on which the cases run: unchanged, and with each defect. */
  arms: Arm[];
  defects: Defect[];
  /** `targets`, `cases` and `arms` are those of the first, against which the others are held. */
  variants?: { firstId: string; others: Variant[] };
  /** How often each case runs on each arm. */
  trials: number;
  /** Where the target's JSON answer holds each part of a step. */
  read?: ReadPointers;
  /** The column by whose values pass rates are also given. */
  groupBy?: string;
  /** The column whose equal values make cases count as one in an interval. */
  clusterBy?: string;
  /** The model that plays the user, where a case has it do so. */
  simulatedUser?: ModelSettings;
  criteria: Criterion[];
  calibration: CalibrationGate;
  evaluator: EvaluatorSettings;
  /** Set where a harness runs the trials: it hands in one set of records for each. */
  probes?: RecordSetName[];
  contract?: Contract;
};

/** What must hold beside the cases' expectations, to tell whether an evaluation has changed. */
export function demandsOf(evaluation: Evaluation): unknown[] {
  const { defects, minimumPassRate, catchThreshold, confidenceThreshold, contract } = evaluation;
  return [
    defects,
    minimumPassRate,
    catchThreshold,
    confidenceThreshold,
    contract?.probes,
    contract?.policy,
  ];
}

/** All that may be called: what a contract declares, or else where the cases are sent. */
export function endpointsOf({ contract, cases: [first] }: Evaluation): DeclaredEndpoint[] {
  return (
    contract?.operations ??
    (first?.steps ?? []).map(({ interfaceId, operationId, address }) => ({
      interfaceId,
      operationId,
      address,
    }))
  );
}

/** Where an evaluation lies on this machine. Its paths are absolute. */
export type Location = {
  folder: string;
  /** The name of its main file in that folder, for messages. */
  file: string;
  /** The project under test. */
  root: string;
  /** The evaluation's own files and folders, which no target may see. */
  ownPaths: string[];
};

export type TargetFunctions = {
  target: TargetFunction | undefined;
  /** By case, for each that is a conversation. */
  turns: ReadonlyMap<string, TurnBinder>;
};

export type LoadedEvaluation = {
  evaluation: Evaluation;
  location: Location;
  /** The user's own code, of which the evaluation holds only a description. */
  functions?: Partial<TargetFunctions> & {
    checks?: CheckFunctions;
    /** By the ID of each further variant. */
    variants?: ReadonlyMap<string, TargetFunctions>;
  };
  /** Set where this is one variant: the others, whose secrets its runs hide too. */
  beside?: Evaluation[];
  /** Set where the evaluation is written in code. Its author vouches for what `version` names. */
  code?: { version?: string };
  /** What is doubtful in the files, and stops nothing. */
  warnings?: Problem[];
  /** Changes with the held-out material. Set where the partition includes any. */
  heldOutDigest?: string;
};
