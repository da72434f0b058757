import { type Evaluation, type Probe, withoutDefects } from "@plumbline/contracts";
import {
  describeReason,
  type PreflightResult,
  PreflightVerdict,
  type ProbeScore,
  probesOf,
  type Reason,
  score,
} from "@plumbline/eval-quality";
import {
  type CountedTrials,
  countedTrials,
  type Outcome,
  RunFile,
  type TrialLog,
} from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { type CoreStages, withContractStages } from "./stages.js";

type Trials = {
  run(evaluation: Evaluation, testbed: Testbed): Promise<void>;
  outcomeOf(evaluation: Evaluation): Outcome;
};

/** Runs the trials as `run` would, so that the two agree on a flaky target too. */
export function tryOracles(
  testbed: Testbed,
  log: TrialLog,
  active: ActiveRun,
  trials: Trials,
): Promise<Outcome> {
  const { folder } = active;
  const stages: CoreStages = {
    async runTrials(evaluation) {
      await trials.run(withoutRubricDefects(evaluation), withWholeCases(testbed));
      await folder.update({ stage: "preflight" });
      return undefined;
    },
    async conclude(evaluation) {
      const outcome = trials.outcomeOf(evaluation);
      if (outcome.status !== "finished") return outcome;
      const { checks = [] } = (await folder.read(RunFile.preflight, PreflightVerdict)) ?? {};
      const qualified = qualifyProbes(
        testbed.redactor.json(evaluation),
        countedTrials(evaluation, log),
      );
      await folder.write(RunFile.preflight, { passed: true, checks: [...checks, ...qualified] });
      return outcome;
    },
  };
  return withContractStages(checksOnly(testbed.evaluation), stages, testbed, active);
}

/** A later run may grade these answers, so one that only a rubric reads must be readable too. */
function withWholeCases(testbed: Testbed): Testbed {
  const cases = new Map(testbed.evaluation.cases.map((one) => [one.id, one]));
  return {
    ...testbed,
    withSession: (arm, trial, use) =>
      testbed.withSession(arm, trial, (session) =>
        use({ ...session, runCase: (one, as) => session.runCase(cases.get(one.id) ?? one, as) }),
      ),
  };
}

/** The evaluation as its own checks judge it, with no rubric, signature or other evaluator. */
export function checksOnly(evaluation: Evaluation): Evaluation {
  const { cases, contract } = evaluation;
  return {
    ...evaluation,
    cases: cases.map((one) => ({
      ...one,
      expectations: one.expectations.filter(({ kind }) => kind === "check"),
    })),
    criteria: [],
    evaluator: { kind: "deterministic", judge: {} },
    contract: contract && {
      ...contract,
      probes: contract.probes.map(({ signature, ...probe }) => probe),
      coverageGaps: [],
    },
  };
}

/** Of `checksOnly`, less the defects that only a rubric could catch: their trials would show nothing. */
function withoutRubricDefects(evaluation: Evaluation): Evaluation {
  const dropped = evaluation.defects.filter((defect) => !countedBy(evaluation, defect).checks);
  return withoutDefects(
    evaluation,
    dropped.map(({ id }) => id),
  );
}

/** Whether each probe of `checksOnly` came out as it claims, by the rules that score a run. */
function qualifyProbes(
  evaluation: Evaluation,
  { results, confirmations }: CountedTrials,
): PreflightResult[] {
  // A control that declares a known defect is there to fail.
  const options = { confirmations, beforeState: true };
  const probes = probesOf(score(withoutRubricDefects(evaluation), results, options));
  return (evaluation.contract?.probes ?? []).map((probe) => {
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
  { expectationIds = [] }: Pick<Probe, "expectationIds">,
): { checks: boolean; criteria: boolean } {
  const isCheck = (id: string): boolean =>
    cases.some(({ expectations }) => expectations.some((one) => one.id === id));
  return { checks: expectationIds.some(isCheck), criteria: !expectationIds.every(isCheck) };
}
