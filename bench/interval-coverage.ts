// How often each printed 95% interval holds the truth. Seeded, so every run gives the same table.
// Argument: a file of real judges' grades, such as llmjudge.jsonl, for further rows.
import { readFileSync } from "node:fs";
import { z } from "zod";
import { clusteredT, tInterval } from "../packages/judge-calibration/src/estimates/paired.js";
import {
  correctedWilson,
  effectiveSize,
  estimateDisagreement,
  estimatePassRate,
  type Interval,
  type LabelSource,
  type Pair,
  pairedDifference,
  ppi,
  proportion,
  randomSample,
  roganGladen,
  seededRandom,
} from "../packages/judge-calibration/src/index.js";
import { percent, times } from "./support/numbers.js";

const RUNS = 2000;
const TARGET = 0.93;

/** One simulated study. `printed` is null when no figure is given; `plain` is the textbook interval. */
type Study = () => { printed: Interval | null; plain: Interval | null };
/** Draws a response with its true level and the judge's: 1 for a pass, 0 for a fail. */
type Population = { rate: number; draw: () => Pair };

let random = seededRandom(0);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const flip = (chance: number): number => Number(random() < chance);
const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)] as T;
const holds = (interval: Interval | null, truth: number): boolean =>
  interval !== null && interval[0] <= truth + 1e-12 && truth <= interval[1] + 1e-12;

function heading(title: string, plain: string): void {
  console.log(`\n| ${title} | Printed | Coverage | Width | ${plain} |\n|---|--:|--:|--:|--:|`);
}

function report(
  name: string,
  printed: number,
  coverage: number,
  width: number,
  plain: number,
): void {
  console.log(
    `| ${name} | ${percent(printed)} | ${percent(coverage)} | ${width.toFixed(2)} | ${percent(plain)} |`,
  );
  if (!(coverage >= TARGET)) process.exitCode = 1;
}

function simulate(name: string, truth: number, study: Study): void {
  random = seededRandom(name);
  const studies = times(RUNS, study);
  const printed = studies.flatMap((one) => (one.printed ? [one.printed] : []));
  report(
    name,
    printed.length / RUNS,
    printed.filter((interval) => holds(interval, truth)).length / printed.length,
    sum(printed.map(([lower, upper]) => upper - lower)) / printed.length,
    studies.filter(({ plain }) => holds(plain, truth)).length / RUNS,
  );
}

/** No simulation is needed here: this is the exact coverage at the least favourable true rate. */
function worstAgreement(n: number, lowestRate: number): void {
  const results = times(n + 1, (k) => proportion(k, n));
  const rates = times(999, (step) => (step + 1) / 1000).filter((rate) => rate >= lowestRate);
  const worst = (method: "interval95" | "wilson95"): number =>
    Math.min(
      ...rates.map((rate) => {
        let logChance = n * Math.log1p(-rate);
        let covered = 0;
        for (const result of results) {
          if (holds(result[method], rate)) covered += Math.exp(logChance);
          logChance += Math.log(((n - result.k) * rate) / ((result.k + 1) * (1 - rate)));
        }
        return covered;
      }),
    );
  const [lower, upper] = proportion(Math.round(0.9 * n), n).interval95;
  const name = `${n} labels${lowestRate > 0 ? `, true rate from ${lowestRate}` : ""}`;
  report(name, 1, worst("interval95"), upper - lower, worst("wilson95"));
}

function judged(rate: number, sensitivity: number, specificity: number): Population {
  const draw = (): Pair => {
    const expected = flip(rate);
    return { expected, actual: flip(expected ? sensitivity : 1 - specificity) };
  };
  return { rate, draw };
}

function corrected(
  name: string,
  population: Population,
  drawn: LabelSource | "from the run",
  m: number,
  n: number,
): void {
  const drawClass = (level: number): Pair => {
    const pair = population.draw();
    return pair.expected === level ? pair : drawClass(level);
  };
  simulate(`${name}; ${m} labels ${drawn}; ${n} cases`, population.rate, () => {
    const run = times(n, (index) => ({ ...population.draw(), caseId: String(index) }));
    const labels =
      drawn === "from the run"
        ? run.slice(0, m)
        : times(m, (index) => (drawn === "random" ? population.draw() : drawClass(index % 2)));
    const result = estimatePassRate({
      passLevel: 1,
      cases: run.map(({ caseId, actual }) => ({ id: caseId, trials: [actual] })),
      labels,
      drawn: drawn === "from the run" ? "random" : drawn,
    });
    const printed = result.corrected.status === "estimated" ? result.corrected.interval95 : null;
    return { printed, plain: result.judged.interval95 };
  });
}

/** A judge that never fails a good response, on a run of 2,000 cases. */
function againstPublished(
  method: "PPI++" | "Rogan-Gladen",
  rate: number,
  specificity: number,
  m: number,
): void {
  const hits = (n: number, chance: number): number => sum(times(n, () => flip(chance)));
  simulate(`${method}; true ${rate}, judge 1/${specificity}; ${m} labels`, rate, () => {
    const m1 = method === "PPI++" ? hits(m, rate) : m / 2;
    const judgePasses = hits(2000, 1 - (1 - rate) * specificity);
    const counts = {
      judgePasses,
      N: 2000,
      trueNegatives: hits(m - m1, specificity),
      m0: m - m1,
      truePositives: m1,
      m1,
    };
    if (method === "PPI++") {
      const result = ppi(counts);
      return { printed: result?.interval95 ?? null, plain: result?.wald95Unclipped ?? null };
    }
    const { estimate, interval95, langReiczigel95 } = roganGladen(counts);
    return { printed: estimate === null ? null : interval95, plain: langReiczigel95 };
  });
}

/** Four cases in five pass or fail for good; the rest vary from trial to trial. */
function repeatedTrials(rate: number, n: number, trials: number): void {
  simulate(`true ${rate}; ${n} cases of ${trials} trials`, rate, () => {
    const cases = times(n, (index) => {
      const chance = flip(0.8) ? flip(rate) : rate;
      return { id: String(index), trials: times(trials, () => flip(chance)) };
    });
    const passes = sum(cases.flatMap((one) => one.trials));
    return {
      printed: estimatePassRate({ passLevel: 1, cases, labels: [], drawn: "random" }).judged
        .interval95,
      plain: proportion(passes, n * trials).wilson95,
    };
  });
}

/** The sizes of a run's clusters. */
const LAYOUTS: [name: string, sizes: number[]][] = [
  ["5 clusters of 20", times(5, () => 20)],
  ["6 clusters, one of 100 and five of 4", [100, 4, 4, 4, 4, 4]],
  ["50 clusters of 10", times(50, () => 10)],
  ["50 clusters of 100 down to 2", times(50, (rank) => Math.ceil(100 / (rank + 1)))],
  ["200 clusters of 2", times(200, () => 2)],
];

/** A cluster's results, 1 or 0, any two of which have the given correlation. */
type Likeness = (size: number, rate: number) => number[];

/** Each cluster has a rate of its own, from a beta distribution. This is Pólya's urn. */
function ownRates(correlation: number): Likeness {
  return (size, rate) => {
    const weight = 1 / correlation - 1;
    let hits = 0;
    return times(size, (drawn) => {
      const hit = flip((rate * weight + hits) / (weight + drawn));
      hits += hit;
      return hit;
    });
  };
}

/** Some clusters pass or fail as a whole, and the others' cases are independent. */
function someWhole(correlation: number): Likeness {
  return (size, rate) => {
    const chance = flip(correlation) ? flip(rate) : rate;
    return times(size, () => flip(chance));
  };
}

const LIKENESSES: [name: string, likeness: Likeness][] = [
  ["correlation 0.05", ownRates(0.05)],
  ["correlation 0.8", ownRates(0.8)],
  ["three in ten go as a whole", someWhole(0.3)],
];

type ClusteredCase = { id: string; cluster?: string; result: number };

/** `interval` is given the cases with their clusters, and then without. */
function clustered(
  name: string,
  rates: number[],
  interval: (cases: ClusteredCase[], seed: number) => Interval | null,
): void {
  for (const [layout, sizes] of LAYOUTS) {
    for (const [kind, likeness] of LIKENESSES) {
      for (const rate of rates) {
        simulate(`${name} ${rate}; ${layout}; ${kind}`, rate, () => {
          const cases = sizes.flatMap((size, n) =>
            likeness(size, rate).map((result, at) => ({
              id: `${n}.${at}`,
              cluster: `${n}`,
              result,
            })),
          );
          const seed = random();
          const unaware = cases.map(({ id, result }) => ({ id, result }));
          return { printed: interval(cases, seed), plain: interval(unaware, seed) };
        });
      }
    }
  }
}

function clusteredRate(cases: ClusteredCase[]): Interval {
  const values = cases.map(({ cluster, result }) => ({ cluster, value: result }));
  const rate = sum(values.map(({ value }) => value)) / values.length;
  return correctedWilson(rate, effectiveSize(values));
}

/** A judge that is right nine times in ten, with 60 of the run's outputs labelled. */
function clusteredCorrection(
  drawn: LabelSource,
): (cases: ClusteredCase[], seed: number) => Interval | null {
  return (cases, seed) => {
    // With the sample's own seed, the labelled cases would be just those that the judge gets right.
    const noise = seededRandom(`judge ${seed}`);
    const graded = cases.map((one) => ({
      ...one,
      trials: [noise() < 0.9 ? one.result : 1 - one.result],
    }));
    const { corrected } = estimatePassRate({
      passLevel: 1,
      cases: graded,
      labels: randomSample(graded, 60, seed).map(({ id, result, trials: [actual = null] }) => ({
        caseId: id,
        expected: result,
        actual,
      })),
      drawn,
    });
    return corrected.status === "estimated" ? corrected.interval95 : null;
  };
}

/** A result of 1 is a case that the later run fixed. Without clusters, t stands in for the slow bootstrap. */
function clusteredChange(cases: ClusteredCase[]): Interval | null {
  const changes = cases.map(({ cluster, result }) => ({ cluster, value: result }));
  if (cases[0]?.cluster !== undefined) return clusteredT(changes, 1);
  return tInterval(
    changes.map(({ value }) => value),
    1,
  );
}

function audit(name: string, strata: [size: number, wrong: number, audited: number][]): void {
  const truth = sum(strata.map(([, wrong]) => wrong)) / sum(strata.map(([size]) => size));
  simulate(name, truth, () => {
    const result = estimateDisagreement(
      strata.map(([size, wrong, audited]) => {
        let disagreements = 0;
        for (let seen = 0; seen < audited; seen++)
          disagreements += flip((wrong - disagreements) / (size - seen));
        return { size, audited, disagreements };
      }),
    );
    return { printed: result.interval95, plain: result.mover95 };
  });
}

function paired(
  name: string,
  n: number,
  truth: number,
  draw: () => { a: number; b: number },
): void {
  simulate(`${name}; ${n} pairs`, truth, () => {
    const result = pairedDifference({ pairs: times(n, draw), range: 1, seed: random() });
    return { printed: result.interval95, plain: result.percentileBootstrap95 };
  });
}

/** Each recorded judge against the human grades, where level 2 or 3 passes. */
function readRealJudges(path: string): [name: string, pairs: Pair[]][] {
  const Item = z.object({ human: z.number(), judges: z.record(z.string(), z.number()) });
  const items = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => Item.parse(JSON.parse(line)));
  return Object.keys(items[0]?.judges ?? {}).map((name) => [
    name,
    items.map(({ human, judges }) => ({
      expected: Number(human >= 2),
      actual: Number((judges[name] ?? 0) >= 2),
    })),
  ]);
}

const [realPath] = process.argv.slice(2);
const realJudges = realPath === undefined ? [] : readRealJudges(realPath);
if (realPath === undefined) console.log("No llmjudge.jsonl given: real judges' rows are skipped.");

heading("Agreement, worst case", "Wilson");
for (const n of [5, 8]) worstAgreement(n, 0.6);
for (const n of [4, 10, 20, 50, 100, 400]) worstAgreement(n, 0);

heading("Judged pass rate", "Trials as items");
repeatedTrials(0.7, 10, 3);
repeatedTrials(0.9, 50, 5);
repeatedTrials(0.98, 200, 3);

heading("Corrected pass rate", "Uncorrected");
for (const [rate, sensitivity, specificity] of [
  [0.7, 0.9, 0.7],
  [0.9, 0.9, 0.7],
  [0.95, 0.95, 0.9],
  [0.7, 0.98, 0.95],
] as const) {
  const name = `true ${rate}, judge ${sensitivity}/${specificity}`;
  const population = judged(rate, sensitivity, specificity);
  corrected(name, population, "random", 20, 300);
  corrected(name, population, "random", 100, 300);
  corrected(name, population, "from the run", 40, 50);
  corrected(name, population, "selected", 10, 300);
  corrected(name, population, "selected", 100, 50);
}
for (const [name, pairs] of realJudges) {
  const rate = sum(pairs.map(({ expected }) => expected)) / pairs.length;
  for (const drawn of ["random", "selected"] as const) {
    corrected(name, { rate, draw: () => pick(pairs) }, drawn, 100, 300);
  }
}

heading("Where the published corrections fail", "As published");
// Rare errors, all one way, that a few labels may never show.
for (const m of [20, 50]) againstPublished("PPI++", 0.85, 0.8, m);
// A weak judge, whose error rate is all of the uncertainty.
againstPublished("Rogan-Gladen", 0.5, 0.4, 30);

heading("Stratified audit", "Plain MOVER");
for (const wrong of [
  [45, 22, 60],
  [30, 90, 60],
  [0, 9, 0],
  [60, 450, 80],
] as const) {
  audit(`${wrong.join("/")} wrong`, [
    [300, wrong[0], 60],
    [4500, wrong[1], 80],
    [200, wrong[2], 20],
  ]);
}
for (const [name, pairs] of realJudges) {
  audit(
    name,
    [0, 1].map((level) => {
      const stratum = pairs.filter(({ actual }) => actual === level);
      return [stratum.length, stratum.filter(({ expected }) => expected !== level).length, 60];
    }),
  );
}

heading("Paired difference", "Bootstrap");
const score = (): number => flip(0.85) * (0.1 + 0.4 * (random() + random()));
for (const n of [10, 50]) paired("scores, equal agents", n, 0, () => ({ a: score(), b: score() }));
paired("scores, none tied", 40, 0, () => ({ a: random(), b: random() }));
paired("scores, one agent a fifth lower", 50, 0.085, () => ({ a: score(), b: 0.8 * score() }));
for (const n of [20, 100])
  paired("pass or fail, 3% regress", n, 0.03, () => ({ a: 1, b: flip(0.97) }));
for (const [name, pairs] of realJudges.slice(0, 2)) {
  const scores = pairs.map(({ expected, actual }) => ({ a: expected, b: actual ?? 0 }));
  const truth = sum(scores.map(({ a, b }) => a - b)) / scores.length;
  paired(`human against ${name}`, 50, truth, () => pick(scores));
}

heading("Clustered cases", "Clusters ignored");
clustered("Rate", [0.02, 0.5, 0.9, 0.99], clusteredRate);
clustered("PPI++", [0.6, 0.95], clusteredCorrection("random"));
clustered("Rogan-Gladen", [0.6], clusteredCorrection("selected"));
clustered("Change", [0.03, 0.3], clusteredChange);
