import type {
  Arm,
  CallTarget,
  Case,
  Evaluation,
  LoadedEvaluation,
  ModelSettings,
  Observation,
  Transcript,
  Usage,
} from "@plumbline/contracts";
import type { JudgeClient, WaitReporter } from "@plumbline/judge-client";
import type { Scrubber } from "./scrub.js";

export type TestbedOptions = {
  /** Decides the values of `{ matcher: "any" }` bindings. */
  seed: string;
  /** Settles what to test when a `git` workspace has uncommitted changes. */
  source?: "head" | "working-tree";
  /** The host's variables. A target gets `PATH`, those it lists, and those of its `envFile`. */
  env: NodeJS.ProcessEnv;
  /** Makes a prompt target's client, with the caller's pool and budget. By default it has neither. */
  connect?: (model: ModelSettings) => Pick<JudgeClient, "respond">;
  /** The client for `evaluation.simulatedUser`. */
  simulatedUser?: Pick<JudgeClient, "respond">;
  /** Is told of slow calls and rate limits: a judge session's `waits`. */
  waits?: WaitReporter;
  /** Ends every call in flight, which then rejects with the signal's reason. */
  signal?: AbortSignal;
};

/** What was tested. */
export type Provenance = {
  /** `null` outside a repository. */
  commit: string | null;
  /** Whether the project or the evaluation differs from that commit. */
  dirty: boolean;
  /** `unavailable`: `auto`, on a host that cannot confine. `none`: no process is started. */
  confinement: "bubblewrap" | "opt-out" | "unavailable" | "none";
  /** Why `auto` chose as it did. */
  confinementReason?: string;
  /** Covers the files that a target is given, or its function. It is the same on any machine. */
  treeDigest: string;
  code?: LoadedEvaluation["code"];
};

export type Readiness =
  | {
      status: "ready";
      /** Its calls change a shared service: no two trials of such arms may overlap. */
      serial: boolean;
    }
  | { status: "refused"; reason: string };

export type SkippedStep = {
  stepId: string;
  operationId: string;
  reason: "after-step-not-issued" | "captured-value-absent" | "captured-value-unsendable";
};

export type CaseRun = {
  /** The steps in the order issued, with secrets removed from every field. */
  transcript: Transcript;
  /** The transcript's raw exchanges. Each has the ID `<label>-<stepId>`. */
  observations: Observation[];
  skipped: SkippedStep[];
  usage?: Usage;
};

export type SessionOptions = {
  /** Which trial of its case this is. No answer depends on it. */
  trial: number;
  /** For preflight legs, where an infrastructure exit code is an ordinary observation. */
  preflight?: boolean;
};

/** Calls that share one workspace. Each rejects with a `TargetError` if the target cannot run. */
export type Session = {
  /** Issues a case's steps. A denied call rejects with an `InputError`. */
  runCase(
    testCase: Case,
    naming: { label: string; provenance: Observation["provenance"] },
  ): Promise<CaseRun>;
  /** One further call, recorded as `evaluator-chosen`. On a canned arm its answers reply. */
  call: CallTarget;
  /** Every call so far as the target answered it, for local scorers. Never store or show this. */
  unredacted(): Transcript;
};

/** One snapshot of a project, and the means to call it in any arm. */
export type Testbed = {
  /** As its author wrote it, with any secret that it holds. */
  evaluation: Evaluation;
  /** Removes what the sessions remove from their observations. */
  redactor: Scrubber;
  provenance: Provenance;
  /** What the target is given, from the host and from its `envFile`. Never store or show the values. */
  variables: NodeJS.ProcessEnv;
  /** What the user should know before the target is called. */
  notices: string[];
  /** A file's text as the snapshot holds it, by its path from the project root. */
  readFile(path: string): Promise<string>;
  /**
   * Finds, before any trial, what would stop an arm. Rejects with an `InputError` for a denied
   * call or a mutation that does not apply, and a `TargetError` for a target that cannot start.
   */
  prepare(arm: Arm): Promise<Readiness>;
  /** Asks a deployment arm for its release again. Any other arm is as ready as it was. */
  confirm(arm: Arm): Promise<Readiness>;
  /** Runs `use` in a workspace that no earlier call has left a trace in. Prepares the arm first. */
  withSession<T>(
    arm: Arm,
    options: SessionOptions,
    use: (session: Session) => Promise<T>,
  ): Promise<T>;
  /** What the sandbox has blocked so far: for each program, a sentence and the line that allows it. */
  blockedConnections(): string[];
  /** Ends every process and removes every workspace. */
  close(): Promise<void>;
};
