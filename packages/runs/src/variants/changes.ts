import {
  type Case,
  Choice,
  type Criterion,
  type Evaluation,
  furtherVariants,
  preferencesOf,
  type Trial,
} from "@plumbline/contracts";
import type { TrialResult } from "@plumbline/eval-quality";
import { mean } from "@plumbline/helpers";
import type { Change } from "@plumbline/judge-calibration";
import { counterpartOf, trialsUnder } from "../run/variant-run.js";
import type { StoredTrials } from "../store/trial-log.js";

/** A further variant against the first: by pass rate, or by a preference. */
export type Comparison = { variantId: string; preference?: Criterion };

export type VariantTrials = Pick<StoredTrials, "result" | "compared">;

/** Every comparison that a run makes. Each is corrected for the number of all. */
export function comparisonsOf(evaluation: Evaluation): Comparison[] {
  const preferences = preferencesOf(evaluation);
  // Where answers are only compared with each other, passing means no more than answering.
  const expectsMore = evaluation.cases.some(({ expectations }) =>
    expectations.some((one) => !("precondition" in one)),
  );
  const measures =
    expectsMore || preferences.length === 0 ? [undefined, ...preferences] : preferences;
  return furtherVariants(evaluation).flatMap(({ id: variantId }) =>
    measures.map((preference) => ({ variantId, preference })),
  );
}

/**
 * What the variant changed in each trial of a case. On the criteria `byJudge`, the judge's own
 * grade counts even where a label overrules it, as a correction needs.
 */
export function trialChanges(
  evaluation: Evaluation,
  theCase: Case,
  { variantId, preference }: Comparison,
  log: VariantTrials,
  byJudge: readonly Criterion[] = [],
): Change[] {
  return trialsUnder(evaluation, theCase, variantId).map((trial) => {
    if (preference) {
      const choice = choiceIn(log, trial, preference, byJudge.includes(preference));
      if (choice === undefined) return { low: -1, high: 1 };
      return { low: valueOfChoice(choice), high: valueOfChoice(choice) };
    }
    const [first, own] = [counterpartOf(trial), trial].map((one) =>
      passes(log.result(one), byJudge),
    );
    return {
      low: Number(own ?? 0) - Number(first ?? 1),
      high: Number(own ?? 1) - Number(first ?? 0),
    };
  });
}

/** Trials of one case are alike, so they count as one. */
export function caseChange(
  evaluation: Evaluation,
  theCase: Case,
  comparison: Comparison,
  log: VariantTrials,
  byJudge: readonly Criterion[] = [],
): Change {
  const changes = trialChanges(evaluation, theCase, comparison, log, byJudge);
  const [low, high] = [changes.map((one) => one.low), changes.map((one) => one.high)];
  return { cluster: theCase.cluster, low: mean(low), high: mean(high) };
}

/** In a stored pair the first variant's answer is `first`. */
export function valueOfChoice(choice: number): number {
  return Number(choice === Choice.second) - Number(choice === Choice.first);
}

/** Nothing, where the pair was not scored. */
export function choiceIn(
  log: VariantTrials,
  trial: Trial,
  { key }: Criterion,
  isByJudge = false,
): number | undefined {
  const { grade, label } = log.compared(trial).get(key) ?? {};
  const judged = grade?.status === "graded" ? grade.level : undefined;
  return isByJudge ? judged : (label ?? judged);
}

/** Whether a trial meets all that is expected of it beside these rubrics. */
export function passesBeside({ failures }: TrialResult, rubrics: readonly Criterion[]): boolean {
  return failures.every(({ expectationId }) => rubrics.some(({ key }) => key === expectationId));
}

function passes(
  result: TrialResult | undefined,
  byJudge: readonly Criterion[],
): boolean | undefined {
  if (!result || result.errors.length > 0) return undefined;
  if (result.callFailed || !passesBeside(result, byJudge)) return false;
  const marks = byJudge.map(({ key, passLevel }) => {
    const grade = Object.hasOwn(result.grades, key) ? result.grades[key] : undefined;
    return grade?.status === "unscored" ? undefined : (grade?.level ?? passLevel) >= passLevel;
  });
  return marks.includes(undefined) ? undefined : marks.every(Boolean);
}
