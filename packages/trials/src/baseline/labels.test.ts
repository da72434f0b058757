import { describe, expect, test } from "vitest";
import { NO_CHANGE, outline, times, toneJudge } from "./runs.fixtures.js";

// The judge fails every answer with "rude" in it: so it wrongly fails "not rude", and wrongly passes "curt".
const AGREED = times(12, (n) => `kind words ${n},1`).join("\n");
const labelled = (...rows) => ({ labels: [AGREED, ...rows].join("\n") });
const ASIDE = /tone is compared by the judge's own levels in 1 case/;

async function compared(before, after, rows, more = {}) {
  const run = await toneJudge();
  return outline(await run(before), await run(after, { ...labelled(...rows), ...more }));
}

describe("a label on one run's answer", () => {
  test.each([
    ["the baseline's fails it", "curt a", "curt b", "curt a,0", 1],
    ["the baseline's passes it", "not rude a", "not rude b", "not rude a,1", 0],
    ["the run's passes it", "not rude a", "not rude b", "not rude b,1", 0],
  ])("is no change where %s", async (_, was, is, label, rate) => {
    const result = await compared([was], [is], [label]);
    expect(result).toMatchObject({
      ...NO_CHANGE,
      rateChanges: [{ baseline: rate, current: rate }],
      notes: [expect.stringMatching(ASIDE)],
    });
  });

  test("hides no fall in the rate", async () => {
    const answers = (tag, rest) => times(12, (n) => `${n < 6 ? "curt" : rest} ${tag}${n}`);
    const rows = times(6, (n) => `curt a${n},0`);
    const more = { minimumPassRate: 0.1 };
    expect(await compared(answers("a", "fine"), answers("b", "rude"), rows, more)).toMatchObject({
      exit: 2,
      worse: times(6, (n) => `c${n + 6}/tone`),
      better: [],
      rateChanges: [{ baseline: 1, current: 0.5, moreThanNoise: true }],
    });
  });

  test("that fails a new answer which the judge passed leaves the case undecided", async () => {
    const result = await compared(["fine"], ["curt"], ["curt,0"]);
    expect(result).toMatchObject({ ...NO_CHANGE, exit: 10, open: ["c0/tone"] });
    expect(result.undecided[0].message).toContain("label that too");
  });

  test.each([
    ["the new answer passes", "fine", "not rude", "not rude,1"],
    ["the old answer failed", "curt", "rude", "curt,0"],
    ["the new answer fails", "rude", "curt", "curt,0"],
    ["the old answer passed", "not rude", "fine", "not rude,1"],
  ])("that says %s keeps the judge's change out of the lists", async (_, was, is, label) => {
    const result = await compared([was], [is], [label]);
    expect(result).toMatchObject(NO_CHANGE);
    expect(result.notes.join()).toContain("counts only in the rate");
  });

  test("can deny a fall in the rate, if every case that fell has one", async () => {
    const [before, after] = ["fine", "not rude"].map((text) => times(7, (n) => `${text} ${n}`));
    const rows = after.map((text) => `${text},1`);
    const more = { minimumPassRate: 0.1 };
    expect(await compared(before, after, rows, more)).toMatchObject(NO_CHANGE);
    expect(await compared(before, after, rows.slice(1), more)).toMatchObject({
      worse: ["c0/tone"],
    });
  });

  test("is not set against another judge", async () => {
    const strict = { model: "strict" };
    expect(await compared(["curt a"], ["fine"], ["curt a,0"], strict)).toMatchObject(NO_CHANGE);
    expect(await compared(["curt a"], ["rude"], ["curt a,0"], strict)).toMatchObject(NO_CHANGE);
    expect(await compared(["not rude"], ["rude"], ["not rude,1"], strict)).toMatchObject({
      ...NO_CHANGE,
      exit: 10,
      open: ["c0/tone"],
    });
  });

  test("counts for nothing once only the baseline stores it", async () => {
    const run = await toneJudge();
    const baseline = await run(["curt a"], labelled("curt a,0"));
    expect(outline(baseline, await run(["curt b"]))).toMatchObject(NO_CHANGE);
  });
});

describe("labels on both runs' answers", () => {
  test("decide, whatever the judge said", async () => {
    const rows = ["fine,1", "curt,0", "curt a,0", "not rude,1"];
    expect(await compared(["fine", "curt a"], ["curt", "not rude"], rows)).toMatchObject({
      exit: 2,
      worse: ["c0/tone"],
      better: ["c1/tone"],
    });
  });

  test("decide the same answer, and a note says that the baseline stored another result", async () => {
    expect(await compared(["curt"], ["curt"], ["curt,0"])).toMatchObject({
      ...NO_CHANGE,
      rateChanges: [{ baseline: 0, current: 0 }],
      notes: [expect.stringContaining("newer labels change the baseline's result for tone")],
    });
  });
});

describe("with a command as the target", () => {
  /** `rows` are a response, a level and whether it was given after seeing the judge. */
  const runWith = (run, script, rows, more) =>
    run([], {
      target: { command: "sh bot.sh" },
      confinement: false,
      cases: [{ id: "c0", input: "q" }],
      ...more,
      files: {
        "bot.sh": script,
        "labels.csv": [
          "input,response,level,afterJudge",
          ...[...AGREED.split("\n"), "rude words,0", ...rows].map(
            (row) => `q,${row}${row.endsWith("yes") ? "" : ","}`,
          ),
        ].join("\n"),
      },
    });

  test.each([
    ["a correction", ["curt a,1", "curt a,0,yes"]],
    ["a label that was never blind", ["curt a,0,yes"]],
  ])("%s is a label like any other", async (_, rows) => {
    const run = await toneJudge();
    const [a, b] = [await runWith(run, "echo curt a", rows), await runWith(run, "echo fine", rows)];
    expect(outline(a, b)).toMatchObject({ ...NO_CHANGE, notes: [expect.stringMatching(ASIDE)] });
    expect(outline(b, a)).toMatchObject({ exit: 10, open: ["c0/tone"] });
  });

  /** Two trials of one case, each with the answer of a run of its own. */
  async function twice(run, answers, rows) {
    const [a, b] = await Promise.all(answers.map((answer) => runOfTrials(run, answer, rows)));
    const [control] = a.score.unchanged;
    const trials = [a, b].map((one, at) => one.score.unchanged[0].cases[0].trials[at]);
    return {
      ...a,
      score: { ...a.score, unchanged: [{ ...control, cases: [{ ...control.cases[0], trials }] }] },
      recordOf: (trial) => (trial.index === trials[0].index ? a : b).recordOf(trial),
    };
  }
  const runOfTrials = (run, answer, rows) => runWith(run, `echo ${answer}`, rows, { trials: 2 });

  test.each([
    ["one run only are set aside", ["curt a", "curt b"], ["curt c", "curt d"], ["curt a,0"], {}],
    [
      "one trial of each run stand",
      ["fine a", "fine b"],
      ["curt c", "fine d"],
      ["fine a,1", "curt c,0"],
      { exit: 2, worse: ["c0/tone"] },
    ],
    [
      "more of one run stand where they prove a loss",
      ["fine a", "fine b"],
      ["curt c", "fine d"],
      ["fine a,1", "fine b,1", "curt c,0"],
      { exit: 2, worse: ["c0/tone"] },
    ],
    [
      "an answer that one run gave more often are set aside",
      ["curt a", "curt a"],
      ["curt a", "curt b"],
      ["curt a,0"],
      { rateChanges: [{ baseline: 1, current: 1 }] },
    ],
  ])("of several trials, labels on %s", async (_, before, after, rows, expected) => {
    const run = await toneJudge();
    const result = outline(await twice(run, before, rows), await twice(run, after, rows));
    expect(result).toMatchObject({ ...NO_CHANGE, ...expected });
  });

  describe("a defect", () => {
    const planted = (run, script, replace, rows) =>
      runWith(run, script, rows, { defects: [{ id: "d", file: "bot.sh", find: "fine", replace }] });
    const changesOf = ({ exit, regressions, undecided, improvements }) => [
      exit,
      ...[regressions, undecided, improvements].map(
        (all) => all.filter((one) => !one.caseId).length,
      ),
    ];

    test("that only a label caught is neither lost nor won when the wording changes", async () => {
      const run = await toneJudge();
      const caught = await planted(run, "echo fine a", "curt", ["curt a,0"]);
      const missed = await planted(run, "echo fine b", "curt", ["curt a,0"]);
      expect(changesOf(outline(caught, missed))).toEqual([10, 0, 1, 0]);
      expect(changesOf(outline(missed, caught))).toEqual([0, 0, 0, 0]);
      expect(outline(missed, caught).notes.join()).toContain("the new catch of d");
      const unlabelled = await planted(run, "echo fine a", "curt", []);
      expect(changesOf(outline(caught, unlabelled))).toEqual([2, 1, 0, 0]);
    });

    test("that is missed because a label fails its case is undecided, and otherwise lost", async () => {
      const run = await toneJudge();
      const caught = await planted(run, "echo fine curt a", "rude", []);
      const missed = await planted(run, "echo fine curt b", "rude", ["fine curt b,0"]);
      expect(changesOf(outline(caught, missed))).toEqual([10, 0, 1, 0]);
      const blind = await planted(run, "echo fine curt b", "curt", []);
      expect(changesOf(outline(caught, blind))).toEqual([2, 1, 0, 0]);
    });
  });
});
