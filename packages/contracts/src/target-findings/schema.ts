import * as z from "zod";
import { Severity } from "../model/index.js";
import { Count, INVOCATION_ID, Prose, SafePath, setOf } from "../schemas/vocabulary.js";

const Name = z.string().min(1);
const InvocationId = z
  .string()
  .regex(INVOCATION_ID, "must be a run's ID, such as 20270102T093000000Z-1a2b3c4d");
const Trials = setOf(z.int().min(1)).min(1);

const ScoredRunId = z.strictObject({ run: InvocationId, score: InvocationId });

/** How a probe came out. `votes` are the states of its trials, in order. */
const ProbeResult = z.strictObject({
  caught: z.boolean().nullable(),
  caughtCount: Count,
  validCount: Count,
  votes: z.array(Name),
});
export type ProbeResult = z.infer<typeof ProbeResult>;

/** A probe, or one case of it. Only a short form has more than one. */
const cited = { probe: Name, case: Name.optional() };

const FindingEvidence = z
  .strictObject({
    ...ScoredRunId.shape,
    ...cited,
    trials: Trials,
    trialCount: z.int().min(2),
    qualification: z.enum(["baseline-pass", "baseline-known-failing"]),
    paths: z.array(Name).min(1),
    finding: z.string().regex(/^F-\d{3,}$/, "must look like F-001"),
    gapView: z.strictObject({ probeClass: Name, ...ProbeResult.shape }),
    reproducedBy: ScoredRunId.extend({ ...cited, trials: Trials }),
    record: SafePath,
    excerpt: Prose,
  })
  .partial();
export type FindingEvidence = z.infer<typeof FindingEvidence>;

const Measurement = z.strictObject({
  partitions: z
    .array(
      z.strictObject({
        partition: z.enum(["development", "held-out", "both"]),
        before: ScoredRunId.nullable(),
        after: ScoredRunId,
      }),
    )
    .min(1)
    .max(2),
  probes: z
    .array(z.strictObject({ ...cited, before: ProbeResult.nullable(), after: ProbeResult }))
    .min(1),
});
export type Measurement = z.infer<typeof Measurement>;

const TargetFinding = z.strictObject({
  id: z.string().regex(/^T-\d{3,}$/, "must look like T-001"),
  summary: Prose,
  source: z.enum([
    "clean-control-failure",
    "intermittent-behavior",
    "behavior-failure",
    "isolation-violation",
    "process-finding",
    "authoring",
  ]),
  evidence: FindingEvidence,
  behaviorId: Name.nullable(),
  severity: Severity,
  target: z.strictObject({ artifact: SafePath, change: Prose }),
  disposition: z.discriminatedUnion(
    "decision",
    [
      z.strictObject({ decision: z.literal("undecided") }),
      z.strictObject({ decision: z.literal("declined"), reason: Prose }),
      z.strictObject({ decision: z.literal("new-pr"), handoff: SafePath }),
      z.strictObject({ decision: z.literal("this-pr"), measurement: Measurement.optional() }),
    ],
    "must be undecided, declined, new-pr or this-pr",
  ),
});
export type TargetFinding = z.infer<typeof TargetFinding>;

/** `target-findings.json`: what is wrong with the target, and what was decided about it. */
export const TargetFindingsFile = z.strictObject({
  $schema: z.string().optional(),
  schemaVersion: z.literal(1, "must be 1"),
  evaluationId: Name,
  findings: z.array(TargetFinding),
});
