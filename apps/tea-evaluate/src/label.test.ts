import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { readTable } from "@plumbline/io";
import { LabelView } from "@plumbline/reports";
import { repositoryRoot, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { drawSample, findOutputs, LabelBook, Labelling } from "@plumbline/trials";
import { expect, onTestFinished, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const range = (length) => Array.from({ length }, (_, index) => index);
const outputOf = (n) => (n % 4 === 0 ? `=who knows ${n}` : `accepted ${n}`);
const truth = (response) => Number(response.includes("accepted"));

/** Sixty recorded outputs, of which three in four name a verdict, and no label file. */
function unlabelledProject() {
  const cases = range(60).map((n) => ({ id: `c${n}`, input: `ask ${n}`, output: outputOf(n) }));
  const project = refundProject({ ...RUBRIC, target: "recorded", cases, defects: [] });
  rmSync(join(project.folder, "labels.csv"));
  return { ...project, cases };
}

/** Fills in a sheet as a colleague's spreadsheet would save it: sorted, and with semicolons. */
async function fillIn(sheet, levelOf) {
  const { rows } = await readTable(sheet, { required: ["item"] });
  const lines = rows.map(({ cells }) => `${cells.get("item")};${levelOf(cells.get("response"))}`);
  writeFileSync(sheet, ["Item;Level", ...lines.sort()].join("\r\n"));
}

async function labelBySheet(project, ...flags) {
  const sheet = join(tempFolder(), "sheet.csv");
  await project.tea("label", "--export", sheet, ...flags);
  await fillIn(sheet, truth);
  return { sheet, ...(await project.tea("label", "--import", sheet)) };
}

test("from no labels to a corrected rate, which holds only for the target it was drawn from", async () => {
  const project = unlabelledProject();
  await withJudge(project, truth);
  expect((await project.tea("run")).stderr).toContain("label --collect");
  const { sheet, json } = await labelBySheet(project, "--collect", "--size", "40");
  expect(json.added).toBe(40);
  expect((await project.tea("label", "--import", sheet)).json).toMatchObject({
    added: 0,
    known: 40,
  });

  const rateOfRun = async () => (await project.tea("run")).json.passRates[0];
  const rate = await rateOfRun();
  expect(rate).toMatchObject({ judged: { rate: 0.75 }, labels: { count: 40, drawn: "random" } });
  expect(rate.corrected.method).toBe("ppi++");

  const reworded = ({ output, ...rest }, n) => ({ ...rest, output: n % 3 ? output : `${output}!` });
  project.edit({ cases: project.cases.map(reworded) });
  const stale = await rateOfRun();
  expect(stale.corrected.method).toBe("rogan-gladen");
  expect(stale.notes.join()).toContain("the target has changed");

  // Only the outputs that changed need a new label, and the run need not be repeated.
  expect((await labelBySheet(project, "--size", "40")).json.added).toBeLessThan(20);
  const { latestRun } = (await project.tea("calibrate")).json;
  expect(latestRun.passRates[0].labels).toEqual({ count: 40, drawn: "random" });

  project.edit({ cases: project.cases.slice(1).map(reworded) });
  expect((await rateOfRun()).notes.join()).toContain("the cases have changed");
});

test("a sheet holds no formula, is never overwritten, and is refused whole for its faults", async () => {
  const project = unlabelledProject();
  const sheet = join(tempFolder(), "sheet.csv");
  await project.tea("label", "--collect", "--export", sheet);
  expect(readFileSync(sheet, "utf8")).toContain("'=who knows");
  expect(readFileSync(sheet, "utf8")).not.toMatch(/,"?=/);
  expect((await project.tea("label", "--export", sheet)).exitCode).toBe(64);

  await fillIn(sheet, (response) => (truth(response) ? 1 : "no"));
  const refusal = await project.tea("label", "--import", sheet);
  expect(refusal.exitCode).toBe(10);
  expect(refusal.json.problems.length).toBeGreaterThan(1);
  expect(() => readFileSync(join(project.folder, "labels.csv"))).toThrow("ENOENT");
});

test("keys label, skip and undo, and a second sitting goes on with the sample", async () => {
  const project = unlabelledProject();
  expect((await project.tea("label")).json.error).toContain("needs a terminal");
  await project.tea("label", "--collect", "--export", join(tempFolder(), "unused.csv"));
  const book = await LabelBook.open(project.folder);
  onTestFinished(() => book.close());
  const sampleNow = async () => {
    const { evaluation } = await loadEvaluation(project.folder, { labelsOptional: true });
    return drawSample(await findOutputs(project.folder), evaluation.criteria, 5);
  };
  const sit = async (keys) => {
    const screen = { keys, size: () => ({ rows: 24, columns: 80 }), render: () => [], draw() {} };
    await new LabelView(new Labelling(await sampleNow(), book), screen).run();
    return (await sampleNow()).map(({ level }) => level ?? "-").join("");
  };
  expect(await sit("1uu")).toBe("-----");
  expect(await sit("1s70u1q0")).toBe("1-1--");
  expect(await sit("0001")).toBe("10100");
});

test("inline labels are copied to a file, with the line to change", async () => {
  const labels = range(2).map((level) => ({ response: `answer ${level}`, level }));
  const rubrics = { "one-verdict": { ...RUBRIC.rubrics["one-verdict"], labels } };
  const project = refundProject({ ...RUBRIC, rubrics });
  const { json } = await project.tea("label", "--export", "sheet.csv");
  expect(json.error).toContain('"labels: one-verdict.labels.csv"');
  expect(readFileSync(join(project.folder, "one-verdict.labels.csv"), "utf8")).toContain(
    "answer 1,1",
  );
});

test("a long form's JSON labels gain the whole channel, and its text can be stressed", async () => {
  const root = tempFolder();
  cpSync(join(repositoryRoot, "examples/long-form"), root, { recursive: true });
  const cwd = join(root, "evaluation");
  const manifest = JSON.parse(readFileSync(join(cwd, "evaluation.json"), "utf8"));
  writeFileSync(join(cwd, "evaluation.json"), JSON.stringify({ ...manifest, confinement: false }));
  const [{ rubricId, criterionId }] = (await loadEvaluation(cwd)).evaluation.criteria;
  const items = [{ rubricId, criterionId, response: '{"message":"Hello."}', expectedLevel: 0 }];
  rmSync(join(cwd, "policy/judge-calibration.jsonl"));
  writeFileSync(join(cwd, "policy/judge-calibration.json"), JSON.stringify({ items }));
  const tea = async (...args) =>
    JSON.parse((await teaEvaluate([...args, "--json"], { cwd })).stdout);

  await tea("label", "--collect", "--export", "sheet.csv");
  await fillIn(join(cwd, "sheet.csv"), () => 1);
  expect(await tea("label", "--import", "sheet.csv")).toMatchObject({ added: 1 });
  const [{ items: studied, stress }] = (await tea("calibrate", "--stress")).judges[0].criteria;
  expect(JSON.parse(studied[1].response)).toHaveProperty("message");
  expect(studied[1]).toMatchObject({ actual: 1, drawnFrom: { population: expect.any(String) } });
  expect(stress.attempts).toHaveLength(4);
});
