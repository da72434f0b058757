import { loadEvaluation } from "@plumbline/contracts";
import { reportCalibration } from "@plumbline/reports";
import { loopbackJudge, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { calibrateEvaluation } from "../calibration/calibrate-evaluation.js";
import { evaluate } from "../evaluate/evaluate.js";
import { LabelBook } from "../labelling/label-book.js";
import { findOutputs } from "../labelling/outputs-to-label.js";
import { drawSample } from "../labelling/sample.js";
import { CORRECT, casesOf, HELPFUL, isRight, judgeBy, luck } from "./variants.fixtures.js";

const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

// Both are right on half of the cases, and the judge passes half of the wordy one's failures.
const plain = ({ columns: { n } }) => `${n % 2 ? "right" : "wrong"} ${n}`;
const wordy = (one) => {
  const { n } = one.columns;
  return n % 10 === 9 ? plain(one) : `${plain(one)}, ${n % 4 ? "I think" : "for certain"}`;
};

const RUBRIC = { rubrics: { correct: { ...CORRECT, labels: "labels.jsonl" } } };
const GRADED = { ...RUBRIC, expect: [{ rubric: "correct" }, { matches: "\\d" }] };
const PREFERRED = { preferences: { helpful: { ...HELPFUL, labels: "pairs.jsonl" } } };

async function project(keys, variants = { plain, wordy }, usual = {}) {
  const judge = { minimumAgreement: 0, everyLevel: false };
  const folder = tempFolder({
    "labels.jsonl": lines(CORRECT.labels),
    "p.md": "Answer.",
    "pairs.jsonl": lines(HELPFUL.labels),
    "evaluation.yaml": { judge, minimumPassRate: 0, ...keys },
  });
  const { env } = await judgeBy((text) => isRight(text) || Number(text.includes("certain")));
  const load = () => loadEvaluation(folder, { rubricsOnly: true });
  const draw = async (size) =>
    drawSample(await findOutputs(folder), (await load()).evaluation.criteria, size);
  const cases = casesOf(120, (n) => ({ customer: n % 4 }));
  const run = (changes) => {
    const { variables, ...options } = { ...usual, ...changes };
    const all = { ...env, PATH: process.env.PATH, ...variables };
    return evaluate({ file: folder, env: all, version: "1", cases, variants, ...options });
  };
  return {
    first: await run(),
    draw,
    run,
    calibrate: async () =>
      reportCalibration(await calibrateEvaluation(await load(), { env }), { evaluation: folder }),
    async label(size, levelOf) {
      const book = await LabelBook.open(folder);
      const items = await draw(size);
      await book.add(
        items.flatMap((item) =>
          levelOf(item) === undefined ? [] : { item, level: levelOf(item) },
        ),
      );
      book.close();
      return items;
    },
  };
}

const truly = ({ evidence }) => isRight(evidence);
const holds = ({ interval95: [lower, upper] }, truth) => lower < truth && truth < upper;
const CORRECTED = {
  result: "no-clear-difference",
  basis: "corrected",
  labels: { cases: 60, skipped: 0 },
};

test("blind labels take away a lead that was only the judge's", async () => {
  const { first, run, label, draw, calibrate } = await project(GRADED);
  const asJudged = { estimate: 0.25, result: "better" };
  expect(first.variants[1].difference).toMatchObject({ ...asJudged, basis: "as-judged" });

  const items = await label(60, truly);
  expect(JSON.stringify(items)).not.toMatch(/plain|wordy/);
  const firsts = items.filter((one, at) => one.row.input === items[at + 1]?.row.input);
  expect(new Set(firsts.map(({ evidence }) => evidence.includes(",")))).toEqual(
    new Set([true, false]),
  );
  // The same answer from both is labelled once.
  expect(new Set(items.map(({ evidence }) => evidence)).size).toBe(items.length);
  expect((await draw(60)).map(({ level }) => level)).toEqual(items.map(truly));

  const { latestRun } = (await calibrate()).json;
  const again = await run({ minimumPassRate: 0.6 });
  for (const { difference } of [latestRun.variants[1], again.variants[1]])
    expect(difference).toMatchObject({ ...CORRECTED, estimate: expect.closeTo(0), asJudged });
  expect(again.passRates[0].labels).toEqual({ count: 60, drawn: "random" });
  expect(again.variants[1]).toMatchObject({ verdict: "FAIL" });

  const { difference } = (await run({ untilDecided: true })).variants[1];
  expect(difference).toMatchObject(CORRECTED);
  expect(Math.abs(difference.estimate)).toBeLessThan(0.08);
  const clustered = (await run({ untilDecided: true, clusterBy: "customer" })).variants[1];
  expect(clustered.difference).toMatchObject({ ...CORRECTED, interval95: [-1, 1] });
});

/** Gives another text in each run, so that no label can be matched by its output. */
function varying(answer, runs = new Map()) {
  return (one) => {
    runs.set(one.columns.n, (runs.get(one.columns.n) ?? 0) + 1);
    return `${answer(one)} (${runs.get(one.columns.n)})`;
  };
}

test("labels follow a variant that is renamed, moved or made the only target", async () => {
  const [a, b] = [varying(plain), varying(wordy)];
  const variants = { plain: (one) => a(one), wordy: (one) => b(one) };
  const { run, label } = await project(GRADED, variants);
  await label(60, truly);
  const moved = await run({ variants: { long: variants.wordy, short: variants.plain } });
  expect(moved.variants[1].difference).toMatchObject({
    ...CORRECTED,
    labels: { isOutdated: true },
  });
  const alone = await run({ variants: undefined, target: variants.wordy, minimumPassRate: 0.7 });
  expect(alone).toMatchObject({ passRate: 0.75, verdict: "FAIL" });
});

test("a judge's error on an output that a check failed moves nothing in a later run", async () => {
  let round = 0;
  const moving =
    (answer) =>
    ({ columns: { n } }) =>
      `${answer({ columns: { n: n + round } })} (${round})`;
  const variants = { wordy: moving(wordy), plain: moving(plain) };
  const keys = {
    ...RUBRIC,
    minimumPassRate: 0.45,
  };
  const checks = [{ rubric: "correct" }, ({ output }) => output.startsWith("right")];
  const { run, label } = await project(keys, variants, { expect: checks });
  await label(60, truly);
  round = 1;
  const later = await run();
  expect([later.verdict, later.variants[1].difference]).toMatchObject([
    "PASS",
    { ...CORRECTED, estimate: 0 },
  ]);
  const reworded = await run({ expect: [{ rubric: "correct" }, { matches: "^right" }] });
  expect([reworded.verdict, reworded.variants[1].difference.estimate]).toEqual(["PASS", 0]);
  const unknown = await run({ expect: [{ rubric: "correct" }, () => true] });
  expect(unknown.variants[1].difference.whyUncorrected).toContain("a check of today's was not run");
});

test("an output that two rubrics wrongly pass lowers the rate once", async () => {
  const rubrics = {
    ...RUBRIC.rubrics,
    again: { ...RUBRIC.rubrics.correct, question: "Is it true?" },
  };
  const { run, label } = await project(
    { rubrics, expect: [{ rubric: "correct" }, { rubric: "again" }] },
    { wordy, plain },
  );
  await label(120, truly);
  const verdicts = [await run({ minimumPassRate: 0.49 }), await run({ minimumPassRate: 0.51 })];
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(["PASS", "FAIL"]);
});

test("labels correct nothing once a variable of a variant has changed", async () => {
  let calls = 0;
  const { env } = await loopbackJudge(({ user }) => `wrong ${user}, for certain (${++calls})`);
  const model = { baseUrl: env.JUDGE_BASE_URL, model: "m" };
  const command = { command: ["sh", "-c", "echo wrong $STYLE $$"], env: ["STYLE"] };
  const keys = { ...RUBRIC, expect: { rubric: "correct" }, confinement: false };
  const variants = { model: { prompt: "p.md", model }, command };
  const cases = casesOf(20).map(({ input }) => ({ input }));
  const { run, label } = await project(keys, variants, { cases, variables: { STYLE: "certain" } });
  await label(20, truly);
  expect((await run()).variants[1].difference.basis).toBe("corrected");
  expect(
    (await run({ variables: { STYLE: "brief" } })).variants[1].difference.whyUncorrected,
  ).toContain("has changed");
});

test("labels of two closures that look the same follow their names", async () => {
  const variants = { plain: varying(plain), wordy: varying(wordy) };
  const { run, label } = await project(GRADED, variants);
  await label(60, truly);
  const moved = await run({ variants: { wordy: variants.wordy, plain: variants.plain } });
  expect(moved.variants[1].difference).toMatchObject(CORRECTED);
});

test("labels correct nothing once a few of a variant's outputs have changed", async () => {
  const { run, label } = await project(GRADED, { plain, same: (one) => `${plain(one)}.` });
  await label(120, truly);
  const edited = (one) => `${plain(one)}.${one.columns.n % 30 ? "" : " for certain"}`;
  expect((await run({ variants: { plain, same: edited } })).variants[1].difference).toMatchObject({
    basis: "as-judged",
    whyUncorrected: "the target has changed since they were drawn",
  });
});

test.each([
  ["too few cases", 15, truly, "15 of the 20"],
  [
    "one variant alone",
    60,
    (item) => (item.evidence.includes(",") ? undefined : truly(item)),
    "lack a label",
  ],
  [
    "only the easy outputs",
    60,
    (item) => (item.evidence.includes("certain") ? undefined : truly(item)),
    "lack a label",
  ],
])("labels on %s correct nothing", async (_, size, levelOf, why) => {
  const { label, calibrate } = await project(GRADED);
  await label(size, levelOf);
  const { difference } = (await calibrate()).json.latestRun.variants[1];
  expect(difference).toMatchObject({
    basis: "as-judged",
    whyUncorrected: expect.stringContaining(why),
  });
});

test("pairs are labelled in a random order, and correct the win rate", async () => {
  const { first, run, label, draw } = await project(PREFERRED);
  const asJudged = { wins: 30, losses: 0 };
  expect(first.preferences).toMatchObject([{ ...asJudged, result: "better" }]);

  const shorter = ({ pair }) => (pair.first.length < pair.second.length ? 1 : 2);
  const items = await label(60, shorter);
  expect(new Set(items.map(shorter))).toEqual(new Set([1, 2]));
  expect((await draw(60)).map(({ level }) => level)).toEqual(items.map(shorter));
  const [corrected] = (await run()).preferences;
  expect(corrected).toMatchObject({ ...asJudged, result: "worse", basis: "corrected" });
  expect(holds(corrected, 0.05)).toBe(true);
});

test("pairs that were the same when drawn do not count as skipped in later runs", async () => {
  let round = 0;
  const sometimes = (one) => (luck(round, one.columns.n) < 0.3 ? plain(one) : wordy(one));
  const { run, label } = await project(PREFERRED, { plain, sometimes });
  await label(60, () => 0);
  for (const untilDecided of [false, true]) {
    round += 1;
    const [found] = (await run({ untilDecided })).preferences;
    expect(found).toMatchObject({
      result: "no-clear-difference",
      basis: "corrected",
      labels: { skipped: 0 },
    });
  }
});
