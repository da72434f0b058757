import { describe, expect, test } from "vitest";
import { seededRandom } from "../math/random.js";
import { anytimeInterval } from "./betting.js";
import type { Change } from "./changes.js";
import { SequentialComparison, type SequentialOptions } from "./sequential.js";

const cases = (count: number, low: number, high = low): Change[] =>
  Array.from({ length: count }, () => ({ low, high }));

const erring = (count: number, value: number) => Array(count).fill({ value });

function after(changes: Change[], options?: SequentialOptions) {
  const comparison = new SequentialComparison(options);
  for (const change of changes) comparison.add([change]);
  return comparison;
}

const logFactorial = (n: number) =>
  Array.from({ length: n }, (_, at) => Math.log(at + 1)).reduce((a, b) => a + b, 0);
/** The log of w! l! / (w + l + 1)! / (p^w (1 - p)^l). */
const logWealth = (w: number, l: number, p = 0.5) =>
  logFactorial(w) +
  logFactorial(l) -
  logFactorial(w + l + 1) -
  w * Math.log(p) -
  l * Math.log1p(-p);

describe("SequentialComparison", () => {
  test.each([1, 4, 19])(
    "pass or fail is decided by the closed form: %i comparisons",
    (comparisons) => {
      for (let losses = 0; losses <= 40; losses++) {
        const comparison = after([...cases(losses, -1), ...cases(7, 0)], { comparisons });
        for (let wins = 0; wins <= 90; wins++) {
          const isDecided = logWealth(wins, losses) >= Math.log(20 * comparisons);
          const side = wins > losses ? "better" : "worse";
          expect(comparison.decision()).toBe(isDecided ? side : undefined);
          comparison.add(cases(1, 1));
        }
      }
    },
  );

  test.each([
    [-0.6, "worse"],
    [0, "within-margin"],
    [0.6, "better"],
  ])("the decision and the interval agree at every look: a change of %d is %s", (gain, last) => {
    const random = seededRandom(gain);
    const draw = () => {
      const low = gain + 0.2 * Math.floor(3 * random() - 1);
      return cases(random() < 0.5 ? 1 : 2, low, random() < 0.05 ? 1 : low);
    };
    for (const errors of [[], [...erring(6, 1), ...erring(194, 0)]]) {
      const comparison = new SequentialComparison({ largestCluster: 2, margin: 0.4, errors });
      for (let look = 0; look < 60; look++) {
        comparison.add(draw());
        const { interval95, result } = comparison.difference();
        const within = interval95.every((bound) => Math.abs(bound) < 0.4) && "within-margin";
        expect(comparison.decision() ?? false).toBe(
          result === "no-clear-difference" ? within : result,
        );
      }
      expect(comparison.decision()).toBe(last);
    }
  });

  test("a cluster of wins is one win", () => {
    const comparison = new SequentialComparison({ largestCluster: 10 });
    for (let wins = 0; wins < 8; wins++) {
      expect(comparison.decision()).toBeUndefined();
      comparison.add(cases(10, 1));
    }
    expect(comparison.decision()).toBe("better");
  });

  test("a cluster larger than announced is refused", () => {
    expect(() => new SequentialComparison().add(cases(3, 1))).toThrow(
      "A cluster has 3 cases, but largestCluster is 1",
    );
  });

  test("unscored cases count against a winner and against a margin", () => {
    const unscored = cases(30, -1, 1);
    expect(after(cases(30, 1)).decision()).toBe("better");
    expect(after([...cases(30, 1), ...unscored]).decision()).toBeUndefined();
    expect(after(cases(100, 0), { margin: 0.2 }).decision()).toBe("within-margin");
    expect(after([...cases(100, 0), ...unscored], { margin: 0.2 }).decision()).toBeUndefined();
  });

  test("a lead that the judge's errors explain decides nothing", () => {
    const changes = [...cases(200, 1), ...cases(800, 0)];
    const corrected = after(changes, { errors: [...erring(20, -1), ...erring(80, 0)] });
    expect(after(changes).decision()).toBe("better");
    expect(corrected.decision()).toBeUndefined();
    expect(corrected.difference().estimate).toBeCloseTo(0, 9);
  });

  test("a judge's errors give no credit for cases that it did not score", () => {
    const errors = erring(200, 1);
    expect(
      after([...cases(400, -0.5), ...cases(400, -0.5, 1)], { errors }).decision(),
    ).toBeUndefined();
  });

  test.each([
    ["no case", []],
    ["nothing scored", cases(30, -1, 1)],
  ])("%s rules out nothing", (_, changes) => {
    for (const errors of [[], erring(20, 1)]) {
      const comparison = after(changes, { margin: 0.5, errors });
      expect(comparison.decision()).toBeUndefined();
      expect(comparison.difference()).toMatchObject({
        estimate: expect.toSatisfy(Number.isFinite),
        interval95: [-1, 1],
      });
    }
  });
});

describe("anytimeInterval", () => {
  test.each([
    [68, 80],
    [1, 2],
    [3, 1000],
    [7000, 10_000],
  ])("ends where the beta-binomial mixture reaches 20: %i of %i", (k, n) => {
    for (const bound of anytimeInterval(k / n, n))
      expect(logWealth(k, n - k, bound)).toBeCloseTo(Math.log(20), 2);
  });

  test("reaches 0 and 1, and stays narrow next to them", () => {
    const exact = (20 * 10_001) ** (-1 / 10_000);
    expect(anytimeInterval(1, 10_000)).toEqual([expect.closeTo(exact, 5), 1]);
    expect(anytimeInterval(0, 10_000)).toEqual([0, expect.closeTo(1 - exact, 5)]);
    expect(anytimeInterval(Number.NaN, 0)).toEqual([0, 1]);
  });
});
