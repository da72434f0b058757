import { describe, expect, test } from "vitest";
import { normalReach } from "../math/distributions.js";
import { correctedDifference, correctedGroupRate } from "./corrected.js";
import { compareGroups, differenceOfRates } from "./difference.js";
import { groupRate } from "./rate.js";
import { sampleForMargin } from "./sample-size.js";
import { compareWithin } from "./within.js";

const group = (positives, sampled, documents = 1e6, unknown = 0) => ({
  documents,
  sampled,
  positives,
  unknown,
});
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const upTo = (last) => Array.from({ length: last + 1 }, (_, at) => at);
const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const width = ({ interval }) => interval[1] - interval[0];

test("the normal quantiles are the tabled ones", () => {
  expect([0.9, 0.99, 0.999].map(normalReach)).toEqual(near([1.644854, 2.575829, 3.290527], 5));
});

describe("a group's rate", () => {
  test("has the exact binomial interval for a process, at any level", () => {
    const options = { finiteCorpus: false, confidence: 0.99 };
    expect(groupRate(group(0, 20, 20), options).interval).toEqual(
      near([0, 1 - 0.005 ** (1 / 20)], 9),
    );
  });

  test("is certain once every document is read, but for the unknown ones", () => {
    expect(groupRate(group(3, 10, 10))).toEqual({ rate: 0.3, interval: [0.3, 0.3] });
    expect(groupRate(group(3, 10, 10, 4))).toEqual({ rate: 0.5, interval: [0.3, 0.7] });
  });

  test("is null, and may be anything, when nothing is known", () => {
    for (const counts of [group(0, 0, 0), group(0, 0, 9), group(0, 9, 9, 9)]) {
      expect(groupRate(counts)).toEqual({ rate: null, interval: [0, 1] });
    }
  });

  test("refuses counts that cannot be, and a confidence in percent", () => {
    for (const counts of [group(6, 5), group(1, 5, 4), group(3, 5, 9, 3), group(Number.NaN, 5)]) {
      expect(() => groupRate(counts)).toThrow(/do not add up/);
    }
    expect(() => groupRate(group(1, 5), { confidence: 95 })).toThrow(/between 0 and 1/);
  });
});

describe("the difference of two groups", () => {
  test("is Agresti and Caffo's for large counts", () => {
    const difference = differenceOfRates(
      { positives: 98, total: 998 },
      { positives: 148, total: 498 },
    );
    const [a, b] = [99 / 1000, 149 / 500];
    const reach = 1.96 * Math.sqrt((a * (1 - a)) / 1000 + (b * (1 - b)) / 500);
    expect(difference.interval95).toEqual(near([b - a - reach, b - a + reach], 5));
    expect(difference.result).toBe("higher");
  });

  test("is mirrored when the groups change places", () => {
    const [a, b] = [group(2, 60, 200, 1), group(25, 70, 90, 3)];
    const [lower, upper] = compareGroups(a, b).interval;
    expect(compareGroups(b, a)).toMatchObject({
      interval: near([-upper, -lower], 9),
      result: "lower",
    });
  });

  test("cannot be made by calling one group's positives unknown", () => {
    expect(compareGroups(group(20, 400), group(80, 400)).result).toBe("higher");
    expect(compareGroups(group(20, 400, 1e6, 60), group(80, 400)).result).toBe(
      "no-clear-difference",
    );
  });

  test("is null when a group has no sample", () => {
    const none = { estimate: null, interval: [-1, 1], result: "no-clear-difference" };
    expect(compareGroups(group(0, 0), group(5, 5))).toEqual(none);
  });

  test.each([
    [4, 5],
    [5, 12],
    [19, 20],
  ])("covers every truth when %i of %i are sampled", (n, size) => {
    const intervals = upTo(n).map((x) =>
      upTo(n).map((y) => compareGroups(group(x, n, size), group(y, n, size)).interval),
    );
    const samples = upTo(size).map((hits) =>
      upTo(n)
        .map((k) => [k, (choose(hits, k) * choose(size - hits, n - k)) / choose(size, n)])
        .filter(([, chance]) => chance > 0),
    );
    const coverages = samples.flatMap((first, a) =>
      samples.map((second, b) => {
        const truth = (b - a) / size;
        const holds = ([lower, upper]) => lower < truth + 1e-9 && truth < upper + 1e-9;
        return first
          .flatMap(([x, p]) => second.map(([y, q]) => (holds(intervals[x][y]) ? p * q : 0)))
          .reduce((total, chance) => total + chance);
      }),
    );
    expect(Math.min(...coverages)).toBeGreaterThan(0.95);
  });
});

describe("within strata", () => {
  const stratum = (first, second) => ({ first, second });

  test("a difference that comes from the mix is shown to flip", () => {
    const within = compareWithin(
      [
        stratum(group(180, 900, 9000), group(30, 300, 3000)),
        stratum(group(210, 300, 3000), group(540, 900, 9000)),
        stratum(group(3, 9, 6000), group(0, 0, 0)),
      ],
      0.15,
    );
    expect(within.signFlip).toBe("clear");
    expect(within.standardized).toMatchObject({ estimate: expect.closeTo(-0.1), result: "lower" });
    expect(within.strata.map(({ reversed }) => reversed)).toEqual([true, true, false]);
    expect(within.strata[2]).toMatchObject({ difference: null, weight: 0 });
  });

  test("a flip that may be chance is only possible, and no difference has no sign to flip", () => {
    const strata = [stratum(group(12, 50), group(10, 50)), stratum(group(30, 50), group(29, 50))];
    expect([0.1, 0, -0.1, null].map((overall) => compareWithin(strata, overall).signFlip)).toEqual([
      "possible",
      "none",
      "none",
      "none",
    ]);
  });

  test("one stratum is called reversed only beyond what so many strata would give by chance", () => {
    const odd = stratum(group(40, 100), group(24, 100));
    const usual = stratum(group(20, 100), group(40, 100));
    expect(compareWithin([odd], 0.1).strata[0].reversed).toBe(true);
    const many = compareWithin([odd, ...Array(30).fill(usual)], 0.1);
    expect(many.strata[0]).toMatchObject({ difference: { result: "lower" }, reversed: false });
  });

  test("a sample estimates the mean that reading every document gives", () => {
    const mean = (sampled) =>
      compareWithin(
        [
          stratum(group(140 * sampled, 1400 * sampled, 1400), group(10, 100, 100)),
          stratum(group(10 * sampled, 100 * sampled, 100), group(80, 200, 200)),
        ],
        null,
      ).standardized.estimate;
    expect([mean(0.2), mean(1)]).toEqual(near([0.125, 0.125], 9));
  });

  test("there is no summary when no stratum holds both groups", () => {
    const strata = [stratum(group(1, 5), group(0, 0, 0)), stratum(group(0, 0, 0), group(4, 5))];
    expect(compareWithin(strata, 0.6)).toMatchObject({ standardized: null, signFlip: "none" });
  });
});

describe("corrected by labels", () => {
  // It finds 80% of positives and takes 10% of negatives for positives.
  const labels = { trueNegatives: 180, m0: 200, truePositives: 160, m1: 200 };
  const [tenth, half] = [group(170, 1000), group(450, 1000)];

  test("rates and their difference lose the annotator's errors", () => {
    expect(correctedGroupRate(tenth, labels)).toMatchObject({ rate: expect.closeTo(0.1, 9) });
    const difference = correctedDifference(tenth, half, labels);
    expect(difference).toMatchObject({ estimate: expect.closeTo(0.4, 9), result: "higher" });
    expect(width(difference)).toBeGreaterThan(width(compareGroups(tenth, half)) / 0.7);
    expect(width(correctedDifference(tenth, half, labels, { confidence: 0.99 }))).toBeGreaterThan(
      width(difference),
    );
  });

  test("errors that both groups share make no difference, and hardly widen its interval", () => {
    const difference = correctedDifference(half, half, labels);
    expect(difference.result).toBe("no-clear-difference");
    expect(width(difference)).toBeCloseTo(width(compareGroups(half, half)) / 0.7, 2);
  });

  test.each([
    ["too-few-labels", half, { trueNegatives: 90, m0: 90, truePositives: 4, m1: 4 }],
    ["uninformative-annotator", half, { trueNegatives: 7, m0: 10, truePositives: 6, m1: 10 }],
    ["labels-do-not-fit", group(0, 1000), labels],
    ["nothing-labelled", group(0, 9, 9, 9), labels],
  ])("says %s in place of a figure", (status, counts, given) => {
    expect(correctedDifference(half, counts, given)).toEqual({
      status,
      message: expect.any(String),
    });
  });
});

test("the sample for a margin reaches it, and shrinks with the groups", () => {
  expect(sampleForMargin(0.05, [1e7, 1e7])).toBeCloseTo((2 * 1.96 ** 2 * 0.25) / 0.05 ** 2, -1);
  const size = sampleForMargin(0.05, [40, 1500, 1500]);
  const half = group(Math.floor(size / 2), size, 1500);
  expect(size).toBe(508);
  expect(width(compareGroups(half, half))).toBeLessThanOrEqual(0.1);
  expect(sampleForMargin(0.001, [30, 20])).toBe(30);
  expect(() => sampleForMargin(0, [30])).toThrow(/above 0/);
});
