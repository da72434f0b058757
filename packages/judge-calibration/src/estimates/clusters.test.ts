import { expect, test } from "vitest";
import { seededRandom } from "../math/random.js";
import { effectiveSize, leastSize } from "./clusters.js";
import { pairedDifference } from "./paired.js";
import { estimatePassRate } from "./pass-rate.js";

const times = (length, make) => Array.from({ length }, (_, n) => make(n));
/** 400 items in 20 clusters. */
const items = (valueAt) => times(400, (n) => ({ cluster: `${n % 20}`, value: Number(valueAt(n)) }));
const width = ({ interval95: [lower, upper] }) => upper - lower;

test("a cluster whose items are alike counts once, and so does one that may be", () => {
  expect(effectiveSize(items((n) => n % 20 < 15))).toBe(20);
  expect(effectiveSize(items(() => true))).toBeCloseTo(20);
  expect(effectiveSize(times(9, (n) => ({ cluster: "one", value: n % 2 })))).toBe(1);
});

test("clusters that show no likeness count for more", () => {
  expect(effectiveSize(items((n) => n < 200))).toBeCloseTo(120);
});

test("an item without a cluster is one by itself", () => {
  expect(effectiveSize([{ value: 1 }, { value: 1 }, { cluster: "0", value: 1 }])).toBe(3);
  expect(effectiveSize([])).toBe(0);
});

test("the size keeps its bounds, and is the same for passes and failures", () => {
  const random = seededRandom(1);
  for (let n = 1; n < 200; n++) {
    const some = times(n, () => ({
      cluster: `${Math.floor(12 * random() ** 3)}`,
      value: Math.round(random()),
    }));
    const size = effectiveSize(some);
    expect(size).toBeGreaterThanOrEqual(leastSize(some));
    expect(size).toBeLessThanOrEqual(n);
    expect(effectiveSize(some.map((one) => ({ ...one, value: 1 - one.value })))).toBeCloseTo(size);
  }
});

test.each(["random", "selected"] as const)("clusters widen a rate with %s labels", (drawn) => {
  const rateBy = (clusterOf) => {
    const level = (n) => Number(n % 10 < 7);
    const cases = times(400, (n) => ({ id: `${n}`, cluster: clusterOf(n), trials: [level(n)] }));
    const labels = times(100, (n) => ({ caseId: `${n}`, expected: level(n), actual: level(n) }));
    return estimatePassRate({ passLevel: 1, cases, labels, drawn });
  };
  const [plain, clustered] = [rateBy(() => undefined), rateBy((n) => `${n % 10}`)];
  expect(rateBy(String)).toEqual(plain);
  expect(clustered.corrected.estimate).toBe(plain.corrected.estimate);
  expect(width(clustered.judged)).toBeGreaterThan(4 * width(plain.judged));
  expect(width(clustered.corrected)).toBeGreaterThan(4 * width(plain.corrected));
});

test("a change in two clusters is two changes, however many cases they hold", () => {
  const change = (fallen) =>
    pairedDifference({
      pairs: items((n) => n % 20 >= fallen).map(({ cluster, value }) => ({
        cluster,
        a: value,
        b: 1,
      })),
      range: 1,
    });
  expect(change(2)).toMatchObject({ bHigher: 40, p: 0.5, moreThanNoise: false });
  expect(change(2).interval95[1]).toBeGreaterThan(0);
  expect(change(8).moreThanNoise).toBe(true);
});

test("a few clusters give no change beyond what is possible", () => {
  const pairs = times(50, (n) => ({ cluster: `${n % 2}`, a: n % 2, b: 1 }));
  expect(pairedDifference({ pairs, range: 1 }).interval95).toEqual([-1, 1]);
});

test("one cluster has no spread to measure a change against", () => {
  const pairs = times(50, () => ({ cluster: "one", a: 0, b: 1 }));
  expect(pairedDifference({ pairs, range: 1 })).toMatchObject({ p: 1, interval95: null });
});
