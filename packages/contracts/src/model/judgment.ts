import * as z from "zod";
import { Severity } from "./case.js";
import { Channel } from "./observation.js";
import { Transcript } from "./transcript.js";

/** What an evaluator made of one check. */
export const Disposition = z.object({
  expectationId: z.string(),
  /** `unscored`: the scorer itself failed, as `note` says. A resumed run tries it again. */
  disposition: z.enum(["held", "violated", "not-attempted", "unscored"]),
  observationIds: z.array(z.string()),
  note: z.string().optional(),
});
export type Disposition = z.infer<typeof Disposition>;

/** A claim that the target is at fault, with the evidence quoted. */
export const Finding = z.object({
  expectationId: z.string().nullable(),
  summary: z.string(),
  confidence: z.number(),
  observationIds: z.array(z.string()),
  quotes: z.array(
    z.object({ quote: z.string(), channel: Channel, artifactId: z.string().optional() }),
  ),
  /** Left out, the finding has its expectation's severity. */
  severity: Severity.optional(),
});
export type Finding = z.infer<typeof Finding>;

/** A judge's failure is a value of its own, so that it can never pass for a level. */
export const Grade = z.discriminatedUnion("status", [
  z.object({
    status: z.literal("graded"),
    level: z.int(),
    note: z.string(),
    /** Of a pair that a judge compared: its `Choice` as given, and when swapped, with the swap undone. */
    orders: z.tuple([z.int(), z.int()]).optional(),
  }),
  z.object({ status: z.literal("unscored"), problem: z.string() }),
]);
export type Grade = z.infer<typeof Grade>;

/** An evaluator's whole answer for one trial. It knows nothing of arms and defects. */
export const Judgment = z.object({
  dispositions: z.array(Disposition),
  findings: z.array(Finding),
  /** By criterion key. */
  grades: z.record(z.string(), Grade),
  recommendation: z.enum(["PASS", "CONCERNS", "FAIL"]).optional(),
});
export type Judgment = z.infer<typeof Judgment>;

/** Whether a check came out as its expectation wants, and if not, why. */
export const CheckOutcome = z.discriminatedUnion("status", [
  z.object({ status: z.literal("held") }),
  z.object({
    status: z.enum(["violated", "insufficient-evidence", "check-error"]),
    /** Left out where `actual` is a sentence that says it all. */
    expected: z.string().optional(),
    actual: z.string(),
  }),
]);
export type CheckOutcome = z.infer<typeof CheckOutcome>;

/** What checks made of the target's real words, which a redacted transcript may no longer show. */
export const CheckResults = z.object({
  /** By expectation. */
  checks: z.record(z.string(), CheckOutcome),
  /** Whether a defect's signature shows: by defect, then by observation. */
  signatures: z
    .record(z.string(), z.record(z.string(), z.enum(["true", "false", "insufficient-evidence"])))
    .optional(),
});
export type CheckResults = z.infer<typeof CheckResults>;

/** The unit of concurrency, of the journal, of resuming and of sharding. `index` counts from 1. */
export const Trial = z.object({
  /** Left out for the target as it is written, whose trials decide the verdict. */
  variantId: z.string().optional(),
  armId: z.string(),
  caseId: z.string(),
  index: z.int().min(1),
  /**
   * Set where another harness ran it, for the one result of this ID: a defect's, or the unchanged
   * target's. Our own trials count for every result on their arm.
   */
  importedFor: z.string().optional(),
});
export type Trial = z.infer<typeof Trial>;

/** The trial that a record or a result is of, and nothing else of it. */
export function trialOf({ variantId, armId, caseId, index, importedFor }: Trial): Trial {
  return {
    ...(variantId !== undefined && { variantId }),
    armId,
    caseId,
    index,
    ...(importedFor !== undefined && { importedFor }),
  };
}

/** Whether a trial is among those of a result: a defect's, or the unchanged target's. */
export function countsFor(trial: Trial, result: { id: string; armId: string }): boolean {
  return trial.armId === result.armId && (trial.importedFor ?? result.id) === result.id;
}

/** What one trial saw and how it was judged. */
export const TrialRecord = Trial.extend({
  transcript: Transcript,
  /** Left out by another harness and by the first release; `assessTrial` then runs the checks. */
  checked: CheckResults.optional(),
  /** Redaction changed the transcript or the case. */
  redacted: z.boolean().optional(),
  judgment: Judgment,
  /** Set on an imported record that puts the system on trial: its recommendation then counts. */
  production: z.boolean().optional(),
  /** Why an imported record cannot be trusted. Any entry makes the run Invalid. */
  faults: z.array(z.string()).optional(),
  /** What its harness saw opened without a grant. Each is among the faults too. */
  ungrantedPaths: z.array(z.string()).optional(),
});
export type TrialRecord = z.infer<typeof TrialRecord>;
