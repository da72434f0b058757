import type { ProbeScore } from "@plumbline/eval-quality";
import { type CriterionRate, expectationResults, type Run } from "@plumbline/runs";

/** What `--json` prints of a run. Cases and labelled examples stay in the run's folder. */
export function jsonOf(run: Run, passRates: CriterionRate[]): object {
  const { directory, manifest, score, calibration, preflight, openTrials } = run;
  const { invocationId, stage, outcome, scoringVersion, refused, spending } = manifest;
  return {
    verdict: score?.verdict ?? null,
    runDirectory: directory,
    invocationId,
    stage,
    ...outcome,
    scoringVersion,
    probes: score?.probes.map(jsonOfProbe) ?? [],
    reasons: score?.reasons,
    strength: score?.strength,
    weaknesses: score?.weaknesses,
    warnings: score?.warnings,
    coverageGaps: score?.gaps.map((gap) => ({ waiverId: null, ...gap })),
    calibration: calibration?.criteria.map(({ items, ...criterion }) => criterion),
    expectations: expectationResults(run),
    passRates,
    preflight,
    refused,
    openTrials,
    spending,
    targetSpending: run.targetSpending,
  };
}

function jsonOfProbe({ cases, expectations, ...probe }: ProbeScore): object {
  const { probeId, heldOut, state, verdict } = probe;
  return heldOut ? { probeId, class: probe.class, heldOut, state, verdict } : probe;
}
