import type { Evaluation, Probe } from "@plumbline/contracts";
import {
  describeReason,
  type PreflightResult,
  type ProbeScore,
  probesOf,
  type Reason,
  score,
} from "@plumbline/eval-quality";
import { type CountedTrials, withoutProbes } from "@plumbline/runs";

/** The evaluation as its own checks judge it, with no rubric, signature or other evaluator. */
export function checksOnly(evaluation: Evaluation): Evaluation {
  const probes = evaluation.probes.map(({ signature, ...probe }) => probe);
  return {
    ...evaluation,
    cases: evaluation.cases.map((one) => ({
      ...one,
      expectations: one.expectations.filter(({ kind }) => kind === "check"),
    })),
    probes,
    contract: evaluation.contract && { ...evaluation.contract, probes, coverageGaps: [] },
    criteria: [],
    evaluator: { kind: "deterministic", judge: {} },
    coverageGaps: [],
  };
}

/** Of `checksOnly`, less the defects that only a rubric could catch: their trials would show nothing. */
export function withoutRubricDefects(evaluation: Evaluation): Evaluation {
  const dropped = evaluation.probes.filter(
    (probe) => probe.expects === "fail" && !countedBy(evaluation, probe).checks,
  );
  return withoutProbes(
    evaluation,
    dropped.map(({ id }) => ({ probeId: id })),
  );
}

/** Whether each probe of `checksOnly` came out as it claims, by the rules that score a run. */
export function qualifyProbes(
  evaluation: Evaluation,
  { results, confirmations }: CountedTrials,
): PreflightResult[] {
  // A control that declares a known defect is there to fail.
  const options = { confirmations, beforeState: true };
  const probes = probesOf(score(withoutRubricDefects(evaluation), results, options));
  return evaluation.probes.map((probe) => {
    const scored = probes.find(({ id }) => id === probe.id);
    return { probeId: probe.id, ...resultOf(scored, countedBy(evaluation, probe).criteria) };
  });
}

function resultOf(scored: ProbeScore | undefined, hasCriteria: boolean): PreflightResult {
  const leftToJudge: PreflightResult = {
    kind: "defect-caught",
    outcome: "exempt",
    reason: "no check catches the defect; only `run` asks whether its rubric does",
  };
  if (!scored) return leftToJudge;
  const { verdict, state, expects } = scored;
  const reasons = [...scored.reasons, ...firstFailure(scored)];
  const why = { reason: reasons.map(describeReason).join("; "), reasons };
  if (verdict === "Invalid") return { kind: "trials-scored", outcome: "failed", ...why };
  if (verdict === "FAIL") return { kind: "clean-target-passes", outcome: "failed", ...why };
  const kind = expects === "pass" ? "clean-target-passes" : "defect-caught";
  if (state === "caught" || state === "passed") return { kind, outcome: "satisfied" };
  if (expects === "pass") return { kind, outcome: "exempt", ...why };
  return hasCriteria ? leftToJudge : { kind, outcome: "failed", ...why };
}

function firstFailure({ expects, cases }: ProbeScore): Reason[] {
  const [failure] = cases.flatMap(({ trials }) => trials.flatMap(({ failures }) => failures));
  if (expects === "fail" || !failure) return [];
  const { expectationId, expected, actual } = failure;
  return [{ code: "example", expectationId, expected, actual }];
}

/** A probe still names the criteria that `checksOnly` took from the cases. */
function countedBy(
  { cases }: Evaluation,
  { expectationIds = [] }: Probe,
): { checks: boolean; criteria: boolean } {
  const isCheck = (id: string): boolean =>
    cases.some(({ expectations }) => expectations.some((one) => one.id === id));
  return { checks: expectationIds.some(isCheck), criteria: !expectationIds.every(isCheck) };
}
