import type { Case, Evaluation } from "@plumbline/contracts";
import { type EffectiveCases, isError, type TrialScore } from "@plumbline/eval-quality";
import { count, groupBy, mean, sumBy } from "@plumbline/helpers";
import { countClusters, effectiveSize, type Interval } from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";
import { type RateInterval, rateIntervalOf } from "./rate-interval.js";

/** How often some cases passed all that is expected of them, as judged. */
export type CaseRate = {
  cases: number;
  /** Given with `clusterBy`. */
  clusters?: number;
  passRate: number;
  interval95: Interval;
  /** Trials that could not be scored. They lower `passRate`, and the upper bound takes them to pass. */
  unscored?: number;
};

/** `value` is null for the cases that have none in the column. */
export type GroupResult = { value: string | null } & CaseRate;

export type CaseRates = {
  overall: CaseRate;
  /** The share of cases that passed every one of several trials: pass^k. */
  everyTrial?: { trials: number } & CaseRate;
  /** The lowest rate first, and among equals the largest group. */
  groups: GroupResult[];
};

/** One case's trials. */
type Tally = Pick<Case, "group" | "cluster"> & Record<"trials" | "passed" | "unscored", number>;

/** The pass rates of the target as it stands. Nothing, for a run without a score. */
export function caseRates({ evaluation, score, manifest }: Run): CaseRates | undefined {
  // Several controls of a contract may share a case.
  const scores = groupBy(score?.unchanged.flatMap(({ cases }) => cases) ?? [], (one) => one.caseId);
  const tallies = evaluation.cases.flatMap((theCase) => {
    const trials = scores.get(theCase.id)?.flatMap((one) => one.trials) ?? [];
    return trials.length > 0 ? tallyOf(theCase, trials) : [];
  });
  if (tallies.length === 0) return undefined;

  const { trials } = evaluation;
  const method = {
    isClustered: evaluation.clusterBy !== undefined,
    intervalOf: rateIntervalOf(manifest),
  };
  const groups = evaluation.groupBy ? [...groupBy(tallies, ({ group }) => group ?? null)] : [];
  // A lone case is all that its run speaks for, so its trials are the sample.
  const size = tallies.length === 1 ? Math.min(trials, tallies[0]?.trials ?? 1) : undefined;
  return {
    overall: rateOf(tallies, method, size),
    ...(trials > 1 && { everyTrial: { trials, ...rateOf(tallies.map(asOneTrial), method) } }),
    groups: groups
      .map(([value, own]) => ({ value, ...rateOf(own, method) }))
      .sort((a, b) => a.passRate - b.passRate || b.cases - a.cases),
  };
}

/** The cluster of each case that has one. */
export function clustersById({ cases }: Evaluation): Map<string, string> {
  return new Map(
    cases.flatMap(({ id, cluster }) => (cluster === undefined ? [] : [[id, cluster]])),
  );
}

/** Counts the cases behind any one pass rate. Nothing, without `clusterBy`. */
export function effectiveCasesOf(evaluation: Evaluation): EffectiveCases | undefined {
  if (evaluation.clusterBy === undefined) return undefined;
  const clusters = clustersById(evaluation);
  return (trials) =>
    effectiveSize(
      Array.from(
        groupBy(trials, ({ caseId }) => caseId),
        ([id, own]) => ({
          cluster: clusters.get(id),
          value: mean(own.map(({ failed }) => Number(failed.length === 0))),
        }),
      ),
    );
}

function tallyOf({ group, cluster }: Case, trials: TrialScore[]): Tally {
  const passed = count(trials, ({ state }) => state === "passed");
  const unscored = count(trials, ({ state }) => isError(state));
  return { group, cluster, trials: trials.length, passed, unscored };
}

/** It passes if all trials did, and is unscored if none of them failed and some were not scored. */
function asOneTrial({ cluster, trials, passed, unscored }: Tally): Tally {
  const isOpen = unscored > 0 && passed + unscored === trials;
  return { cluster, trials: 1, passed: Number(passed === trials), unscored: Number(isOpen) };
}

function rateOf(
  tallies: Tally[],
  { isClustered, intervalOf }: { isClustered: boolean; intervalOf: RateInterval },
  size = sizeOf(tallies),
): CaseRate {
  const total = (key: "trials" | "passed" | "unscored"): number =>
    sumBy(tallies, (one) => one[key]);
  const [trials, passed, unscored] = [total("trials"), total("passed"), total("unscored")];
  const [lower] = intervalOf(passed / trials, size);
  const [, upper] = intervalOf((passed + unscored) / trials, size);
  return {
    cases: tallies.length,
    ...(isClustered && { clusters: countClusters(tallies) }),
    passRate: passed / trials,
    interval95: [lower, upper],
    ...(unscored > 0 && { unscored }),
  };
}

function sizeOf(tallies: Tally[]): number {
  return effectiveSize(
    tallies.map(({ cluster, passed, trials }) => ({ cluster, value: passed / trials })),
  );
}
