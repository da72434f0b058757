import { Severity } from "@plumbline/contracts";
import * as z from "zod";

export const Verdict = z.enum(["PASS", "CONCERNS", "FAIL", "Invalid"]);
export type Verdict = z.infer<typeof Verdict>;

/** How a trial, case or probe came out, given what it was expected to do. */
export const OutcomeState = z.enum([
  "passed-clean-control",
  "false-positive",
  "caught",
  "missed",
  /** A trial in which the defect did not show. */
  "confirmed",
  /** A trial in which the evaluator never called the defect's operation. */
  "not-applicable",
  "abstained",
  "unreached",
  "oracle-error",
  "judge-error",
  "infrastructure-error",
]);
export type OutcomeState = z.infer<typeof OutcomeState>;

const ProbeClass = z.enum(["defect", "gameability", "zero-action"]);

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
    "oracle-error",
    "judge-error",
    "infrastructure-error",
  ]),
  expected: z.string(),
  actual: z.string(),
});
export type Failure = z.infer<typeof Failure>;

export const TrialScore = z.object({
  index: z.int(),
  state: OutcomeState,
  failures: z.array(Failure),
});
export type TrialScore = z.infer<typeof TrialScore>;

/** What most trials of a case say of the target. A flaky case is `undecided`. */
export const CaseTally = z.object({
  outcome: z.enum(["pass", "fail", "undecided"]),
  passed: z.int(),
  failed: z.int(),
});
export type CaseTally = z.infer<typeof CaseTally>;

/** An expectation that failed with a defect, and what the confirming trials made of that. */
export const Suspect = z.object({
  expectationId: z.string(),
  status: z.enum([
    "confirmed",
    /** The two arms did not differ by more than chance would have them. */
    "chance",
    /** It mostly fails without the defect too. */
    "control-fails",
    /** It passed without the defect at first, and then no more. */
    "outage",
    /** Trials are missing or unscored, or another expectation of the case was confirmed first. */
    "unfinished",
  ]),
  /** Each round is one trial with the defect and one without. */
  rounds: z.int(),
  failedWithDefect: z.int(),
  failedWithout: z.int(),
});
export type Suspect = z.infer<typeof Suspect>;

/** One case's result on one probe, over its trials. */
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
});
export type ExpectationRate = z.infer<typeof ExpectationRate>;

/** A clean control's or a defect's result, over all its cases and trials. */
export const ProbeScore = z.object({
  probeId: z.string(),
  armId: z.string(),
  class: ProbeClass,
  expects: z.enum(["pass", "fail"]),
  description: z.string(),
  severity: Severity,
  heldOut: z.boolean(),
  /** Reduced across cases and trials. */
  state: OutcomeState,
  verdict: Verdict,
  /** Every reason on the verdict's rung; empty for PASS. */
  reasons: z.array(z.string()),
  /** Enough trials were scored, and each reached its steps. */
  comparable: z.boolean(),
  /** For a clean control, the share of its trials that passed. */
  passRate: z.number().optional(),
  /** For a clean control: the expectations that have no minimum of their own, taken together. */
  overall: PassRate.optional(),
  /** For a clean control, in the order written. */
  expectations: z.array(ExpectationRate).optional(),
  /** The worst that the evaluator recommended in any trial. */
  recommendation: z.enum(["PASS", "CONCERNS", "FAIL"]).optional(),
  /** Expectations on which the evaluator and the contract's own check differ. */
  disagreements: z.array(z.string()),
  /** The cases that have records, in the evaluation's order. */
  cases: z.array(CaseScore),
});
export type ProbeScore = z.infer<typeof ProbeScore>;

/** How many of a class's planted defects the evaluation noticed. */
export const ClassStrength = z.object({
  class: ProbeClass,
  eligible: z.int(),
  caught: z.int(),
  rate: z.number().nullable(),
  floor: z.number(),
  decision: z.enum(["meets", "does-not-meet"]),
  basis: z.enum(["rate-meets-floor", "rate-below-floor", "no-eligible-probe", "not-comparable"]),
});
export type ClassStrength = z.infer<typeof ClassStrength>;

export const GapScore = z.object({
  rule: z.string(),
  severity: Severity,
  advice: z.string(),
  /** The unexpired waiver that keeps the gap out of the verdict. */
  waiverId: z.string().optional(),
});
export type GapScore = z.infer<typeof GapScore>;

/** The whole result of a run, as plain JSON. */
export const Score = z.object({
  evaluationId: z.string(),
  partition: z.enum(["development", "held-out", "both"]),
  /** The thresholds that two scores must share to be compared. */
  thresholds: z.object({
    severityFloor: Severity,
    confidenceThreshold: z.number(),
    catchThreshold: z.number(),
    minimumTrialCount: z.int(),
  }),
  verdict: Verdict,
  /** Every reason on the verdict's rung; empty for PASS. */
  reasons: z.array(z.string()),
  /** Sorted by ID. */
  probes: z.array(ProbeScore),
  /** One entry for each class that has a probe or a declared floor. */
  strength: z.array(ClassStrength),
  /** Why the evaluation, rather than the target, falls short. */
  weaknesses: z.array(z.string()),
  warnings: z.array(z.string()),
  gaps: z.array(GapScore),
  /** When the waivers were checked for expiry. Absent without any, since time then plays no part. */
  scoredAt: z.iso.datetime().optional(),
});
export type Score = z.infer<typeof Score>;
