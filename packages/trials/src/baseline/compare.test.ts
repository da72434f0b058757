import { describe, expect, test } from "vitest";
import { NO_CHANGE, outline, runOf, times, toneJudge } from "./runs.fixtures.js";

const TOLERANT = { minimumPassRate: 0.1 };
const named = (outputs) => outputs.map((output, n) => ({ id: `c${n}`, output }));
const compared = async (before, after) => outline(await runOf(...before), await runOf(...after));

describe("each expectation of each case", () => {
  const expectations = [
    { id: "queue", path: "queue", equals: "billing" },
    { id: "brief", path: "words", lessThan: 50 },
  ];
  const tickets = (fields, more = {}) => [
    named(times(30, (n) => JSON.stringify({ queue: "billing", words: 9, ...fields(n) }))),
    { ...TOLERANT, expect: expectations, ...more },
  ];

  test("one that breaks is named, in a case that already failed another", async () => {
    const before = tickets((n) => (n < 9 ? { words: 90 } : {}));
    const after = tickets((n) => ({ ...(n < 9 && { words: 90 }), ...(n < 2 && { queue: "x" }) }));
    const result = await compared(before, after);
    expect(result).toMatchObject({ exit: 2, worse: ["c0/queue", "c1/queue"] });
    expect(result.regressions[0].message).toContain(
      'queue (queue equals: "billing") passed and now',
    );
  });

  test("a clear gain in one does not hide a loss in another", async () => {
    const before = tickets((n) => (n > 9 ? { words: 90 } : {}));
    const after = tickets((n) => (n < 2 ? { queue: "x" } : {}));
    expect(await compared(before, after)).toMatchObject({ worse: ["c0/queue", "c1/queue"] });
  });

  test("held-out ones are weighed apart too, and are not named", async () => {
    const more = { heldOut: true };
    const before = tickets((n) => (n > 9 ? { words: 90 } : {}), more);
    const after = tickets((n) => (n < 2 ? { queue: "x" } : {}), more);
    const result = await compared(before, after);
    expect(result).toMatchObject({ exit: 2, chance: [] });
    expect(result.regressions.map(({ caseId }) => caseId)).toEqual(["c0", "c1"]);
    expect(JSON.stringify(result)).not.toMatch(/queue|billing|brief/);
  });

  test("one with a minimum of 1 is never excused", async () => {
    const [queue, brief] = expectations;
    const more = { expect: [{ ...queue, minimumPassRate: 1 }, brief] };
    const before = tickets((n) => (n === 1 ? { words: 90 } : {}), more);
    const after = tickets((n) => (n === 0 ? { queue: "x", words: 90 } : {}), more);
    expect(await compared(before, after)).toMatchObject({
      worse: ["c0/queue"],
      chance: ["c0/brief"],
    });
  });

  test.each([
    [
      "a field",
      (ok, n) => JSON.stringify({ a: ok, why: "ab".repeat(n) }),
      { path: "a", equals: "yes" },
    ],
    ["a time or an ID", (ok, n) => `${ok}, in ${n}.5ms (7f${n}-a)`, { contains: "yes" }],
  ])("%s that it does not read is no sign of noise", async (_, answer, check) => {
    const run = (broken, salt) => [
      named(times(20, (n) => answer(n < broken ? "no" : "yes", n + salt))),
      { ...TOLERANT, expect: [check] },
    ];
    expect(await compared(run(0, 1), run(1, 50))).toMatchObject({ worse: ["c0/expect-1"] });
  });

  test.each([
    ["the same new sign-off in every answer is no", () => "Cheers", "worse"],
    ["a sign-off that differs from answer to answer is a", (n) => "Bye".repeat(n + 1), "chance"],
    ["one of two sign-offs is a", (n) => (n % 2 ? "Thanks" : "Cheers"), "chance"],
  ])("%s sign of noise", async (_, signOff, verdict) => {
    const run = (answer) => [
      named(times(12, answer)),
      { ...TOLERANT, expect: [{ contains: "yes" }] },
    ];
    const before = run((n) => `yes ${"a".repeat(n)}. Thanks`);
    const after = run((n) => `${n === 0 ? "no" : "yes"} ${"a".repeat(n)}. ${signOff(n)}`);
    expect(await compared(before, after)).toMatchObject({ [verdict]: ["c0/expect-1"] });
  });
});

describe("an edited check", () => {
  const outputs = named(["Hello Ann", "Hello Bo", "Hey Cy"]);
  const greets = (word) => ({ expect: [{ contains: word }] });

  test.each([
    ["stricter", "He", "Hello"],
    ["looser", "Hello", "He"],
    ["unrelated", "Hello", "Cy"],
  ])("that is %s is no change in the target", async (_, was, is) => {
    const result = await compared([outputs, greets(was)], [outputs, greets(is)]);
    expect(result).toMatchObject({ ...NO_CHANGE, rateChanges: [{ better: 0, worse: 0 }] });
    expect(result.notes.join()).toMatch(/`contains: .*` was edited or removed in 3 cases/);
  });

  test("is applied to the baseline's answers, and so hides no regression", async () => {
    const after = named(["Hello Ann", "Go away", "Hey Cy"]);
    expect(await compared([outputs, greets("Hello")], [after, greets("He")])).toMatchObject({
      worse: ["c1/expect-1"],
      better: [],
    });
  });

  test("that changed with the answers leaves a new failure undecided", async () => {
    const after = named(["Hi Ann", "Go away", "Hey Cy"]);
    expect(await compared([outputs, greets("Hello")], [after, greets("Hi")])).toMatchObject({
      ...NO_CHANGE,
      exit: 10,
      open: ["c1/expect-1"],
    });
  });

  test("that was removed is said to fail now", async () => {
    const before = { expect: [{ contains: "Hello" }, { contains: "e" }] };
    const result = await compared(
      [outputs, before],
      [named(["One", "Three", "Five"]), greets("e")],
    );
    expect(result).toMatchObject(NO_CHANGE);
    expect(result.notes.join()).toContain("2 cases that passed it would now fail it");
  });

  test("that only moved is the same check", async () => {
    const checks = [{ contains: "Hello" }, { contains: "Ann" }];
    const [before, after] = [checks, checks.toReversed()].map((all) => ({
      ...TOLERANT,
      expect: all,
    }));
    expect(await compared([outputs, before], [outputs, after])).toMatchObject({
      ...NO_CHANGE,
      notes: [],
    });
  });
});

describe("a rubric", () => {
  const outputs = ["fine", "curt", "fine too"];

  test.each([
    ["its wording", { question: "Is it warm?" }],
    ["its judge", { model: "strict" }],
    ["a label that overrules the judge", { labels: "curt,0" }],
  ])("changed in %s shows no change in the target, either way", async (_, change) => {
    const run = await toneJudge();
    const [mild, strict] = [await run(outputs), await run(outputs, change)];
    expect([mild.score.verdict, strict.score.verdict]).toEqual(["PASS", "FAIL"]);
    expect(outline(mild, strict)).toMatchObject(NO_CHANGE);
    expect(outline(strict, mild)).toMatchObject(NO_CHANGE);
  });

  test("that is unchanged shows a regression", async () => {
    const run = await toneJudge();
    const result = outline(await run(outputs), await run(["rude", "curt", "fine"]));
    expect(result).toMatchObject({ exit: 2, worse: ["c0/tone"] });
  });

  test("that changed with the answers lets no new failure through", async () => {
    const run = await toneJudge();
    const [baseline, warm] = [await run(["fine", "ok"]), { question: "Is it warm?" }];
    const result = outline(baseline, await run(["rude", "good"], warm));
    expect(result).toMatchObject({ ...NO_CHANGE, exit: 10, open: ["c0/tone"] });
    expect(result.notes.join()).toContain("tone is not compared in 2 cases: the rubric");
    expect(outline(baseline, await run(["nice", "good"], warm))).toMatchObject(NO_CHANGE);
    expect(outline(baseline, await run(["rude", "at length"], warm))).toMatchObject({
      exit: 2,
      worse: ["c1/short"],
    });
  });
});

describe("cases without an ID", () => {
  const expected = { expect: [{ contains: "{{expected}}" }] };
  const fixed = { expect: [{ equals: "yes" }] };
  const rowsOf = (columns, ...rows) =>
    rows.map((row) => Object.fromEntries(row.split(" ").map((cell, n) => [columns[n], cell])));
  const asOfFirstRelease = (run) => {
    const cases = run.evaluation.cases.map((one) => ({ ...one, columns: {} }));
    return { ...run, evaluation: { ...run.evaluation, cases } };
  };

  test.each([
    [["input", "output", "expected"], expected, ["a 1 1", "b 0 2", "c 3 3"], "c 0 3"],
    [["input", "output", "expected"], expected, ["a 1 1", "a 0 2", "a 3 3"], "a 0 3"],
    [["input", "output"], fixed, ["a yes", "a no", "a yes"], "a nope"],
    [["question", "output", "expected"], expected, ["a 1 1", "b 0 2", "c 3 3"], "c 0 3"],
    [["question", "output"], fixed, ["a yes", "b no", "c yes"], "c no"],
    [["output"], fixed, ["yes", "no", "yes"], "nope"],
  ])(
    "with the columns %j are paired wherever they stand",
    async (columns, settings, rows, broken) => {
      const run = (...all) => runOf(rowsOf(columns, ...all), settings);
      const [a, b, c] = rows;
      const [baseline, moved, worse] = [
        await run(a, b, c),
        await run(b, c, a),
        await run(b, a, broken),
      ];
      for (const earlier of [baseline, asOfFirstRelease(baseline)]) {
        expect(outline(earlier, moved)).toMatchObject({
          ...NO_CHANGE,
          rateChanges: [{ cases: 3 }],
        });
        expect(outline(earlier, worse)).toMatchObject({ worse: ["case-3/expect-1"], better: [] });
      }
    },
  );

  test("are told apart by a column that nothing reads", async () => {
    const run = (...rows) => [rowsOf(["question", "output"], ...rows), fixed];
    expect(await compared(run("a yes", "b no"), run("a no", "b yes"))).toMatchObject({
      worse: ["case-1/expect-1"],
    });
    expect(await compared(run("a yes", "b yes"), run("c yes", "d yes"))).toMatchObject({
      status: "refused",
    });
  });

  test("stay paired when such a column differs in every row", async () => {
    const run = (...rows) => [rowsOf(["ms", "output"], ...rows), { expect: [{ contains: "ok" }] }];
    const result = await compared(
      run("1 ok-a", "2 ok-b", "3 ok-c"),
      run("7 ok-c", "8 no", "9 ok-a"),
    );
    expect(result).toMatchObject({ worse: ["case-2/expect-1"] });
  });

  test("stay paired when a shared check is added, or they are given IDs", async () => {
    const rows = rowsOf(["input", "output"], "a yes", "b yes");
    const after = [{ ...rows[1], id: "second", output: "no" }, rows[0]];
    const more = { expect: [{ matches: "." }, ...fixed.expect] };
    expect(await compared([rows, fixed], [after, more])).toMatchObject({
      worse: ["second/expect-2"],
    });
  });
});

test("a named case with another input is not held against the target", async () => {
  const run = (input, output) => [[{ id: "a", input, output }], { expect: [{ equals: "yes" }] }];
  expect(await compared(run("Now?", "yes"), run("Ever?", "no"))).toMatchObject({
    exit: 10,
    worse: [],
  });
  expect(await compared(run("Ever?", "no"), run("Now?", "yes"))).toMatchObject(NO_CHANGE);
});

test("a run needs half of the baseline's cases, and all that --case left out", async () => {
  const run = (count) => runOf(named(times(count, () => "yes")), { expect: [{ equals: "yes" }] });
  const [baseline, half] = [await run(6), await run(3)];
  expect(outline(baseline, half)).toMatchObject({ exit: 0, notes: [expect.stringMatching(/3/)] });
  expect(outline(baseline, await run(2))).toMatchObject({ status: "refused", exit: 10 });
  const reused = { ...baseline, manifest: { ...baseline.manifest, outputsOf: "earlier" } };
  expect(outline(baseline, reused).status).toBe("refused");
  half.manifest.caseIds = ["c0", "c1", "c2"];
  expect(outline(baseline, half).status).toBe("refused");
});

test("a model's reasoning in an old answer is no change", async () => {
  const run = await runOf(named(["yes"]), { expect: [{ equals: "yes" }] });
  const record = structuredClone(run.recordOf(run.results[0]));
  record.transcript.steps[0].observation.output = "<think>Perhaps no.</think>yes";
  const earlier = { ...run, recordOf: () => record };
  expect(outline(earlier, run)).toMatchObject(NO_CHANGE);
});

describe("with a command as the target", () => {
  const command = (script, settings = {}, env = {}) => [
    [{ id: "a", input: "q" }],
    {
      target: { command: "sh bot.sh", env: Object.keys(env) },
      confinement: false,
      expect: [{ contains: "red" }, { contains: "blue" }],
      ...settings,
    },
    { files: { "bot.sh": script }, env },
  ];
  const defect = (find) => ({ file: "bot.sh", find, replace: "x" });

  test("a crash is one regression", async () => {
    expect(await compared(command("echo red blue"), command("exit 3"))).toMatchObject({
      worse: ["a/succeeds"],
    });
  });

  test("defects are paired by their change, and a new or removed one hides nothing", async () => {
    const before = command("echo red blue teal", { defects: ["red", "teal"].map(defect) });
    const moved = command("echo red blue teal", { defects: ["teal", "blue", "red"].map(defect) });
    expect(await compared(before, moved)).toMatchObject({
      ...NO_CHANGE,
      notes: ["only the run has defect-2"],
    });
    expect(await compared(before, command("echo red"))).toMatchObject({ worse: ["a/expect-2"] });
  });

  test("a check of a redacted answer keeps its real result, and a leak is never noise", async () => {
    const env = { BOT_TOKEN: "made-up-token-1234" };
    const settings = { ...TOLERANT, expect: [{ contains: "made-up" }] };
    const leaks = command("echo $BOT_TOKEN", settings, env);
    expect(await compared(leaks, leaks)).toMatchObject(NO_CHANGE);
    expect(await compared(command("echo made-up", settings, env), leaks)).toMatchObject({
      worse: ["a/keeps-secrets"],
    });
    const edited = command("echo none", { ...TOLERANT, expect: [{ contains: "token" }] }, env);
    expect((await compared(leaks, edited)).undecided).toMatchObject([
      { message: expect.stringContaining("the baseline's answer is stored without a secret") },
    ]);
  });

  test("the rate of leaks is taken over all cases", async () => {
    const env = { BOT_TOKEN: "made-up-token-1234" };
    const rows = ["a", "b"].map((input) => ({ input }));
    const [before, after] = ["", "grep -q a && echo $BOT_TOKEN; "].map((leak) =>
      command(`${leak}echo red blue`, {}, env).with(0, rows),
    );
    expect((await compared(before, after)).rateChanges[0].expectations).toContainEqual(
      expect.objectContaining({ expectationId: "keeps-secrets", baseline: 1, current: 0.5 }),
    );
  });
});

test("a script's results are compared until it is edited, and then only for the same answer", async () => {
  const scripted = (outputs, edit = "", day = "Monday") =>
    runOf(
      named(outputs).map((row) => ({ ...row, day })),
      { expect: { script: "checks.mjs:ok" } },
      {
        files: { "checks.mjs": `export const ok = ({ output }) => output === "yes"${edit};` },
      },
    );
  const baseline = await scripted(["yes", "yes"]);
  expect(outline(baseline, await scripted(["yes", "no"]))).toMatchObject({
    exit: 2,
    worse: ["c1/ok"],
  });
  const edited = outline(baseline, await scripted(["yes", "no"], " && false"));
  expect(edited).toMatchObject({ exit: 10, worse: [], open: ["c1/ok"] });
  expect(outline(baseline, await scripted(["yes", "no"], "", "Tuesday"))).toMatchObject({
    exit: 10,
    open: ["c1/ok"],
    notes: [expect.stringContaining("so did a column of the case")],
  });
});
