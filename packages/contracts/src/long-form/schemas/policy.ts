import * as z from "zod";
import { Json, Severity } from "../../model/index.js";
import { Count, Digest, lineage, Prose, Share, Slug } from "../../schemas/vocabulary.js";

/** `policy/scoring-policy.json`. */
export const ScoringPolicy = z.strictObject({
  $schema: z.string().optional(),
  ...lineage(2),
  policyId: Slug.optional(),
  severityFloor: Severity,
  confidenceThreshold: Share,
  catchThreshold: Share,
  minimumTrialCount: z.int().min(1),
  reExecutionCap: Count.optional(),
  remediationCap: Count.optional(),
  regexMatchStepBudget: z.int().min(1).optional(),
});
export type ScoringPolicy = z.infer<typeof ScoringPolicy>;

const Snapshot = z.strictObject({ modelSnapshot: Prose });

/** `policy/evaluator-conditions.json`. */
export const Conditions = z.strictObject({
  schemaVersion: z.literal(1).optional(),
  modelSnapshot: Prose.optional(),
  systemPromptDigest: Digest.optional(),
  judge: Snapshot.optional(),
  evaluator: Snapshot.optional(),
});
export type Conditions = z.infer<typeof Conditions>;

export const LabelItem = z
  .strictObject({
    rubricId: z.string(),
    criterionId: z.string(),
    response: z.string(),
    responseKind: z.enum(["text", "json"]).optional(),
    expectedLevel: z.int(),
    input: Json.optional(),
    reference: z.string().optional(),
    drawnFrom: z
      .strictObject({
        run: z.string(),
        caseId: z.string(),
        population: z.string().optional(),
        results: z.string().optional(),
      })
      .optional(),
    afterJudge: z.boolean().optional(),
  })
  .refine(
    // A target can answer nothing, and leaving that out would bias a random sample.
    ({ response, drawnFrom }) => response !== "" || drawnFrom !== undefined,
    { path: ["response"], error: "is empty; give the text to grade" },
  );
export type LabelItem = z.infer<typeof LabelItem>;

/** `policy/judge-calibration.json`. */
export const LabelsFile = z.object({ items: z.array(LabelItem) });
