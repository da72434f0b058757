import type { ProbeScore, Score, Verdict } from "@plumbline/eval-quality";
import type {
  CalibrationReport,
  CriterionRate,
  ExpectationResult,
  Manifest,
  Outcome,
  Run,
  Spending,
} from "@plumbline/runs";
import { describeFailure, type Item, passes, type RunSummary, summarize } from "./summary.js";

/** One case's result over its trials. In a contract, one clean control's. */
export type CaseJson = {
  id: string;
  passed: boolean;
  /** Each expectation that did not hold, with the reason from the first trial that failed it. */
  failures: { id: string; reason: string }[];
};

/** A held-out probe has only these. */
type ProbeJson = Pick<ProbeScore, "probeId" | "class" | "heldOut" | "state" | "verdict"> &
  Partial<Omit<ProbeScore, "cases" | "expectations">>;

/** What `tea-evaluate run --json` prints. Transcripts and labelled examples stay in the run's folder. */
export type RunJson = Partial<Outcome> &
  Pick<Manifest, "invocationId" | "stage" | "scoringVersion" | "refused" | "spending"> &
  Pick<Run, "preflight" | "openTrials"> &
  Partial<Pick<Score, "reasons" | "strength" | "weaknesses" | "warnings">> & {
    /** Null for a run that stopped or is incomplete; `message` then says why. */
    verdict: Verdict | null;
    exitCode: number;
    runDirectory: string;
    /** The share of the cases' trials that passed, as judged. Null without a verdict. */
    passRate: number | null;
    cases: CaseJson[];
    probes: ProbeJson[];
    coverageGaps?: (Omit<Score["gaps"][number], "waiverId"> & { waiverId: string | null })[];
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

export function jsonOf({ run, exitCode, cases, expectations, rates }: RunSummary): RunJson {
  const { directory, manifest, score, calibration, preflight, openTrials } = run;
  const { invocationId, stage, outcome, scoringVersion, refused, spending } = manifest;
  const trials = cases.flatMap((item) => item.cases.flatMap((one) => one.trials));
  return {
    verdict: score?.verdict ?? null,
    runDirectory: directory,
    invocationId,
    stage,
    ...outcome,
    scoringVersion,
    passRate: trials.length > 0 ? trials.filter(passes).length / trials.length : null,
    cases: cases.map(jsonOfCase),
    probes: score?.probes.map(jsonOfProbe) ?? [],
    reasons: score?.reasons,
    strength: score?.strength,
    weaknesses: score?.weaknesses,
    warnings: score?.warnings,
    coverageGaps: score?.gaps.map((gap) => ({ waiverId: null, ...gap })),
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
  for (const one of failures)
    if (!reasons.has(one.expectationId)) reasons.set(one.expectationId, describeFailure(one, 1000));
  return { id, passed, failures: [...reasons].map(([id, reason]) => ({ id, reason })) };
}

function jsonOfProbe({ cases, expectations, ...probe }: ProbeScore): ProbeJson {
  const { probeId, heldOut, state, verdict } = probe;
  return heldOut ? { probeId, class: probe.class, heldOut, state, verdict } : probe;
}
