import type { Evaluation, Probe } from "@plumbline/contracts";
import { type PreflightResult, type ProbeScore, score } from "@plumbline/eval-quality";
import { type CountedTrials, withoutProbes } from "@plumbline/runs";

/** The evaluation as its own checks judge it, with no rubric, signature or other evaluator. */
export function checksOnly(evaluation: Evaluation): Evaluation {
  return {
    ...evaluation,
    cases: evaluation.cases.map((one) => ({
      ...one,
      expectations: one.expectations.filter(({ kind }) => kind === "check"),
    })),
    probes: evaluation.probes.map(({ signature, ...probe }) => probe),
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
  { records, confirmations }: CountedTrials,
): PreflightResult[] {
  // A control that declares a known defect is there to fail.
  const options = { confirmations, beforeState: true };
  const { probes } = score(withoutRubricDefects(evaluation), records, options);
  return evaluation.probes.map((probe) => {
    const scored = probes.find(({ probeId }) => probeId === probe.id);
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
  const reason = [...scored.reasons, ...firstFailure(scored)].join("; ");
  if (verdict === "Invalid") return { kind: "trials-scored", outcome: "failed", reason };
  if (verdict === "FAIL") return { kind: "clean-target-passes", outcome: "failed", reason };
  const kind = expects === "pass" ? "clean-target-passes" : "defect-caught";
  if (state === "caught" || state === "passed-clean-control") return { kind, outcome: "satisfied" };
  if (expects === "pass") return { kind, outcome: "exempt", reason };
  return hasCriteria ? leftToJudge : { kind, outcome: "failed", reason };
}

function firstFailure({ expects, cases }: ProbeScore): string[] {
  const [failure] = cases.flatMap(({ trials }) => trials.flatMap(({ failures }) => failures));
  if (expects === "fail" || !failure) return [];
  return [`${failure.expectationId} expected ${failure.expected}; got ${failure.actual}`];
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
