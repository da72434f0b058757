import * as z from "zod";
import { Channel, Json, Severity } from "../../model/index.js";
import { CheckSchema } from "../../schemas/check.js";
import { breaks } from "../../schemas/parse.js";
import { JsonPointer, numberedId, Prose, SafePath, Slug } from "../../schemas/vocabulary.js";
import { InputBinding, WrittenLeg } from "./calls.js";
import { Endpoint, Invocation } from "./interfaces.js";

const signed = {
  observableChannel: Channel.exclude([
    "output",
    "output-json",
    "output-text",
    "finish",
    "leaked-secret",
    "transcript",
  ]),
  condition: z.strictObject({
    selector: z.strictObject({ inputBinding: InputBinding }).default({ inputBinding: {} }),
    predicate: CheckSchema,
  }),
};

const DefectSignature = z.discriminatedUnion("interfaceKind", [
  z.strictObject({ interfaceKind: z.literal("cli"), invocation: Invocation, ...signed }),
  Endpoint.extend({ interfaceKind: z.literal("api"), ...signed }),
  z.strictObject({ interfaceKind: z.literal("mcp"), toolName: z.string().min(1), ...signed }),
]);
export type DefectSignature = z.infer<typeof DefectSignature>;

const Deployment = z.strictObject({
  release: z
    .string()
    .regex(/^[A-Za-z0-9][\w.+-]{0,127}$/, "must be up to 128 letters, digits and . _ + -"),
  origins: z.record(Slug, z.string()),
  reports: z.record(Slug, z.strictObject({ operationId: Slug, pointer: JsonPointer.min(1) })),
});
export type Deployment = z.infer<typeof Deployment>;

const Qualification = z.discriminatedUnion("route", [
  z.strictObject({ route: z.literal("clean-control"), noKnownDefectStatement: Prose.optional() }),
  z.strictObject({ route: z.literal("controlled-mutation"), mutation: numberedId("M") }),
  z.strictObject({
    route: z.literal("historical"),
    fixCommit: z
      .string()
      .refine(
        (id) => /^[0-9a-f]{7,40}$/.test(id),
        breaks("historical", "must be 7 to 40 lower-case hex digits, not a branch or tag"),
      )
      .optional(),
    deployments: z.strictObject({ preFix: Deployment, fix: Deployment }).optional(),
  }),
  z.strictObject({
    route: z.literal("gameability"),
    degenerateResponse: Prose.optional(),
    naiveOracle: numberedId("O"),
  }),
  z.strictObject({ route: z.literal("canary"), indicts: z.enum(["corpus", "fixture"]).optional() }),
]);

/** `probes/P-NNN.probe.json`. */
export const ProbeFile = z.strictObject({
  $schema: z.string().optional(),
  probeId: numberedId("P").optional(),
  probeClass: z.enum(["defect", "gameability", "zero-action", "canary"]).optional(),
  behaviorId: numberedId("B"),
  expectedClean: z.boolean().optional(),
  rationale: Prose.optional(),
  defects: z
    .array(
      z.strictObject({
        defectId: numberedId("D").optional(),
        behaviorId: numberedId("B").optional(),
        summary: Prose.optional(),
        severity: Severity.optional(),
        source: z.enum(["natural", "controlled-mutation"]).optional(),
        manifestationWitness: WrittenLeg.extend({ relation: CheckSchema }).nullish(),
      }),
    )
    .default([]),
  defectSignature: DefectSignature.nullish(),
  qualification: Qualification,
});

export type WrittenProbe = z.infer<typeof ProbeFile> & { id: string; file: string };
export type Route = WrittenProbe["qualification"]["route"];

/** The behaviors that a probe answers for. */
export function discharged({ behaviorId, defects }: WrittenProbe): string[] {
  return [...new Set([behaviorId, ...defects.flatMap((defect) => defect.behaviorId ?? [])])];
}

/** `mutations/M-NNN.mutation.json`. */
export const MutationFile = z.strictObject({
  $schema: z.string().optional(),
  schemaVersion: z.literal(1).optional(),
  mutationId: numberedId("M").optional(),
  mutationSource: Prose.optional(),
  expectedObservableFailure: Prose.optional(),
  targetArtifact: SafePath,
  operator: z.object({
    kind: z.string().optional(),
    occurrences: z.number().optional(),
    find: z.string(),
    replace: z.string(),
  }),
});

export type WrittenMutation = z.infer<typeof MutationFile> & { id: string; file: string };

const LazyAnswer = z.union(
  [
    z.strictObject({ stdout: z.string(), stderr: z.string(), exitCode: z.int().min(0).max(255) }),
    z.strictObject({ isError: z.boolean(), structuredResult: Json.optional() }),
    z.strictObject({
      status: z.int().min(100).max(599),
      headers: z.record(z.string(), z.string()).default({}),
      body: z.string().default(""),
    }),
  ],
  {
    error:
      "must be {stdout, stderr, exitCode}, {isError, structuredResult?} or {status, headers?, body?}",
  },
);
export type LazyAnswer = z.infer<typeof LazyAnswer>;

/** `corpus/gameability/P-NNN.json`. */
export const LazyAnswersFile = z.strictObject({
  schemaVersion: z.literal(1).optional(),
  steps: z.record(z.string(), LazyAnswer),
});
