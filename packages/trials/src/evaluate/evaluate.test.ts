import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadFromCode } from "@plumbline/contracts";
import { tempFolder } from "@plumbline/test-support";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { evaluate, InputError, runMutation, TargetError, UsageError } from "../index.js";
import { echo, LABELS, LENIENT, POLITE, politeJudge } from "./evaluate.fixtures.js";

const failureOf = (options) => evaluate(options).then(expect.unreachable, (error) => error);

test("a function, a check, a rubric and a function check make one verdict", async () => {
  const { env, requests } = await politeJudge();
  const run = await evaluate({
    target: async ({ input, columns }) => `${input} accepted${columns.isNice ? ", thanks" : ""}`,
    cases: [
      { id: "good", input: "Refund", isNice: true, limit: 100 },
      { id: "rude", input: "Refund", isNice: false, limit: 100 },
      { id: "long", input: "Refund", isNice: true, limit: 5, expect: { matches: /^REFUND/i } },
      { id: "own", input: "Credit", isNice: true, limit: 100, expect: [({ input }) => !input] },
    ],
    expect: [
      { contains: "accepted" },
      { rubric: "polite" },
      ({ output, columns }) => ({ pass: output.length < columns.limit, reason: "too long" }),
    ],
    rubrics: { polite: POLITE },
    env,
  });
  expect(run).toMatchObject({ verdict: "FAIL", exitCode: 2, passRate: 0.25 });
  expect(run.cases).toEqual([
    { id: "good", passed: true, failures: [] },
    { id: "rude", passed: false, failures: [{ id: "polite", reason: expect.any(String) }] },
    {
      id: "long",
      passed: false,
      failures: [{ id: "expect-3", reason: expect.stringContaining("too long") }],
    },
    { id: "own", passed: false, failures: [{ id: "expect-4", reason: expect.any(String) }] },
  ]);
  expect(JSON.stringify(requests)).not.toMatch(/isNice|limit\\"/);
});

test("a judge that fails calibration stops the run before the target is called", async () => {
  const { env } = await politeJudge(() => 1);
  const target = vi.fn(echo);
  const rubrics = { polite: POLITE };
  const run = await evaluate({ ...LENIENT, target, expect: { rubric: "polite" }, rubrics, env });
  expect(run).toMatchObject({ verdict: null, exitCode: 11, cases: [{ passed: false }] });
  expect(target).not.toHaveBeenCalled();
});

test("without a folder, paths start at the current one and nothing is left anywhere", async () => {
  const { env } = await politeJudge();
  const labels = LABELS.map((label) => JSON.stringify(label)).join("\n");
  const here = tempFolder({ "cases.csv": "Input,To Whom\nthanks,Ann\n", "labels.jsonl": labels });
  const [before, temporary] = [process.cwd(), tempFolder()];
  process.chdir(here);
  vi.stubEnv("TMPDIR", temporary);
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
  });
  const run = await evaluate({
    target: ({ input, columns }) => `${input}, ${columns["To Whom"]}`,
    cases: "cases.csv",
    expect: [{ equals: "thanks, Ann" }, { rubric: "polite" }],
    rubrics: { polite: { ...POLITE, labels: "labels.jsonl" } },
    env,
  });
  expect(run.verdict).toBe("PASS");
  expect(JSON.stringify(run)).not.toContain(temporary);
  expect([readdirSync(here), readdirSync(temporary)]).toEqual([["cases.csv", "labels.jsonl"], []]);
});

test("a file runs as it is, or with keys in place of its own", async () => {
  const file = tempFolder({
    "evaluation.yaml": {
      version: 1,
      target: "recorded",
      cases: [{ input: "good", output: "bad" }],
      expect: { equals: "good" },
    },
  });
  expect((await evaluate({ file })).verdict).toBe("FAIL");
  expect((await evaluate({ file, target: echo, version: 1 })).verdict).toBe("PASS");
  const { message } = await failureOf({ file, trials: 0, expect: { equals: "{{nope}}" } });
  expect(message).toMatch(/^evaluate\(\): \[schema] trials: /m);
});

test("held-out cases show in neither the result nor a fault", async () => {
  const cases = [{ id: "a", input: "TOPSECRET", expect: { equals: "HIDDEN" } }];
  const run = await evaluate({ target: echo, heldOut: true, cases });
  expect(run).toMatchObject({ verdict: "FAIL", cases: [{ id: "a", passed: false }] });
  const broken = [{ ...cases[0], HIDDEN: new Date(), expect: "TOPSECRET" }];
  const { message } = await failureOf({ target: echo, heldOut: true, cases: broken });
  expect(message).toContain("cases[0]");
  expect(JSON.stringify(run) + message).not.toMatch(/TOPSECRET|HIDDEN/);
});

describe("a fault names its place, and nothing is called", () => {
  const loop = { input: "x" };
  loop.self = loop;
  const withColumn = (value) => ({ cases: [{ input: "x", value }] });
  test.each([
    [
      { cases: [{ input: "x" }, { input: "y", expect: [{ contain: "y" }] }] },
      "cases[1].expect[0].contain: unknown key",
    ],
    [{ concurency: 2 }, "concurency: unknown key; did you mean concurrency"],
    [{ cases: [{ id: 1 }, { id: 1 }] }, "cases[1].id: 1 is also the ID of cases[0]"],
    [{ cases: [{ input: "x", contains: "y" }] }, "cases[0].contains: "],
    [{ cases: [] }, "cases: holds no case"],
    [{ cases: Promise.resolve([]) }, "cases: is of type Promise, which JSON cannot hold; await it"],
    [{ cases: [loop] }, "cases[0].self: is an object that holds itself"],
    [
      withColumn(new Date()),
      "cases[0].value: is of type Date, which JSON cannot hold; write it as",
    ],
    [withColumn(1n), "cases[0].value: is of type BigInt"],
    [withColumn(Number.NaN), "cases[0].value: is NaN"],
    [withColumn(new Map()), "cases[0].value: is of type Map"],
    [withColumn([1, undefined]), "cases[0].value[1]: is undefined"],
    [withColumn(() => 1), "cases[0].value: is of type Function"],
    [{ expect: [] }, "cases[0]: expects nothing"],
    [{ expect: [false] }, "expect[0]: "],
    [{ expect: { matches: "x", contains: undefined } }, "expect.contains: is undefined"],
    [{ expect: { exitCode: 1 } }, "expect.exitCode: only applies when the target is command"],
    [{ target: undefined }, "target: is missing; give a function"],
    [{ target: { function: "agent.js" } }, "target.function: must be a function"],
    [{ target: { function: echo, command: "x" } }, "target.command: unknown key"],
    [{ defects: [{ file: "a", find: "b", replace: "c" }] }, "defects: cannot change a function"],
    [
      { rubrics: { polite: { ...POLITE, labels: [...LABELS, { ...LABELS[0], level: 0 }] } } },
      "rubrics.polite.labels[4]: gives level 0 to the example that rubrics.polite.labels[0]",
    ],
  ])("%#: $1", async (changes, message) => {
    const target = vi.fn(echo);
    const error = await failureOf({ ...LENIENT, target, ...changes });
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
    expect(target).not.toHaveBeenCalled();
  });

  test.each([
    [{ version: 2 }, 'version: must be text, such as "2"'],
    [{ concurrency: 0 }, "concurrency: "],
    [{ caseIds: [] }, "caseIds: must name a case"],
    [{ caseIds: ["b"] }, "no case is named b"],
    [{ resume: true }, "resume needs a folder"],
  ])("%o", async (changes, message) => {
    const error = await failureOf({ ...LENIENT, target: echo, ...changes });
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(message);
  });
});

describe("a run of a function", () => {
  const cases = ["a", "b"].map((id) => ({ id, input: id }));
  function flakyEvaluation() {
    const state = { isDown: true, calls: [] };
    const target = ({ input }) => {
      state.calls.push(input);
      if (input === "b" && state.isDown) throw new TargetError("down", { attempts: 1 });
      return input;
    };
    return { state, options: { ...LENIENT, cases, target, folder: join(tempFolder(), "evals") } };
  }

  test("resumes under its version, and repeats only what is missing", async () => {
    const { state, options } = flakyEvaluation();
    const first = await evaluate({ ...options, version: "1" });
    expect(first).toMatchObject({ verdict: null, exitCode: 12, cases: [{}, { passed: false }] });
    state.isDown = false;
    const refusal = async (more) =>
      (await failureOf({ ...options, resume: true, ...more })).message;
    expect(await refusal({})).toContain("resume needs a version");
    expect(await refusal({ version: 1 })).toContain("resume needs a version");
    expect(await refusal({ version: "2" })).toContain("the target or its version changed");
    expect(await refusal({ version: "1", target: echo })).toContain("target or its version");

    const second = await evaluate({ ...options, version: "1", resume: true });
    expect(second).toMatchObject({ verdict: "PASS", runDirectory: first.runDirectory });
    expect(state.calls).toEqual(["a", "b", "b"]);
    expect(readdirSync(second.runDirectory)).toEqual(
      expect.arrayContaining(["junit.xml", "report.html", "summary.md"]),
    );
  });

  test("without a version is the same target as no other", async () => {
    const options = { ...LENIENT, target: echo, folder: tempFolder() };
    const digest = async () => {
      const { runDirectory } = await evaluate(options);
      return JSON.parse(readFileSync(join(runDirectory, "run.json"))).provenance.treeDigest;
    };
    expect(await digest()).not.toBe(await digest());
    const shard = { index: 1, count: 2 };
    expect((await failureOf({ ...options, shard })).message).toContain("shard needs a version");
    const late = await failureOf({ ...options, version: "1", resume: true });
    expect(late.message).toContain("cannot be resumed");
  });

  test("lends its outputs to new checks, but not to another function", async () => {
    const { state, options } = flakyEvaluation();
    state.isDown = false;
    await evaluate({ ...options, version: "1" });
    const again = { ...options, version: "1", reuseOutputs: true, expect: (a) => a.output === "a" };
    expect(await evaluate(again)).toMatchObject({ verdict: "FAIL", passRate: 0.5 });
    expect(state.calls).toEqual(["a", "b"]);
    expect((await failureOf({ ...again, target: echo })).message).toContain("another function");
  });

  test("cannot be mutated", async () => {
    const folder = tempFolder({ "prompt.md": "Always be kind." });
    const loaded = await loadFromCode({ ...LENIENT, target: echo }, { folder });
    await expect(runMutation(loaded, { files: ["prompt.md"] })).rejects.toThrow(/function/);
  });
});
