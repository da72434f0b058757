import {
  type Arm,
  type Contract,
  countsFor,
  type Evaluation,
  type Probe,
} from "@plumbline/contracts";
import { type Reason, verdictOf } from "../reason.js";
import { ArmTrials } from "../score/arm-trials.js";
import type { TargetScore } from "../score/result.js";
import type { RunOptions, ScoreParts } from "../score/score.js";
import { about, byId, conclude, type Draft, decide } from "../score/verdict.js";
import type { TrialResult } from "../trial/result.js";
import { scoreCleanControl } from "./clean-control.js";
import { scorePlantedProbe } from "./planted-probe.js";
import { reachesFloor, scoreGap } from "./policy.js";
import type { PreflightResult, PreflightVerdict } from "./preflight.js";
import { isWhole, probesOf } from "./probes.js";
import type { ProbeFacts, Score } from "./result.js";
import { measureStrength } from "./strength.js";

export type ContractOptions = {
  preflight?: PreflightVerdict;
  /** When waivers are checked for expiry. Default: now. */
  now?: Date;
  /** Lets a clean control that declares a known defect fail. */
  beforeState?: boolean;
};

type ProbeDraft = Draft & { probe: Probe };

/** Scores each probe as the cases or a defect would be, and adds what the contract asks besides. */
export function scoreContract(
  evaluation: Evaluation,
  contract: Contract,
  results: readonly TrialResult[],
  { preflight, now = new Date(), beforeState = false, confirmations }: ContractOptions & RunOptions,
): ScoreParts & Pick<Score, "contract"> {
  const { policy, coverageGaps } = contract;
  const draftOf = (probe: Probe): ProbeDraft => {
    const served = results.filter((one) => one.armId !== probe.armId || countsFor(one, probe));
    const all = new ArmTrials(evaluation.cases, served.concat(confirmations ?? []));
    const draft =
      probe.expects === "pass"
        ? scoreCleanControl(evaluation, contract, probe, all.on(probe.armId), beforeState)
        : scorePlantedProbe(evaluation, probe, all, !!confirmations);
    const { minimumTrialCount: minimum } = policy;
    const trials = draft.cases[0]?.trials.length ?? evaluation.trials;
    const few: Reason[] = trials < minimum ? [{ code: "few-trials", trials, minimum }] : [];
    return { ...draft, probe, reasons: [...draft.reasons, ...few] };
  };
  const standIns = standInControls(evaluation.arms, contract.probes).map(draftOf);
  const own = byId(contract.probes).map(draftOf);
  const targetFails = [...own, ...standIns].some((one) => resultOf(one).state === "failed");
  const failedChecks = (preflight?.checks ?? []).filter(({ outcome }) => outcome === "failed");
  const drafts = own.map((draft) => withWitnesses(draft, failedChecks, targetFails));

  const gaps = coverageGaps.map((gap) => scoreGap(gap, now));
  const shared: Reason[] = [
    ...(drafts.length === 0 ? [{ code: "nothing-to-score" } as const] : []),
    ...standIns.flatMap(({ reasons }) => reasons.filter((one) => verdictOf(one) === "FAIL")),
    ...failedChecks
      .filter(({ probeId }) => probeId === undefined)
      .map((check) => ({ code: "preflight-failed", problem: problemOf(check) }) as const),
    ...gaps
      .filter((gap) => gap.waiverId === undefined && reachesFloor(gap, policy))
      .map(({ rule }) => ({ code: "coverage-gap", rule }) as const),
  ];
  const expecting = (expects: Probe["expects"]): TargetScore[] =>
    drafts
      .filter(({ probe }) => probe.expects === expects)
      .map((draft) => ({ ...resultOf(draft), ...decide([...draft.reasons, ...shared]) }));
  const listed = (key: "reasons" | "warnings"): Reason[] =>
    drafts.flatMap((draft) => about(draft.probe.id, draft[key]));

  const { severityFloor, minimumTrialCount } = policy;
  const extras = {
    thresholds: { severityFloor, minimumTrialCount },
    probes: Object.fromEntries(drafts.map((draft) => [draft.probe.id, factsOf(draft)])),
    gaps,
    ...(coverageGaps.some(({ waiver }) => waiver) && { scoredAt: now.toISOString() }),
  };
  const scores = { unchanged: expecting("pass"), defects: expecting("fail") };
  const { strength, weaknesses, warnings } = measureStrength(
    probesOf({ ...scores, contract: extras }),
    policy.strengthFloors,
  );
  return {
    ...decide([...listed("reasons"), ...shared]),
    weaknesses,
    warnings: [...listed("warnings"), ...warnings],
    ...scores,
    contract: { ...extras, strength },
  };
}

function resultOf({ probe, ...draft }: ProbeDraft): TargetScore {
  return conclude(probe, draft);
}

function factsOf(draft: ProbeDraft): ProbeFacts {
  const hasEnough = draft.reasons.every(({ code }) => code !== "few-trials");
  const comparable = hasEnough && isWhole(resultOf(draft));
  return { class: draft.probe.class, severity: draft.probe.severity, comparable };
}

/**
 * A held-out partition has no clean control, yet runs the clean target beside its mutations. A
 * failure there is the target's, and must not read as a defect that the evaluation missed.
 */
function standInControls(arms: Arm[], probes: Probe[]): Probe[] {
  const clean = arms.find(({ source }) => source.kind === "clean");
  const compared = probes.find(({ controlArmId }) => controlArmId === clean?.id);
  if (!clean || !compared || probes.some(({ armId }) => armId === clean.id)) return [];
  return [
    { ...compared, id: clean.id, armId: clean.id, expects: "pass", expectationIds: undefined },
  ];
}

/**
 * A witness that also fires on the clean target cannot tell its defect apart, so the probe is
 * Invalid. Where the clean target itself fails, that is the likelier cause and the more useful result.
 */
function withWitnesses(
  draft: ProbeDraft,
  failedChecks: PreflightResult[],
  targetFails: boolean,
): ProbeDraft {
  const own = failedChecks.filter(({ probeId }) => probeId === draft.probe.id);
  const unscoped = own.filter(({ kind }) => kind === "seeded-faults-scoped");
  const as = (code: "witness-failed" | "witness-unscoped", checks: PreflightResult[]): Reason[] =>
    checks.map((check) => ({ code, problem: problemOf(check) }));
  return unscoped.length === 0 || targetFails
    ? { ...draft, warnings: [...draft.warnings, ...as("witness-failed", own)] }
    : { ...draft, reasons: [...draft.reasons, ...as("witness-unscoped", unscoped)] };
}

function problemOf({ reason, kind }: PreflightResult): string {
  return reason ?? kind;
}
