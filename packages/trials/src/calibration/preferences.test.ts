import { Choice, loadEvaluation, pairExample } from "@plumbline/contracts";
import { createEvaluator } from "@plumbline/evaluators";
import { reportCalibration } from "@plumbline/reports";
import { newInvocationId, RunFolder, studyCalibration } from "@plumbline/runs";
import { loopbackJudge, pairShownIn, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { withActiveRun } from "../lifecycle/active-run.js";
import { openModels } from "../lifecycle/models.js";
import { calibrateEvaluation } from "./calibrate-evaluation.js";
import { withCalibratedJudge } from "./calibrated-judge.js";
import { countLabels } from "./count.js";

const rows = (length, row) => Array.from({ length }, (_, id) => row(id));
const WINS = rows(8, (id) => (id % 2 ? `q${id},good,bad,first` : `q${id},bad,good,second`));
const TIES = rows(4, (id) => `q${id},good,good too,tie`);

function sound({ first, second }) {
  const [a, b] = [first, second].map((answer) => answer.includes("good"));
  return a === b ? "tie" : a ? "first" : "second";
}

/** Labelled pairs, and a judge whose `choose` can be swapped behind its name. */
async function project(pairs, choose = sound, keys = {}) {
  const folder = tempFolder({
    "evaluation.yaml": {
      preferences: { helpful: { question: "Which helps more?", labels: "pairs.csv" } },
      ...keys,
    },
    "pairs.csv": ["input,first,second,better,drawnFromRun,drawnFromCase"]
      .concat(pairs.map((row) => (row.split(",").length === 4 ? `${row},,` : row)))
      .join("\n"),
  });
  const loaded = await loadEvaluation(folder, { rubricsOnly: true });
  const judge = { choose, events: [] };
  const { env, requests } = await loopbackJudge((request) => {
    const shown = pairShownIn(request);
    return { note: `I read ${shown.first}.`, better: judge.choose(shown) };
  });
  const controls = { env, onEvent: (event) => judge.events.push(event) };

  async function calibrate(options = {}) {
    const run = await calibrateEvaluation(loaded, { ...controls, ...options });
    return { run, study: studyCalibration(run).judges[0].criteria[0] };
  }

  /** Grades a new pair behind the gate, as a run does. */
  async function compare(first, second, options = {}) {
    const { evaluation } = loaded;
    const all = { ...controls, ...options };
    const models = openModels(folder, all);
    const evaluator = await createEvaluator(loaded, { connect: models.connect, env });
    const run = await RunFolder.create(folder, evaluation, {
      invocationId: newInvocationId(),
      command: "run",
      seed: "seed",
      partition: "both",
      evaluator: evaluator.identity,
    });
    let grade: unknown;
    await withActiveRun(run, models, all, (active) =>
      withCalibratedJudge(
        { evaluation, evaluator, log: { results: () => [] } },
        active,
        async (one) => {
          const example = pairExample({ first, second });
          grade = await one.grade(evaluation.criteria[0], example, { index: 0, repeat: 1 });
          return { status: "finished" };
        },
      ),
    );
    await models.close();
    return { grade, status: run.manifest.outcome.status };
  }
  return { loaded, judge, requests, calibrate, compare };
}

const rulesOf = ({ gate }) => gate.failures.map(({ rule }) => rule);

test("a label costs two calls, in the count and in the progress, and only once", async () => {
  const { loaded, judge, requests, calibrate } = await project([...WINS, ...TIES]);
  const { run, study } = await calibrate({ repeats: 2, stress: true });
  expect([countLabels(loaded.evaluation), requests.length]).toEqual([24, 48]);
  expect(judge.events.find(({ type }) => type === "stage-started").total).toBe(48);
  expect(judge.events.filter(({ type }) => type === "advanced")).toHaveLength(48);
  expect(study).toMatchObject({
    gate: { passed: true },
    selfConsistency: { k: 12, n: 12 },
    warnings: [expect.stringContaining("not stressed")],
  });
  expect(run.calibration.criteria[0].positionConsistency).toMatchObject({ k: 12, leansTo: null });
  await calibrate();
  expect(requests).toHaveLength(48);
});

test.each(["first", "second"])(
  "a judge that always says %s is stopped, amid ties too",
  async (place) => {
    const ties = rows(30, (id) => `t${id},one,other,tie`);
    const { study } = await (
      await project([...WINS.slice(0, 2), ...ties], () => place)
    ).calibrate();
    expect(study.statistics.agreement.rate).toBeGreaterThan(0.9);
    expect(rulesOf(study)).toEqual(["better-answer"]);
    expect(study.positionConsistency).toMatchObject({ k: 0, n: 32, leansTo: place });
    expect(study.causes).toMatchObject([{ kind: "position-bias", items: [0, 1] }]);
  },
);

test.each([
  ["the worse answer", ({ first, second }) => sound({ first: second, second: first }), "scattered"],
  ["tie in both orders", () => "tie", "confused-ties"],
  ["nothing usable", () => "maybe", "unanswered"],
])("a judge that gives %s is not said to have a position bias", async (_, choose, kind) => {
  const { study } = await (await project(WINS, choose)).calibrate();
  expect(rulesOf(study)).toEqual(["agreement", "better-answer", "every-level", "every-level"]);
  expect(study.causes).toMatchObject([{ kind }]);
  const { gate, causes, reading } = study;
  const said = [...gate.failures, ...causes].map(({ message }) => message);
  expect([...said, ...reading.sentences].join()).not.toMatch(/level|rubric|passing|failing/);
});

test("drawn pairs of identical answers raise no figure", async () => {
  const same = rows(40, (id) => `d${id},same,same,tie,run,case${id}`);
  const missesOne = (shown) => (shown.input === "q0" ? "first" : sound(shown));
  const { loaded, calibrate } = await project([...WINS, ...same], missesOne);
  const { run, study } = await calibrate({ repeats: 2 });
  expect(countLabels(loaded.evaluation)).toBe(16);
  expect(study).toMatchObject({
    gate: { passed: false },
    statistics: { agreement: { k: 7, n: 8 } },
    selfConsistency: { n: 8 },
    positionConsistency: { k: 7, n: 8 },
    warnings: [expect.stringContaining("leave out 40 labels")],
  });
  expect(run.calibration.criteria[0].items).toHaveLength(48);
});

test("a new comparison waits for a spot check, which finds a judge that has changed", async () => {
  const { judge, requests, calibrate, compare } = await project([...WINS, ...TIES]);
  await calibrate();
  expect((await compare("bad", "good")).grade).toMatchObject({ level: Choice.second });
  expect(requests).toHaveLength(24 + 24 + 2);
  await compare("bad", "good");
  expect(requests).toHaveLength(50);
  // The check takes half of a small budget.
  expect((await compare("poor", "good", { maxRequests: 12 })).status).toBe("finished");
  expect(requests).toHaveLength(50 + 6 + 2);

  judge.choose = ({ first, second }) => sound({ first: second, second: first });
  expect(await compare("worse", "good")).toEqual({ grade: undefined, status: "stopped" });
});

test("a fresh calibration that shows another judge drops the stored comparisons", async () => {
  const { judge, calibrate } = await project(WINS);
  await calibrate();
  expect((await calibrate({ fresh: true })).run.judges[0].changedAt).toBeUndefined();
  judge.choose = () => "first";
  expect((await calibrate({ fresh: true })).run.judges[0].changedAt).toBeDefined();
});

test("the report of a held-out preference shows neither answer", async () => {
  const pairs = WINS.map((row) => row.replace("bad", "private").replace("good", "private good"));
  const { run } = await (await project(pairs, () => "first", { heldOut: true })).calibrate();
  const report = await reportCalibration(run);
  expect(report.html).toContain("position bias");
  expect(JSON.stringify(report)).not.toMatch(/private|helps more/);
});
