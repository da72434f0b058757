// How often a comparison of variants is wrong, and how many cases it takes. Seeded, so every run
// gives the same tables; only the closing times depend on the machine.
import {
  anytimeInterval,
  binomialCdf,
  type Change,
  compareVariant,
  type Decision,
  effectiveSize,
  type Interval,
  randomSample,
  SequentialComparison,
  seededRandom,
  type VariantDifference,
} from "../packages/judge-calibration/src/index.js";
import { show } from "./support/figures.js";
import { percent, times } from "./support/numbers.js";
import { type Case, drawCluster, drawRun, type Setting } from "./support/variants.js";

const LEAST_COVERAGE = 0.94;
const MOST_WRONG = 0.05;
const MOST_CASES = 120;
const MOST_POWER_LOST = 0.08;

type Random = () => number;
type Rows = Record<string, Setting>;

const equal = (clusters: number, size = 1): number[] => times(clusters, () => size);
const meanOf = <T>(items: T[], of: (item: T) => number | boolean): number =>
  items.reduce((total, item) => total + Number(of(item)), 0) / items.length;
const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
const largest = (sizes: number[]): number => sizes.reduce((a, b) => Math.max(a, b));
const truthOf = ({ rates }: Setting): number => rates[1] - rates[0];
const holds = ([lower, upper]: Interval, truth: number): boolean =>
  lower <= truth + 1e-9 && truth <= upper + 1e-9;
const allHold = (found: VariantDifference[], setting: Setting): boolean =>
  found.every(({ interval95 }) => holds(interval95, truthOf(setting)));
const hasWinner = (found: VariantDifference[]): boolean =>
  found.some(({ result }) => result !== "no-clear-difference");
const points = (change: number): string => (100 * change).toFixed(1);
const width = (runs: VariantDifference[][]): string =>
  points(meanOf(runs.flat(), ({ interval95: [lower, upper] }) => upper - lower));

function checked(text: string, isMet: boolean): string {
  if (!isMet) process.exitCode = 1;
  return isMet ? text : `${text} MISSED`;
}

const covered = (share: number): string => checked(percent(share), share >= LEAST_COVERAGE);
const wrong = (share: number): string => checked(percent(share), share <= MOST_WRONG);

function table(
  heads: string[],
  rows: Rows,
  cells: (setting: Setting, random: Random) => string[],
): void {
  console.log(`\n| ${heads.join(" | ")} |\n|---|${"--:|".repeat(heads.length - 1)}`);
  for (const [name, setting] of Object.entries(rows))
    console.log(`| ${name} | ${cells(setting, seededRandom(name)).join(" | ")} |`);
}

function compareAll(columns: Change[][]): VariantDifference[] {
  return columns.map((changes) => compareVariant(changes, { comparisons: columns.length }));
}

type Stop = { comparison: SequentialComparison; cases: Case[]; decision?: Decision };

/** As `run --until-decided` does it. The labels are of an earlier run of the same variants. */
function untilDecided(setting: Setting, random: Random): Stop[] {
  const { sizes, comparisons = 1, margin, labels = 0 } = setting;
  const largestCluster = largest(sizes);
  const earlier = drawRun(
    { ...setting, sizes: labels && largestCluster > 1 ? sizes : equal(labels) },
    random,
  );
  const stops = earlier.map((cases): Stop => {
    const errors = cases.flatMap(({ cluster, error }) =>
      error === undefined ? [] : [{ cluster, value: error }],
    );
    const options = { comparisons, largestCluster, margin, errors };
    return { comparison: new SequentialComparison(options), cases: [] };
  });
  const order =
    largestCluster > 1 ? randomSample([...sizes.keys()], sizes.length, random()) : sizes.keys();
  let [count, lastLook] = [0, 0];
  for (const at of order) {
    count += 1;
    const isLook = count <= 200 || count >= lastLook * 1.005 || count === sizes.length;
    if (isLook) lastLook = count;
    drawCluster(setting, at, random).forEach((cluster, column) => {
      const stop = stops[column];
      if (!stop || stop.decision) return;
      stop.comparison.add(cluster);
      stop.cases.push(...cluster);
      if (isLook) stop.decision = stop.comparison.decision();
    });
    if (stops.every(({ decision }) => decision)) break;
  }
  return stops;
}

/** McNemar's chi-squared test at 5%, with no allowance for the looks or the comparisons. */
function ordinaryTestEverDecides(changes: Change[]): boolean {
  let [lead, changed] = [0, 0];
  return changes.some(({ low }) => {
    lead += low;
    changed += Math.abs(low);
    return lead ** 2 > 3.841 * changed;
  });
}

function exactMcNemarDecides(changes: Change[], comparisons: number): boolean {
  const changed = changes.filter(({ low }) => low !== 0);
  const losses = changed.filter(({ low }) => low < 0).length;
  return 2 * binomialCdf(losses, changed.length, 0.5) <= 0.05 / comparisons;
}

function rateHolds(cases: Case[], variant: "first" | "further", truth: number): boolean {
  const values = cases.map((one) => ({ cluster: one.cluster, value: one[variant] }));
  const rate = meanOf(values, ({ value }) => value);
  return holds(anytimeInterval(rate, effectiveSize(values)), truth);
}

const BETTER: Setting = { rates: [0.7, 0.85], sizes: equal(2000) };
const SAME: Setting = { ...BETTER, rates: [0.7, 0.7] };
const FAVOURED: Setting = { ...SAME, lenient: [0.1, 0.2], strict: 0.03 };
const BIASED: Setting = { ...FAVOURED, lenient: [0.05, 0.7] };
const RARE: Setting = { rates: [0.99, 0.96], sizes: equal(100), shared: 1 };
const UNEQUAL = times(50, (rank) => Math.ceil(100 / (rank + 1)));

table(
  ["Cases to decide", "Decided", "Median cases", "Mean estimate, points"],
  { "70% against 85%, 2,000 cases": BETTER },
  (setting, random) => {
    const stops = times(1000, () => untilDecided(setting, random)).flat();
    const cases = median(stops.map((stop) => stop.cases.length));
    return [
      percent(meanOf(stops, ({ decision }) => decision === "better")),
      checked(String(cases), cases <= MOST_CASES),
      points(meanOf(stops, ({ comparison }) => comparison.difference().estimate)),
    ];
  },
);

table(
  ["Equal variants give a winner", "All cases", "Stopping early", "Ordinary test after every case"],
  {
    "2 variants, 2,000 cases": SAME,
    "5 variants, 2,000 cases": { ...SAME, comparisons: 4 },
  },
  (setting, random) => {
    const runs = times(setting.comparisons ? 1000 : 2000, () => {
      const columns = drawRun(setting, random);
      return [
        hasWinner(compareAll(columns)),
        untilDecided(setting, random).some(({ decision }) => decision),
        columns.some(ordinaryTestEverDecides),
      ];
    });
    return [wrong, wrong, percent].map((cell, at) => cell(meanOf(runs, (run) => run[at] ?? 0)));
  },
);

table(
  ["Corrected for the judge", "Coverage", "Width", "As judged: coverage", "Width"],
  {
    "10 points, 20 labels of 200": { ...FAVOURED, sizes: equal(200), labels: 20 },
    "10 points, 50 of 200": { ...FAVOURED, sizes: equal(200), labels: 50 },
    "10 points, 200 of 200": { ...FAVOURED, sizes: equal(200), labels: 200 },
    "10 points, 20 of 1,000": { ...FAVOURED, sizes: equal(1000), labels: 20 },
    "10 points, 100 of 2,000": { ...FAVOURED, labels: 100 },
    "10 points, 400 of 2,000": { ...FAVOURED, labels: 400 },
    "10 points, 70% against 85%, 100 of 500": {
      ...FAVOURED,
      rates: BETTER.rates,
      sizes: equal(500),
      labels: 100,
    },
    "10 points and no other error, 100 of 500": {
      ...SAME,
      lenient: [0, 0.1],
      sizes: equal(500),
      labels: 100,
    },
    "65 points, 20 of 300": { ...BIASED, sizes: equal(300), labels: 20 },
    "65 points, 100 of 300": { ...BIASED, sizes: equal(300), labels: 100 },
    "65 points, 3 trials, 40 of 200": { ...BIASED, trials: 3, sizes: equal(200), labels: 40 },
    "A judge that guesses, 20 of 300": {
      ...BETTER,
      lenient: [0.5, 0.5],
      strict: 0.5,
      sizes: equal(300),
      labels: 20,
    },
    "65 points, half the failures unscored, 100 of 300": {
      ...BIASED,
      unscored: 0.5,
      sizes: equal(300),
      labels: 100,
    },
    "A judge that guesses, half the failures unscored, 100 of 300": {
      ...SAME,
      lenient: [0.5, 0.5],
      strict: 0.5,
      unscored: 0.5,
      sizes: equal(300),
      labels: 100,
    },
    "65 points, 60 of 40 clusters of 10": { ...BIASED, sizes: equal(40, 10), labels: 60 },
    "The same, all alike": { ...BIASED, sizes: equal(40, 10), alike: 1, labels: 60 },
    "65 points, 60 of 50 unequal clusters, all alike": {
      ...BIASED,
      sizes: UNEQUAL,
      alike: 1,
      labels: 60,
    },
  },
  (setting, random) => {
    const runs = times(2000, () => {
      const [cases = []] = drawRun(setting, random);
      return [cases, cases.map(({ cluster, low, high }) => ({ cluster, low, high }))].map((one) =>
        compareAll([one]),
      );
    });
    return [covered, percent].flatMap((cell, at) => {
      const found = runs.map((run) => run[at] ?? []);
      return [cell(meanOf(found, (one) => allHold(one, setting))), width(found)];
    });
  },
);

table(
  ["All cases, as judged", "Coverage", "Width", "A winner"],
  {
    "5 cases, equal, no luck shared": { rates: [0.5, 0.5], sizes: equal(5), shared: 0 },
    "10 cases": { ...BETTER, sizes: equal(10) },
    "30 cases": { ...BETTER, sizes: equal(30) },
    "30 cases, 20 variants": { ...BETTER, sizes: equal(30), comparisons: 19 },
    "30 cases, 10% against 95%": { rates: [0.1, 0.95], sizes: equal(30) },
    "20 cases, 3% get worse": { ...RARE, sizes: equal(20) },
    "100 cases, 3% get worse": RARE,
    "300 cases, 3% get worse": { ...RARE, sizes: equal(300) },
    "8 cases of 3 trials, equal": { rates: [0.5, 0.5], sizes: equal(8), trials: 3, shared: 0 },
    "100 cases of 5 trials": { ...BETTER, sizes: equal(100), trials: 5 },
    "100 cases of 5 trials, equal": { ...SAME, sizes: equal(100), trials: 5 },
    "200 cases, equal, half the failures unscored": { ...SAME, sizes: equal(200), unscored: 0.5 },
    "50 clusters of 10": { ...BETTER, sizes: equal(50, 10) },
    "50 clusters of 10, all alike": { ...BETTER, sizes: equal(50, 10), alike: 1 },
    "50 clusters of 100 down to 2": { ...BETTER, sizes: UNEQUAL },
    "The same, equal, all alike": { ...SAME, sizes: UNEQUAL, alike: 1, shared: 0 },
    "The same, equal, a quarter collapse": { ...SAME, sizes: UNEQUAL, collapses: 0.25 },
    "20 clusters of 20": { ...BETTER, sizes: equal(20, 20) },
    "20 clusters of 20, equal, a tenth collapse": { ...SAME, sizes: equal(20, 20), collapses: 0.1 },
    "10 clusters of 50, equal, a fifth collapse": { ...SAME, sizes: equal(10, 50), collapses: 0.2 },
    "5 clusters of 20, all alike": { ...BETTER, sizes: equal(5, 20), alike: 1 },
    "One of 100 and five of 4, all alike": { ...BETTER, sizes: [100, ...equal(5, 4)], alike: 1 },
    "Five of 40 and 30 of 1, equal, all alike": {
      rates: [0.5, 0.5],
      sizes: [...equal(5, 40), ...equal(30)],
      alike: 1,
      shared: 0,
    },
  },
  (setting, random) => {
    const runs = times(2000, () => compareAll(drawRun(setting, random)));
    return [
      covered(meanOf(runs, (run) => allHold(run, setting))),
      width(runs),
      percent(meanOf(runs, hasWinner)),
    ];
  },
);

table(
  ["Power", "compareVariant", "Exact McNemar"],
  {
    "70% against 85%, 50 cases": { ...BETTER, sizes: equal(50) },
    "70% against 85%, 100 cases": { ...BETTER, sizes: equal(100) },
    "The same, 5 variants": { ...BETTER, sizes: equal(100), comparisons: 4 },
    "The same, 20 variants": { ...BETTER, sizes: equal(100), comparisons: 19 },
    "50% against 90%, 20 cases": { rates: [0.5, 0.9], sizes: equal(20) },
    "3% get better, 200 cases": { ...RARE, rates: [0.96, 0.99], sizes: equal(200) },
  },
  (setting, random) => {
    const { comparisons = 1 } = setting;
    const runs = times(2000, () => drawRun({ ...setting, comparisons: 1 }, random)).flat();
    const power = meanOf(
      runs,
      (cases) => compareVariant(cases, { comparisons }).result === "better",
    );
    const exact = meanOf(runs, (cases) => exactMcNemarDecides(cases, comparisons));
    return [checked(percent(power), exact - power <= MOST_POWER_LOST), percent(exact)];
  },
);

table(
  ["Stopping early", "Decided", "Wrongly", "Median cases", "Difference covered", "Rates covered"],
  {
    "70% against 85%": BETTER,
    "The same, 5 variants": { ...BETTER, comparisons: 4 },
    "The same, 5 trials": { ...BETTER, trials: 5 },
    "3% get worse": { ...RARE, sizes: equal(2000) },
    "200 clusters of 10": { ...BETTER, sizes: equal(200, 10) },
    "200 clusters of 5, all alike": { ...BETTER, sizes: equal(200, 5), alike: 1 },
    "50 clusters of 100 down to 2, half alike": { ...BETTER, sizes: UNEQUAL, alike: 0.5 },
    "60 clusters of 10, equal, a tenth collapse": { ...SAME, sizes: equal(60, 10), collapses: 0.1 },
    "500 cases, equal, half the failures unscored": { ...SAME, sizes: equal(500), unscored: 0.5 },
    "Margin of 5 points, equal": { ...SAME, margin: 0.05 },
    "Margin of 10 points, equal": { ...SAME, margin: 0.1 },
    "Margin of 10 points, 10 apart": { ...SAME, rates: [0.7, 0.8], margin: 0.1 },
    "Margin of 3 points, 3% get worse": { ...RARE, sizes: equal(2000), margin: 0.03 },
    "Equal, judge 65 points off, 20 labels": { ...BIASED, sizes: equal(1000), labels: 20 },
    "Equal, judge 65 points off, 200 labels": { ...BIASED, sizes: equal(1000), labels: 200 },
    "Equal, judge 65 points off, 100 labels, 100 clusters of 4, all alike": {
      ...BIASED,
      sizes: equal(100, 4),
      alike: 1,
      labels: 100,
    },
    "70% against 85%, judge 10 points off, 200 labels": {
      ...FAVOURED,
      rates: BETTER.rates,
      labels: 200,
    },
  },
  (setting, random) => {
    const truth = truthOf(setting);
    const isWrong = ({ decision }: Stop): boolean =>
      (decision === "better" && truth <= 0) ||
      (decision === "worse" && truth >= 0) ||
      (decision === "within-margin" && Math.abs(truth) >= (setting.margin ?? 0) - 1e-9);
    const runs = times(400, () => untilDecided(setting, random));
    const stops = runs.flat();
    const differences = runs.map((run) => run.map(({ comparison }) => comparison.difference()));
    const rates = (): number =>
      Math.min(
        meanOf(stops, ({ cases }) => rateHolds(cases, "first", setting.rates[0])),
        meanOf(stops, ({ cases }) => rateHolds(cases, "further", setting.rates[1])),
      );
    return [
      percent(meanOf(stops, ({ decision }) => decision !== undefined)),
      wrong(meanOf(runs, (run) => run.some(isWrong))),
      String(median(stops.map(({ cases }) => cases.length))),
      covered(meanOf(differences, (run) => allHold(run, setting))),
      // A pass rate's interval is for the judge's opinion.
      setting.lenient ? "" : covered(rates()),
    ];
  },
);

/** CPU seconds for 19 comparisons of equal variants, which never stop, on 100,000 cases. */
function timeAtScale(name: string, sizes: number[]): void {
  const setting = { ...FAVOURED, lenient: undefined, sizes, trials: 3, labels: 1000 };
  const random = seededRandom(name);
  const [cases = []] = drawRun(setting, random);
  const clusters = times(sizes.length, (at) => drawCluster(setting, at, random).flat());
  const largestCluster = largest(sizes);
  const work = {
    compareVariant: () => compareVariant(cases, { comparisons: 19 }),
    SequentialComparison: () => {
      const comparison = new SequentialComparison({ comparisons: 19, largestCluster });
      let lastLook = 0;
      for (const [at, cluster] of clusters.entries()) {
        comparison.add(cluster);
        if (at < lastLook * 1.005) continue;
        lastLook = at;
        comparison.decision();
      }
      comparison.difference();
    },
    anytimeInterval: () => anytimeInterval(0.7, cases.length),
  };
  for (const [what, once] of Object.entries(work)) {
    const before = process.cpuUsage();
    times(19, once);
    show(`${what}, ${name}`, process.cpuUsage(before).user / 1e6);
  }
}

console.log("\nCPU seconds for 19 comparisons on 100,000 cases of 3 trials:");
timeAtScale("no clusters", equal(100_000));
timeAtScale(
  "clusters of 1 to 39",
  times(5000, (at) => 1 + (at % 39)),
);
