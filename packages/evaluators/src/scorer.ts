import type {
  CallTarget,
  Case,
  CheckResults,
  Criterion,
  Expectation,
  Grade,
  JsonObject,
  Judgment,
  Step,
  Transcript,
} from "@plumbline/contracts";
import type { Receipt } from "@plumbline/judge-client";

/**
 * Judges some of a case's expectations. A case may have several scorers, whose judgments are merged.
 *
 * @example
 * const short: Scorer = {
 *   identity: { longest: 200 },
 *   needs: { realText: true },
 *   answers: ({ id }) => id === "short",
 *   async score(_, { steps }) {
 *     const disposition = (steps.at(-1)?.output ?? "").length < 200 ? "held" : "violated";
 *     const dispositions = [{ expectationId: "short", disposition, observationIds: [] }];
 *     return { dispositions, findings: [], grades: {} };
 *   },
 * };
 */
export type Scorer = {
  /**
   * What decides its answers, beside the evaluation itself. All scorers' keys are merged into the
   * evaluator's identity, and a run is resumed or merged only while that stays the same.
   */
  identity: JsonObject;
  needs?: Needs;
  /** Set where it keeps its own grades from run to run. It then heeds `recheck`. */
  store?: GradeStore;
  /** Where all else that decides a grade is known, its digest. Grades then hold from run to run. */
  gradingKey?: string;
  /** No two scorers answer the same expectation. */
  answers(expectation: Expectation): boolean;
  /** A call that failed has no answer to grade, so only a scorer that has this is asked about it. */
  answersAfterFailedCall?(expectation: Expectation): boolean;
  /**
   * `testCase.expectations` holds only those that it is asked about. One that it cannot judge is
   * `unscored` in the result. It rejects with an `EvaluatorError` where it could not run at all.
   */
  score(testCase: Case, transcript: Transcript, context: ScoringContext): Promise<Scored>;
  /** Ends any process that it keeps between calls. */
  close?(): Promise<void>;
};

/** `calls` are those that the scorer made itself, and judged in place of the planned steps. */
export type Scored = Judgment & { calls?: Step[] };

export type Needs = {
  /**
   * It runs on this machine, and reads the case and the transcript before secrets are removed.
   * That text is stored nowhere, so it scores as soon as the target has answered.
   */
  realText?: true;
  /** It calls the target itself, through `context.session`, so the trial's session stays open. */
  session?: true;
  /** Nothing else bounds how many of its calls run at once. */
  slot?: true;
  /** It does not itself try again after a failure. */
  retries?: true;
};

export type ScoringContext = Asking & {
  /** Which trial of its case this is, or which repeat of a labelled example, from 1. */
  trial: number;
  /** The criteria that the expectations name. */
  criteria: Criterion[];
  /** Removes secrets. A result is redacted anyway, so call it only before cutting a text short. */
  redact(text: string): string;
  /** What the checks made of the transcript before redaction. */
  checked: CheckResults;
  /** For a scorer that needs it. A labelled example has none. */
  session?: TargetAccess;
};

/** Calls in a trial's own workspace. `label` starts their observations' IDs, as in `trial-2`. */
export type TargetAccess = { call: CallTarget; label: string };

/** How a grade is asked for. */
export type Asking = {
  /** Awaited before a grade is asked for, and not where a stored one serves. */
  beforeAsking?: () => Promise<void>;
  /** Asks again, and leaves the stored grade as it is. A name that was given before may reuse its answer. */
  recheck?: boolean | string;
  /** Told what a model's answer cost, also where it was stored earlier. */
  onReceipts?: (receipts: readonly Receipt[]) => void;
  /** Told of the stored grade that a fresh one replaces. */
  onReplaced?: (grade: Grade, receipts: readonly Receipt[]) => void;
};

/** The grades that are kept from run to run. */
export type GradeStore = {
  /** Retires them all, for later runs too. */
  forget(): Promise<void>;
  /** When that was last done, as an ISO time. */
  forgottenAt(): Promise<string | undefined>;
};
