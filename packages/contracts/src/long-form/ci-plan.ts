import { InputError } from "@plumbline/io";
import * as z from "zod";
import { type Faults, fault, listed, notAmong, repeated, sameMembers } from "../faults.js";
import { Folder } from "../folder.js";
import { FILES } from "../layout.js";
import { locateEvaluation } from "../locate.js";
import { breaks } from "../schemas/parse.js";
import { Slug, setOf, Tier } from "../schemas/vocabulary.js";
import type { Manifest } from "./schemas/manifest.js";

const OFFLINE_CHECKS = [
  "check",
  "compile",
  "seal",
  "api-conformance",
  "gameability",
  "oracle-agreement",
  "replay",
] as const;

const LIVE_CHECKS = [
  "preflight-live",
  "twin-run",
  "held-out",
  "judge-calibration",
  "strength-comparison",
] as const;

const BUILT_IN = [...OFFLINE_CHECKS, ...LIVE_CHECKS];

const TRIGGERS: Record<Tier, string[]> = {
  pr: ["pull-request"],
  merge: ["merge"],
  scheduled: ["schedule", "manual-dispatch"],
  release: ["release", "manual-dispatch"],
};

const Filled = z
  .string()
  .refine(
    (text) => !text.includes("<evaluation-folder>"),
    breaks("placeholder", "still holds the placeholder <evaluation-folder>"),
  );

const Argv = z
  .array(Filled)
  .refine(
    ([program]) => program === "tea-evaluate" || program === "eval-quality-gates",
    breaks("command", "must start with tea-evaluate or eval-quality-gates"),
  );

const common = {
  tier: Tier.optional(),
  trigger: z.array(z.string()).min(1).optional(),
  enforcement: z.enum(["block", "warn"]).optional(),
  evidence: z.array(Filled).optional(),
  placement: z.strictObject({
    tier: Tier,
    defaultTier: Tier.optional(),
    reason: z
      .string()
      .refine((text) => text.trim() !== "", breaks("placement-reason", "must not be blank"))
      .optional(),
  }),
  gates: z
    .array(z.string())
    .refine(
      (ids) =>
        setOf(z.string().regex(/^[A-Za-z_][\w-]*$/))
          .min(1)
          .safeParse(ids).success,
      breaks("gates", "must list pipeline job IDs, each once"),
    )
    .optional(),
};

const WrittenCheck = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("evaluate"),
    id: z.enum(BUILT_IN),
    command: Argv.optional(),
    ...common,
  }),
  z.strictObject({
    kind: z.literal("gate"),
    id: Slug,
    command: Argv,
    timeoutMs: z.int().min(1000).max(3_600_000).default(600_000),
    ...common,
  }),
]);
type WrittenCheck = z.infer<typeof WrittenCheck>;

export const CiPlanFile = z.strictObject({
  $schema: z.string().optional(),
  schemaVersion: z.literal(1).optional(),
  checks: z.array(WrittenCheck).min(1),
});

export type BuiltInCheckId = (typeof BUILT_IN)[number];

export type CiCheck = { tier: Tier } & (
  | { kind: "evaluate"; id: BuiltInCheckId }
  | { kind: "gate"; id: string; command: string[]; timeoutMs: number }
);

/** A tier's checks run in this order. */
export type CiPlan = { checks: CiCheck[] };

/** The folder's CI plan, or `undefined` where it has none. */
export async function loadCiPlan(evaluationPath: string): Promise<CiPlan | undefined> {
  const folder = new Folder((await locateEvaluation(evaluationPath)).folder);
  const plan = await readCiPlan(folder);
  if (folder.problems.length > 0) throw new InputError(folder.problems);
  return plan;
}

export async function readCiPlan(folder: Folder): Promise<CiPlan | undefined> {
  const written = (await folder.readIfPresent(FILES.ciPlan, CiPlanFile))?.checks;
  if (!written) return undefined;
  for (const [index, check] of written.entries()) {
    folder.report(FILES.ciPlan, placementFaults(check, `checks[${index}]`));
  }
  for (const name of repeated(written.map(({ id, placement }) => `${id} on ${placement.tier}`))) {
    folder.report(FILES.ciPlan, [fault("duplicate-id", "checks", `lists ${name} twice`)]);
  }
  return { checks: written.map(toCiCheck) };
}

/** The plan against the evaluation that it runs. */
export function* ciFitFaults({ checks }: CiPlan, manifest: Manifest, hasRubric: boolean): Faults {
  const tiers = checks.map(({ tier }) => tier);
  if (manifest.tiers && !sameMembers(manifest.tiers, tiers)) {
    const message = `uses ${listed(tiers)}, but evaluation.json lists ${listed(manifest.tiers)}`;
    yield fault("tiers", "checks", message);
  }
  const builtIn = checks.filter(({ kind }) => kind === "evaluate");
  const isHttp = manifest.registry.some(({ kind }) => kind === "api");
  if (!isHttp && builtIn.some(({ id }) => id === "api-conformance")) {
    yield fault("applicability", "checks", "api-conformance only applies to an HTTP target");
  }
  for (const tier of hasRubric ? ["scheduled", "release"] : []) {
    const ids = builtIn.filter((check) => check.tier === tier).map(({ id }) => id);
    if (ids.length === 0 || ids.includes("judge-calibration")) continue;
    yield fault("applicability", "checks", `with a rubric, ${tier} must include judge-calibration`);
  }
}

function toCiCheck(check: WrittenCheck): CiCheck {
  const { tier } = check.placement;
  if (check.kind === "evaluate") return { kind: check.kind, id: check.id, tier };
  const { kind, id, command, timeoutMs } = check;
  return { kind, id, tier, command, timeoutMs };
}

function* placementFaults(check: WrittenCheck, place: string): Faults {
  const { id, placement, trigger = [] } = check;
  const { tier } = placement;
  const isLive = check.kind === "evaluate" && LIVE_CHECKS.some((live) => live === id);
  if (isLive && tier === "pr") {
    yield fault("live-on-pr", place, `${id} calls the target or a model, so it cannot run on pr`);
  }
  if (!isLive && tier !== "pr") {
    yield fault("deterministic-off-pr", place, `${id} is deterministic, so it must run on pr`);
  }
  if ((check.tier ?? tier) !== tier) {
    yield fault("tier", `${place}.tier`, `must be placement.tier, ${tier}`);
  }
  for (const name of trigger.filter((one) => !TRIGGERS[tier].includes(one))) {
    yield fault("trigger", `${place}.trigger`, notAmong(name, `${tier} triggers`, TRIGGERS[tier]));
  }
  if (check.enforcement === "warn" && !mayWarn(id, tier)) {
    yield fault("enforcement", `${place}.enforcement`, `must be block for ${id} on ${tier}`);
  }
}

function mayWarn(id: string, tier: Tier): boolean {
  if (id === "twin-run" || id === "held-out") return tier === "scheduled";
  return id === "strength-comparison";
}
