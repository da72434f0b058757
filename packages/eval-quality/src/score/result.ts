import * as z from "zod";
import { Suspect } from "../catch/sequential-test.js";
import { Reason, Verdict } from "../reason.js";
import { Failure, OutcomeState, TrialResult } from "../trial/result.js";
import { CaseTally } from "../trial/tally.js";

export const TrialScore = z.object({
  index: z.int(),
  state: OutcomeState,
  failures: z.array(Failure),
});
export type TrialScore = z.infer<typeof TrialScore>;

/** One case's result on one arm, over its trials. */
export const CaseScore = CaseTally.extend({
  caseId: z.string(),
  state: OutcomeState,
  trials: z.array(TrialScore),
  /** Set where the case was suspected of catching a defect. */
  suspects: z.array(Suspect).optional(),
});
export type CaseScore = z.infer<typeof CaseScore>;

/** The share of some trials that passed, beside the least that is asked of it. */
export const PassRate = z.object({
  cases: z.int(),
  /** With `clusterBy`, how many independent cases those are worth. */
  effectiveCases: z.number().optional(),
  trials: z.int(),
  passed: z.int(),
  /** Null where no trial counts. */
  rate: z.number().nullable(),
  /** Allows for the judge's errors on random labels. Where it is given, it meets the minimum. */
  correctedRate: z.number().optional(),
  minimum: z.number().optional(),
  meetsMinimum: z.boolean().optional(),
});
export type PassRate = z.infer<typeof PassRate>;

export const ExpectationRate = PassRate.extend({
  expectationId: z.string(),
  description: z.string(),
  /** It only says that the call worked. */
  precondition: z.literal(true).optional(),
  /** The trials in which it could not be scored. They have not passed, so `rate` is only a floor. */
  unscored: z.int().optional(),
});
export type ExpectationRate = z.infer<typeof ExpectationRate>;

/** How the cases did on one arm. With a planted defect, the state is `caught` or `missed`. */
export const ArmScore = z.object({
  id: z.string(),
  armId: z.string(),
  description: z.string(),
  heldOut: z.boolean(),
  state: OutcomeState,
  verdict: Verdict,
  /** Every reason for that verdict; none for PASS. */
  reasons: z.array(Reason),
  /** The worst that the evaluator recommended in any trial. */
  recommendation: TrialResult.shape.recommendation,
  /** Expectations on which the evaluator and the written check differ. */
  disagreements: z.array(z.string()),
  /** The cases that have trials, in the evaluation's order. */
  cases: z.array(CaseScore),
});
export type ArmScore = z.infer<typeof ArmScore>;

/** How the cases did on the unchanged target. It has no rates where it has no trial. */
export const TargetScore = ArmScore.extend({
  /** The share of its trials that passed. */
  passRate: z.number().optional(),
  /** The expectations that have no minimum of their own, taken together. */
  overall: PassRate.optional(),
  /** In the order written. */
  expectations: z.array(ExpectationRate).optional(),
});
export type TargetScore = z.infer<typeof TargetScore>;

export const RunScore = z.object({
  evaluationId: z.string(),
  partition: z.enum(["development", "held-out", "both"]),
  /** Two scores must share these to be compared. */
  thresholds: z.object({ confidenceThreshold: z.number(), catchThreshold: z.number() }),
  verdict: Verdict,
  /** Every reason for that verdict; none for PASS. */
  reasons: z.array(Reason),
  /** Why the evaluation, rather than the target, falls short. */
  weaknesses: z.array(Reason),
  warnings: z.array(Reason),
  /** One entry for each question that the unchanged target must pass. An `evaluation.yaml` asks one. */
  unchanged: z.array(TargetScore),
  /** Sorted by ID. */
  defects: z.array(ArmScore),
});
export type RunScore = z.infer<typeof RunScore>;
