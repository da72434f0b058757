import type { Severity } from "./case.js";
import type { Observation } from "./observation.js";
import type { Detail, Step } from "./transcript.js";

/** Replaces the one occurrence of `find` in a file under the project root. */
export type Mutation = { file: string; find: string; replace: string };

export type CannedAnswer = Partial<
  Pick<
    Observation,
    | "stdout"
    | "stderr"
    | "exitCode"
    | "responseBody"
    | "responseHeaders"
    | "responseStatus"
    | "output"
    | "finish"
  > &
    Pick<Step, Detail>
> & {
  /** In a stored run, it stands for a recorded output, which the run's transcripts hold. */
  digest?: string;
};

export type ArmSource =
  | { kind: "clean" }
  | {
      kind: "mutation";
      mutation: Mutation /** The file that declares it, for messages. */;
      declaredIn: { file: string; line?: number };
    }
  | { kind: "revision"; fixCommit: string; side: "before" | "after" }
  | {
      kind: "deployment";
      release: string;
      /** By interface, as are the reports. */
      origins: Record<string, string>;
      reports: Record<string, { operationId: string; pointer: string }>;
    }
  /** Nothing runs. Answers are keyed by case, then by step. */
  | { kind: "canned"; answers: Record<string, Record<string, CannedAnswer>> };

/** One state of the target. */
export type Arm = { id: string; source: ArmSource };

/** The arm on which the target runs unchanged, or which holds its recorded outputs. */
export const CLEAN_ARM_ID = "clean";

/** A fault in the target that the evaluation should notice. */
export type Defect = {
  id: string;
  description: string;
  severity: Severity;
  /** The target with the fault. */
  armId: string;
  /** The target without it. A failure is a catch only where this arm, if there is one, passes. */
  controlArmId?: string;
  /** The expectations that may catch it. Left out, all may. */
  expectationIds?: string[];
  heldOut: boolean;
};
