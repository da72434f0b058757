import { setTimeout as sleep } from "node:timers/promises";
import { runJson } from "@plumbline/reports";
import { acceptBaseline, scoreRun } from "@plumbline/runs";
import { loopbackServer, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { evaluate } from "../evaluate/evaluate.js";
import { answering, casesOf, HELPFUL, IS_RIGHT, judgeBy, luck } from "./variants.fixtures.js";

const passing = (rate, name = rate) => answering((n) => luck(n % 2 ? name : "shared", n) < rate);
const KEYS = { ...IS_RIGHT, cases: casesOf(2000), untilDecided: true };
const countedIn = ({ variants }) => variants.map(({ latencyMs, ...result }) => result);

test("a clear lead is decided on few cases, and a beaten variant is dropped before the rest", async () => {
  const variants = { current: passing(0.7), better: passing(0.85), broken: passing(0.05) };
  const folder = tempFolder();
  const run = await evaluate({ ...KEYS, variants, folder });
  const [current, better, broken] = run.variants;
  expect([better, broken].map(({ difference }) => difference.result)).toEqual(["better", "worse"]);
  expect(run.stoppedEarly).toEqual({ cases: better.cases, of: 2000 });
  expect([current.cases, run.cases.length]).toEqual([better.cases, better.cases]);
  expect(better.cases).toBeLessThan(400);
  expect(broken.cases).toBeLessThan(30);
  expect(variants.broken.calls.length).toBeLessThanOrEqual(broken.cases + 16);
  expect(variants.current.calls.length).toBeLessThanOrEqual(current.cases + 16);

  const stored = await scoreRun(folder);
  expect(runJson(stored).variants).toEqual(run.variants);
  await expect(acceptBaseline(folder, stored, { force: true })).rejects.toThrow("--until-decided");
});

test("it stops at the eighth win without a loss, with intervals that allow for that", async () => {
  const variants = { a: answering(() => false), b: answering(() => true) };
  const stopped = await evaluate({ ...KEYS, variants });
  const fixed = await evaluate({ ...IS_RIGHT, cases: casesOf(8), variants });
  expect(stopped.variants[1].cases).toBe(8);
  // (n + 1) p^n = 0.05
  expect(stopped.variants[1].interval95[0]).toBeCloseTo((0.05 / 9) ** (1 / 8), 3);
  const uppers = ({ passRateInterval95, expectations }) => [
    passRateInterval95[1],
    expectations.at(-1).interval95[1],
  ];
  expect(Math.min(...uppers(stopped))).toBeGreaterThan(Math.max(...uppers(fixed)));
});

test("the result depends on neither the file's order, the speed of answers nor an interruption", async () => {
  const [current, better] = [passing(0.5), passing(0.8)];
  const keys = { ...KEYS, cases: casesOf(400), variants: { current, better } };
  const expected = countedIn(await evaluate({ ...keys, concurrency: 1 }));
  const slowToWin = async (one) =>
    better(one).startsWith("right") ? sleep(5, better(one)) : better(one);
  const reordered = { cases: keys.cases.toReversed(), variants: { current, better: slowToWin } };
  expect(countedIn(await evaluate({ ...keys, ...reordered, concurrency: 16 }))).toEqual(expected);

  const stop = new AbortController();
  let left = 20;
  const onEvent = ({ type }) => type === "advanced" && --left === 0 && stop.abort();
  const kept = { ...keys, folder: tempFolder(), version: "1" };
  expect((await evaluate({ ...kept, signal: stop.signal, onEvent })).verdict).toBeNull();
  expect(countedIn(await evaluate({ ...kept, resume: true }))).toEqual(expected);
  expect(countedIn(await evaluate({ ...keys, seed: "another" }))).not.toEqual(expected);
});

test("resuming a run that has stopped makes no call", async () => {
  const variants = { current: passing(0.5), better: passing(0.8), broken: passing(0) };
  const keys = { ...KEYS, cases: casesOf(400), variants, folder: tempFolder(), version: "1" };
  const callsSoFar = () => Object.values(variants).map(({ calls }) => calls.length);
  const [first, calls] = [await evaluate(keys), callsSoFar()];
  expect((await evaluate({ ...keys, resume: true })).variants).toEqual(first.variants);
  expect(callsSoFar()).toEqual(calls);
});

test("equal variants use every case, unless a margin is given", async () => {
  const keys = { ...KEYS, cases: casesOf(400), variants: { a: passing(0.7), b: passing(0.7) } };
  const whole = await evaluate(keys);
  expect(whole.stoppedEarly).toBeUndefined();
  expect(whole.variants[1]).toMatchObject({
    cases: 400,
    difference: { result: "no-clear-difference" },
  });
  const { cases, difference } = (await evaluate({ ...keys, margin: 0.05 })).variants[1];
  expect(cases).toBeLessThan(200);
  expect(difference).toMatchObject({ result: "no-clear-difference", withinMargin: 0.05 });
  expect(Math.max(...difference.interval95.map(Math.abs))).toBeLessThanOrEqual(0.05);
});

test("it takes whole clusters, and each counts as one", async () => {
  const cases = casesOf(400, (n) => ({ customer: n % 80 }));
  const variants = { a: answering(() => false), b: answering(() => true) };
  const run = await evaluate({ ...KEYS, cases, variants, clusterBy: "customer" });
  expect(run.variants[1]).toMatchObject({ cases: 40, clusters: 8 });
});

test.each([
  [1, "CONCERNS"],
  [0.9, "CONCERNS"],
  [0.5, "PASS"],
])("eight passes of 2,000 cases under a minimum of %d are %s", async (minimumPassRate, verdict) => {
  const variants = { a: answering(() => true), b: answering(() => false) };
  expect((await evaluate({ ...KEYS, variants, minimumPassRate })).verdict).toBe(verdict);
});

test.each([
  [1, "FAIL"],
  [0.5, "FAIL"],
  [0.4, "CONCERNS"],
])(
  "eight failures of 2,000 cases under a minimum of %d are %s",
  async (minimumPassRate, verdict) => {
    const variants = { a: answering(() => false), b: answering(() => true) };
    expect((await evaluate({ ...KEYS, variants, minimumPassRate })).verdict).toBe(verdict);
  },
);

test("a variant that is down ends the run before the others have used every case", async () => {
  const url = await loopbackServer((request) => request.destroy());
  const variants = { up: answering(() => true), down: { http: { url, body: "{{input}}" } } };
  const run = await evaluate({ ...KEYS, variants, concurrency: 32 });
  expect(run).toMatchObject({
    exitCode: 12,
    message: expect.stringContaining("25 trials in a row"),
  });
  expect(variants.up.calls.length).toBeLessThan(200);
});

test("a preference alone can decide", async () => {
  const { env } = await judgeBy();
  const variants = { a: answering(() => false), b: answering(() => true) };
  const run = await evaluate({
    cases: casesOf(200),
    variants,
    preferences: { helpful: HELPFUL },
    env,
    untilDecided: true,
  });
  expect(run.preferences).toMatchObject([{ wins: 8, losses: 0, ties: 0, result: "better" }]);
});

test.each([
  [{ variants: undefined, target: () => "" }, "the evaluation has none"],
  [{ shard: { index: 1, count: 2 } }, "takes no --shard"],
  [{ untilDecided: false, margin: 0.05 }, "--margin needs --until-decided"],
  [{ margin: 5 }, "such as 0.05"],
])("%j is refused", async (options, message) => {
  const keys = {
    ...KEYS,
    cases: casesOf(2),
    variants: { a: () => "", b: () => "" },
    folder: tempFolder(),
    version: "1",
  };
  await expect(evaluate({ ...keys, ...options })).rejects.toThrow(message);
});
