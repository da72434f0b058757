import type {
  CallTarget,
  Case,
  Criterion,
  EvaluatorSettings,
  Example,
  Grade,
  JsonObject,
  ModelSettings,
  Observation,
  TrialRecord,
} from "@plumbline/contracts";
import type { JudgeClient, Receipt, WaitReporter } from "@plumbline/judge-client";

export type SettingsOf<Kind> = Extract<EvaluatorSettings, { kind: Kind }>;

export type EvaluatorOptions = {
  /** Called once, and only when the evaluator needs a model. */
  connect: (settings: ModelSettings) => JudgeClient | Promise<JudgeClient>;
  /** The host's variables. A program gets only the basic ones and those that it lists. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Is told what an agent's turns wait for. */
  waits?: WaitReporter;
};

type Asking = {
  /** Awaited before a grade is asked for, and not where a stored one serves. */
  beforeAsking?: () => Promise<void>;
};

export type TrialToJudge = Asking & {
  case: Case;
  /** What the case's steps gave, each with the ID `<label>-<step>`. */
  observations: Observation[];
  /** What the checks made of them before redaction, where that changed anything. */
  unredacted?: TrialRecord["unredacted"];
  /** Counts from 1. */
  index: number;
  /** `trial-<n>`, or `attempt-<n>` while an agent is being qualified. */
  label: string;
  /** Lets a sealed-brief agent make calls of its own, in the trial's workspace. */
  callTarget: CallTarget;
};

/** An agent adds its own calls to the observations; other evaluators return them as given. */
export type Judged = Pick<TrialRecord, "observations" | "judgment">;

export type Grading = Asking & {
  /** The example's place among its criterion's labels, from 0. */
  index: number;
  /** Counts from 1. Each repeat is a question of its own, with its own stored answer. */
  repeat: number;
  /** Asks again, and leaves the stored grade as it is. A name that was given before may reuse its answer. */
  recheck?: boolean | string;
  /** Told what a model's answer cost when it was bought, be it now or earlier. */
  onReceipts?: (receipts: readonly Receipt[]) => void;
  /** Told of the stored grade that a fresh one replaces. */
  onReplaced?: (grade: Grade, receipts: readonly Receipt[]) => void;
};

/** The grades that an evaluator keeps from run to run. */
export type GradeStore = {
  /** Retires them all, for later runs too. */
  forget(): Promise<void>;
  /** When that was last done, as an ISO time. */
  forgottenAt(): Promise<string | undefined>;
};

type Grader = {
  /** Set where it keeps its grades. It then heeds `beforeAsking` and `recheck`. */
  store?: GradeStore;
  /** What decides this evaluator's answers, for the scoring version. */
  identity: JsonObject;
  /** Grades one example as it would grade a trial. */
  grade(criterion: Criterion, example: Example, grading: Grading): Promise<Grade>;
};

export type LiveEvaluator = Grader & {
  kind: "deterministic" | "command" | "sealed-brief-agent";
  /** Where all else that decides a grade is known, its digest. Grades then hold from run to run. */
  gradingKey?: string;
  judge(trial: TrialToJudge): Promise<Judged>;
};

/** Another harness ran the trials, so there are none to run. */
export type ImportedEvaluator = Grader & { kind: "records"; records: TrialRecord[] };

export type Evaluator = LiveEvaluator | ImportedEvaluator;

type Output = { stdout?: string; stderr?: string };

/** An evaluator or judge could not run, or broke its protocol. An unusable grade is no error. */
export class EvaluatorError extends Error {
  override readonly name = "EvaluatorError";
  readonly stdout: string;
  readonly stderr: string;

  constructor(message: string, { stdout = "", stderr = "" }: Output = {}, options?: ErrorOptions) {
    super(message, options);
    this.stdout = stdout;
    this.stderr = stderr;
  }
}
