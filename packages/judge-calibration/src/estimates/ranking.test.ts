import { expect, test } from "vitest";
import { rankByTasks } from "./ranking.js";

const tasks = (n, scoreOf) =>
  Array.from({ length: n }, (_, at) =>
    scoreOf(at) === null ? [0, 100] : [scoreOf(at), scoreOf(at)],
  );
const ranges = (scores) => rankByTasks(scores, 100).map(({ rankRange }) => rankRange.join("-"));

test("a small lead on every task is clear, though the intervals overlap", () => {
  const [first, second] = rankByTasks(
    [tasks(20, (at) => 4 * at), tasks(20, (at) => 4 * at + 3)],
    100,
  );
  expect(first).toMatchObject({ entrant: 1, rank: 1, rankRange: [1, 1], level: [] });
  expect(first.interval95[0]).toBeLessThan(second.interval95[1]);
});

test("equal scores share a rank, whatever the order of their sum", () => {
  const scores = [tasks(3, (at) => [0.1, 0.2, 0.3][at]), tasks(3, (at) => [0.3, 0.2, 0.1][at])];
  const standings = rankByTasks([tasks(3, () => 0), ...scores], 100);
  expect(standings.map(({ entrant, rank }) => [entrant, rank])).toEqual([
    [1, 1],
    [2, 1],
    [0, 3],
  ]);
});

test("a lead that is clear between two is not among many", () => {
  const [ahead, behind] = [tasks(7, () => 80), tasks(7, () => 40)];
  expect(ranges([ahead, behind])).toEqual(["1-1", "2-2"]);
  expect(ranges([ahead, behind, behind, behind])).toEqual(Array(4).fill("1-4"));
});

test("open tasks neither lift an entrant nor put it clearly behind", () => {
  const [steady, open] = rankByTasks(
    [tasks(20, (at) => (at < 8 ? 90 : null)), tasks(20, () => 60)],
    100,
  );
  expect(steady).toMatchObject({ entrant: 1, level: [0] });
  expect(open).toMatchObject({ bounds: [36, 96], rankRange: [1, 2] });
});

test("scores that are all alike do not give an interval of no width", () => {
  expect(rankByTasks([tasks(1, () => 80)], 100)[0].interval95).toEqual([0, 100]);
  expect(rankByTasks([tasks(20, () => 80)], 100)[0].interval95).toEqual([
    expect.closeTo(68.24, 1),
    expect.closeTo(82.94, 1),
  ]);
});
