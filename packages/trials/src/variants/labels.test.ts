import { loadEvaluation } from "@plumbline/contracts";
import { reportCalibration } from "@plumbline/reports";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { calibrateEvaluation } from "../calibration/calibrate-evaluation.js";
import { evaluate } from "../evaluate/evaluate.js";
import { LabelBook } from "../labelling/label-book.js";
import { findOutputs } from "../labelling/outputs-to-label.js";
import { drawSample } from "../labelling/sample.js";
import { CORRECT, casesOf, HELPFUL, isRight, judgeBy } from "./variants.fixtures.js";

const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** The variants are right on the same cases, and the judge passes half of the wordy one's failures. */
async function project(keys) {
  const answer = (n) => `${n % 2 ? "right" : "wrong"} ${n}`;
  const wordy = (n) =>
    n % 10 === 9 ? answer(n) : `${answer(n)}, ${n % 4 ? "I think" : "for certain"}`;
  const folder = tempFolder({
    "cases.jsonl": lines(casesOf(200, (n) => ({ a: answer(n), b: wordy(n) }))),
    "labels.jsonl": lines(CORRECT.labels),
    "pairs.jsonl": lines(HELPFUL.labels),
    "evaluation.yaml": {
      cases: "cases.jsonl",
      variants: { plain: { column: "a" }, wordy: { column: "b" } },
      judge: { minimumAgreement: 0.6 },
      minimumPassRate: 0,
      ...keys,
    },
  });
  const { env } = await judgeBy((text) => isRight(text) || Number(text.endsWith("certain")));
  const load = () => loadEvaluation(folder, { rubricsOnly: true });
  const draw = async (size) =>
    drawSample(await findOutputs(folder), (await load()).evaluation.criteria, size);
  return {
    draw,
    run: (options) => evaluate({ file: folder, env, ...options }),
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

const RUBRIC = {
  expect: { rubric: "correct" },
  rubrics: { correct: { ...CORRECT, labels: "labels.jsonl" } },
};
const truly = ({ evidence }) => isRight(evidence);
const holds = ({ interval95: [lower, upper] }, truth) => lower < truth && truth < upper;

test("blind labels take away a lead that was only the judge's", async () => {
  const { run, label, draw, calibrate } = await project(RUBRIC);
  expect((await run()).variants[1].difference).toMatchObject({
    estimate: 0.25,
    result: "better",
    basis: "as-judged",
  });

  const items = await label(60, truly);
  expect(JSON.stringify(items)).not.toMatch(/plain|wordy/);
  const firsts = items.filter((one, at) => one.row.input === items[at + 1]?.row.input);
  expect(new Set(firsts.map(({ evidence }) => evidence.includes(",")))).toEqual(
    new Set([true, false]),
  );
  // The same answer from both is labelled once.
  expect(new Set(items.map(({ evidence }) => evidence)).size).toBe(items.length);
  expect((await draw(60)).map(({ level }) => level)).toEqual(items.map(truly));

  const corrected = {
    result: "no-clear-difference",
    basis: "corrected",
    labels: { cases: 60, skipped: 0 },
  };
  const { latestRun } = (await calibrate()).json;
  const again = await run();
  for (const { difference } of [latestRun.variants[1], again.variants[1]]) {
    expect(difference).toMatchObject({ ...corrected, asJudged: { result: "better" } });
    expect(holds(difference, 0)).toBe(true);
  }
  expect(again.passRates[0].labels).toEqual({ count: 60, drawn: "random" });
  expect((await run({ untilDecided: true })).variants[1]).toMatchObject({
    cases: 200,
    difference: corrected,
  });
});

test.each([
  ["too few cases", 15, truly],
  ["one variant alone", 60, (item) => (item.evidence.includes(",") ? undefined : truly(item))],
  [
    "only the easy outputs",
    60,
    (item) => (item.evidence.includes("certain") ? undefined : truly(item)),
  ],
])("labels on %s correct nothing", async (_, size, levelOf) => {
  const { run, label } = await project(RUBRIC);
  await run();
  await label(size, levelOf);
  expect((await run()).variants[1].difference.basis).toBe("as-judged");
});

test("pairs are labelled in a random order, and correct the win rate", async () => {
  const { run, label, draw } = await project({
    preferences: { helpful: { ...HELPFUL, labels: "pairs.jsonl" } },
    judge: { minimumAgreement: 0, everyLevel: false },
  });
  expect((await run()).preferences).toMatchObject([{ wins: 50, losses: 0, result: "better" }]);

  const shorter = ({ pair }) => (pair.first.length < pair.second.length ? 1 : 2);
  const items = await label(60, shorter);
  expect(new Set(items.map(shorter))).toEqual(new Set([1, 2]));
  expect((await draw(60)).map(({ level }) => level)).toEqual(items.map(shorter));
  const [corrected] = (await run()).preferences;
  expect(corrected).toMatchObject({ losses: items.length, result: "worse", basis: "corrected" });
  expect(holds(corrected, 0.05)).toBe(true);
});
