import { loadEvaluation } from "@plumbline/contracts";
import { exitCodeOfRun } from "@plumbline/runs";
import { loopbackJudge, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { countCalls } from "../run/dry-run.js";
import { resumeRun, runEvaluation } from "../run/run-evaluation.js";
import { calibrateEvaluation } from "./calibrate-evaluation.js";

const sound = ({ evidence }) => Number(!evidence.includes("rude"));
const lenient = () => 1;
const LABELS = Array.from({ length: 30 }, (_, id) => (id < 5 ? `rude ${id},0` : `kind ${id},1`));
const rubric = { question: "Is it kind?", levels: { 0: "No.", 1: "Yes." }, labels: "labels.csv" };

/** Recorded outputs, and a judge whose `grade` and `model` can be swapped behind its name. */
async function project(rubrics = { tone: rubric }) {
  const folder = tempFolder({ "labels.csv": ["response,level", ...LABELS].join("\n") });
  const judge = { grade: sound, model: "first", asked: [], notices: [] };
  const { env } = await loopbackJudge(({ user }) => {
    const data = JSON.parse(user.split("Rubrics and evidence (JSON):").at(-1));
    const shown = data.rubrics.flatMap(({ criteria }) => criteria);
    judge.asked.push(
      shown.map(({ criterionId, evidence }) => `${criterionId}: ${evidence}`).join(),
    );
    const [{ criterionId }] = shown;
    const score = judge.grade(shown[0]);
    if (score instanceof Response) return score;
    const scores = [{ rubricId: criterionId, criterionId, note: "", score }];
    const choices = [{ finish_reason: "stop", message: { content: JSON.stringify({ scores }) } }];
    return Response.json({ model: judge.model, choices });
  });
  const onEvent = ({ message }) => message && judge.notices.push(message);
  const counting = async (work, options) => {
    judge.asked.length = 0;
    const run = await work({ env, onEvent, ...options });
    return { run, exit: exitCodeOfRun(run), requests: judge.asked.length };
  };
  const load = (outputs) => {
    const cases = outputs.map((output) => ({ input: "Hello", output }));
    const expectations = Object.keys(rubrics).map((name) => ({ rubric: name }));
    const evaluation = { target: "recorded", cases, expect: expectations, rubrics };
    writeFiles(folder, { "evaluation.yaml": evaluation });
    return loadEvaluation(folder);
  };
  return {
    judge,
    load,
    run: (outputs, more) => counting(async (all) => runEvaluation(await load(outputs), all), more),
    resume: (more) => counting((all) => resumeRun(folder, all), more),
    calibrate: (more) =>
      counting(async (all) => calibrateEvaluation(await load(["kind"]), all), more),
    label: (rows) =>
      writeFiles(folder, { "labels.csv": ["response,level", ...LABELS, ...rows].join("\n") }),
  };
}

test("only a new grade that rests on stored ones costs a spot check", async () => {
  const { run, judge } = await project();
  expect(await run(["kind a"])).toMatchObject({ exit: 0, requests: 30 + 1 });
  expect(await run(["kind a"])).toMatchObject({ exit: 0, requests: 0 });
  expect(await run(["kind a", "kind b", "kind c"])).toMatchObject({ exit: 0, requests: 20 + 2 });
  expect(judge.asked.slice(0, 20).filter((one) => one.includes("rude"))).toHaveLength(5);
  expect(judge.notices).toEqual([]);
});

test("a judge that turned lenient is stopped, stays stopped, and is let in once repaired", async () => {
  const { run, calibrate, judge } = await project();
  await run(["kind a"]);
  judge.grade = lenient;
  expect(await run(["rude b"])).toMatchObject({ exit: 11, requests: 20 + 2 * 5 + 30 });
  expect(judge.notices).toEqual([expect.stringContaining("grades 5 of 20 labels differently")]);
  expect(await run(["kind a"])).toMatchObject({ exit: 11, requests: 20 });
  expect(await calibrate()).toMatchObject({ exit: 11, requests: 0 });
  judge.grade = sound;
  expect(await run(["rude b"])).toMatchObject({ exit: 2 });
  expect(await run(["rude b"])).toMatchObject({ exit: 2, requests: 0 });
});

/** Still passes the gate, but misses one label and no longer passes what is curt. */
const another = (shown) =>
  Number(shown.evidence === "rude 0" || (sound(shown) && shown.evidence !== "curt"));
const failedCases = ({ run }) =>
  run.score.unchanged[0].cases.flatMap(({ caseId, failed }) => (failed > 0 ? caseId : []));

test("a changed judge that passes grades everything again, in this run and in later ones", async () => {
  const { run, judge } = await project();
  await run(["curt", "kind a"]);
  judge.grade = another;
  const changed = await run(["curt", "kind b"], { concurrency: 1 });
  expect(failedCases(changed)).toEqual(["case-1"]);
  expect(changed.run.judges[0].changedAt).toBeDefined();
  await run(["kind a"]);
  expect(judge.asked.at(-1)).toBe("tone: kind a");
});

test("a resumed run is checked too, and keeps no grade of the old judge", async () => {
  const { run, resume, judge } = await project();
  const outputs = ["curt", "kind a"];
  expect(await run(outputs, { maxRequests: 31, concurrency: 1 })).toMatchObject({ exit: 12 });
  judge.grade = another;
  expect(failedCases(await resume())).toEqual(["case-1"]);
});

test("nor does it where another run has found the change meanwhile", async () => {
  const { run, resume, load, judge } = await project();
  const outputs = ["curt", "kind a"];
  const first = await run(outputs, { maxRequests: 31, concurrency: 1 });
  judge.grade = another;
  await run(["kind a"]);
  await load(outputs);
  expect(failedCases(await resume({ id: first.run.manifest.invocationId }))).toEqual(["case-1"]);
});

test("a small budget is not spent on the spot check alone", async () => {
  const { run, resume } = await project();
  await run(["kind a", "kind b", "kind c"], { maxRequests: 30 });
  expect(await resume({ maxRequests: 6 })).toMatchObject({ exit: 0, requests: 6 });
});

test.each([
  { judge: "the same judge", grade: sound, exit: 2 },
  { judge: "a judge that turned lenient", grade: lenient, exit: 11 },
])("a budget below the cost of a spot check reaches a verdict on $judge", async (then) => {
  const { run, resume, judge } = await project();
  let { exit } = await run(["kind a", "rude b"], { maxRequests: 30 });
  judge.grade = then.grade;
  for (let resumes = 0; exit === 12 && resumes < 20; resumes++)
    ({ exit } = await resume({ maxRequests: 2 }));
  expect(exit).toBe(then.exit);
});

test("a spot check that is carried over serves the grades of one resume", async () => {
  const { run, resume, judge } = await project();
  await run(["kind a", "kind b", "rude c"], { maxRequests: 30 });
  await resume({ maxRequests: 2 });
  await resume({ maxRequests: 2, concurrency: 1 });
  judge.grade = lenient;
  await resume({ maxRequests: 4 });
  expect(await resume()).toMatchObject({ exit: 11 });
});

test("a fresh run that is resumed keeps its own answers, and no older ones", async () => {
  const { run, resume, judge } = await project();
  await run(["curt"]);
  judge.grade = (shown) => Number(sound(shown) && shown.evidence !== "curt");
  expect(await run(["curt"], { fresh: true, maxRequests: 25 })).toMatchObject({ exit: 12 });
  expect(await resume()).toMatchObject({ exit: 2, requests: 5 + 20 + 1 });
});

test("a fresh calibration of a repaired judge does not vouch for the old one's grades", async () => {
  const { run, calibrate, label, judge } = await project();
  await run(["curt"]);
  label(["curt 1,0", "curt 2,0", "curt 3,0", "curt 4,0"]);
  expect(await calibrate()).toMatchObject({ exit: 11 });
  judge.grade = (shown) => Number(sound(shown) && !shown.evidence.includes("curt"));
  expect(await calibrate({ fresh: true })).toMatchObject({ exit: 0 });
  expect(await run(["curt"])).toMatchObject({ exit: 2 });
});

test("a fresh calibration keeps the grades of the same judge, but not of another model", async () => {
  const { run, calibrate, judge } = await project();
  await run(["curt"]);
  judge.grade = (shown) => Number(shown.evidence === "rude 0" || sound(shown));
  await calibrate({ fresh: true });
  expect(await run(["curt"])).toMatchObject({ exit: 0, requests: 0 });
  Object.assign(judge, { grade: another, model: "second" });
  await calibrate({ fresh: true });
  expect(await run(["curt"])).toMatchObject({ exit: 2 });
});

test("one odd answer is no change, and does not replace the stored one", async () => {
  const { run, calibrate, judge } = await project();
  await run(["kind a"]);
  const odd = new Set(["rude 1"]);
  judge.grade = (shown) => (odd.delete(shown.evidence) ? 1 : sound(shown));
  expect(await run(["kind b"])).toMatchObject({ exit: 0, requests: 20 + 1 + 1 });
  expect((await calibrate()).run.calibration.criteria[0].agreement).toBe(1);
});

test("a service that names another model has changed, whatever it answers", async () => {
  const { run, judge } = await project();
  await run(["kind a"]);
  judge.model = "second";
  expect(await run(["kind b"])).toMatchObject({ exit: 0, requests: 20 + 30 + 2 * 30 + 1 });
  expect(await run(["kind c"])).toMatchObject({ exit: 0, requests: 20 + 1 });
});

/** Misses every fourth label, and other ones each time; but none the `lucky`th time that it is asked. */
function erratic(lucky) {
  const times = new Map();
  return (shown) => {
    const time = (times.get(shown.evidence) ?? 0) + 1;
    times.set(shown.evidence, time);
    const isMissed = time !== lucky && (Number(shown.evidence.split(" ")[1]) + time) % 4 === 0;
    return isMissed ? 1 - sound(shown) : sound(shown);
  };
}

test("running again does not draw a failed judge's grades again", async () => {
  const { run, judge } = await project();
  judge.grade = erratic();
  for (let runs = 0; runs < 5; runs++) {
    const {
      exit,
      run: { judges },
    } = await run(["kind a"]);
    expect([exit, judges[0].changedAt]).toEqual([11, undefined]);
  }
  expect(judge.notices.at(-1)).toMatch(/failure stands.*`calibrate --fresh` measures it anew/);
});

test.each(["a fresh run", "a repair"])(
  "a lucky regrading lets no judge in, until %s",
  async (way) => {
    const { run, calibrate, judge } = await project();
    judge.grade = lenient;
    await run(["kind a"]);
    judge.grade = sound;
    await calibrate({ fresh: true });
    judge.grade = erratic(1);
    const stopped = await run(["kind a"]);
    expect(stopped).toMatchObject({
      exit: 11,
      run: { results: [], calibration: { passed: false } },
    });
    expect(JSON.stringify(stopped.run)).toContain("not on further ones (on tone");
    expect(await run(["kind a"])).toMatchObject({ exit: 11 });
    judge.grade = sound;
    expect(await run(["kind a"], { fresh: way === "a fresh run" })).toMatchObject({ exit: 0 });
    expect(await run(["kind a"])).toMatchObject({ exit: 0, requests: 0 });
  },
);

test("a judge that looks repaired run after run is asked for more evidence each time", async () => {
  const { run, judge } = await project();
  const fourMissed = (shown) => Number(/^rude [0-3]$/.test(shown.evidence) || sound(shown));
  judge.grade = fourMissed;
  await run(["kind a"]);
  // Right throughout the spot check, and wrong again in the first round after it.
  judge.grade = (shown) => (judge.asked.length > 20 + 2 * 4 ? fourMissed(shown) : sound(shown));
  for (let runs = 0; runs < 7; runs++)
    expect(await run(["kind a"])).toMatchObject({ exit: 11, requests: 20 + 2 * 4 + 30 });
  judge.grade = sound;
  // The eighth attempt takes six rounds, where the first takes five. Three more follow the change.
  expect(await run(["kind a"])).toMatchObject({ exit: 0, requests: 28 + 6 * 30 + 3 * 30 + 1 });
});

test("a repair is shown under a budget too, over several resumes", async () => {
  const { run, resume, judge } = await project();
  judge.grade = lenient;
  await run(["kind a"]);
  judge.grade = sound;
  let { exit } = await run(["rude b"], { maxRequests: 70 });
  for (let resumes = 0; exit === 12 && resumes < 6; resumes++)
    ({ exit } = await resume({ maxRequests: 70 }));
  expect(exit).toBe(2);
});

test("an outage in the spot check is no change, and lets no grade through", async () => {
  const { run, resume, judge } = await project();
  await run(["kind a"]);
  judge.grade = (shown) => (shown.evidence === "rude 1" ? new Response("", { status: 400 }) : 1);
  expect(await run(["rude b"])).toMatchObject({ exit: 12, run: { results: [] } });
  judge.grade = sound;
  expect(await resume()).toMatchObject({ exit: 2, requests: 20 + 1 });
});

test("a judge that gives no usable answer is not trusted, and its stored grades are kept", async () => {
  const { run, judge } = await project();
  await run(["kind a"]);
  judge.grade = ({ input }) => (input ? 1 : 7);
  expect(await run(["rude b"])).toMatchObject({ exit: 12, run: { results: [] } });
  expect(await run(["kind a"])).toMatchObject({ exit: 0, requests: 0 });
});

test("each criterion has a request of its own, and one that fails costs no other", async () => {
  const { run, resume, load, judge } = await project({ tone: rubric, warmth: rubric });
  expect(countCalls(await load(["kind a"]))).toMatchObject({ calibrationCalls: 60, judgeCalls: 2 });
  judge.grade = (shown) =>
    shown.input && shown.criterionId === "tone" ? new Response("", { status: 400 }) : sound(shown);
  expect(await run(["kind a"])).toMatchObject({ exit: 12, requests: 60 + 2 });
  judge.grade = sound;
  expect(await resume()).toMatchObject({ exit: 0, requests: 20 + 1 });
  expect(judge.asked.at(-1)).toBe("tone: kind a");
});

test("each shard is checked", async () => {
  const { run, judge } = await project();
  await run(["kind a", "kind b"]);
  judge.grade = lenient;
  const shard = { index: 2, count: 2 };
  expect(await run(["rude a", "rude b"], { shard })).toMatchObject({ exit: 11 });
});
