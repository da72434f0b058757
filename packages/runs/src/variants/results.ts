import { asVariant, Choice, type Criterion, variantIdsOf } from "@plumbline/contracts";
import { describeReason, type TrialResult, type Verdict } from "@plumbline/eval-quality";
import { count, mean } from "@plumbline/helpers";
import type { Interval } from "@plumbline/judge-calibration";
import { type CaseRate, caseRates, type GroupResult } from "../rates/case-rates.js";
import { type ExpectationResult, expectationResults } from "../rates/expectation-rates.js";
import { withoutHeldOut } from "../run/held-out.js";
import type { Run } from "../run/stored-run.js";
import { trialsUnder, variantRun } from "../run/variant-run.js";
import { scoreRecords } from "../score-run.js";
import { choiceIn, type VariantTrials } from "./changes.js";
import { type Difference, differencesOf } from "./difference.js";

/** One variant on its own cases. The pass rate is as judged. */
export type VariantResult = CaseRate & {
  id: string;
  /** Left out for the first, and where the cases expect nothing but an answer. */
  difference?: Difference;
  /** What its trials would come to, without defects. The run's verdict is the first's. */
  verdict: Verdict;
  reasons: string[];
  /** The means for one trial. Left out unless every trial that gave an answer reports it. */
  costUsd?: number;
  tokens?: number;
  /** The median for one trial. */
  latencyMs?: number;
  groups: GroupResult[];
  expectations: ExpectationResult[];
};

/** How a variant's answers fared against the first's. The counts are of trials, as judged. */
export type PreferenceResult = Omit<Difference, "estimate" | "asJudged"> & {
  id: string;
  variant: string;
  wins: number;
  losses: number;
  ties: number;
  /** A tie counts as half. */
  winRate: number;
  asJudged?: { winRate: number; interval95: Interval; result: Difference["result"] };
  /** The share of the pairs put to the judge on which both orders agreed. Null without any. */
  positionConsistency: number | null;
};

export type VariantResults = { variants: VariantResult[]; preferences: PreferenceResult[] };

/**
 * Compares the variants of a run that has a score. What is held out stays hidden.
 *
 * @example
 * const better = variantResults(run).variants.filter((one) => one.difference?.result === "better");
 */
export function variantResults(run: Run): VariantResults {
  const { evaluation, variantTrials: log, score } = run;
  if (!evaluation.variants || !log || !score) return { variants: [], preferences: [] };
  const { firstId } = evaluation.variants;
  const compared = differencesOf(run, log);
  return {
    variants: variantIdsOf(evaluation).flatMap((variantId) => {
      const { difference } =
        compared.find((one) => one.variantId === variantId && !one.preference) ?? {};
      return resultOf(variantId ?? firstId, run, variantId, difference) ?? [];
    }),
    preferences: compared.flatMap(({ variantId, preference, difference }) =>
      preference
        ? {
            ...countChoices(run, log, preference, variantId, difference.basis === "corrected"),
            ...asWinRate(difference),
          }
        : [],
    ),
  };
}

function resultOf(
  id: string,
  run: Run,
  variantId: string | undefined,
  difference?: Difference,
): VariantResult | undefined {
  const own = variantRun(run, variantId);
  const shown = withoutHeldOut({
    ...own,
    score: own.score ?? scoreRecords(run, undefined, variantId),
  });
  const [rates, [target]] = [caseRates(shown), shown.score.unchanged];
  if (!rates || !target) return undefined;
  return {
    id,
    ...rates.overall,
    ...(difference && { difference }),
    verdict: target.verdict,
    reasons: target.reasons.map(describeReason),
    ...usedBy(own.results.filter(({ armId }) => armId === target.armId)),
    groups: rates.groups,
    expectations: expectationResults(shown),
  };
}

function usedBy(results: TrialResult[]): Pick<VariantResult, "costUsd" | "tokens" | "latencyMs"> {
  // A part of the trials would pass for all. A crash may report nothing, but a cut-off has its cost.
  const amounts = (key: keyof NonNullable<TrialResult["used"]>): number[] | undefined => {
    const known = results.flatMap(({ used }) => used?.[key] ?? []);
    const isWhole = results.every(
      ({ used, callFailed }) => callFailed || used?.[key] !== undefined,
    );
    return isWhole && known.length > 0 ? known : undefined;
  };
  const [costs, tokens, times] = [amounts("costUsd"), amounts("tokens"), amounts("durationMs")];
  return {
    ...(costs && { costUsd: mean(costs) }),
    ...(tokens && { tokens: mean(tokens) }),
    ...(times && { latencyMs: times.sort((a, b) => a - b)[times.length >> 1] }),
  };
}

function countChoices(
  { evaluation }: Run,
  log: VariantTrials,
  preference: Criterion,
  variant: string,
  isByJudge: boolean,
): Pick<PreferenceResult, "id" | "variant" | "wins" | "losses" | "ties" | "positionConsistency"> {
  const { cases } = asVariant(evaluation, variant);
  const trials = cases.flatMap((one) => trialsUnder(evaluation, one, variant));
  const choices = trials.map((trial) => choiceIn(log, trial, preference, isByJudge));
  const agreed = trials.flatMap((trial) => {
    const { grade } = log.compared(trial).get(preference.key) ?? {};
    const orders = grade?.status === "graded" && grade.orders;
    return orders ? Number(orders[0] === orders[1]) : [];
  });
  const times = (choice: Choice): number => count(choices, (one) => one === choice);
  return {
    id: preference.key,
    variant,
    wins: times(Choice.second),
    losses: times(Choice.first),
    ties: times(Choice.tie),
    positionConsistency: agreed.length > 0 ? mean(agreed) : null,
  };
}

/** From wins less losses, which runs from -1 to 1. */
function asWinRate({
  asJudged,
  ...difference
}: Difference): Omit<PreferenceResult, keyof ReturnType<typeof countChoices>> {
  const rescale = <One extends Pick<Difference, "estimate" | "interval95">>({
    estimate,
    interval95: [lower, upper],
    ...rest
  }: One): Omit<One, "estimate" | "interval95"> & { winRate: number; interval95: Interval } => ({
    winRate: (1 + estimate) / 2,
    interval95: [(1 + lower) / 2, (1 + upper) / 2],
    ...rest,
  });
  return { ...rescale(difference), ...(asJudged && { asJudged: rescale(asJudged) }) };
}
