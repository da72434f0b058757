import {
  type Arm,
  createObservation,
  type Evaluation,
  type TrialRecord,
  unquoted,
} from "@plumbline/contracts";
import {
  type CaseScore,
  confirmingArmIds,
  type Failure,
  type PreflightVerdict,
  type ProbeScore,
  type Score,
} from "@plumbline/eval-quality";
import { InputError, type Problem } from "@plumbline/io";
import type { CalibrationReport } from "../store/calibration-report.js";
import type { JudgeMeasurement } from "../store/measurements.js";
import type { Run } from "./stored-run.js";

const WITHHELD = "held out";
const NOTHING_OBSERVED = createObservation({ observationId: "", interfaceId: "", operationId: "" });

type Secrets = Record<"stepIds" | "expectationIds" | "probeIds" | "armIds", ReadonlySet<string>>;

/**
 * A run fit to show: a held-out probe keeps its ID, class and outcome. The held-out plan's steps
 * and checks go too, on every arm. Whoever has read them can tune the target to them.
 * A short form that is held out keeps each case's ID and outcome.
 * `evaluation` keeps its steps, arms and probes, so show only those that the results refer to.
 */
export function withoutHeldOut<Whole extends Run>(run: Whole): Whole {
  const { evaluation, manifest, score, calibration, preflight, qualification } = run;
  const secrets = secretsOf(evaluation);
  if (Object.values(secrets).every((ids) => ids.size === 0)) return run;
  const isSecret = ({ probeId }: { probeId: string }): boolean => secrets.probeIds.has(probeId);
  const message = publicMessage(manifest.outcome?.message, evaluation, run.openTrials);

  return {
    ...run,
    evaluation: publicEvaluation(evaluation, secrets),
    judges: run.judges?.map((judge) => publicMeasurement(judge, evaluation, secrets)),
    manifest: {
      ...manifest,
      outcome: manifest.outcome && { ...manifest.outcome, message },
      blockedConnections:
        manifest.blockedConnections && publicBlocked(evaluation, manifest.blockedConnections),
      refused: manifest.refused.map((one) => (isSecret(one) ? { ...one, reason: WITHHELD } : one)),
    },
    calibration: calibration && publicCalibration(calibration, secrets),
    preflight: preflight && publicPreflight(preflight, secrets),
    qualification: qualification && {
      ...qualification,
      probes: qualification.probes.map((probe) => ({
        ...probe,
        attempts: probe.attempts.map((attempt) => ({
          ...attempt,
          reasons: isSecret(probe) ? [] : publicTexts(attempt.reasons, secrets),
        })),
      })),
    },
    records: run.records
      .filter(({ armId, probeId = "" }) => !secrets.armIds.has(armId) && !isSecret({ probeId }))
      .map((record) => publicRecord(record, evaluation, secrets)),
    confirmations: undefined,
    openTrials: run.openTrials.map((trial) =>
      mayEcho(trial, secrets) ? { ...trial, problem: `${WITHHELD}; see trials.jsonl` } : trial,
    ),
    score: score && publicScore(score, secrets),
  };
}

/** Why a run ended, which may quote the problem of a trial that could not run. */
export function publicMessage(
  message: string | undefined,
  evaluation: Evaluation,
  openTrials: Run["openTrials"],
): string | undefined {
  const secrets = secretsOf(evaluation);
  // The longest goes first, since one problem may be the start of another.
  return openTrials
    .filter((trial) => mayEcho(trial, secrets))
    .toSorted((a, b) => b.problem.length - a.problem.length)
    .reduce((text, { problem }) => text?.replace(problem, WITHHELD), message);
}

/** A crash may echo its input, and does not say which step gave it. */
function mayEcho({ armId }: { armId: string }, { stepIds, armIds }: Secrets): boolean {
  return stepIds.size > 0 || armIds.has(armId);
}

/** A blocked address may come from a held-out step or mutation, and does not say from which. */
export function publicBlocked(evaluation: Evaluation, notices: string[]): string[] {
  const { stepIds, armIds } = secretsOf(evaluation);
  if (notices.length === 0 || stepIds.size + armIds.size === 0) return notices;
  return [
    `The sandbox blocked the target from reaching an address that may be ${WITHHELD}. \`run\` writes it to run.json, with the line that allows it.`,
  ];
}

/** Why an arm cannot be prepared, less what that quotes of a held-out probe or step. */
export function publicFaults(error: InputError, arm: Arm, evaluation: Evaluation): InputError {
  const { stepIds, armIds } = secretsOf(evaluation);
  const probe = armIds.has(arm.id)
    ? evaluation.probes.find(({ armId }) => armId === arm.id)
    : undefined;
  const publicProblem = (problem: Problem): Problem => {
    const [, stepId] = /^step (.+)/.exec(problem.place ?? "") ?? [];
    if (stepId) return stepIds.has(stepId) ? unquoted(problem, "a held-out step") : problem;
    // The variables are the same on every arm.
    return probe && problem.rule !== "environment" ? unquoted(problem, probe.id) : problem;
  };
  return new InputError(error.problems.map(publicProblem));
}

/** Whether `withoutHeldOut` took out what this failure expected and found. */
export function isWithheld({ expected, actual }: Failure): boolean {
  return expected === WITHHELD && actual === WITHHELD;
}

/** Only a short form holds out a control, and with it the cases themselves. */
export function holdsCasesOut({ probes }: Evaluation): boolean {
  return probes.some(({ heldOut, expects }) => heldOut && expects === "pass");
}

function secretsOf({ probes, heldOutPlan }: Evaluation): Secrets {
  const hidden = probes.filter(({ heldOut }) => heldOut);
  const shownArms = probes.flatMap((one) => (one.heldOut ? [] : [one.armId, one.controlArmId]));
  const armIds = hidden.map(({ armId }) => armId).filter((id) => !shownArms.includes(id));
  return {
    stepIds: new Set(heldOutPlan?.stepIds),
    expectationIds: new Set(heldOutPlan?.expectationIds),
    probeIds: new Set(hidden.map(({ id }) => id)),
    armIds: new Set(armIds.flatMap((id) => [id, ...Object.values(confirmingArmIds(id))])),
  };
}

/** Reasons and warnings start with their probe's ID, if they have one. */
function publicTexts(texts: string[], { probeIds, stepIds, expectationIds }: Secrets): string[] {
  const shown = texts.map((text) => {
    const probeId = [...probeIds].find((id) => text.startsWith(`${id}: `));
    if (probeId) return `${probeId}: ${WITHHELD}, so the reason is not shown`;
    const [prefix = ""] = /^P-\d+: /.exec(text) ?? [];
    const words = text.split(/[^\w/-]+/);
    const namesPlan = words.some((word) => stepIds.has(word) || expectationIds.has(word));
    return namesPlan ? `${prefix}a held-out check did not hold` : text;
  });
  return [...new Set(shown)];
}

function publicScore(score: Score, secrets: Secrets): Score {
  const publicFailure = (failure: Failure): Failure =>
    secrets.expectationIds.has(failure.expectationId)
      ? { ...failure, description: "A held-out check", expected: WITHHELD, actual: WITHHELD }
      : failure;
  const publicProbe = (probe: ProbeScore): ProbeScore => {
    const expectations = probe.expectations?.filter(
      ({ expectationId }) => !probe.heldOut && !secrets.expectationIds.has(expectationId),
    );
    if (probe.heldOut)
      return {
        ...probe,
        expectations,
        description: WITHHELD,
        reasons: [],
        disagreements: [],
        cases: probe.expects === "pass" ? probe.cases.map(outcomeOnly) : [],
      };
    const cases = probe.cases.map((one) => ({
      ...one,
      trials: one.trials.map((trial) => ({
        ...trial,
        failures: trial.failures.map(publicFailure),
      })),
    }));
    return { ...probe, expectations, reasons: publicTexts(probe.reasons, secrets), cases };
  };
  return {
    ...score,
    probes: score.probes.map(publicProbe),
    reasons: publicTexts(score.reasons, secrets),
    warnings: publicTexts(score.warnings, secrets),
  };
}

/** A held-out control is there to count the cases that pass. */
function outcomeOnly({ trials, ...outcome }: CaseScore): CaseScore {
  return { ...outcome, trials: trials.map((trial) => ({ ...trial, failures: [] })) };
}

function publicRecord(record: TrialRecord, { cases }: Evaluation, secrets: Secrets): TrialRecord {
  if (secrets.stepIds.size + secrets.expectationIds.size === 0) return record;
  const steps = cases.flatMap((one) => one.steps).filter(({ id }) => !secrets.stepIds.has(id));
  // An agent's own calls go too: it chose them with the held-out oracles in its brief.
  const observations = record.observations.filter(({ observationId }) =>
    steps.some(({ id }) => observationId === `trial-${record.index}-${id}`),
  );
  const isShown = (id: string | null): boolean => id !== null && !secrets.expectationIds.has(id);
  const { dispositions, findings, grades } = record.judgment;
  const judgment = {
    dispositions: dispositions.filter(({ expectationId }) => isShown(expectationId)),
    findings: findings.filter(({ expectationId }) => isShown(expectationId)),
    grades: Object.fromEntries(Object.entries(grades).filter(([key]) => isShown(key))),
  };
  // The results from before redaction quote the held-out checks too.
  return { ...record, observations, judgment, unredacted: undefined };
}

function publicEvaluation(evaluation: Evaluation, { expectationIds }: Secrets): Evaluation {
  const keepsOnlyIds = holdsCasesOut(evaluation);
  const cases = evaluation.cases.map((one) => ({
    ...(keepsOnlyIds ? { id: one.id, columns: {}, steps: [] } : one),
    expectations: one.expectations.filter(({ id }) => !expectationIds.has(id)),
  }));
  const criteria = evaluation.criteria.map((criterion) =>
    expectationIds.has(criterion.key)
      ? {
          ...criterion,
          question: WITHHELD,
          levels: criterion.levels.map(({ level }) => ({ level, anchor: WITHHELD })),
          labels: criterion.labels.map((label) => ({
            ...label,
            response: WITHHELD,
            example: { observation: NOTHING_OBSERVED },
          })),
        }
      : criterion,
  );
  return { ...evaluation, cases, criteria };
}

function publicMeasurement(
  judge: JudgeMeasurement,
  evaluation: Evaluation,
  { expectationIds }: Secrets,
): JudgeMeasurement {
  const criteria = judge.criteria.map((measured, position) => {
    if (!expectationIds.has(evaluation.criteria[position]?.key ?? "")) return measured;
    const { items, stress } = measured;
    return {
      ...measured,
      items: items.map(withoutNote),
      stress:
        typeof stress === "object"
          ? { ...stress, attempts: stress.attempts.map(withoutNote) }
          : stress,
    };
  });
  return { ...judge, criteria };
}

function withoutNote<Answer>(answer: Answer): Answer {
  return { ...answer, note: WITHHELD };
}

function publicCalibration(report: CalibrationReport, secrets: Secrets): CalibrationReport {
  const criteria = report.criteria.map((criterion) =>
    secrets.expectationIds.has(criterion.key)
      ? {
          ...criterion,
          items: criterion.items.map((item) => ({ ...item, response: WITHHELD, note: WITHHELD })),
        }
      : criterion,
  );
  return { ...report, criteria };
}

function publicPreflight(verdict: PreflightVerdict, secrets: Secrets): PreflightVerdict {
  const checks = verdict.checks.map((check) => {
    const { kind, outcome, probeId = "", reason } = check;
    if (secrets.probeIds.has(probeId))
      return { kind, outcome, probeId, reason: reason && WITHHELD };
    return reason ? { ...check, reason: publicTexts([reason], secrets)[0] } : check;
  });
  return { ...verdict, checks };
}
