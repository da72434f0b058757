import { type LabelledChange, randomSample } from "../../packages/judge-calibration/src/index.js";
import { times } from "./numbers.js";

/** Two simulated variants, and how they are run, judged and labelled. */
export type Setting = {
  /** The true pass rates of the first variant and of each further one. */
  rates: [first: number, further: number];
  /** The size of each cluster. */
  sizes: number[];
  /** The share of cases on which all variants use the same random draw. */
  shared?: number;
  trials?: number;
  /** The share of clusters whose cases all come out alike. */
  alike?: number;
  /** The share of clusters that a further variant fails throughout. It does better on the others. */
  collapses?: number;
  /** The share of a further variant's failures that cannot be scored. */
  unscored?: number;
  /** The share of each variant's failures that the judge passes. */
  lenient?: [first: number, further: number];
  /** The share of all passes that the judge fails. */
  strict?: number;
  labels?: number;
  comparisons?: number;
  margin?: number;
};

/** `first` and `further` are the judged shares of trials that passed, and `truth` the true change. */
export type Case = LabelledChange & { first: number; further: number; truth: number };

type Random = () => number;

/** Draws one case, and gives it for each further variant. All share the first variant's results. */
function drawCase(
  setting: Setting,
  furtherRates: number[],
  random: Random,
  cluster?: string,
): Case[] {
  const { rates, shared = 0.5, trials = 1, unscored = 0, lenient = [0, 0], strict = 0 } = setting;
  const judge = (passes: boolean, leniency: number): number =>
    Number(passes ? random() >= strict : random() < leniency);
  const isShared = random() < shared;
  const cases = furtherRates.map(
    (): Case => ({ cluster, low: 0, high: 0, first: 0, further: 0, truth: 0, error: undefined }),
  );
  let luck = random();
  let own = furtherRates.map(random);
  for (let trial = 0; trial < trials; trial++) {
    // Most trials of a case repeat the last one's luck.
    if (trial > 0 && random() < 0.4) [luck, own] = [random(), furtherRates.map(random)];
    const first = judge(luck < rates[0], lenient[0]);
    cases.forEach((one, at) => {
      const passes = (isShared ? luck : (own[at] ?? 0)) < (furtherRates[at] ?? 0);
      const isLost = !passes && random() < unscored;
      const further = isLost ? 0 : judge(passes, lenient[1]);
      one.low += (further - first) / trials;
      one.high += (further + Number(isLost) - first) / trials;
      one.first += first / trials;
      one.further += further / trials;
      one.truth += (Number(passes) - Number(luck < rates[0])) / trials;
    });
  }
  return cases;
}

/** Draws one cluster, and gives its cases for each comparison. */
export function drawCluster(setting: Setting, at: number, random: Random): Case[][] {
  const { rates, sizes, alike = 0, collapses = 0, comparisons = 1 } = setting;
  const size = sizes[at] ?? 1;
  const isAlike = random() < alike;
  const furtherRates: number[] = [];
  while (furtherRates.length < comparisons)
    furtherRates.push(random() < collapses ? 0 : rates[1] / (1 - collapses));
  const draw = (): Case[] =>
    drawCase(setting, furtherRates, random, size > 1 ? String(at) : undefined);
  const first = draw();
  const rows = [first];
  while (rows.length < size) rows.push(isAlike ? first.map((one) => ({ ...one })) : draw());
  return first.map((_, column) => rows.map((row) => row[column] as Case));
}

/** A whole run's cases for each comparison, with a random sample of the scored ones labelled. */
export function drawRun(setting: Setting, random: Random): Case[][] {
  const columns = times(setting.comparisons ?? 1, (): Case[] => []);
  for (const at of setting.sizes.keys())
    for (const [column, cases] of drawCluster(setting, at, random).entries())
      columns[column]?.push(...cases);
  for (const cases of setting.labels ? columns : []) {
    const scored = cases.filter(({ low, high }) => low === high);
    for (const one of randomSample(scored, setting.labels ?? 0, random()))
      one.error = one.truth - one.low;
  }
  return columns;
}
