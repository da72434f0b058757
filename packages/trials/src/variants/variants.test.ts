import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runJson } from "@plumbline/reports";
import { mergeShards, scoreRun } from "@plumbline/runs";
import { loopbackJudge, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { evaluate } from "../evaluate/evaluate.js";
import {
  answering,
  CORRECT,
  casesOf,
  HELPFUL,
  IS_RIGHT,
  isRight,
  judgeBy,
} from "./variants.fixtures.js";

const resultsOf = ({ variants }) =>
  variants.map(({ id, passRate, difference }) => [id, passRate, difference?.result]);
const three = () => ({
  current: answering((n) => n % 10 < 7),
  better: answering((n) => n % 10 < 9),
  worse: answering((n) => n % 10 < 4),
});
const THREE = [
  ["current", 0.7, undefined],
  ["better", 0.9, "better"],
  ["worse", 0.4, "worse"],
];

test("each variant is held against the first, which alone decides the verdict", async () => {
  const run = await evaluate({
    ...IS_RIGHT,
    minimumPassRate: 0.6,
    cases: casesOf(100),
    variants: three(),
  });
  expect(resultsOf(run)).toEqual(THREE);
  expect(run).toMatchObject({ verdict: "PASS", passRate: 0.7 });
  expect(run.variants[1].difference).toMatchObject({
    estimate: expect.closeTo(0.2),
    basis: "checks",
  });
  expect(run.variants.map(({ verdict }) => verdict)).toEqual(["PASS", "PASS", "FAIL"]);
});

test("no variant always goes first", async () => {
  const order = [];
  const named = (name) => () => String(order.push(name));
  await evaluate({
    ...IS_RIGHT,
    cases: casesOf(40),
    concurrency: 1,
    variants: { a: named("a"), b: named("b") },
  });
  const pairs = order.join("").match(/../g);
  expect(new Set(pairs)).toEqual(new Set(["ab", "ba"]));
});

test("more variants, repeated trials and clusters each make a lead harder to show", async () => {
  const [a, b] = [answering((n) => n >= 9), answering(() => true)];
  const resultWith = async (options) => {
    const cases = casesOf(60, (n) => ({ customer: Math.floor(n / 3) }));
    return (await evaluate({ ...IS_RIGHT, cases, variants: { a, b }, ...options })).variants[1]
      .difference.result;
  };
  const others = Object.fromEntries([..."cdefghijklmnopqrst"].map((id) => [id, a]));
  expect(await resultWith({})).toBe("better");
  expect(await resultWith({ variants: { a, b, ...others } })).toBe("no-clear-difference");
  expect(await resultWith({ clusterBy: "customer" })).toBe("no-clear-difference");
  expect(await resultWith({ trials: 8, cases: casesOf(60).slice(6) })).toBe("no-clear-difference");
});

test("a judge that cannot score a variant's answers makes it neither better nor worse", async () => {
  const { env } = await judgeBy((text) => (/^wrong \d+!/.test(text) ? "No idea." : isRight(text)));
  const [a, b] = [answering((n) => n % 2), answering((n) => n % 2, "!")];
  const keys = { cases: casesOf(40), expect: { rubric: "correct" }, rubrics: { correct: CORRECT } };
  const { variants } = await evaluate({ ...keys, env, minimumPassRate: 0, variants: { a, b } });
  expect(variants[1]).toMatchObject({ verdict: "Invalid", unscored: 20 });
  expect(variants[1].difference).toMatchObject({
    result: "no-clear-difference",
    unscored: 20,
    basis: "as-judged",
  });
  expect(variants[1].difference.interval95[1]).toBeGreaterThan(0.5);
});

test("shards merge into the result of one run, and no call is made twice", async () => {
  const { env } = await judgeBy();
  const [folder, variants] = [tempFolder(), three()];
  const keys = {
    ...IS_RIGHT,
    cases: casesOf(100),
    variants,
    preferences: { helpful: HELPFUL },
    env,
    folder,
    version: "1",
  };
  const shards = [];
  for (const index of [1, 2, 3])
    shards.push(await evaluate({ ...keys, shard: { index, count: 3 } }));
  expect(shards[0].variants).toEqual([]);
  await mergeShards(
    folder,
    shards.map(({ runDirectory }) => runDirectory),
  );
  const merged = runJson(await scoreRun(folder));
  expect(resultsOf(merged)).toEqual(THREE);
  expect(merged.preferences).toMatchObject([
    { variant: "better", wins: 20, losses: 0, ties: 80, result: "better" },
    { variant: "worse", wins: 0, losses: 30, ties: 70, result: "worse" },
  ]);
  expect(Object.values(variants).map(({ calls }) => calls.length)).toEqual([100, 100, 100]);
});

test("two models resume, each with its own cost, unless a variant's prompt has changed", async () => {
  const model = await loopbackJudge(({ model, user }) =>
    model === "large" || /[0-4]$/.test(user) ? "right" : "no",
  );
  const folder = tempFolder({ "a.md": "Answer.", "b.md": "Answer well." });
  const prices = (input) => ({ input, output: 0 });
  const keys = {
    ...IS_RIGHT,
    folder,
    env: model.env,
    cases: casesOf(30).map(({ input }) => ({ input })),
    target: { prompt: "a.md", model: { model: "small", prices: prices(1) } },
    variants: {
      small: {},
      large: { prompt: "b.md", model: { model: "large", prices: prices(10) } },
    },
  };
  expect(await evaluate({ ...keys, maxRequests: 50 })).toMatchObject({
    verdict: null,
    variants: [],
  });
  writeFiles(folder, { "b.md": "Changed." });
  await expect(evaluate({ ...keys, resume: true })).rejects.toThrow("(variant large) changed");
  writeFiles(folder, { "b.md": "Answer well." });
  const run = await evaluate({ ...keys, resume: true });
  expect(resultsOf(run)).toEqual([
    ["small", 0.5, undefined],
    ["large", 1, "better"],
  ]);
  expect(model.requests).toHaveLength(60);
  expect(run.variants[1].costUsd / run.variants[0].costUsd).toBeCloseTo(10);
});

test("reused outputs follow a variant's name, not its place", async () => {
  const { current, better, worse } = three();
  const keys = { ...IS_RIGHT, cases: casesOf(100), folder: tempFolder(), version: "1" };
  await evaluate({ ...keys, variants: { current, better } });
  const run = await evaluate({ ...keys, variants: { better, current }, reuseOutputs: true });
  expect(resultsOf(run)).toEqual([
    ["better", 0.9, undefined],
    ["current", 0.7, "worse"],
  ]);
  expect(current.calls).toHaveLength(100);
  await expect(
    evaluate({ ...keys, variants: { current, worse }, reuseOutputs: true }),
  ).rejects.toThrow("has no variant worse");
});

test("a live variant is not handed the recorded answer that it is held against", async () => {
  const cases = casesOf(3, () => ({ logged: "right" }));
  const peeking = ({ columns }) => JSON.stringify(columns);
  const run = await evaluate({
    ...IS_RIGHT,
    cases,
    variants: { production: { column: "logged" }, peeking },
  });
  expect(run.variants.map(({ passRate }) => passRate)).toEqual([1, 0]);
});

test("a preference counts a crash as a loss, and a change of mind as a tie", async () => {
  const judge = await judgeBy();
  const crashing = ({ columns: { n } }) => {
    if (n < 10) throw new Error("down");
    return n < 14 ? `right ${n}` : n < 17 ? `wrong ${n}` : `also wrong ${n}`;
  };
  const variants = { current: answering(() => false), crashing };
  const run = await evaluate({
    cases: casesOf(20),
    variants,
    preferences: { helpful: HELPFUL },
    env: judge.env,
  });
  expect(run.preferences).toMatchObject([
    {
      id: "helpful",
      variant: "crashing",
      wins: 4,
      losses: 10,
      ties: 6,
      winRate: 0.35,
      positionConsistency: 4 / 7,
      basis: "as-judged",
    },
  ]);
  expect(run.variants[1].difference).toBeUndefined();
  expect(judge.requests).toHaveLength(2 * (2 + 7));
});

test("two answers that are only tool calls are compared by those", async () => {
  const { env } = await judgeBy((text) => isRight(text) || Number(text.includes("refund")));
  const calling = (name) => () => ({ output: "", toolCalls: [{ name }] });
  const variants = { a: calling("refund"), b: calling("delete_account") };
  const run = await evaluate({
    cases: casesOf(3),
    variants,
    preferences: { helpful: HELPFUL },
    env,
  });
  expect(run.preferences).toMatchObject([{ losses: 3, ties: 0 }]);
});

test("a judge that always picks the first answer stops the run before any call", async () => {
  const [{ env }, variants] = [await judgeBy(() => 0), three()];
  const run = await evaluate({
    cases: casesOf(5),
    variants,
    preferences: { helpful: HELPFUL },
    env,
  });
  expect(run).toMatchObject({ exitCode: 11, preferences: [] });
  expect(variants.current.calls).toEqual([]);
});

test("a pair that the judge could not be asked about leaves the run to be resumed", async () => {
  const [{ env }, variants] = [await judgeBy(), three()];
  const keys = {
    cases: casesOf(10),
    variants,
    preferences: { helpful: HELPFUL },
    env,
    folder: tempFolder(),
    version: "1",
  };
  expect(await evaluate({ ...keys, maxRequests: 8 })).toMatchObject({
    exitCode: 12,
    preferences: [],
  });
  const { preferences } = await evaluate({ ...keys, resume: true });
  expect(preferences.map(({ wins, losses }) => [wins, losses])).toEqual([
    [2, 0],
    [0, 3],
  ]);
  expect(variants.worse.calls).toHaveLength(10);
});

test("held-out answers and another variant's secrets are in no report", async () => {
  const secret = "sk-live-4f9a8b7c6d5e4f3a2b1c";
  const folder = tempFolder({
    "keys.txt": `B_API_KEY=${secret}\n`,
    "say.sh": `#!/bin/sh\ncat keys.txt; cat\n`,
  });
  const keys = {
    ...IS_RIGHT,
    folder,
    confinement: false,
    cases: [{ id: "one", input: `the hidden question ${secret}` }],
    variants: { a: { command: "./say.sh" }, b: { command: "./say.sh", envFile: "keys.txt" } },
  };
  const read = ({ runDirectory }, name) => readFileSync(join(runDirectory, name), "utf8");
  const open = await evaluate(keys);
  expect(read(open, "report.html")).toMatch(/Answers side by side.*the hidden question/s);
  expect(read(open, "trials.jsonl") + read(open, "cases.snapshot.jsonl")).not.toMatch(
    /sk-live|B_API_KEY=/,
  );
  const held = await evaluate({ ...keys, heldOut: true });
  expect(held.variants).toHaveLength(2);
  expect(JSON.stringify(held) + read(held, "report.html") + read(held, "summary.md")).not.toMatch(
    /hidden question|contains/,
  );
});
