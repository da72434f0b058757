import { seededRandom } from "@plumbline/judge-calibration";
import { expect, test } from "vitest";
import { alarmShare, regressionsIn } from "./noise.fixtures.js";

/** One expectation, which each case meets in so many of its trials. */
const passing = (counts, { trials = 1 } = {}) =>
  counts.map((count) => [Array.from({ length: trials }, (_, at) => at < count)]);

const regressions = (before, after, options) =>
  regressionsIn(passing(before, options), passing(after, options), options).map(
    ({ caseId }) => caseId ?? "rate",
  );

test("a deterministic case that broke is a regression, though the rate is within noise", () => {
  expect(regressions([1, 1, 1, 0], [0, 1, 1, 0])).toEqual(["c0"]);
  expect(regressions([2, 2, 0], [0, 2, 2], { trials: 2 })).toEqual(["c0"]);
});

test("one trial's flips are noise where the target shows itself to vary", () => {
  expect(regressions([1, 1, 0, 1], [0, 1, 1, 1])).toEqual([]);
  expect(regressions([1, 1, 1], [0, 1, 1], { repeats: false })).toEqual([]);
  expect(regressions([1, 1, 1], [0, 1, 1], { mayHaveChanged: false })).toEqual([]);
});

test("five cases that only got worse are beyond chance, whatever the answers show", () => {
  const [before, after] = [Array(9).fill(1), [0, 0, 0, 0, 0, 1, 1, 1, 1]];
  expect(regressions(before, after, { repeats: false })).toHaveLength(5);
});

test("among flaky cases, a broken one counts unless chance would give it", () => {
  expect(regressions([3, 2, 3], [0, 3, 1], { trials: 3 })).toEqual(["c0"]);
  expect(regressions([3, 2, 1, 2], [0, 1, 2, 1], { trials: 3 })).toEqual([]);
  expect(regressions([5, 3, 2, 3], [0, 2, 3, 2], { trials: 5 })).toEqual(["c0"]);
});

test("a fall in the rate counts even where no case turns", () => {
  expect(regressions(Array(12).fill(5), Array(12).fill(3), { trials: 5 })).toEqual(["rate"]);
});

test("an evaluation that demands every trial excuses nothing", () => {
  expect(regressions([1, 1, 0], [0, 1, 1], { isStrict: true })).toEqual(["c0"]);
  expect(regressions([3, 2], [2, 3], { trials: 3, isStrict: true })).toEqual(["c0"]);
});

test.each([1, 3])("five flaky expectations with %i trials raise few false alarms", (trials) => {
  const setting = { cases: 20, expectations: 5, trials, failing: 0.15, runs: 50, repeats: true };
  expect(alarmShare(setting, seededRandom(1))).toBeLessThanOrEqual(0.08);
});

test("a cluster's cases are one piece of evidence against chance", () => {
  const [before, after] = [Array(30).fill(1), [...Array(10).fill(0), ...Array(20).fill(1)]];
  expect(regressions(before, after, { repeats: false, clusterSize: 5 })).toEqual([]);
  expect(regressions(before, after, { repeats: false, clusterSize: 2 })).toHaveLength(10);
  // Where answers repeat or every trial must pass, there is no chance to allow for.
  expect(regressions(before, after, { clusterSize: 5 })).toHaveLength(10);
  expect(
    regressions(before, after, { isStrict: true, repeats: false, clusterSize: 5 }),
  ).toHaveLength(10);
});

test("among flaky cases, a broken cluster counts as one broken case", () => {
  const [before, after] = [
    [2, 2, 2, 1, ...Array(14).fill(2)],
    [0, 0, 0, 2, ...Array(14).fill(2)],
  ];
  expect(regressions(before, after, { trials: 2 })).toHaveLength(3);
  expect(regressions(before, after, { trials: 2, clusterSize: 3 })).toEqual([]);
});
