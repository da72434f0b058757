import { sharedDescription } from "@plumbline/contracts";
import type { Change, Passes } from "@plumbline/eval-quality";
import { count, groupBy, sumBy } from "@plumbline/helpers";
import {
  binomialCdf,
  clustersOf,
  countClusters,
  type PairedDifference,
  pairedDifference,
} from "@plumbline/judge-calibration";
import type { CaseResults, ExpectationResult } from "./case-results.js";

type Movement = Pick<PairedDifference, "p" | "moreThanNoise"> & {
  cases: number;
  baseline: number;
  current: number;
  /** Cases that pass a larger, and a smaller, share of their trials. */
  better: number;
  worse: number;
};

/** `p` is one-sided, and `moreThanNoise` allows for the number of expectations tested. */
export type ExpectationChange = Movement & { expectationId: string; description: string };

/** How a clean control's pass rate moved, over the cases that both runs have. */
export type RateChange = Movement &
  Pick<PairedDifference, "interval95"> & {
    probeId: string;
    /** With `clusterBy`, the number of clusters that the cases form. */
    clusters?: number;
    expectations: ExpectationChange[];
  };

export type Weighing = {
  rateChange: RateChange;
  /** Whether chance explains that an expectation of one case got worse. */
  isNoise(change: Change): boolean;
};

type Result = ExpectationResult & { caseId: string; cluster?: string };
type Shares = { a: number; b: number };

const CHANCE = 0.05;
/** With fewer cases that differ, no sign test comes out below `CHANCE`. */
const FEWEST_TO_TEST = 5;
const ROUNDING = 1e-9;
/** The share of answers that must repeat for one trial to be taken at its word. */
const MOSTLY = 0.9;

/**
 * An expectation that demands every trial has no noise to allow for. Any other regresses by a drop
 * in its rate, or a broken case, that chance does not explain. Chance moves a cluster as a whole.
 */
export function weigh(
  probeId: string,
  cases: readonly CaseResults[],
  mayHaveChanged: boolean,
  clusters: ReadonlyMap<string, string>,
): Weighing {
  const groups = groupBy(
    cases.flatMap(({ caseId, expectations }) =>
      expectations.map((one) => ({ ...one, caseId, cluster: clusters.get(caseId) })),
    ),
    ({ id }) => id,
  );
  const expectations = expectationChanges(groups);
  const pairs = cases.map(({ caseId, baseline, current }) => ({
    a: current,
    b: baseline,
    cluster: clusters.get(caseId),
  }));
  const { interval95, p, moreThanNoise } = pairedDifference({ pairs, range: 1 });
  const rateChange = {
    probeId,
    ...tally(pairs),
    ...(clusters.size > 0 && { clusters: countClusters(pairs) }),
    interval95,
    p,
    moreThanNoise,
    expectations,
  };

  // Chance moves cases both ways. A fix that is beyond chance is no sign of it.
  const showsChance = expectations.some(
    ({ better, worse, moreThanNoise }) => better > 0 && (worse > 0 || !moreThanNoise),
  );
  const flaky = [...groups.values()].filter((results) => results.some(isFlaky)).length;
  const excused = new Map(
    expectations.map((change) => {
      const results = groups.get(change.expectationId) ?? [];
      const isReal =
        change.worse === 0 ||
        hasDropped(rateChange) ||
        hasDropped(change) ||
        isSteady(results, mayHaveChanged && !showsChance);
      const doubtful = isReal ? [] : withinChance(results, CHANCE / Math.max(1, flaky));
      return [change.expectationId, new Set(doubtful.map(({ caseId }) => caseId))];
    }),
  );
  return {
    rateChange,
    isNoise: ({ expectationId = "", caseId = "" }) =>
      excused.get(expectationId)?.has(caseId) ?? false,
  };
}

export function hasDropped({ moreThanNoise, baseline, current }: Movement): boolean {
  return moreThanNoise && current < baseline;
}

/** A one-sided sign test each. The level is divided among the expectations that changed in enough cases, or clusters, to reach it. */
function expectationChanges(groups: Map<string, Result[]>): ExpectationChange[] {
  const changes = [...groups].map(([expectationId, results]) => {
    const pairs = results.map((one) => ({
      a: shareOf(one.current),
      b: shareOf(one.baseline),
      cluster: one.cluster,
    }));
    const moves = clustersOf(pairs.map(({ a, b, cluster }) => ({ cluster, value: a - b })));
    const up = count(moves, ({ total }) => total > ROUNDING);
    const down = count(moves, ({ total }) => total < -ROUNDING);
    const p = binomialCdf(Math.min(up, down), up + down, 0.5);
    const description = sharedDescription(results.map((one) => one.about));
    return { expectationId, description, ...tally(pairs), p, moved: up + down };
  });
  const tested = count(changes, ({ moved }) => moved >= FEWEST_TO_TEST);
  return changes.map(({ moved, ...one }) => ({
    ...one,
    moreThanNoise: one.p * Math.max(1, tested) < CHANCE,
  }));
}

function tally(pairs: readonly Shares[]): Omit<Movement, "p" | "moreThanNoise"> {
  const mean = (side: keyof Shares): number => sumBy(pairs, (pair) => pair[side]) / pairs.length;
  return {
    cases: pairs.length,
    baseline: mean("b"),
    current: mean("a"),
    better: pairs.filter(({ a, b }) => a > b).length,
    worse: pairs.filter(({ a, b }) => a < b).length,
  };
}

/** Whether the runs show that a case gets the same result on this expectation every time. */
function isSteady(results: readonly Result[], trustsOneTrial: boolean): boolean {
  if (results.some(isFlaky)) return false;
  if (results.every(({ baseline, current }) => baseline.trials > 1 || current.trials > 1))
    return true;
  // A single trial cannot disagree with itself, so it takes other signs.
  const others = results.filter(({ baseline, current }) => shareOf(baseline) === shareOf(current));
  return trustsOneTrial && countRepeats(others) >= MOSTLY * others.length;
}

/** A new greeting or sign-off changes every answer alike, which sampling does not. */
function countRepeats(results: readonly Result[]): number {
  const alike = groupBy(results, (one) => one.difference());
  const unchanged = alike.get("")?.length ?? 0;
  const commonest = [...alike.values()].reduce((most, { length }) => Math.max(most, length), 0);
  return commonest >= FEWEST_TO_TEST ? commonest : unchanged;
}

/**
 * The results that chance may explain. That leaves out those that went from passing every trial to
 * passing none, unless flaky cases would do that more often than `level`. Among cases with just
 * enough passes to fill one run, chance puts them all in the baseline once in "n choose k".
 * A cluster counts as one such case, broken by the share of its own that are.
 */
function withinChance(results: readonly Result[], level: number): Result[] {
  const candidates = results.filter(
    ({ baseline: a, current: b }) => a.passed + b.passed === a.trials,
  );
  const broken = new Set(candidates.filter(({ current }) => current.passed === 0));
  const [first] = broken;
  const [k, more] = [first?.baseline.trials ?? 1, first?.current.trials ?? 1];
  const clusters = clustersOf(
    candidates.map((one) => ({ cluster: one.cluster, value: Number(broken.has(one)) })),
  );
  const breaks = Math.round(sumBy(clusters, ({ size, total }) => total / size));
  const isBeyondChance =
    Math.min(k, more) > 1 &&
    1 - binomialCdf(breaks - 1, clusters.length, 1 / choose(k + more, k)) <= level + 1e-12;
  return results.filter((one) => !one.isStrict && !(isBeyondChance && broken.has(one)));
}

function isFlaky({ baseline, current }: Result): boolean {
  return [baseline, current].some(({ passed, trials }) => passed > 0 && passed < trials);
}

function shareOf({ passed, trials }: Passes): number {
  return passed / trials;
}

function choose(n: number, k: number): number {
  return k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k;
}
