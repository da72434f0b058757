import { describe, expect, test } from "vitest";
import { binomialCdf } from "../math/distributions.js";
import { correctedWilson } from "../math/proportion.js";
import { seededRandom } from "../math/random.js";
import { compareVariant, type LabelledChange } from "./fixed-sample.js";

const cases = (count: number, low: number, more: Partial<LabelledChange> = {}): LabelledChange[] =>
  Array.from({ length: count }, () => ({ low, high: low, ...more }));
const split = (wins: number, losses: number, ties = 0) => [
  ...cases(wins, 1),
  ...cases(losses, -1),
  ...cases(ties, 0),
];
const chance = (k: number, n: number, p: number) => binomialCdf(k, n, p) - binomialCdf(k - 1, n, p);

describe("as judged", () => {
  test("six wins and no loss are the fewest that show a difference, whatever the ties", () => {
    for (const ties of [0, 10, 1000]) {
      expect(compareVariant(split(5, 0, ties)).result).toBe("no-clear-difference");
      expect(compareVariant(split(6, 0, ties)).result).toBe("better");
      expect(compareVariant(split(0, 6, ties)).result).toBe("worse");
    }
  });

  test.each([1, 4, 19])(
    "equal variants get a winner within their share of 5%%: %i comparisons",
    (comparisons) => {
      for (let changed = 1; changed <= 60; changed++) {
        let size = 0;
        for (let wins = 0; wins <= changed; wins++) {
          const { result } = compareVariant(split(wins, changed - wins, 5), { comparisons });
          if (result !== "no-clear-difference") size += chance(wins, changed, 0.5);
        }
        expect(size).toBeLessThanOrEqual(0.05 / comparisons);
      }
    },
  );

  test("the bounds solve Tango's score equation, with a continuity correction", () => {
    const [wins, losses, n] = [20, 8, 100];
    const statistic = (change: number) => {
      const b = -wins - losses + (2 * n - wins + losses) * change;
      const loss = (Math.sqrt(b ** 2 + 8 * n * losses * change * (1 - change)) - b) / (4 * n);
      return (
        (Math.abs(wins - losses - n * change) - 1) /
        Math.sqrt(n * (2 * loss + change * (1 - change)))
      );
    };
    const { estimate, interval95 } = compareVariant(split(wins, losses, n - wins - losses));
    expect(estimate).toBeCloseTo(0.12, 12);
    for (const bound of interval95) expect(statistic(bound)).toBeCloseTo(1.959964, 5);
  });

  test("with no ties it is the corrected Wilson interval of the share of wins", () => {
    const expected = correctedWilson(0.75, 40).map((rate) => expect.closeTo(2 * rate - 1, 9));
    expect(compareVariant(split(30, 10)).interval95).toEqual(expected);
  });

  test("rare changes in one direction are covered 95% of the time", () => {
    const intervals = Array.from(
      { length: 51 },
      (_, k) => compareVariant(split(0, k, 50 - k)).interval95,
    );
    for (let rate = 0.002; rate < 0.5; rate += 0.002) {
      const held = intervals.map(([lower, upper], k) =>
        lower <= -rate && -rate <= upper ? chance(k, 50, rate) : 0,
      );
      expect(held.reduce((a, b) => a + b)).toBeGreaterThan(0.95);
    }
  });

  test("copies of a case in one cluster add nothing", () => {
    const once = split(12, 3, 15);
    const copied = once.flatMap(({ low }, at) => cases(10, low, { cluster: `c${at}` }));
    const expected = compareVariant(once).interval95.map((bound) => expect.closeTo(bound, 9));
    expect(compareVariant(copied).interval95).toEqual(expected);
  });

  test("a small gain in ten clusters does not rule out a rare one that collapses", () => {
    const gains = (clusters: number) =>
      Array.from({ length: clusters }, (_, at) => cases(20, 0.2, { cluster: `c${at}` })).flat();
    expect(compareVariant(gains(10)).result).toBe("no-clear-difference");
    expect(compareVariant(gains(25)).result).toBe("better");
  });

  test("an unscored case counts against either claim", () => {
    const { estimate, interval95 } = compareVariant([
      ...split(10, 0, 10),
      ...cases(5, -1, { high: 1 }),
    ]);
    expect(estimate).toBe(0.5);
    expect(interval95).toEqual([
      compareVariant(split(10, 5, 10)).interval95[0],
      compareVariant(split(15, 0, 10)).interval95[1],
    ]);
  });

  test.each([
    ["no case", []],
    ["one case", cases(1, 1)],
    ["one cluster", cases(50, 1, { cluster: "ann" })],
    ["nothing scored", cases(30, -1, { high: 1 })],
    ["nothing scored, but labelled", cases(30, -1, { high: 1, error: 0 })],
  ])("%s rules out nothing", (_, changes) => {
    expect(compareVariant(changes)).toEqual({
      estimate: expect.toSatisfy(Number.isFinite),
      interval95: [-1, 1],
      result: "no-clear-difference",
    });
  });
});

describe("with labels", () => {
  test("wins that the labels do not confirm are taken out, from 20 labels on", () => {
    const labelled = [...cases(6, 1, { error: -1 }), ...cases(14, 0, { error: 0 })];
    const others = split(54, 0, 126);
    expect(compareVariant([...labelled.slice(1), ...others]).result).toBe("better");
    expect(compareVariant([...labelled, ...others])).toMatchObject({
      estimate: expect.closeTo(0, 9),
      result: "no-clear-difference",
    });
  });

  test("where every case is labelled, the judge does not matter", () => {
    const truths = split(15, 4, 21);
    const judged = truths.map(({ low }, at) => {
      const seen = at % 3 === 0 ? at % 2 : low;
      return { low: seen, high: seen, error: low - seen };
    });
    const { estimate, interval95 } = compareVariant(truths);
    expect(compareVariant(judged)).toMatchObject({
      estimate: expect.closeTo(estimate, 9),
      interval95: interval95.map((bound) => expect.closeTo(bound, 9)),
    });
  });

  test("a judge with no error in 20 labels may still err on one case in six", () => {
    const { interval95 } = compareVariant([...cases(20, 0, { error: 0 }), ...cases(2000, 0)]);
    expect(interval95[0]).toBeLessThan(0.025 ** (1 / 20) - 1);
  });

  test("unscored cases count in full where the judge tells nothing", () => {
    const labelled = [...cases(30, 1, { error: -0.5 }), ...cases(30, 0, { error: 0.5 })];
    const changes = [...labelled, ...split(70, 0, 70), ...cases(100, -1, { high: 1 })];
    expect(compareVariant(changes).interval95[0]).toBeLessThan(0);
  });
});

test("the result follows the interval, and swapping the variants mirrors both", () => {
  const random = seededRandom("mirror");
  const third = () => Math.floor(7 * random()) / 3 - 1;
  for (let run = 0; run < 200; run++) {
    const [least, clusters] = [third(), 1 + 100 * random()];
    const changes = Array.from({ length: 80 * random() }, (): LabelledChange => {
      const low = Math.max(least, third());
      return {
        cluster: String(Math.floor(clusters * random())),
        low,
        high: random() < 0.05 ? 1 : low,
        error: random() < 0.5 ? third() - low : undefined,
      };
    });
    const {
      estimate,
      interval95: [lower, upper],
      result,
    } = compareVariant(changes);
    expect(-1 <= lower && lower <= estimate && estimate <= upper && upper <= 1).toBe(true);
    expect([result === "better", result === "worse"]).toEqual([lower > 0, upper < 0]);
    const swapped = changes.map(({ cluster, low, high, error }) => ({
      cluster,
      low: -high,
      high: -low,
      error: error && -error,
    }));
    expect(compareVariant(swapped).interval95).toEqual([
      expect.closeTo(-upper, 6),
      expect.closeTo(-lower, 6),
    ]);
  }
});
