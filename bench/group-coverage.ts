// How often the intervals of `tib check` hold the truth. Rates and differences are exact sums over
// every possible sample; strata and corrections are seeded simulations.
import {
  compareGroups,
  compareWithin,
  correctedDifference,
  correctedGroupRate,
  type GroupCounts,
  groupRate,
  type Interval,
  type IntervalOptions,
  type LabelCounts,
  type StratumCounts,
  seededRandom,
} from "../packages/judge-calibration/src/index.js";
import { sum } from "../packages/judge-calibration/src/math/summaries.js";
import { percent, times } from "./support/numbers.js";

const RUNS = 2000;
const RATES = [0, 0.005, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9, 0.995, 1];

/** `documents` is infinite for a process. */
type Design = { documents: number; sampled: number };
type Outcome = { chance: number; counts: GroupCounts };
/** Coverage and mean width in one setting. */
type Measure = { coverage: number; width: number };

let random = seededRandom(0);
const binomial = (n: number, p: number): number => sum(times(n, () => Number(random() < p)));
const holds = ([lower, upper]: Interval, truth: number): boolean =>
  lower <= truth + 1e-12 && truth <= upper + 1e-12;
const describe = ({ documents, sampled }: Design): string =>
  documents === Infinity ? `${sampled}` : `${sampled} of ${documents}`;

function heading(title: string, extra: string): void {
  console.log(`\n| ${title} | Least coverage | Median | Mean width | ${extra} |`);
  console.log("|---|--:|--:|--:|--:|");
}

/** At 95% an interval may miss 6% of the time, and at other levels in proportion. */
function report(name: string, measures: Measure[], extra: string, confidence = 0.95): void {
  const coverages = measures.map(({ coverage }) => coverage).sort((a, b) => a - b);
  const [least = 0, median = 0] = [coverages[0], coverages[coverages.length >> 1]];
  const width = sum(measures.map(({ width }) => width)) / measures.length;
  const [shownLeast, shownMedian] = [least, median].map((one) => `${(100 * one).toFixed(2)}%`);
  console.log(`| ${name} | ${shownLeast} | ${shownMedian} | ${width.toFixed(3)} | ${extra} |`);
  if (!(1 - least <= 1.2 * (1 - confidence))) process.exitCode = 1;
}

function measure(draws: { chance: number; interval: Interval; truth: number }[]): Measure {
  const mean = (of: (draw: (typeof draws)[number]) => number): number =>
    sum(draws.map((draw) => draw.chance * of(draw))) / sum(draws.map(({ chance }) => chance));
  return {
    coverage: mean(({ interval, truth }) => Number(holds(interval, truth))),
    width: mean(({ interval }) => interval[1] - interval[0]),
  };
}

/** Every likely sample of a group, at the possible rate that is nearest to `wanted`. */
function outcomes(design: Design, wanted: number): { rate: number; all: Outcome[] } {
  const { documents, sampled } = design;
  const isProcess = documents === Infinity;
  const hits = Math.round(wanted * documents);
  const logChoose = (n: number, k: number): number =>
    k > n ? -Infinity : sum(times(k, (at) => Math.log((n - at) / (at + 1))));
  const chanceOf = (k: number): number =>
    isProcess
      ? Math.exp(
          logChoose(sampled, k) + Math.log(wanted ** k) + Math.log((1 - wanted) ** (sampled - k)),
        )
      : Math.exp(
          logChoose(hits, k) +
            logChoose(documents - hits, sampled - k) -
            logChoose(documents, sampled),
        );
  const all = times(sampled + 1, (positives) => ({
    chance: chanceOf(positives),
    counts: { documents: isProcess ? sampled : documents, sampled, positives, unknown: 0 },
  }));
  return {
    rate: isProcess ? wanted : hits / documents,
    all: all.filter(({ chance }) => chance > 1e-5),
  };
}

function remembered<Args extends unknown[], T>(
  compute: (...args: Args) => T,
): (...args: Args) => T {
  const known = new Map<string, T>();
  return (...args) => {
    const key = JSON.stringify(args);
    const value = known.get(key) ?? compute(...args);
    known.set(key, value);
    return value;
  };
}

/** The textbook interval's variance. */
function waldVariance({ positives, sampled, documents }: GroupCounts, finite: boolean): number {
  const rate = positives / sampled;
  return ((finite ? 1 - sampled / documents : 1) * rate * (1 - rate)) / sampled;
}

function besideWald(pairs: { ours: Measure; wald: Measure }[]): string {
  const least = Math.min(...pairs.map(({ wald }) => wald.coverage));
  const width = sum(pairs.map(({ wald }) => wald.width)) / pairs.length;
  return `${percent(least)}, ${width.toFixed(3)}`;
}

function rateRow(design: Design): void {
  const finiteCorpus = design.documents < Infinity;
  const interval = remembered(
    (counts: GroupCounts) => groupRate(counts, { finiteCorpus }).interval,
  );
  const pairs = times(201, (step) => {
    const { rate, all } = outcomes(design, step / 200);
    const of = (method: (counts: GroupCounts) => Interval): Measure =>
      measure(all.map(({ chance, counts }) => ({ chance, interval: method(counts), truth: rate })));
    const wald = of((counts) => {
      const reach = 1.96 * Math.sqrt(waldVariance(counts, finiteCorpus));
      const seen = counts.positives / counts.sampled;
      return [seen - reach, seen + reach];
    });
    return { ours: of(interval), wald };
  });
  report(
    describe(design),
    pairs.map(({ ours }) => ours),
    besideWald(pairs),
  );
}

function differenceRow(first: Design, second: Design, confidence = 0.95): void {
  const options: IntervalOptions = { confidence, finiteCorpus: first.documents < Infinity };
  const known = new Map<number, Interval>();
  const interval = (a: GroupCounts, b: GroupCounts): Interval => {
    const key = a.positives * (second.sampled + 1) + b.positives;
    const value = known.get(key) ?? compareGroups(a, b, options).interval;
    known.set(key, value);
    return value;
  };
  const wald = (a: GroupCounts, b: GroupCounts): Interval => {
    const variance = sum([a, b].map((one) => waldVariance(one, options.finiteCorpus === true)));
    const seen = b.positives / b.sampled - a.positives / a.sampled;
    return [seen - 1.96 * Math.sqrt(variance), seen + 1.96 * Math.sqrt(variance)];
  };
  const seconds = RATES.map((rate) => outcomes(second, rate));
  const pairs = RATES.map((rate) => outcomes(first, rate)).flatMap((a) =>
    seconds.map((b) => {
      const of = (method: typeof interval): Measure =>
        measure(
          a.all.flatMap((x) =>
            b.all.map((y) => ({
              chance: x.chance * y.chance,
              interval: method(x.counts, y.counts),
              truth: b.rate - a.rate,
            })),
          ),
        );
      return { ours: of(interval), wald: of(wald) };
    }),
  );
  const level = confidence === 0.95 ? "" : `, at ${percent(confidence)}`;
  const name = `${describe(first)} and ${describe(second)}${level}`;
  report(
    name,
    pairs.map(({ ours }) => ours),
    level ? "" : besideWald(pairs),
    confidence,
  );
}

/** A group with `rate` positives, sampled without replacement. `hidden` are the chances that a positive and a negative are unknown. */
function draw(design: Design, rate: number, hidden = [0, 0]): GroupCounts & { rate: number } {
  const { documents, sampled } = design;
  const hits = Math.round(rate * documents);
  let seen = 0;
  for (let at = 0; at < sampled; at++) seen += Number(random() * (documents - at) < hits - seen);
  const [lost, vague] = [binomial(seen, hidden[0] ?? 0), binomial(sampled - seen, hidden[1] ?? 0)];
  return {
    documents,
    sampled,
    positives: seen - lost,
    unknown: lost + vague,
    rate: hits / documents,
  };
}

function simulate<T>(name: string, study: () => T): T[] {
  random = seededRandom(name);
  return times(RUNS, study);
}

function unknownsRow(name: string, design: Design, hidden: [number[], number[]]): void {
  const studies = simulate(
    name,
    () => [draw(design, 0.2, hidden[0]), draw(design, 0.2, hidden[1])] as const,
  );
  const of = (method: (a: GroupCounts, b: GroupCounts) => Interval, truth: number): Measure =>
    measure(studies.map(([a, b]) => ({ chance: 1, interval: method(a, b), truth })));
  const dropped = (one: GroupCounts): GroupCounts => ({
    ...one,
    sampled: one.sampled - one.unknown,
    unknown: 0,
  });
  const naive = of((a, b) => compareGroups(dropped(a), dropped(b)).interval, 0);
  const ours = [
    of((a, b) => compareGroups(a, b).interval, 0),
    of((a) => groupRate(a).interval, 0.2),
  ];
  report(name, ours, percent(naive.coverage));
}

/** One stratum: each group's design and true rate. */
type Layer = [first: Design, firstRate: number, second: Design, secondRate: number];

function withinRow(
  name: string,
  layers: Layer[],
  { flips = false, ...options }: { flips?: boolean; weights?: "size" } = {},
): void {
  const studies = simulate(name, () => {
    const strata = layers.map(([a, p, b, q]) => ({ first: draw(a, p), second: draw(b, q) }));
    const pooled = (side: keyof StratumCounts): number =>
      sum(strata.map((one) => one[side].positives)) / sum(strata.map((one) => one[side].sampled));
    const within = compareWithin(strata, pooled("second") - pooled("first"), options);
    const truth = sum(
      strata.map(
        ({ first, second }, at) => (within.strata[at]?.weight ?? 0) * (second.rate - first.rate),
      ),
    );
    const interval: Interval = within.standardized?.interval ?? [-1, 1];
    const flipped = within.signFlip === "clear" || within.strata.some(({ reversed }) => reversed);
    return { chance: 1, interval, truth, flipped };
  });
  const flipped = studies.filter((study) => study.flipped).length / RUNS;
  report(name, [measure(studies)], percent(flipped));
  if (!flips && flipped > 0.05) process.exitCode = 1;
}

function correctedRow(sensitivity: number, specificity: number, perClass: number, n: number): void {
  const name = `Finds ${sensitivity}, rejects ${specificity}; ${perClass} + ${perClass} labels; ${n} a group`;
  const given: number[] = [];
  const measures = [
    [0, 0.005],
    [0.1, 0.25],
    [0.5, 0.5],
    [0.3, 1],
  ].flatMap(([p = 0, q = 0]) => {
    const read = (rate: number): GroupCounts => {
      const positives = binomial(n, rate * sensitivity + (1 - rate) * (1 - specificity));
      return { documents: n, sampled: n, positives, unknown: 0 };
    };
    const studies = simulate(`${name} ${p}`, () => {
      const labels: LabelCounts = {
        trueNegatives: binomial(perClass, specificity),
        m0: perClass,
        truePositives: binomial(perClass, sensitivity),
        m1: perClass,
      };
      const [a, b] = [read(p), read(q)];
      return [correctedGroupRate(b, labels), correctedDifference(a, b, labels)];
    });
    return [q, q - p].map((truth, at) => {
      const draws = studies.flatMap((figures) => {
        const figure = figures[at];
        return figure?.status === "corrected"
          ? [{ chance: 1, interval: figure.interval, truth }]
          : [];
      });
      given.push(draws.length / RUNS);
      return measure(draws);
    });
  });
  report(name, measures, percent(Math.min(...given)));
}

const of = (sampled: number, documents = Infinity): Design => ({ documents, sampled });

heading("Rate: sampled", "Wald: least, width");
for (const design of [
  of(5),
  of(30),
  of(400),
  of(4, 5),
  of(5, 1000),
  of(19, 20),
  of(380, 400),
  of(400, 1500),
  of(400, 1e6),
]) {
  rateRow(design);
}

heading("Difference: sampled", "Wald: least, width");
differenceRow(of(5), of(5));
differenceRow(of(30), of(30));
differenceRow(of(5), of(400));
differenceRow(of(40), of(400));
differenceRow(of(170), of(800));
differenceRow(of(400), of(400));
differenceRow(of(400), of(400), 0.995);
differenceRow(of(4, 5), of(4, 5));
differenceRow(of(19, 20), of(19, 20));
differenceRow(of(80, 100), of(80, 100));
differenceRow(of(380, 400), of(380, 400));
differenceRow(of(5, 5), of(400, 1e6));
differenceRow(of(5, 1000), of(380, 400));
differenceRow(of(400, 420), of(400, 1e6));
differenceRow(of(400, 1500), of(400, 1500));

heading("Unknowns", "Leaving them out");
unknownsRow("30% of one group's positives", of(400, 1500), [
  [0.3, 0],
  [0, 0],
]);
unknownsRow("The same, 95% sampled", of(380, 400), [
  [0.3, 0],
  [0, 0],
]);
unknownsRow("One's positives and the other's negatives", of(400, 1500), [
  [0.3, 0],
  [0, 0.3],
]);
unknownsRow("1% at random", of(400, 1500), [
  [0.01, 0.01],
  [0.01, 0.01],
]);

heading("Within strata", "A flip is reported");
const alike = (count: number, a: Design, p: number, b: Design, q: number): Layer[] =>
  times(count, () => [a, p, b, q]);
withinRow("No difference, 4 strata", alike(4, of(100, 1000), 0.2, of(100, 1000), 0.2));
withinRow("No difference, 40 strata", alike(40, of(10, 1000), 0.3, of(10, 1000), 0.3));
withinRow("2 points in each of 10", alike(10, of(40, 1000), 0.2, of(40, 1000), 0.22));
withinRow("0.5% against 0", alike(4, of(100, 1000), 0.005, of(100, 1000), 0));
withinRow("95% sampled", alike(5, of(19, 20), 0.1, of(19, 20), 0.5));
withinRow("One document against many", alike(40, of(1, 1000), 0.05, of(20, 20), 0.5));
const uneven = [
  ...alike(1, of(200, 5000), 0.005, of(200, 5000), 0.02),
  ...alike(10, of(1, 100), 0.5, of(20, 100), 0.6),
];
withinRow("Uneven strata and rates", uneven);
withinRow("The same, weighted by size", uneven, { weights: "size" });
withinRow(
  "Reversed: 15 points overall, -10 within",
  [
    [of(300, 1500), 0.2, of(100, 500), 0.1],
    [of(100, 500), 0.7, of(300, 1500), 0.6],
  ],
  { flips: true },
);

heading("Corrected rate and difference", "A figure is given");
correctedRow(0.9, 0.95, 50, 400);
correctedRow(0.9, 0.95, 10, 400);
correctedRow(0.95, 0.99, 200, 30);
correctedRow(0.7, 0.8, 25, 2000);
