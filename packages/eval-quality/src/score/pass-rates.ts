import {
  type Expectation,
  isUnnamed,
  type Judgment,
  KEEPS_SECRETS,
  sharedDescription,
} from "@plumbline/contracts";
import { isPrecondition } from "../trial/check-outcome.js";
import { isError, type TrialResult } from "../trial/result.js";
import type { ExpectationRate, PassRate } from "./result.js";

/** A trial's result with the expectations that its case has. */
type ScoredTrial = TrialResult & { expectations: readonly Expectation[] };

/** A trial as one pass rate sees it. `grades` holds the judge's own levels, of the rubrics in it. */
export type RatedTrial = {
  caseId: string;
  failed: string[];
  grades: Judgment["grades"];
  /** Whether the rate covers an expectation. */
  counts(expectationId: string): boolean;
};

/** The share of trials that truly pass, where labels can tell. */
export type CorrectRate = (trials: readonly RatedTrial[]) => number | undefined;

/** How many independent cases the trials are worth, where cases come in clusters. */
export type EffectiveCases = (trials: readonly RatedTrial[]) => number;

/** The statistics that a caller may add to each pass rate. */
export type Estimators = {
  /** Gives the rate that meets a minimum below 1, in place of the one as judged. */
  correctRate?: CorrectRate;
  effectiveCases?: EffectiveCases;
};

type Group = { members: Set<Expectation>; trials: RatedTrial[]; unscored: number };

/** The rate that the evaluation's own minimum covers. */
export function overallRate(
  trials: readonly ScoredTrial[],
  minimum: number,
  estimators: Estimators,
): PassRate {
  const rated = trials.flatMap((trial) => {
    const apart = trial.expectations.filter(hasMinimum).map(({ id }) => id);
    return rateBy(trial, (id) => !apart.includes(id));
  });
  return rateOf(rated, minimum, estimators);
}

/** Each expectation's rate over the cases that have it. */
export function expectationRates(
  trials: readonly ScoredTrial[],
  estimators: Estimators,
): ExpectationRate[] {
  const groups = new Map<string, Group>();
  for (const trial of trials) {
    for (const expectation of trial.expectations) {
      const key = keyOf(expectation);
      const group = groups.get(key) ?? { members: new Set(), trials: [], unscored: 0 };
      groups.set(key, group);
      group.members.add(expectation);
      group.trials.push(...rateBy(trial, (id) => id === expectation.id));
      const failure = trial.failures.find(({ expectationId }) => expectationId === expectation.id);
      if (failure && isError(failure.status)) group.unscored += 1;
    }
  }
  return [
    ...leakRate(trials, estimators),
    ...[...groups.values()].flatMap((one) => describe(one, estimators)),
  ];
}

function describe({ members, trials, unscored }: Group, estimators: Estimators): ExpectationRate[] {
  const [first] = members;
  if (!first) return [];
  return [
    {
      expectationId: first.id,
      description: sharedDescription([...members].map(wordingOf)),
      ...(isPrecondition(first) && { precondition: true }),
      ...(unscored > 0 && { unscored }),
      ...rateOf(trials, first.minimumPassRate, estimators),
    },
  ];
}

/** No minimum tolerates a leak. Every trial is checked, so the rate is only given where there was one. */
function leakRate(trials: readonly ScoredTrial[], estimators: Estimators): ExpectationRate[] {
  const { expectationId, description } = KEEPS_SECRETS;
  const leaks = ({ failures }: ScoredTrial): boolean =>
    failures.some((one) => one.expectationId === expectationId);
  if (!trials.some(leaks)) return [];
  const rated = trials.flatMap((trial) => rateBy(trial, (id) => id === expectationId));
  return [{ expectationId, description, ...rateOf(rated, 1, estimators) }];
}

/** Two cases' own expectations share a number by chance, and one must not make up for the other. */
function keyOf(expectation: Expectation): string {
  const { id, minimumPassRate } = expectation;
  if (minimumPassRate === undefined) return id;
  return `${id} ${minimumPassRate} ${isUnnamed(expectation) ? wordingOf(expectation) : ""}`;
}

function wordingOf({ template, description }: Expectation): string {
  return template ?? description;
}

function hasMinimum({ minimumPassRate }: Expectation): boolean {
  return minimumPassRate !== undefined;
}

/** A trial as the rate of some expectations sees it. Nothing, where that has no part in the rate. */
function rateBy(
  { caseId, callFailed, expectations, failures, grades }: ScoredTrial,
  counts: (id: string) => boolean,
): RatedTrial[] {
  const failed = new Set(failures.map(({ expectationId }) => expectationId).filter(counts));
  if (callFailed) {
    const ofAnswer = expectations.filter((one) => counts(one.id) && !isPrecondition(one));
    // A crash lacks every forbidden word, and must not earn a check its rate.
    for (const { id, kind } of ofAnswer) if (kind !== "criterion") failed.add(id);
    // No rubric graded it, so it has neither passed nor failed one.
    if (failed.size === 0 && ofAnswer.length > 0) return [];
  }
  const own = Object.entries(grades).filter(([key]) => counts(key));
  return [{ caseId, failed: [...failed], grades: Object.fromEntries(own), counts }];
}

function rateOf(
  trials: readonly RatedTrial[],
  minimum: number | undefined,
  { correctRate, effectiveCases }: Estimators,
): PassRate {
  const passed = trials.filter(({ failed }) => failed.length === 0).length;
  const rate = trials.length > 0 ? passed / trials.length : null;
  const cases = new Set(trials.map(({ caseId }) => caseId)).size;
  const counts = {
    cases,
    ...(effectiveCases && { effectiveCases: effectiveCases(trials) }),
    trials: trials.length,
    passed,
    rate,
  };
  if (minimum === undefined) return counts;
  // "Every trial" is a matter of fact, which no estimate can settle.
  const correctedRate = minimum < 1 ? correctRate?.(trials) : undefined;
  // An estimate is a sum of fractions, which may fall a rounding error short.
  const meetsMinimum = (correctedRate ?? rate ?? 0) >= minimum - 1e-12;
  return {
    ...counts,
    ...(correctedRate !== undefined && { correctedRate }),
    minimum,
    meetsMinimum,
  };
}
