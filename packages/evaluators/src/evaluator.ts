import type {
  Case,
  Criterion,
  EvaluatorSettings,
  Example,
  Grade,
  JsonObject,
  Judgment,
  ModelSettings,
  Transcript,
  TrialRecord,
} from "@plumbline/contracts";
import type { Asker, WaitReporter } from "@plumbline/judge-client";
import type { Asking, Scorer, ScoringContext } from "./scorer.js";

export type SettingsOf<Kind> = Extract<EvaluatorSettings, { kind: Kind }>;

export type EvaluatorOptions = {
  /** Called once, and only when the evaluator needs a model. */
  connect: (settings: ModelSettings) => Asker | Promise<Asker>;
  /** The host's variables. A program gets only the basic ones and those that it lists. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Is told what an agent's turns wait for. */
  waits?: WaitReporter;
};

/** All of an evaluation's scorers. `store` and `gradingKey` are of those that grade its rubrics. */
export type Evaluator = Pick<Scorer, "identity" | "store" | "gradingKey"> & {
  scorers: readonly Scorer[];
  /** The part of `identity` that grades depend on, so that editing a script retires none. */
  judgeIdentity: JsonObject;
  /** Set, with no scorers, where another harness ran and judged the trials. */
  records?: TrialRecord[];
  /** Asks each scorer, by default of all, about its part of the case, and merges what they say. */
  judge(trial: TrialToJudge, scorers?: readonly Scorer[]): Promise<Judged>;
  /** Grades one example by the scorer that grades the criterion in a trial. For a preference it is a `pairExample`. */
  grade(criterion: Criterion, example: Example, grading: Grading): Promise<Grade>;
  /** Ends the processes that its scorers keep. */
  close(): Promise<void>;
};

export type TrialToJudge = Partial<
  Pick<ScoringContext, "beforeAsking" | "redact" | "session" | "checked">
> & {
  case: Case;
  transcript: Transcript;
  /** Counts from 1. */
  index: number;
  /** What was said of this transcript before. It stands, and only what it leaves unscored is asked again. */
  earlier?: Judgment;
};

/** An agent adds its own calls to the transcript. Otherwise it comes back as given. */
export type Judged = { transcript: Transcript; judgment: Judgment };

export type Grading = Asking & {
  /** The example's place among its criterion's labels, from 0. */
  index: number;
  /** Counts from 1. Each repeat is a question of its own, with its own stored answer. */
  repeat: number;
};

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
