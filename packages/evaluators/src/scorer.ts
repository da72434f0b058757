import type {
  CallTarget,
  Case,
  Expectation,
  JsonObject,
  Judgment,
  Transcript,
} from "@plumbline/contracts";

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
  /** What decides its answers. A run is resumed or merged only while this stays the same. */
  identity: JsonObject;
  needs?: Needs;
  /** The first scorer to say yes is asked about the expectation. */
  answers(expectation: Expectation): boolean;
  /**
   * `testCase.expectations` holds only those that it is asked about. One that it cannot judge is
   * `unscored` in the result. It rejects with an `EvaluatorError` where it could not run at all.
   */
  score(testCase: Case, transcript: Transcript, context: ScoringContext): Promise<Judgment>;
  /** Ends any process that it keeps between calls. */
  close?(): Promise<void>;
};

export type Needs = {
  /**
   * It runs on this machine, and reads the case and the transcript before secrets are removed.
   * That text is stored nowhere, so it scores as soon as the target has answered.
   */
  realText?: true;
  /** It calls the target itself, through `context.call`, so the trial's session stays open. */
  session?: true;
  /** Nothing else bounds how many of its calls run at once. */
  slot?: true;
  /** It does not itself try again after a failure. */
  retries?: true;
};

export type ScoringContext = {
  /** Which trial of its case this is, from 1. */
  trial: number;
  /** Removes secrets. All that a scorer returns goes through it, so call it only before cutting a text short. */
  redact(text: string): string;
  /** Given to a scorer that needs the session. */
  call?: CallTarget;
};
