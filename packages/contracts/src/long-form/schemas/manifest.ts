import * as z from "zod";
import { EvaluatorBlock, EvaluatorQualification } from "../../evaluator/schema.js";
import { CalibrationGateSchema, ModelSettingsSchema } from "../../schemas/model-settings.js";
import { breaks } from "../../schemas/parse.js";
import {
  Digest,
  EnvName,
  isSafePath,
  numberedId,
  Prose,
  SafePath,
  Share,
  Slug,
  setOf,
  Tier,
} from "../../schemas/vocabulary.js";
import { RegistryEntry } from "./registry.js";

const Phase = z
  .string()
  .refine(
    (phase) => ["process", "outcome"].includes(phase),
    breaks("operation-phases", 'must be "process" or "outcome"'),
  );

const ProvisionedPath = z
  .string()
  .refine(
    (path) => isSafePath(path.replace(/\/$/, "")),
    "must be a directory under launch.root, such as node_modules",
  );

/** `evaluation.json`. */
export const Manifest = z.strictObject({
  $schema: z.string().optional(),
  schemaVersion: z.literal(2).optional(),
  evaluationId: Slug.optional(),
  requirements: z.strictObject({ path: z.literal("requirements.md"), digest: Digest }).optional(),
  targetKind: z
    .enum(["agent", "skill", "workflow", "tool-use", "ai-feature", "test-review-mechanism"])
    .optional(),
  interface: z.enum(["cli", "api", "mcp"]).optional(),
  operationPhases: z.record(Slug, z.record(Slug, Phase)).optional(),
  registry: z.array(RegistryEntry).min(1),
  principalMappings: z
    .record(
      Slug,
      z.strictObject({
        interfaceId: Slug,
        environmentKey: EnvName,
        prefix: z.string().default(""),
      }),
    )
    .default({}),
  launch: z.strictObject({
    root: z.string().regex(/^(?![/\\]|[A-Za-z]:)./, "must be relative to this folder, such as .."),
    skillRoot: SafePath.optional(),
  }),
  workspace: z.strictObject({
    kind: z.enum(["git", "copy"]),
    provision: setOf(ProvisionedPath).default([]),
  }),
  confinement: z.boolean().default(true),
  arms: setOf(z.enum(["clean", "mutated", "historical", "gameability"])).optional(),
  trials: z.int().min(1),
  tiers: setOf(Tier).min(1).optional(),
  strengthFloor: z
    .strictObject({ defect: Share, gameability: Share, "zero-action": Share })
    .partial()
    .default({}),
  heldOutProbes: setOf(numberedId("P")).default([]),
  heldOutCoverageExclusions: z.record(numberedId("B"), Prose).default({}),
  mandatoryActionBehaviors: setOf(numberedId("B")).default([]),
  partitionPlan: z
    .strictObject({
      developmentOnlySteps: setOf(Slug),
      heldOutPlan: z
        .string()
        .refine(
          (path) => isSafePath(path) && /^corpus\/held-out\/[^/]+\.json$/.test(path),
          "must be corpus/held-out/<name>.json",
        ),
    })
    .optional(),
  evaluator: EvaluatorBlock.default({ kind: "deterministic" }),
  judge: ModelSettingsSchema.optional(),
  judgeCalibration: CalibrationGateSchema.optional(),
  evaluatorQualification: EvaluatorQualification.optional(),
});
export type Manifest = z.infer<typeof Manifest>;

export function provisioned({ workspace }: Manifest): string[] {
  return workspace.provision.map((path) => path.replace(/\/$/, ""));
}
