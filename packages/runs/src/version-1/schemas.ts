// What the first release wrote. These schemas are frozen: a change of the model goes in the migration.
import type {
  Arm,
  Bindings,
  CalibrationGate,
  Check,
  Contract,
  Criterion,
  EvaluatorSettings,
  Json,
  Judgment,
  Probe,
  Target,
  WorkspaceSettings,
} from "@plumbline/contracts";
import { Observation } from "@plumbline/contracts";
import * as z from "zod";

/** A part that today's model still holds as it was written. The file's digest vouches for it. */
const unchanged = <T>(): z.ZodType<T> => z.custom<T>((value) => value !== undefined);

const Verdict = z.enum(["PASS", "CONCERNS", "FAIL", "Invalid"]);
const Severity = z.enum(["low", "material", "critical"]);
const Ids = z.array(z.string());

const Step = z.object({
  id: z.string(),
  interfaceId: z.string(),
  operationId: z.string(),
  bindings: unchanged<Bindings>(),
  after: z.string().optional(),
  cardinality: z.enum(["exactly-one", "at-most-one", "any"]),
});

const Stated = z.object({
  id: z.string(),
  behaviorIds: Ids,
  severity: Severity,
  description: z.string(),
});

const Expectation = z.discriminatedUnion("kind", [
  Stated.extend({
    kind: z.literal("check"),
    check: unchanged<Check>(),
    polarity: z.enum(["expects-hold", "expects-violation"]),
  }),
  Stated.extend({ kind: z.literal("criterion"), criterionKey: z.string() }),
]);

const Case = z.object({
  id: z.string(),
  steps: z.array(Step),
  expectations: z.array(Expectation),
  input: unchanged<Json>().optional(),
  reference: z.string().optional(),
});

/** `evaluation.snapshot.json`. Every evaluation was a contract, made up for a short form. */
export const Version1Evaluation = z.object({
  id: z.string(),
  name: z.string().optional(),
  form: z.enum(["long", "short"]),
  partition: z.enum(["development", "held-out", "both"]),
  hasPartitionPlan: z.boolean().optional(),
  heldOutPlan: z.object({ stepIds: Ids, expectationIds: Ids }).optional(),
  refusal: z.string().optional(),
  workspace: unchanged<WorkspaceSettings>(),
  targets: z.array(unchanged<Target>()),
  operations: unchanged<Contract["operations"]>(),
  principals: unchanged<Contract["principals"]>(),
  referenceSets: unchanged<Contract["referenceSets"]>(),
  cases: z.array(Case),
  arms: z.array(unchanged<Arm>()),
  probes: z.array(unchanged<Probe>()),
  trials: z.int(),
  criteria: z.array(unchanged<Criterion>()),
  calibration: unchanged<CalibrationGate>(),
  evaluator: unchanged<EvaluatorSettings>(),
  policy: z.object({
    severityFloor: Severity,
    confidenceThreshold: z.number(),
    catchThreshold: z.number(),
    minimumTrialCount: z.int(),
    minimumPassRate: z.number(),
    strengthFloors: z.partialRecord(z.enum(["defect", "gameability", "zero-action"]), z.number()),
  }),
  preflight: unchanged<Contract["preflight"]>(),
  coverageGaps: unchanged<Contract["coverageGaps"]>(),
});
export type Version1Evaluation = z.infer<typeof Version1Evaluation>;

const Trial = z.object({ armId: z.string(), caseId: z.string(), index: z.int() });

/** A line of `trials.jsonl`. An observation has only gained keys since. */
export const Version1Entry = z.discriminatedUnion("kind", [
  Trial.extend({
    kind: z.literal("observed"),
    observations: z.array(Observation),
    usage: z
      .object({ inputTokens: z.number(), outputTokens: z.number(), costUsd: z.number().optional() })
      .optional(),
  }),
  Trial.extend({
    kind: z.literal("judged"),
    observations: z.array(Observation).optional(),
    judgment: unchanged<Judgment>(),
    probeId: z.string().optional(),
    production: z.boolean().optional(),
    faults: z.array(z.string()).optional(),
  }),
  Trial.extend({ kind: z.literal("open"), problem: z.string() }),
]);

/** As much of `score.json` as is read. */
export const Version1Score = z.object({
  verdict: Verdict,
  probes: z.array(
    z.object({ probeId: z.string(), state: z.string(), verdict: Verdict, heldOut: z.boolean() }),
  ),
});
