import * as z from "zod";
import { Channel, JsonObject, Observation, Severity } from "./model/index.js";
import { Count, Digest, lineage, Money, numberedId, Share, Slug } from "./schemas/vocabulary.js";

// The files that another harness hands in. What scoring never reads may be left out.

const Name = z.string().min(1);
const Names = z.array(z.string());

const Reference = z.discriminatedUnion("storage", [
  z.strictObject({
    storage: z.literal("public"),
    path: Name,
    privateRef: z.null(),
    digest: Digest,
  }),
  z.strictObject({
    storage: z.literal("private"),
    path: z.null(),
    privateRef: Name,
    digest: Digest,
  }),
]);

const ResourceUse = z.strictObject({
  toolCalls: Count,
  inputTokens: Count,
  outputTokens: Count,
  wallClockSeconds: z.number().min(0),
  costUsd: Money,
});

const Quotation = z
  .strictObject({
    quote: Name,
    channel: Channel,
    artifactId: Slug.nullable(),
  })
  .refine(({ channel, artifactId }) => (channel === "artifact") === (artifactId !== null), {
    path: ["artifactId"],
    error: "must name the file on the channel artifact, and be null on any other",
  });

const finding = {
  findingId: numberedId("F"),
  oracleId: Name.nullable(),
  probeId: Name,
  behaviorId: Name.nullable(),
  severity: Severity,
  summary: z.string(),
  confidence: Share,
  evidenceArtifacts: z.array(Reference).optional(),
};

const SealedFinding = z.discriminatedUnion("findingType", [
  z.strictObject({
    findingType: z.literal("defect"),
    ...finding,
    observationIds: Names.min(1),
    quotedEvidence: z.array(Quotation).min(1),
  }),
  z.strictObject({
    findingType: z.enum(["observation", "confirmation"]),
    ...finding,
    observationIds: Names,
  }),
]);

/** One trial of one probe. */
export const SealedRunRecord = z.strictObject({
  ...lineage(8),
  runId: Name,
  conditionArm: Name,
  mode: z.enum(["contract-scoring", "production"]),
  /** Needed where the evaluation has more than one case. */
  caseId: Name.optional(),
  /** Of the change that the arm made. `sealRecords` writes it. */
  mutationDigest: Digest.optional(),
  trialIndex: z.int().min(1),
  contractDigest: Digest,
  sealedBriefDigest: Digest,
  evaluatorConfigurationDigest: Digest,
  evaluatorRecommendation: z.enum(["PASS", "CONCERNS", "FAIL"]),
  observations: z
    .array(Observation)
    .refine(
      (all) => new Set(all.map(({ sequence }) => sequence)).size === all.length,
      "must each have a sequence of their own",
    ),
  findings: z.array(SealedFinding),
  oracleDispositions: z.array(
    z.strictObject({
      oracleId: Name,
      disposition: z.enum(["held", "violated", "not-attempted"]),
      observationIds: Names,
      note: z.string().nullable(),
    }),
  ),
  judgeResults: z.array(
    z.strictObject({
      rubricId: Name,
      criterionId: Name,
      score: z.int().nullable(),
      note: z.string().nullable(),
    }),
  ),
  actionsArtifact: Reference.optional(),
  isolationManifestArtifact: Reference.optional(),
  resourceUse: ResourceUse.optional(),
  evidenceDisclosure: z
    .strictObject({ truncationBound: z.int().nullable(), reportedIncomplete: z.boolean() })
    .optional(),
});
export type SealedRunRecord = z.infer<typeof SealedRunRecord>;

/** What an evaluator must never be shown. */
export const ForbiddenInput = z.enum([
  "original-spec",
  "source-code",
  "repository",
  "builder-transcript",
  "implementation-logs",
  "comparator-results",
  "human-labels",
]);

/** A harness's own account of what the evaluator of one trial set could reach. */
export const IsolationManifest = z.strictObject({
  ...lineage(1),
  runId: Name,
  contractDigest: Digest,
  evaluatorConfigurationDigest: Digest,
  violation: z.string().nullable(),
  allowedMounts: Names,
  observedMounts: Names,
  networkAllowlist: Names,
  observedNetworkTargets: Names,
  toolAllowlist: Names,
  observedToolCalls: Names,
  forbiddenInputAccounting: z.record(
    ForbiddenInput,
    z.strictObject({ withheld: z.boolean(), note: z.string().nullish() }),
  ),
  contractId: z.string().optional(),
  conditionArm: z.string().optional(),
  modelSnapshot: z.string().optional(),
  systemPromptDigest: Digest.optional(),
  workspaceIdentity: z.string().optional(),
  actualResourceUse: ResourceUse.optional(),
  resourceCeilings: JsonObject.optional(),
});
export type IsolationManifest = z.infer<typeof IsolationManifest>;

/** Parsing adds nothing, so a parsed configuration has the digest of the written one. */
export const EvaluatorConfiguration = z.strictObject({
  ...lineage(1),
  sealedBriefDigest: Digest,
  evaluatorIdentity: Name,
  modelSnapshot: Name,
  systemPromptDigest: Digest.optional(),
  decodingParameters: JsonObject,
  toolInventory: Names.optional(),
  permissionInventory: Names.optional(),
  budgets: JsonObject.optional(),
  seed: z.int().nullish(),
  judgeConfiguration: z
    .strictObject({ modelSnapshot: Name, systemPromptDigest: Digest.nullish() })
    .nullish(),
});
export type EvaluatorConfiguration = z.infer<typeof EvaluatorConfiguration>;

/** How a harness's scorer answered each labelled example, in the labels' order. */
export const CalibrationJudgments = z.strictObject({
  schemaVersion: z.literal(1),
  scorerConfigurationDigest: Digest,
  items: z.array(
    z.strictObject({
      rubricId: Name,
      criterionId: Name,
      scorerInput: JsonObject,
      answer: z.int().nullable(),
    }),
  ),
});
export type CalibrationJudgments = z.infer<typeof CalibrationJudgments>;
