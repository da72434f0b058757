import { Severity } from "@plumbline/contracts";
import * as z from "zod";
import { RunScore } from "../score/result.js";

export const ProbeClass = z.enum(["defect", "gameability", "zero-action"]);

const ProbeFacts = z.object({
  class: ProbeClass,
  severity: Severity,
  /** Enough trials were scored, and each reached its steps. */
  comparable: z.boolean(),
});
export type ProbeFacts = z.infer<typeof ProbeFacts>;

/** How many of a class's planted defects the evaluation noticed. */
const ClassStrength = z.object({
  class: ProbeClass,
  eligible: z.int(),
  caught: z.int(),
  rate: z.number().nullable(),
  floor: z.number(),
  decision: z.enum(["meets", "does-not-meet"]),
  basis: z.enum(["rate-meets-floor", "rate-below-floor", "no-eligible-probe", "not-comparable"]),
});
export type ClassStrength = z.infer<typeof ClassStrength>;

const GapScore = z.object({
  rule: z.string(),
  severity: Severity,
  advice: z.string(),
  /** The unexpired waiver that keeps the gap out of the verdict. */
  waiverId: z.string().optional(),
});
export type GapScore = z.infer<typeof GapScore>;

const ContractScore = z.object({
  thresholds: z.object({ severityFloor: Severity, minimumTrialCount: z.int() }),
  /** By the ID of a clean control in `unchanged`, or of a probe in `defects`. */
  probes: z.record(z.string(), ProbeFacts),
  /** One entry for each class that has a probe or a declared floor. */
  strength: z.array(ClassStrength),
  gaps: z.array(GapScore),
  /** When the waivers were checked for expiry. Absent without any, since time then plays no part. */
  scoredAt: z.iso.datetime().optional(),
});

/** The whole result of a run, as plain JSON. */
export const Score = RunScore.extend({ contract: ContractScore.optional() });
export type Score = z.infer<typeof Score>;
