import type { CoverageGap, Evaluation, Probe, TrialRecord } from "@plumbline/contracts";
import type { PreflightResult, PreflightVerdict } from "../preflight.js";
import type { CorrectRate } from "./pass-rates.js";
import { draftProbe, type ProbeDraft } from "./probe.js";
import type { GapScore, Score } from "./result.js";
import { measureStrength } from "./strength.js";
import { TrialSets } from "./trial-sets.js";
import { decide, type Reason, reachesFloor, reason } from "./verdict.js";

export type ScoreOptions = {
  preflight?: PreflightVerdict;
  /** When waivers are checked for expiry. Default: now. */
  now?: Date;
  /** Lets a clean control that declares a known defect fail. */
  beforeState?: boolean;
  /** Gives the rate that meets a minimum below 1, in place of the one as judged. */
  correctRate?: CorrectRate;
  /** The trials that tested suspected catches. Left out, the majority of `records` decides a catch. */
  confirmations?: readonly TrialRecord[];
};

/** Turns the records of a run into outcomes, a verdict and the evaluation's strength. */
export function score(
  evaluation: Evaluation,
  records: readonly TrialRecord[],
  {
    preflight,
    now = new Date(),
    beforeState = false,
    correctRate,
    confirmations,
  }: ScoreOptions = {},
): Score {
  const { policy } = evaluation;
  const sets = new TrialSets(evaluation, records.concat(confirmations ?? []));
  const confirmsCatches = confirmations !== undefined;
  const failedChecks = (preflight?.checks ?? []).filter(({ outcome }) => outcome === "failed");
  const draft = (probe: Probe): ProbeDraft =>
    draftProbe(
      { evaluation, probe, sets, correctRate, confirmsCatches, recorded: sets.ofProbe(probe) },
      beforeState,
    );
  const standIns = standInControls(evaluation).map(draft);
  const drafts = evaluation.probes
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map(draft)
    .map((one, _, all) => withWitnessChecks(one, failedChecks, [...all, ...standIns]));

  const gaps = evaluation.coverageGaps.map((gap) => scoreGap(gap, now));
  const shared = [
    ...(drafts.length === 0 ? [reason("Invalid", "there is no probe to score")] : []),
    ...standIns.flatMap(({ reasons }) => reasons.filter(({ verdict }) => verdict === "FAIL")),
    ...failedChecks
      .filter(({ probeId }) => probeId === undefined)
      .map((check) => reason("Invalid", `preflight failed: ${check.reason}`)),
    ...gaps
      .filter((gap) => gap.waiverId === undefined && reachesFloor(gap, policy))
      .map(({ rule }) => reason("CONCERNS", `the contract has the coverage gap ${rule}`)),
  ];
  const probes = drafts.map((draft) => ({
    ...draft.score,
    ...decide([...draft.reasons, ...shared]),
  }));
  const { strength, weaknesses, warnings } = measureStrength(probes, policy);
  const { severityFloor, confidenceThreshold, catchThreshold, minimumTrialCount } = policy;
  return {
    evaluationId: evaluation.id,
    partition: evaluation.partition,
    thresholds: { severityFloor, confidenceThreshold, catchThreshold, minimumTrialCount },
    ...decide([...drafts.flatMap(namedReasons), ...shared]),
    probes,
    strength,
    weaknesses,
    warnings: [
      ...drafts.flatMap((draft) => draft.warnings.map((text) => `${draft.score.probeId}: ${text}`)),
      ...warnings,
    ],
    gaps,
    ...(evaluation.coverageGaps.some(({ waiver }) => waiver) && { scoredAt: now.toISOString() }),
  };
}

/**
 * A held-out partition has no clean control, yet runs the clean target beside its mutations. A
 * failure there is the target's, and must not read as a defect that the evaluation missed.
 */
function standInControls({ arms, probes }: Evaluation): Probe[] {
  const clean = arms.find(({ source }) => source.kind === "clean");
  const compared = probes.find(({ controlArmId }) => controlArmId === clean?.id);
  if (!clean || !compared || probes.some(({ armId }) => armId === clean.id)) return [];
  return [
    { ...compared, id: clean.id, armId: clean.id, expects: "pass", expectationIds: undefined },
  ];
}

function namedReasons({ score: { probeId }, reasons }: ProbeDraft): Reason[] {
  return reasons.map(({ verdict, text }) => reason(verdict, `${probeId}: ${text}`));
}

/**
 * A witness that also fires on the clean target cannot tell its defect apart, which voids the probe.
 * Where the clean target itself fails, that is the likelier cause and the more useful result.
 */
function withWitnessChecks(
  draft: ProbeDraft,
  failedChecks: PreflightResult[],
  all: ProbeDraft[],
): ProbeDraft {
  const own = failedChecks.filter(({ probeId }) => probeId === draft.score.probeId);
  const unscoped = own.filter(({ kind }) => kind === "seeded-faults-scoped");
  const explain = ({ reason: why, kind }: PreflightResult): string => why ?? kind;
  if (unscoped.length === 0 || all.some((other) => other.score.state === "false-positive")) {
    return { ...draft, warnings: [...draft.warnings, ...own.map(explain)] };
  }
  return {
    ...draft,
    score: { ...draft.score, state: "infrastructure-error", comparable: false },
    reasons: [...draft.reasons, ...unscoped.map((check) => reason("Invalid", explain(check)))],
  };
}

/** The gap with the first of its waivers, if any, that has not expired by `now`. */
export function scoreGap({ waiver, laterWaivers = [], ...gap }: CoverageGap, now: Date): GapScore {
  const inForce = [waiver, ...laterWaivers].find((one) => one && new Date(one.expiresAt) > now);
  return inForce ? { ...gap, waiverId: inForce.id } : gap;
}
