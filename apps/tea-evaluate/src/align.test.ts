import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendLabels, loadEvaluation } from "@plumbline/contracts";
import { loopbackJudge, teaEvaluate, tempFolder } from "@plumbline/test-support";
import {
  alignEvaluation,
  calibrateEvaluation,
  drawSample,
  LabelBook,
  passRates,
  runEvaluation,
  studyCalibration,
} from "@plumbline/trials";
import { expect, test } from "vitest";

const RUBRIC = `rubrics:
  helpful:   # our house style
    question: Does the reply help?
    levels: { 0: It does not., 1: It does. }
    labels: labels.csv # from the pilot
`;
const YAML = `# Support replies\n${RUBRIC}\n# Strict on purpose\njudge: { minimumAgreement: 0.85 }\n`;
const LENIENT = "judge: { minimumAgreement: 0.5, everyLevel: false }\n";
const GUIDANCE = "A reply that only refers the customer elsewhere is level 0.";

const KINDS = ["Solved", "Solved", "Refer", "Refer", "Rude"];
const replyTo = (n) => `${KINDS[n % 5]} ticket ${n}`;
const levelOf = (reply) => Number(reply.startsWith("Solved"));
const labelLines = (from, to) =>
  Array.from({ length: to - from }, (_, at) => replyTo(from + at))
    .map((reply, at) => `question ${from + at},${reply},${levelOf(reply)}\n`)
    .join("");
const folderOf = (labels = 50, files = {}) =>
  tempFolder({
    "evaluation.yaml": YAML,
    "labels.csv": `input,response,level\n${labelLines(0, labels)}`,
    ...files,
  });

const rubricIn = ({ user }) => {
  const [, json] = user.split("Rubrics and evidence (JSON):");
  return json && JSON.parse(json).rubrics[0];
};
const byExample = ({ examples = [] }) =>
  examples.some(({ evidence, score }) => evidence.startsWith("Refer") && score === 0);

/** It passes a referral until `learns` says that the rubric has taught it not to. */
function judgeThat(learns, advice = "I would rather not say.") {
  return loopbackJudge((request) => {
    const rubric = rubricIn(request);
    if (!rubric) return typeof advice === "function" ? advice() : advice;
    const [{ criterionId, evidence }] = rubric.criteria;
    const score = evidence.startsWith("Refer")
      ? Number(!learns(rubric, evidence))
      : levelOf(evidence);
    return { scores: [{ rubricId: rubric.rubricId, criterionId, note: "Seen.", score }] };
  });
}

const load = (folder) => loadEvaluation(folder, { rubricsOnly: true });
const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const edit = (folder, name, change) =>
  writeFileSync(join(folder, name), change(read(folder, name)));
const align = async (folder, { env }, options) =>
  (await alignEvaluation(await load(folder), { env, ...options })).rubrics[0];
const calibrated = async (folder, { env }) =>
  studyCalibration(await calibrateEvaluation(await load(folder), { env })).judges[0].criteria[0];
const responsesOf = (labels) => labels.map(({ response }) => response);

test("takes a failing judge through the gate, on labels that it never saw", async () => {
  const cwd = folderOf();
  const judge = await judgeThat(({ guidance }) => guidance === GUIDANCE, { guidance: GUIDANCE });
  const tea = (...args) => teaEvaluate(args, { cwd, env: judge.env });

  const tried = await tea("align");
  expect(tried.stdout).toMatch(/Before +60(\.0)?% \(15 of 25/);
  expect(tried.stdout).toContain("tea-evaluate align --write");
  expect(tried.stdout).toMatch(/Models +\d+ requests/);
  expect(readdirSync(cwd).sort()).toEqual(["evaluation.yaml", "labels.csv", "runs"]);
  expect(read(cwd, "evaluation.yaml")).toBe(YAML);

  const paid = judge.requests.length;
  const { rubrics } = JSON.parse((await tea("align", "--write", "--json")).stdout);
  expect(rubrics).toMatchObject([{ id: "helpful", after: 1, adopted: true, attempt: 1 }]);
  expect(read(cwd, "evaluation.yaml")).toBe(
    YAML.replace("pilot\n", `pilot\n    guidance: ${GUIDANCE}\n    tunedOn: helpful.tuned.json\n`),
  );
  const { exitCode, judges } = JSON.parse((await tea("calibrate", "--json")).stdout);
  expect(exitCode).toBe(0);
  expect(judges[0].criteria[0]).toMatchObject({
    statistics: { agreement: { k: 25, n: 25 } },
    uncountedLabels: 25,
  });
  expect(judge.requests).toHaveLength(paid);

  const [{ labels }] = (await load(cwd)).evaluation.criteria;
  const teaching = judge.requests.map((one) => (rubricIn(one) ? rubricIn(one).examples : one.user));
  for (const response of responsesOf(labels))
    expect(JSON.stringify(teaching)).not.toMatch(new RegExp(`${response}\\b`));
});

test.each([
  ["prose", "I would rather not say."],
  ["a placeholder that no case fills", { guidance: "Mind {{tone}}." }],
  ["a refused request", () => Response.json({ error: { message: "No." } }, { status: 400 })],
])("tries the examples alone when the guidance is %s", async (_, advice) => {
  const [folder, judge] = [folderOf(), await judgeThat(byExample, advice)];
  const found = await align(folder, judge, { write: true });
  expect(found).toMatchObject({ adopted: true, after: 1, guidanceProblem: expect.any(String) });
  const [{ guidance, examples, labels }] = (await load(folder)).evaluation.criteria;
  expect(guidance).toBeUndefined();
  expect(responsesOf(examples)).toEqual(responsesOf(found.candidate.examples));
  expect(responsesOf(labels).filter((one) => responsesOf(examples).includes(one))).toEqual([]);
});

test("a judge that only remembers its examples is not adopted, and nothing is written", async () => {
  const remembers = ({ examples = [] }, evidence) =>
    examples.some((one) => one.evidence === evidence);
  const folder = folderOf();
  const found = await align(folder, await judgeThat(remembers), { write: true });
  expect(found).toMatchObject({ adopted: false, after: found.before, written: [] });
  expect(found.confirmation.result).toBe("within-noise");
  expect(read(folder, "evaluation.yaml")).toBe(YAML);
});

test("no seed, new label or clone moves a label that was held back, and each try is stricter", async () => {
  const [folder, judge] = [folderOf(), await judgeThat(byExample)];
  const heldBack = () => JSON.parse(read(folder, "runs/label-splits/helpful.json")).heldBack;
  await align(folder, judge);
  const first = heldBack();
  expect(await align(folder, judge, { seed: "other" })).toMatchObject({
    attempt: 1,
    labels: { placedEarlier: 50 },
  });
  appendFileSync(join(folder, "labels.csv"), labelLines(50, 70));
  const second = await align(folder, judge, { seed: "third", write: true });
  expect(second).toMatchObject({ attempt: 2, adopted: true, labels: { heldBack: 35 } });
  expect(second.confirmation.gain.threshold).toBeCloseTo(0.0111);
  expect(heldBack()).toEqual(expect.arrayContaining(first));

  const saved = heldBack();
  rmSync(join(folder, "runs"), { recursive: true });
  expect(await align(folder, judge, { seed: "fourth" })).toMatchObject({ attempt: 3, misses: 0 });
  expect(heldBack()).toEqual(saved);
});

test("tuned labels stay out when their file is sorted or loses a column, and their record must stay", async () => {
  const [folder, judge] = [folderOf(), await judgeThat(byExample)];
  await align(folder, judge, { write: true });
  edit(folder, "labels.csv", (text) => {
    const [header, ...rows] = text
      .trim()
      .replace(/^[^,]*,/gm, "")
      .split("\n");
    return [header, ...rows.reverse()].join("\r\n").replaceAll(",", ";");
  });
  expect((await calibrated(folder, judge)).statistics.n).toBe(25);
  rmSync(join(folder, "helpful.tuned.json"));
  await expect(load(folder)).rejects.toThrow(/helpful.tuned.json.*restore it/);
});

test("a correction after seeing the judge does not raise its agreement", async () => {
  const corrections = "question 2,Refer ticket 2,1,yes\nquestion 99,Refer ticket 99,1,yes\n";
  const blind = labelLines(0, 10).replaceAll("\n", ",\n");
  const folder = folderOf(0, {
    "labels.csv": `input,response,level,afterJudge\n${blind}${corrections}`,
  });
  const { statistics, items, uncountedLabels } = await calibrated(
    folder,
    await judgeThat(byExample),
  );
  expect(statistics.agreement).toMatchObject({ k: 6, n: 10 });
  expect(items[2]).toMatchObject({ expected: 0, correctedLevel: 1 });
  expect(uncountedLabels).toBe(1);
});

test("a correction is of its own case, and an example of its own input", async () => {
  const rows = ["a,Yes.,1,A,", "a,Yes.,0,B,", "b,Yes.,0,C,", "a,Yes.,0,A,yes", "a,Yes.,1,A,yes"];
  const folder = folderOf(0, {
    "evaluation.yaml": `${RUBRIC}    examples: [{ response: Yes., level: 1 }]\n`,
    "labels.csv": `input,response,level,drawnFromCase,afterJudge,drawnFromRun\n${rows.join(",r\n")},r\n`,
  });
  const [{ labels }] = (await load(folder)).evaluation.criteria;
  expect(labels.map((one) => one.correctedLevel ?? one.expectedLevel)).toEqual([1, 0, 0]);
});

test("a judge that gives no usable answers leaves align incomplete", async () => {
  const { env } = await loopbackJudge(() => "Hard to say.");
  expect(await alignEvaluation(await load(folderOf(10)), { env })).toMatchObject({
    rubrics: [],
    incomplete: expect.stringContaining("no usable answer for 5 of 5 labels"),
  });
});

test("a spent budget ends with the cost, and the next try goes on from there", async () => {
  const [cwd, judge] = [folderOf(), await judgeThat(byExample)];
  const args = ["align", "--json", "--max-requests", "10"];
  const stopped = JSON.parse((await teaEvaluate(args, { cwd, env: judge.env })).stdout);
  expect(stopped).toMatchObject({ exitCode: 12, rubrics: [], spending: { requests: 10 } });
  const { spending } = await alignEvaluation(await load(cwd), { env: judge.env });
  expect(spending.storedAnswers).toBeGreaterThanOrEqual(10);
});

test("the labels held back are still a random sample, and alone correct the rate", async () => {
  const cases = Array.from({ length: 200 }, (_, n) => ({
    id: `c${n}`,
    input: `question ${n}`,
    output: n % 10 === 0 ? `Refer, slyly, ticket ${n}` : replyTo(n),
  }));
  const settings = "target: recorded\ncases: cases.json\nexpect: [{ rubric: helpful }]\n";
  const folder = folderOf(5, {
    "evaluation.yaml": `${settings}minimumPassRate: 0.38\n${LENIENT}${RUBRIC}`,
    "cases.json": cases,
  });
  const judge = await judgeThat((rubric, evidence) => byExample(rubric) && !/slyly/.test(evidence));
  const run = async () => runEvaluation(await loadEvaluation(folder), { env: judge.env });
  const first = await run();
  const book = await LabelBook.open(folder);
  const sample = drawSample(first, first.evaluation.criteria, 120);
  await book.add(sample.map((item) => ({ item, level: levelOf(item.evidence) })));
  book.close();
  expect((await align(folder, judge, { write: true })).adopted).toBe(true);

  const passed = sample.filter(({ evidence }) => !levelOf(evidence));
  const corrections = passed.map(({ row }) => ({ ...row, level: 1, afterJudge: true }));
  const second = await run();
  const [{ judged, corrected, labels }] = passRates(second);
  expect(labels).toEqual({ count: 60, drawn: "random" });
  expect(judged.rate).toBeCloseTo(0.4);
  expect(corrected.method).toBe("ppi++");
  expect(corrected.estimate).toBeGreaterThan(0.25);
  expect(corrected.estimate).toBeLessThan(0.36);
  expect(second.score.verdict).toBe("FAIL");
  const again = drawSample(second, second.evaluation.criteria, 120);
  expect(again.filter(({ level }) => level === undefined).length).toBe(0);

  const [{ examples }] = second.evaluation.criteria;
  const isExample = ({ response }) => responsesOf(examples).includes(response);
  await appendLabels(
    join(folder, "labels.csv"),
    corrections.filter((row) => !isExample(row)),
  );
  expect((await run()).score.verdict).toBe("FAIL");
  edit(folder, "cases.json", () => JSON.stringify(cases.slice(1)));
  const { score, directory } = await run();
  expect(score).toMatchObject({ verdict: "CONCERNS", reasons: [{ code: "labels-doubt-pass" }] });

  appendFileSync(join(directory, "trials.jsonl"), "\n");
  const { exitCode, stdout } = await teaEvaluate(["calibrate"], { cwd: folder, env: judge.env });
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining("rates are left out")]);

  await appendLabels(join(folder, "labels.csv"), corrections.filter(isExample));
  await expect(load(folder)).rejects.toThrow(/examples.jsonl.*correct this example/);
});

test("what align writes is neither seen by the target nor taken for a change in it", async () => {
  const settings =
    "target: { command: find . -type f }\nconfinement: false\ncases: [{ input: a, expect: [{ rubric: helpful }] }]\n";
  const folder = folderOf(50, { "evaluation.yaml": settings + LENIENT + RUBRIC, "app.txt": "" });
  const judge = await judgeThat(byExample);
  const seen = async () => {
    const loaded = await loadEvaluation(folder);
    const { manifest, results, recordOf } = await runEvaluation(loaded, {
      env: { ...process.env, ...judge.env },
    });
    return [manifest.provenance.treeDigest, recordOf(results[0]).transcript.steps[0].output];
  };
  const before = await seen();
  expect((await align(folder, judge, { write: true })).written).toHaveLength(3);
  expect(await seen()).toEqual(before);
  expect(read(folder, "runs/.gitignore")).toContain("/label-splits/");
});

test("guidance is filled for each response, as the question is", async () => {
  const labels = "response,level,region\nSolved,1,Peru\nRude,0,Chad\n";
  const yaml = `${RUBRIC}    guidance: Apply the law of {{region}}.\n`;
  const judge = await judgeThat(byExample);
  await calibrated(folderOf(0, { "evaluation.yaml": yaml, "labels.csv": labels }), judge);
  expect(judge.requests.map((one) => rubricIn(one).guidance).sort()).toEqual([
    "Apply the law of Chad.",
    "Apply the law of Peru.",
  ]);
});

test.each([
  ["inputs", /question \d+/g],
  ["responses", /ticket \d+/g],
])("tuned labels stay out after an edit to their %s", async (_, part) => {
  const [folder, judge] = [folderOf(), await judgeThat(byExample)];
  await align(folder, judge, { write: true });
  edit(folder, "labels.csv", (text) => text.replace(part, "$&!"));
  expect((await load(folder)).evaluation.criteria[0].labels).toHaveLength(25);
});

test("--write refuses a rubric that it cannot edit before it asks anything", async () => {
  const yaml = `${RUBRIC}    examples: [{ response: Solved, level: 1 }]\n`;
  const judge = await judgeThat(byExample);
  const aligning = align(folderOf(50, { "evaluation.yaml": yaml }), judge, { write: true });
  await expect(aligning).rejects.toThrow("lists its examples inline");
  expect(judge.requests).toEqual([]);
});
