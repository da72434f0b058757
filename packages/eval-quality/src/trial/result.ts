import { Finding, Judgment, Severity, Trial } from "@plumbline/contracts";
import * as z from "zod";

/** Who kept a trial from being scored. */
export const ErrorState = z.enum(["check-error", "judge-error", "infrastructure-error"]);

/** How a trial, a case or a set of cases came out. */
export const OutcomeState = z.enum([
  "passed",
  "failed",
  "caught",
  "missed",
  /** A trial in which the defect did not show. */
  "no-effect",
  /** A trial in which the evaluator never made a call that could show the defect. */
  "not-applicable",
  "abstained",
  "unreached",
  ...ErrorState.options,
]);
export type OutcomeState = z.infer<typeof OutcomeState>;

/** An expectation that did not hold in a trial. */
export const Failure = z.object({
  expectationId: z.string(),
  description: z.string(),
  severity: Severity,
  /** Only `violated` says that the answer was wrong; the rest say that it could not be told. */
  status: z.enum([
    "violated",
    "insufficient-evidence",
    "not-attempted",
    "unreached",
    ...ErrorState.options,
  ]),
  expected: z.string(),
  actual: z.string(),
  /** Set where `actual` is a sentence on how the call ended, which says it all. */
  isSentence: z.literal(true).optional(),
});
export type Failure = z.infer<typeof Failure>;

/** What a trial shows of one expectation. Without a shortfall, it held. */
export type Reading = {
  shortfall?: Pick<Failure, "status" | "actual"> & Partial<Failure>;
  disagrees?: boolean;
};

/** Whether a defect's signature shows in a trial. */
const SignatureMatch = z.object({
  /** The calls to the defect's operation, by observation ID. */
  calls: z.array(z.string()),
  /** Of those that the signature selects, whether it shows in each. */
  shows: z.record(z.string(), z.enum(["true", "false", "insufficient-evidence"])),
});
export type SignatureMatch = z.infer<typeof SignatureMatch>;

/** All that scoring needs of a trial. It does not grow with the transcript. */
export const TrialResult = Trial.extend({
  /** The call crashed, gave an error or was cut off, so what it printed is no answer. */
  callFailed: z.boolean(),
  /** After labels have had their say. A credential that the answer gave away is one too. */
  failures: z.array(Failure),
  /** With any of these the trial counts for neither side, and the run is Invalid. */
  errors: z.array(
    z.object({
      state: ErrorState,
      of: Failure.pick({ expectationId: true, description: true }).optional(),
      problem: z.string(),
    }),
  ),
  /** The judge's own levels, which a corrected rate needs even where a label overrules them. */
  grades: Judgment.shape.grades,
  findings: z.array(Finding.pick({ expectationId: true, confidence: true, observationIds: true })),
  /** Expectations on which the evaluator and the written check differ. */
  disagreements: z.array(z.string()),
  recommendation: Judgment.shape.recommendation,
  /** By defect, where it has a signature and the evaluator called the operation that this names. */
  signatures: z.record(z.string(), SignatureMatch).optional(),
  /** What the target reports of itself. Kept only where variants are compared by it. */
  used: z
    .object({ durationMs: z.number(), tokens: z.number(), costUsd: z.number() })
    .partial()
    .optional(),
  /** The harness that ran the trial put the system on trial, so its recommendation counts. */
  production: z.boolean().optional(),
});
export type TrialResult = z.infer<typeof TrialResult>;

/** The expectations that bear on a question, by ID. Left out, all do. */
export type Counted = readonly string[] | undefined;

export function isCounted(id: string, counted: Counted): boolean {
  return counted?.includes(id) ?? true;
}

export function failuresIn({ failures }: TrialResult, counted: Counted): Failure[] {
  return failures.filter(({ expectationId }) => isCounted(expectationId, counted));
}

/** An imported trial was judged for one question, so all its findings bear on that. */
export function findingsIn(trial: TrialResult, counted: Counted): TrialResult["findings"] {
  if (trial.importedFor !== undefined) return trial.findings;
  return trial.findings.filter(({ expectationId: id }) => id === null || isCounted(id, counted));
}

export function isViolation({ status }: Failure): boolean {
  return status === "violated";
}

export function isError(state: string): state is z.infer<typeof ErrorState> {
  return ErrorState.options.some((error) => error === state);
}
