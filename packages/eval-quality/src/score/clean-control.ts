import type { Evaluation, Probe } from "@plumbline/contracts";
import { counted, someOf } from "../wording.js";
import type { Assessment } from "./assess.js";
import { describeMinimums, meetsAll, type Rates } from "./minimums.js";
import { type ControlTrial, expectationRates, overallRate } from "./pass-rates.js";
import {
  findingReasons,
  findingsIn,
  type ProbeContext,
  type ProbeOutcome,
} from "./probe-outcome.js";
import type { CaseScore, Failure, OutcomeState, TrialScore } from "./result.js";
import {
  among,
  type Counts,
  failuresIn,
  isImported,
  isViolation,
  missingTrials,
  tally,
} from "./tally.js";
import type { CaseTrials } from "./trial-sets.js";
import { type Reason, reachesFloor, reason } from "./verdict.js";

const PASSED = "passed-clean-control";

const WORST_FIRST: OutcomeState[] = [
  "oracle-error",
  "judge-error",
  "infrastructure-error",
  "false-positive",
  "abstained",
  "unreached",
];

/** Scores a probe that expects its arm to pass. */
export function scoreCleanControl(context: ProbeContext, beforeState: boolean): ProbeOutcome {
  const { evaluation, probe, recorded } = context;
  const cases = recorded.map((trials) => scoreCase(context, trials));
  const trials = controlTrials(context, cases);
  const rates = ratesOf(context, trials);
  const tolerates = (isBad: (failure: Failure) => boolean): boolean => {
    if (trials.every(({ failures }) => failures.every(isBad))) return meetsAll(rates);
    const only = trials.map((trial) => ({ ...trial, failures: trial.failures.filter(isBad) }));
    return meetsAll(ratesOf(context, only));
  };
  const passed = cases.flatMap((one) => one.trials).filter(({ state }) => state === PASSED);

  const reasons = [...completenessReasons(context), ...doubtReasons(context, cases)];
  const warnings = unjudgedWarnings(context);
  const failing = describeFailing(evaluation, cases, rates);
  if (failing && tolerates(isFailing)) {
    warnings.push(failing);
  } else if (failing && beforeState && probe.knownDefect) {
    reasons.push(reason("CONCERNS", `BEFORE STATE: the known defect shows; ${failing}`));
  } else if (failing) {
    const isMinor = tolerates((one) => isFailing(one) && reachesFloor(one, evaluation.policy));
    const blame = isMinor
      ? "that is below the severity floor"
      : "the target fails this, or the check is wrong";
    reasons.push(reason(isMinor ? "CONCERNS" : "FAIL", `${failing}; ${blame}`));
  }
  // A corrected rate can fall short though the judge passed every trial.
  const unmet = worstOf(cases) === PASSED ? "false-positive" : worstOf(cases);
  return {
    state: meetsAll(rates) ? PASSED : unmet,
    cases,
    reasons,
    warnings,
    rates: { passRate: passed.length / trials.length, ...rates },
    trialCount: cases.reduce((least, score) => Math.min(least, score.trials.length), Infinity),
  };
}

function controlTrials({ probe, recorded }: ProbeContext, cases: CaseScore[]): ControlTrial[] {
  return recorded.flatMap(({ case: theCase, trials }, position) => {
    const expectations = theCase.expectations.filter(({ id }) => among(probe.expectationIds)(id));
    return trials.map(({ record, callFailed }, index) => ({
      caseId: theCase.id,
      callFailed,
      expectations,
      failures: cases[position]?.trials[index]?.failures ?? [],
      grades: record.judgment.grades,
    }));
  });
}

function ratesOf({ evaluation, correctRate }: ProbeContext, trials: ControlTrial[]): Rates {
  return {
    overall: overallRate(trials, evaluation.policy.minimumPassRate, correctRate),
    expectations: expectationRates(trials, correctRate),
  };
}

function scoreCase(context: ProbeContext, { case: theCase, trials }: CaseTrials): CaseScore {
  const counts = countsFor(context, trials);
  const scores = trials.map((trial): TrialScore => {
    const failures = failuresIn(trial, counts);
    return { index: trial.record.index, state: stateOf(trial, failures), failures };
  });
  const majority = tally(context.evaluation, trials, counts);
  return { caseId: theCase.id, state: worstOf(scores), ...majority, trials: scores };
}

/**
 * A control answers for its own expectations, and for any failure that no other control would see:
 * a target that fails an oracle must not pass for want of a probe.
 */
function countsFor({ evaluation, probe }: ProbeContext, trials: Assessment[]): Counts {
  const isOwn = among(probe.expectationIds);
  const strays = trials.flatMap((trial) => {
    const filed = isImported(trial) ? trial.record.judgment.findings : [];
    const uncovered = trial.failures.filter(
      ({ expectationId, status }) =>
        status !== "not-attempted" && !isCovered(evaluation, probe, expectationId),
    );
    return [...filed, ...uncovered].map(({ expectationId }) => expectationId);
  });
  return (id) => isOwn(id) || strays.includes(id);
}

function isCovered({ probes }: Evaluation, { armId }: Probe, expectationId: string): boolean {
  return probes.some(
    (other) => other.armId === armId && among(other.expectationIds)(expectationId),
  );
}

function stateOf({ errors }: Assessment, failures: Failure[]): OutcomeState {
  if (errors[0]) return errors[0].state;
  if (failures.some(isViolation)) return "false-positive";
  if (failures.some(({ status }) => status !== "unreached")) return "abstained";
  return failures.length > 0 ? "unreached" : PASSED;
}

function worstOf(scores: { state: OutcomeState }[]): OutcomeState {
  const occurs = (state: OutcomeState): boolean => scores.some((score) => score.state === state);
  return WORST_FIRST.find(occurs) ?? PASSED;
}

/** An empty answer where the check needs evidence is the target's doing too. */
function isFailing({ status }: Failure): boolean {
  return status === "violated" || status === "insufficient-evidence";
}

function describeFailing(
  evaluation: Evaluation,
  cases: CaseScore[],
  rates: Rates,
): string | undefined {
  const fails = ({ failures }: TrialScore): boolean => failures.some(isFailing);
  const failing = cases.filter(({ trials }) => trials.some(fails));
  const [first] = failing;
  const minimums = describeMinimums(rates);
  if (!first) {
    const isCorrected = [rates.overall, ...rates.expectations].some(
      ({ correctedRate, meetsMinimum }) => correctedRate !== undefined && !meetsMinimum,
    );
    return isCorrected ? `the labels show failures that the judge passes${minimums}` : undefined;
  }
  if (evaluation.form === "short") {
    const names = someOf(failing.map(({ caseId }) => caseId));
    return `${failing.length} of ${counted(cases.length, "case")} failed${minimums}: ${names}`;
  }
  const trials = first.trials.filter(fails);
  const names = someOf(idsOf(trials, isFailing));
  return `${names} failed in ${trials.length} of ${counted(first.trials.length, "trial")}${minimums}`;
}

function idsOf(trials: { failures: Failure[] }[], test: (failure: Failure) => boolean): string[] {
  return trials.flatMap(({ failures }) => failures.filter(test).map((one) => one.expectationId));
}

function completenessReasons({ evaluation, recorded }: ProbeContext): Reason[] {
  const present = new Set(recorded.map((one) => one.case.id));
  const absent = evaluation.cases.map(({ id }) => id).filter((id) => !present.has(id));
  if (absent.length > 0) return [reason("Invalid", `no trial is recorded for ${someOf(absent)}`)];
  const missing = recorded.reduce((sum, { trials }) => sum + missingTrials(evaluation, trials), 0);
  return missing > 0
    ? [reason("CONCERNS", `${counted(missing, "planned trial")} did not run`)]
    : [];
}

function doubtReasons(context: ProbeContext, cases: CaseScore[]): Reason[] {
  const scores = cases.flatMap((score) => score.trials);
  const naming = (status: Failure["status"], text: string): Reason[] => {
    const ids = idsOf(scores, (failure) => failure.status === status);
    return ids.length > 0 ? [reason("CONCERNS", `${text} ${someOf(ids)}`)] : [];
  };
  const findings = context.recorded.flatMap(({ trials }) => {
    const counts = countsFor(context, trials);
    return trials.flatMap((trial) => findingsIn(trial, counts));
  });
  return [
    ...naming("not-attempted", "the evaluator did not judge"),
    ...naming("unreached", "no call reached the steps of"),
    ...findingReasons(context.evaluation, findings),
    ...recommendationReasons(context),
  ];
}

function recommendationReasons({ recorded }: ProbeContext): Reason[] {
  return recorded
    .flatMap(({ trials }) => trials)
    .flatMap(({ record: { production, judgment } }) => {
      const { recommendation = "PASS" } = judgment;
      if (!production || recommendation === "PASS") return [];
      return reason(recommendation, `the evaluator recommends ${recommendation}`);
    });
}

function unjudgedWarnings({ evaluation, probe, recorded }: ProbeContext): string[] {
  const ids = idsOf(
    recorded.flatMap(({ trials }) => trials),
    ({ status, expectationId }) =>
      status === "not-attempted" && !isCovered(evaluation, probe, expectationId),
  );
  return ids.length > 0 ? [`the evaluator did not judge ${someOf(ids)}`] : [];
}
