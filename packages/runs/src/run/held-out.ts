import {
  type Arm,
  type Case,
  CLEAN_ARM_ID,
  createObservation,
  type Defect,
  type Evaluation,
  KEEPS_SECRETS,
  type Trial,
  type TrialRecord,
  unquoted,
} from "@plumbline/contracts";
import {
  type ArmScore,
  type CaseScore,
  confirmingArmIds,
  describeReason,
  distinctReasons,
  type Failure,
  type PreflightVerdict,
  type Reason,
  type Score,
  type TargetScore,
  type TrialResult,
} from "@plumbline/eval-quality";
import { InputError, type Problem } from "@plumbline/io";
import type { CalibrationReport } from "../store/calibration-report.js";
import type { JudgeMeasurement } from "../store/measurements.js";
import type { Run } from "./stored-run.js";

const WITHHELD = "held out";
const NOTHING_OBSERVED = createObservation({ observationId: "", interfaceId: "", operationId: "" });

/** `resultIds` name whole results: a defect's, a clean control's, or that of a held-out short form. */
type Secrets = Record<"stepIds" | "expectationIds" | "resultIds" | "armIds", ReadonlySet<string>>;

/** Gives reasons fit to show. `about` is the result that they come from, unless they name one. */
type ReasonFilter = (reasons: readonly Reason[], about?: string) => Reason[];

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
  const isSecret = ({ probeId }: { probeId: string }): boolean => secrets.resultIds.has(probeId);
  const isShown = ({ armId, importedFor = "" }: Trial): boolean =>
    !secrets.armIds.has(armId) && !secrets.resultIds.has(importedFor);
  const results = run.results.filter(isShown).map((result) => publicResult(result, secrets));
  const publicReasons = reasonFilterOf(evaluation, results, secrets);
  const message = publicMessage(manifest.outcome?.message, evaluation, run.openTrials);

  const stepIds = evaluation.cases.flatMap(({ steps }) => steps.map(({ id }) => id));
  const shownSteps = [...new Set(stepIds)].filter((id) => !secrets.stepIds.has(id));
  return {
    ...run,
    evaluation: publicEvaluation(evaluation, secrets),
    planned: run.planned && publicEvaluation(run.planned, secrets),
    judges: run.judges?.map((judge) => publicMeasurement(judge, evaluation, secrets)),
    manifest: {
      ...manifest,
      outcome: manifest.outcome && { ...manifest.outcome, message },
      blockedConnections:
        manifest.blockedConnections && publicBlocked(evaluation, manifest.blockedConnections),
      refused: manifest.refused.map((one) => (isSecret(one) ? { ...one, reason: WITHHELD } : one)),
    },
    calibration: calibration && publicCalibration(calibration, secrets),
    preflight: preflight && publicPreflight(preflight, secrets, publicReasons),
    qualification: qualification && {
      ...qualification,
      probes: qualification.probes.map((probe) => ({
        ...probe,
        attempts: probe.attempts.map((attempt) => ({
          ...attempt,
          reasons: isSecret(probe) ? [] : publicReasons(attempt.reasons),
        })),
      })),
    },
    results,
    recordOf: (trial) => {
      if (!isShown(trial)) throw new Error(`the trials of ${trial.armId} are ${WITHHELD}`);
      return publicRecord(run.recordOf(trial), shownSteps, secrets);
    },
    confirmations: undefined,
    variantTrials: undefined,
    openTrials: run.openTrials.map((trial) =>
      mayEcho(trial, secrets) ? { ...trial, problem: `${WITHHELD}; see trials.jsonl` } : trial,
    ),
    score: score && publicScore(score, secrets, publicReasons),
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
    ? evaluation.defects.find(({ armId }) => armId === arm.id)
    : undefined;
  const publicProblem = (problem: Problem): Problem => {
    const { entryId: stepId } = problem;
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

/** Whether the cases themselves are held out, as only a short form's can be. */
export function holdsCasesOut({ heldOutPlan }: Evaluation): boolean {
  return heldOutPlan?.wholeCases ?? false;
}

function secretsOf(evaluation: Evaluation): Secrets {
  const { contract, defects, heldOutPlan } = evaluation;
  const cases = { id: CLEAN_ARM_ID, armId: CLEAN_ARM_ID, heldOut: holdsCasesOut(evaluation) };
  const all: Pick<Defect, "id" | "armId" | "controlArmId" | "heldOut">[] = contract?.probes ?? [
    cases,
    ...defects,
  ];
  const hidden = all.filter(({ heldOut }) => heldOut);
  const shownArms = all.flatMap((one) => (one.heldOut ? [] : [one.armId, one.controlArmId]));
  const armIds = hidden.map(({ armId }) => armId).filter((id) => !shownArms.includes(id));
  return {
    stepIds: new Set(heldOutPlan?.stepIds),
    expectationIds: new Set(heldOutPlan?.expectationIds),
    resultIds: new Set(hidden.map(({ id }) => id)),
    armIds: new Set(armIds.flatMap((id) => [id, ...Object.values(confirmingArmIds(id))])),
  };
}

/**
 * A reason about a held-out result is never shown. With a held-out plan, any other is shown only if
 * every string in it is known to be public, so that a new code hides what nobody has thought about.
 */
function reasonFilterOf(
  evaluation: Evaluation,
  shown: TrialResult[],
  secrets: Secrets,
): ReasonFilter {
  const { cases, defects, contract } = evaluation;
  const isPublic = (id: string): boolean => !secrets.expectationIds.has(id);
  const known = new Set([
    KEEPS_SECRETS.expectationId,
    ...[...cases, ...defects].map(({ id }) => id),
    ...cases
      .flatMap(({ expectations }) => expectations.filter(({ id }) => isPublic(id)))
      .flatMap(({ id, description }) => [id, description]),
    ...shown.flatMap(({ failures }) => failures.flatMap((one) => [one.expected, one.actual])),
    ...(contract?.probes.flatMap((probe) => [probe.id, probe.class]) ?? []),
    ...(contract?.coverageGaps.map(({ rule }) => rule) ?? []),
    ...Object.keys(contract?.policy.strengthFloors ?? {}),
  ]);
  const isKnown = (value: unknown): boolean =>
    typeof value === "string" ? known.has(value) : Object.values(value ?? {}).every(isKnown);
  const hasPlan = secrets.stepIds.size + secrets.expectationIds.size > 0;
  return (reasons, source = "") =>
    distinctReasons(
      reasons.map((reason) => {
        const { code, about, ...content } = reason;
        const isShown = !secrets.resultIds.has(about ?? source) && (!hasPlan || isKnown(content));
        return isShown ? reason : { code: "held-out", about };
      }),
    );
}

function publicScore(score: Score, secrets: Secrets, publicReasons: ReasonFilter): Score {
  const publicArm = <One extends ArmScore>(one: One, heldOutCases: CaseScore[]): One => {
    if (one.heldOut)
      return { ...one, description: WITHHELD, reasons: [], disagreements: [], cases: heldOutCases };
    const cases = one.cases.map(({ trials, suspects, ...outcome }) => ({
      ...outcome,
      trials: trials.map((trial) => withPublicFailures(trial, secrets)),
      suspects: suspects?.filter(({ expectationId }) => !secrets.expectationIds.has(expectationId)),
    }));
    return { ...one, reasons: publicReasons(one.reasons), cases };
  };
  const publicTarget = (target: TargetScore): TargetScore => ({
    ...publicArm(target, target.cases.map(outcomeOnly)),
    expectations: target.expectations?.filter(
      ({ expectationId }) => !target.heldOut && !secrets.expectationIds.has(expectationId),
    ),
  });
  return {
    ...score,
    unchanged: score.unchanged.map(publicTarget),
    defects: score.defects.map((defect) => publicArm(defect, [])),
    reasons: publicReasons(score.reasons, CLEAN_ARM_ID),
    warnings: publicReasons(score.warnings, CLEAN_ARM_ID),
    weaknesses: publicReasons(score.weaknesses),
  };
}

function withPublicFailures<One extends { failures: Failure[] }>(
  trial: One,
  { expectationIds }: Secrets,
): One {
  const failures = trial.failures.map((failure) =>
    expectationIds.has(failure.expectationId)
      ? { ...failure, description: "A held-out check", expected: WITHHELD, actual: WITHHELD }
      : failure,
  );
  return { ...trial, failures };
}

function publicResult(result: TrialResult, secrets: Secrets): TrialResult {
  if (secrets.stepIds.size + secrets.expectationIds.size === 0) return result;
  const grades = Object.entries(result.grades).filter(([key]) => !secrets.expectationIds.has(key));
  return {
    ...withPublicFailures(result, secrets),
    errors: result.errors.map(({ state }) => ({ state, problem: WITHHELD })),
    grades: Object.fromEntries(grades),
  };
}

/** A held-out control is there to count the cases that pass. */
function outcomeOnly({ trials, ...outcome }: CaseScore): CaseScore {
  return { ...outcome, trials: trials.map((trial) => ({ ...trial, failures: [] })) };
}

function publicRecord(record: TrialRecord, shownSteps: string[], secrets: Secrets): TrialRecord {
  if (secrets.stepIds.size + secrets.expectationIds.size === 0) return record;
  // An agent's own calls go too: it chose them with the held-out oracles in its brief.
  const steps = record.transcript.steps.filter(({ observation: { observationId } }) =>
    shownSteps.some((id) => observationId === `trial-${record.index}-${id}`),
  );
  const isShown = (id: string | null): boolean => id !== null && !secrets.expectationIds.has(id);
  const { dispositions, findings, grades } = record.judgment;
  const judgment = {
    dispositions: dispositions.filter(({ expectationId }) => isShown(expectationId)),
    findings: findings.filter(({ expectationId }) => isShown(expectationId)),
    grades: Object.fromEntries(Object.entries(grades).filter(([key]) => isShown(key))),
  };
  // The results from before redaction quote the held-out checks too.
  return {
    ...record,
    transcript: { steps },
    judgment,
    checked: undefined,
  };
}

function publicEvaluation(evaluation: Evaluation, { expectationIds }: Secrets): Evaluation {
  const keepsOnlyIds = holdsCasesOut(evaluation);
  // Intervals need to know which cases belong together, so a cluster goes by the ID of one of them.
  const aliases = new Map(evaluation.cases.map(({ id, cluster }) => [cluster, id]));
  const idsOf = ({ id, cluster }: Case): Omit<Case, "expectations"> => ({
    id,
    columns: {},
    steps: [],
    ...(cluster !== undefined && { cluster: aliases.get(cluster) }),
  });
  const publicCase = (one: Case): Case => ({
    ...(keepsOnlyIds ? idsOf(one) : one),
    expectations: one.expectations.filter(({ id }) => !expectationIds.has(id)),
  });
  const criteria = evaluation.criteria.map((criterion) =>
    expectationIds.has(criterion.key)
      ? {
          ...criterion,
          guidance: undefined,
          examples: undefined,
          uncountedLabels: undefined,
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
  const { variants } = evaluation;
  const others = variants?.others.map((one) => ({ ...one, cases: one.cases.map(publicCase) }));
  return {
    ...evaluation,
    ...(keepsOnlyIds && { groupBy: undefined }),
    ...(variants && others && { variants: { ...variants, others } }),
    cases: evaluation.cases.map(publicCase),
    criteria,
  };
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

/** The calls before the trials are no part of the held-out plan, though a probe's witness is its own. */
function publicPreflight(
  verdict: PreflightVerdict,
  { resultIds }: Secrets,
  publicReasons: ReasonFilter,
): PreflightVerdict {
  const checks = verdict.checks.map((check) => {
    const { kind, outcome, probeId = "", reason } = check;
    if (resultIds.has(probeId)) return { kind, outcome, probeId, reason: reason && WITHHELD };
    const reasons = check.reasons && publicReasons(check.reasons);
    return reasons ? { ...check, reasons, reason: reasons.map(describeReason).join("; ") } : check;
  });
  return { ...verdict, checks };
}
