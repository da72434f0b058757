import { sumBy } from "@plumbline/helpers";
import type { Reason } from "../reason.js";
import { type Failure, isViolation, type OutcomeState, type TrialResult } from "../trial/result.js";
import { missingTrials, type Rules, tallyCase } from "../trial/tally.js";
import type { CaseTrials } from "./arm-trials.js";
import { doubtsOf } from "./doubts.js";
import { decisiveRates, meetsAll, type Rates } from "./minimums.js";
import { type Estimators, expectationRates, overallRate } from "./pass-rates.js";
import type { CaseScore, TrialScore } from "./result.js";
import type { Draft } from "./verdict.js";

const WORST_FIRST: OutcomeState[] = [
  "check-error",
  "judge-error",
  "infrastructure-error",
  "failed",
  "abstained",
  "unreached",
];

/** Scores the cases on an arm that should pass them. */
export function scoreTarget(
  rules: Rules,
  recorded: CaseTrials[],
  estimators: Estimators = {},
): Draft {
  const doubts = doubtsOf(rules, recorded);
  if (recorded.length === 0) {
    const reasons: Reason[] = [{ code: "no-trials", caseIds: [] }];
    return { ...doubts, state: "infrastructure-error", cases: [], reasons };
  }
  const cases = recorded.map((one) => scoreCase(rules, one));
  const trials = cases.flatMap((one) => one.trials);
  const ratesBy = (counts: (failure: Failure) => boolean): Rates => {
    const rated = recorded.flatMap(({ case: { expectations }, trials }) =>
      trials.map((trial) => ({ ...trial, expectations, failures: trial.failures.filter(counts) })),
    );
    return {
      overall: overallRate(rated, rules.minimumPassRate, estimators),
      expectations: expectationRates(rated, estimators),
    };
  };
  const rates = ratesBy(() => true);

  // What was not judged lowers a rate, but is no failure of the target.
  const isAllJudged = trials.every(({ failures }) => failures.every(isFailing));
  const isTolerated = meetsAll(isAllJudged ? rates : ratesBy(isFailing));
  const failing = failingReasons(cases, rates);
  // A corrected rate can fall short though the judge passed every trial.
  const unmet = worstOf(cases) === "passed" ? "failed" : worstOf(cases);
  return {
    ...doubts,
    state: meetsAll(rates) ? "passed" : unmet,
    cases,
    passRate: trials.filter(({ state }) => state === "passed").length / trials.length,
    ...rates,
    reasons: [
      ...doubts.reasons,
      ...missingReasons(rules, recorded),
      ...undecidedReasons(trials),
      ...recorded.flatMap((one) => one.trials.flatMap(recommendationReason)),
      ...(isTolerated ? [] : failing),
    ],
    warnings: [...(isTolerated ? failing : []), ...doubts.warnings],
  };
}

function scoreCase(rules: Rules, { case: { id }, trials }: CaseTrials): CaseScore {
  const scores = trials.map(
    (trial): TrialScore => ({
      index: trial.index,
      state: stateOf(trial),
      failures: trial.failures,
    }),
  );
  return { caseId: id, state: worstOf(scores), ...tallyCase(rules, trials), trials: scores };
}

function stateOf({ errors, failures }: TrialResult): OutcomeState {
  if (errors[0]) return errors[0].state;
  if (failures.some(isViolation)) return "failed";
  if (failures.some(({ status }) => status !== "unreached")) return "abstained";
  return failures.length > 0 ? "unreached" : "passed";
}

function worstOf(scores: { state: OutcomeState }[]): OutcomeState {
  return WORST_FIRST.find((state) => scores.some((one) => one.state === state)) ?? "passed";
}

/** An empty answer where the check needs evidence is the target's doing too. */
export function isFailing({ status }: Failure): boolean {
  return status === "violated" || status === "insufficient-evidence";
}

function failingReasons(cases: CaseScore[], all: Rates): Reason[] {
  const rates = decisiveRates(all);
  const caseIds = cases
    .filter(({ trials }) => trials.some(({ failures }) => failures.some(isFailing)))
    .map(({ caseId }) => caseId);
  if (caseIds.length > 0) return [{ code: "cases-failed", caseIds, cases: cases.length, rates }];
  const isCorrected = !meetsAll(all) && rates.some((one) => one.isCorrected);
  return isCorrected ? [{ code: "labels-show-failures", rates }] : [];
}

function missingReasons(rules: Rules, recorded: CaseTrials[]): Reason[] {
  const present = new Set(recorded.map((one) => one.case.id));
  const caseIds = rules.cases.map(({ id }) => id).filter((id) => !present.has(id));
  if (caseIds.length > 0) return [{ code: "no-trials", caseIds }];
  const count = sumBy(recorded, ({ trials }) => missingTrials(rules, trials));
  return count > 0 ? [{ code: "trials-missing", count }] : [];
}

function undecidedReasons(trials: TrialScore[]): Reason[] {
  const naming = (status: Failure["status"], code: "not-judged" | "not-reached"): Reason[] => {
    const expectationIds = failedIds(trials, (failure) => failure.status === status);
    return expectationIds.length > 0 ? [{ code, expectationIds }] : [];
  };
  return [...naming("not-attempted", "not-judged"), ...naming("unreached", "not-reached")];
}

/** The expectations that have such a failure in any of the trials. */
export function failedIds(
  trials: readonly { failures: Failure[] }[],
  test: (failure: Failure) => boolean,
): string[] {
  const failures = trials.flatMap((trial) => trial.failures.filter(test));
  return [...new Set(failures.map(({ expectationId }) => expectationId))];
}

function recommendationReason({ production, recommendation = "PASS" }: TrialResult): Reason[] {
  if (!production || recommendation === "PASS") return [];
  return [{ code: recommendation === "FAIL" ? "fail-recommended" : "concerns-recommended" }];
}
