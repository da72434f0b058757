import {
  type ClassStrength,
  describeReason,
  type GapScore,
  type ProbeScore,
  probeStateOf,
  probesOf,
  strengthOf,
  type Verdict,
} from "@plumbline/eval-quality";
import type {
  CalibrationReport,
  CaseRate,
  CaseRates,
  CriterionRate,
  ExpectationResult,
  GroupResult,
  Manifest,
  Outcome,
  PreferenceResult,
  Run,
  Spending,
  VariantResult,
} from "@plumbline/runs";
import { earlyStopOf, isWithheld } from "@plumbline/runs";
import { describeFailure, type Item, type RunSummary, summarize } from "./summary.js";

/** One case's result over its trials. In a contract, one clean control's. */
export type CaseJson = {
  id: string;
  passed: boolean;
  /** Each expectation that did not hold, with the reason from the first trial that failed it. */
  failures: { id: string; reason: string }[];
};

/** A result in a contract's terms. One that is held out has only the keys that are required here. */
type ProbeJson = { probeId: string; state: string; reasons?: string[] } & Pick<
  ProbeScore,
  "class" | "heldOut" | "verdict"
> &
  Partial<Omit<ProbeScore, "id" | "state" | "reasons" | "cases" | "expectations">>;

/** What `tea-evaluate run --json` prints. Transcripts and labelled examples stay in the run's folder. */
export type RunJson = Partial<Outcome> &
  Pick<Manifest, "invocationId" | "stage" | "scoringVersion" | "refused" | "spending"> &
  Pick<Run, "preflight" | "openTrials"> &
  Partial<Record<"reasons" | "weaknesses" | "warnings", string[]>> & {
    /** Null for a run that stopped or is incomplete; `message` then says why. */
    verdict: Verdict | null;
    exitCode: number;
    runDirectory: string;
    /** The share of the cases' trials that passed, as judged. Null without a verdict. */
    passRate: number | null;
    passRateInterval95: CaseRate["interval95"] | null;
    /** With `clusterBy`, the number of clusters that the cases form. */
    clusters?: number;
    /** With several trials, the share of cases that passed all of them: pass^k. */
    everyTrial?: CaseRates["everyTrial"];
    /** One for each value of `groupBy`, the lowest rate first. None where the cases are held out. */
    groups: GroupResult[];
    /** One for each variant, the first first. None without a verdict. */
    variants: VariantResult[];
    /** One for each preference and further variant. */
    preferences: PreferenceResult[];
    /** Set where `--until-decided` stopped before the last case. All else is about those that ran. */
    stoppedEarly?: { cases: number; of: number };
    cases: CaseJson[];
    probes: ProbeJson[];
    strength?: ClassStrength[];
    coverageGaps?: (Omit<GapScore, "waiverId"> & { waiverId: string | null })[];
    calibration?: Omit<CalibrationReport["criteria"][number], "items">[];
    expectations: ExpectationResult[];
    passRates: CriterionRate[];
    targetSpending: Spending;
  };

/**
 * A run as `tea-evaluate run --json` prints it, less what is held out.
 *
 * @example
 * const failed = runJson(run).cases.filter(({ passed }) => !passed);
 */
export function runJson(run: Run): RunJson {
  return jsonOf(summarize(run));
}

export function jsonOf(summary: RunSummary): RunJson {
  const { run, exitCode, cases, caseRates, expectations, rates } = summary;
  const { directory, manifest, score, calibration, preflight, openTrials } = run;
  const { invocationId, stage, outcome, scoringVersion, refused, spending } = manifest;
  const stoppedEarly = earlyStopOf(run);
  return {
    verdict: score?.verdict ?? null,
    runDirectory: directory,
    invocationId,
    stage,
    ...outcome,
    scoringVersion,
    passRate: caseRates?.overall.passRate ?? null,
    passRateInterval95: caseRates?.overall.interval95 ?? null,
    ...(caseRates?.overall.clusters && { clusters: caseRates.overall.clusters }),
    ...(caseRates?.everyTrial && { everyTrial: caseRates.everyTrial }),
    groups: caseRates?.groups ?? [],
    ...summary.comparison,
    ...(stoppedEarly && { stoppedEarly }),
    cases: score ? cases.map(jsonOfCase) : unscoredCases(run),
    probes: score ? probesOf(score).map(jsonOfProbe) : [],
    reasons: score?.reasons.map(describeReason),
    strength: score && strengthOf(score),
    weaknesses: score?.weaknesses.map(describeReason),
    warnings: score?.warnings.map(describeReason),
    coverageGaps: score && (score.contract?.gaps ?? []).map((gap) => ({ waiverId: null, ...gap })),
    calibration: calibration?.criteria.map(({ items, ...criterion }) => criterion),
    expectations,
    passRates: rates,
    preflight,
    refused,
    openTrials,
    spending,
    targetSpending: run.targetSpending,
    exitCode,
  };
}

function jsonOfCase({ id, passed, failures }: Item): CaseJson {
  const reasons = new Map<string, string>();
  for (const one of failures) {
    const reason = one.isSentence && !isWithheld(one) ? one.actual : describeFailure(one, 1000);
    if (!reasons.has(one.expectationId)) reasons.set(one.expectationId, reason);
  }
  return { id, passed, failures: [...reasons].map(([id, reason]) => ({ id, reason })) };
}

/** Without a verdict no case has passed, and an empty list would read as if none had failed. */
function unscoredCases({ evaluation, manifest, openTrials }: Run): CaseJson[] {
  const { contract, cases } = evaluation;
  const problems = new Map(openTrials.toReversed().map(({ caseId, problem }) => [caseId, problem]));
  const cause = manifest.outcome?.message ?? "this run gives no verdict";
  return (contract?.probes.filter(({ expects }) => expects === "pass") ?? cases).map(({ id }) => ({
    id,
    passed: false,
    failures: [{ id: "not-scored", reason: problems.get(id) ?? cause }],
  }));
}

function jsonOfProbe({ id: probeId, cases, expectations, ...probe }: ProbeScore): ProbeJson {
  const { heldOut, verdict } = probe;
  const state = probeStateOf(probe.state);
  if (heldOut) return { probeId, class: probe.class, heldOut, state, verdict };
  return { probeId, ...probe, state, reasons: probe.reasons.map(describeReason) };
}
