import { JsonObject } from "@plumbline/contracts";
import { sumBy } from "@plumbline/helpers";
import { Shard } from "@plumbline/io";
import { sumTokens, TokenTotals } from "@plumbline/judge-client";
import * as z from "zod";

/** The version covers every file in a run's folder. */
export const RUN_FORMAT = { format: "plumbline-run", version: 3 } as const;

export const Stage = z.enum(["calibration", "preflight", "qualification", "trials", "mutants"]);
export type Stage = z.infer<typeof Stage>;

/**
 * - `finished`: every stage ran.
 * - `stopped`: the stage's gate did not pass, so nothing after it would count.
 * - `incomplete`: something could not run, or the run was interrupted. It can be resumed.
 */
export const Outcome = z.object({
  status: z.enum(["finished", "stopped", "incomplete"]),
  message: z.string().optional(),
  /** The run is incomplete only because some trials could not run. */
  triedEveryTrial: z.literal(true).optional(),
  /** The run is incomplete for a setting that must change, so resuming cannot help. */
  needsNewRun: z.literal(true).optional(),
});
export type Outcome = z.infer<typeof Outcome>;

const MARGIN_FORM = "must be a share above 0 and under 0.5, such as 0.05 for five points";

/** The choices that shape a run's result, which resuming keeps. */
export const Selection = z.object({
  seed: z.string(),
  partition: z.enum(["development", "held-out", "both"]),
  source: z.enum(["head", "working-tree"]).optional(),
  caseIds: z.array(z.string()).optional(),
  shard: Shard.optional(),
  beforeState: z.boolean().optional(),
  fresh: z.boolean().optional(),
  /** The run whose outputs are graded again, in place of calls to the target. */
  outputsOf: z.string().optional(),
  /** Stops calling a variant once its comparisons are decided, or shown to lie within `margin`. */
  untilDecided: z.boolean().optional(),
  margin: z.number(MARGIN_FORM).gt(0, MARGIN_FORM).lt(0.5, MARGIN_FORM).optional(),
  /** The files to mutate, and how many of their mutants to draw. */
  files: z.array(z.string()).optional(),
  maxMutants: z.int().optional(),
});
export type Selection = z.infer<typeof Selection>;

/** The requests and tokens that a judge or target used. */
export const Spending = z.object({
  requests: z.number(),
  retries: z.number(),
  storedAnswers: z.number(),
  ...TokenTotals.shape,
  unpricedReplies: z.number(),
  costUsd: z.number().optional(),
});
export type Spending = z.infer<typeof Spending>;

/** What decides the target's answers, beside the project's files. It holds no secret. */
export const TestedTarget = z.object({
  /** Each model under test, with what the `JUDGE_*` variables added to its settings. */
  models: z.array(JsonObject),
  /** For each variable that was passed, a short digest of its value less any credential. */
  variables: z.record(z.string(), z.string()),
  /** The models that the services say answered as the target. */
  servedModels: z.array(z.string()),
});
export type TestedTarget = z.infer<typeof TestedTarget>;

const Provenance = z.object({
  commit: z.string().nullable(),
  dirty: z.boolean(),
  confinement: z.enum(["bubblewrap", "opt-out", "unavailable", "none"]),
  /** Why `confinement: auto` chose as it did. */
  confinementReason: z.string().optional(),
  treeDigest: z.string(),
  /** Set where the evaluation was written in code, and so has no file to load again. */
  code: z.object({ version: z.string().optional() }).optional(),
});

/** `run.json`. */
export const Manifest = Selection.extend({
  format: z.literal(
    RUN_FORMAT.format,
    "is not a run that Plumbline made; run the evaluation again",
  ),
  version: z.literal([1, RUN_FORMAT.version], {
    error: ({ input }) =>
      input === 2
        ? "is from a build that was never released; remove this folder, and run the evaluation again"
        : "is from a later release; upgrade tea-evaluate to read it",
  }),
  invocationId: z.string(),
  /** Tells apart the runs of evaluations that share a folder. */
  evaluationName: z.string().optional(),
  command: z.enum(["run", "preflight", "calibrate", "label", "mutate"]),
  startedAt: z.iso.datetime(),
  durationMs: z.number(),
  stage: Stage,
  /** Absent while the run is under way, and after `kill -9`. */
  outcome: Outcome.optional(),
  evaluationDigest: z.string(),
  /** Of the held-out material, where the run includes any. */
  heldOutDigest: z.string().optional(),
  /** Changes with anything that decides a score: checks, labels, gates, policy and the judge. */
  scoringVersion: z.string(),
  evaluator: JsonObject,
  /** Absent where no target was involved. */
  provenance: Provenance.optional(),
  target: TestedTarget.optional(),
  /** The same for each further variant of the target, by the ID that its trials carry. */
  variants: z
    .record(
      z.string(),
      z.object({ provenance: Provenance.optional(), target: TestedTarget.optional() }),
    )
    .optional(),
  /** With `untilDecided`, how many cases of the seeded order count for each further variant. */
  stoppedAfter: z.record(z.string(), z.int()).optional(),
  refused: z.array(z.object({ probeId: z.string(), reason: z.string() })),
  /** What the sandbox kept the target from reaching, with the lines that would allow it. */
  blockedConnections: z.array(z.string()).optional(),
  plannedTrials: z.int(),
  /** On models, with all that its resumptions spent. */
  spending: Spending,
  /** The models that the services say they ran. */
  servedModels: z.array(z.string()),
  /** The digest of each evidence file, once the run has finished. */
  evidence: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

export function totalSpending(parts: readonly Partial<Spending>[]): Spending {
  const total = (key: keyof Spending): number => sumBy(parts, (part) => part[key] ?? 0);
  return {
    requests: total("requests"),
    retries: total("retries"),
    storedAnswers: total("storedAnswers"),
    ...sumTokens(parts),
    unpricedReplies: total("unpricedReplies"),
    ...(parts.some(({ costUsd }) => costUsd !== undefined) && { costUsd: total("costUsd") }),
  };
}

/** What a run records of the targets that it tested. */
export type TestedTargets = Pick<Manifest, "provenance" | "target" | "variants">;

/** One variant's part of that. Without an ID, the first's. */
export function testedAs(
  all: TestedTargets,
  variantId: string | undefined,
): Omit<TestedTargets, "variants"> {
  const { provenance, target } = variantId === undefined ? all : (all.variants?.[variantId] ?? {});
  return { provenance, target };
}

/** The change to a manifest that replaces one variant's part. */
export function withTested(
  all: TestedTargets,
  variantId: string | undefined,
  own: Omit<TestedTargets, "variants">,
): TestedTargets {
  return variantId === undefined ? own : { variants: { ...all.variants, [variantId]: own } };
}

/** Whether a run was meant to try every case. One that chose some, or may stop early, speaks for no more. */
export function triesEveryCase({ caseIds, untilDecided }: Selection): boolean {
  return !caseIds && !untilDecided;
}
