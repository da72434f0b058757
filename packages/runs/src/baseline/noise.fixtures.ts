import { type Change, caseChanges } from "@plumbline/eval-quality";
import { findRegressions } from "./regressions.js";

/** By case, expectation and trial: whether it was met. */
type Outcomes = boolean[][][];
type Signs = {
  isStrict?: boolean;
  repeats?: boolean;
  mayHaveChanged?: boolean;
  /** So many cases in a row are declared to be a cluster. */
  clusterSize?: number;
};

export type Setting = Signs & {
  cases: number;
  expectations: number;
  trials: number;
  /** The mean chance that an expectation fails a trial. */
  failing: number;
  /** Whether all failures fall on a few cases, each of which fails every other time. */
  isConcentrated?: boolean;
  /** The share of cases in which the first expectation broke for good. */
  broken?: number;
  /** So many cases in a row pass or fail each trial together. */
  alike?: number;
  runs: number;
};

export function regressionsIn(before: Outcomes, after: Outcomes, signs: Signs = {}): Change[] {
  const { isStrict = false, repeats = true, mayHaveChanged = true, clusterSize } = signs;
  const passes = (met: boolean[] = []) => ({
    passed: met.filter(Boolean).length,
    trials: met.length,
  });
  const share = ([first = [], ...rest]: boolean[][] = []): number =>
    first.filter((met, at) => met && rest.every((other) => other[at])).length / first.length;
  const results = before.map((then, n) => ({
    probeId: "clean",
    caseId: `c${n}`,
    baseline: share(then),
    current: share(after[n]),
    incomparable: [],
    expectations: then.map((met, at) => ({
      ...{ id: `e${at}`, name: "", about: "", isStrict },
      difference: () => (repeats ? "" : `words of case ${n}`),
      baseline: passes(met),
      current: passes(after[n]?.[at]),
    })),
  }));
  const clusters = new Map(
    clusterSize ? results.map(({ caseId }, n) => [caseId, `${Math.floor(n / clusterSize)}`]) : [],
  );
  return findRegressions(caseChanges(results, 0.5).worse, results, mayHaveChanged, clusters)
    .regressions;
}

/** The share of simulated comparisons that report a regression. */
export function alarmShare(setting: Setting, random: () => number): number {
  const {
    cases,
    expectations,
    trials,
    failing,
    isConcentrated,
    broken = 0,
    alike = 1,
    runs,
  } = setting;
  const times = <T>(length: number, make: (n: number) => T): T[] =>
    Array.from({ length }, (_, n) => make(n));
  const alarms = times(runs, () => {
    const chances = times(cases / alike, () =>
      times(expectations, () => (isConcentrated ? Number(random() < 2 * failing) / 2 : failing)),
    );
    const draw = (brokenCases: number): Outcomes =>
      chances.flatMap((row, n) => {
        const outcomes = row.map((chance, at) =>
          times(trials, () => random() >= chance && (at > 0 || n * alike >= brokenCases)),
        );
        return times(alike, () => outcomes);
      });
    return regressionsIn(draw(0), draw(broken * cases), setting).length > 0;
  });
  return alarms.filter(Boolean).length / runs;
}
