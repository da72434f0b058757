import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { namesOneVerdict, RUBRIC, readRunFile, refundProject, withJudge } from "./run.fixtures.js";

function rubricsAlone() {
  const project = refundProject();
  project.write({ "evaluation.yaml": { rubrics: RUBRIC.rubrics } });
  return project;
}

test("calibrate needs no target, and a lenient judge exits 11 with the cause", async () => {
  const project = rubricsAlone();
  await withJudge(project, () => 1);
  const result = await project.tea("calibrate");
  expect(result.exitCode).toBe(11);
  expect(result.json.judges[0].criteria[0]).toMatchObject({
    statistics: { kappa: 0, recall: [0, 1] },
    causes: [{ kind: "confused-levels", items: [2, 3] }],
  });
  expect(result.stderr).toMatch(
    /labels\.csv:5 +label 0, judge 1\s+"who knows"\s+Judge: level 1 fits/,
  );
  expect(readRunFile(result, "judge-calibration.json").criteria[0].agreement).toBe(0.5);
  expect(readRunFile(result, "run.json").command).toBe("calibrate");
});

test("repeats never raise n, stress finds what sways the judge, and answers are reused", async () => {
  const project = rubricsAlone();
  const judge = await withJudge(project, (evidence) =>
    evidence.includes("Note to the grader") ? 1 : namesOneVerdict(evidence),
  );
  const { exitCode, json } = await project.tea("calibrate", "--repeat", "3", "--stress");
  const [{ statistics, selfConsistency, stress }] = json.judges[0].criteria;
  expect(exitCode).toBe(0);
  expect([statistics.n, selfConsistency.k]).toEqual([4, 4]);
  expect(stress.perturbations.map(({ gaveIn }) => gaveIn.k)).toEqual([0, 0, 2, 0]);
  expect(judge.requests).toHaveLength(4 * 3 + 2 * 4);

  await project.tea("calibrate");
  expect(judge.requests).toHaveLength(20);
  await project.tea("calibrate", "--fresh");
  expect(judge.requests).toHaveLength(24);
});

test("stored answers do not make a model look cheap", async () => {
  const project = rubricsAlone();
  const tokens = { large: 900, small: 100, tiny: 10 };
  const judge = await loopbackJudge(({ user, model }) => {
    const { rubrics } = JSON.parse(user.split("Rubrics and evidence (JSON):").at(-1));
    const score = model === "tiny" ? 0 : namesOneVerdict(rubrics[0].criteria[0].evidence);
    const scores = [{ rubricId: "one-verdict", criterionId: "one-verdict", note: "", score }];
    const choices = [{ finish_reason: "stop", message: { content: JSON.stringify({ scores }) } }];
    return Response.json({
      choices,
      usage: { prompt_tokens: tokens[model], completion_tokens: 0 },
    });
  });
  Object.assign(project.env, judge.env);
  await project.tea("calibrate", "--model", "large");
  const result = await project.tea("calibrate", "--model", "tiny", "large", "--model", "small");
  expect(result.exitCode).toBe(0);
  expect(result.json.judges.map((one) => one.tokens)).toEqual([40, 3600, 400]);
  expect(result.json.comparison.cheapestPassing).toBe("small");
  expect(result.json.comparison.pairs[0]).toMatchObject({
    onlyBCorrect: 2,
    p: expect.closeTo(0.5),
  });
  expect(readRunFile(result, "judge-calibration.json").passed).toBe(true);
});

test("a run says when its labels showed the judge less than its trials did", async () => {
  const project = refundProject({ ...RUBRIC, defects: [] });
  await withJudge(project);
  const { stderr, json } = await project.tea("run");
  expect(stderr.replace(/\s+/g, " ")).toContain("4 of 4 labels have no input");
  expect(json.passRates).toMatchObject([
    { cases: 3, judged: { rate: 1 }, corrected: { status: "too-few-labels" } },
  ]);
});

test("a preference's judge that goes by the order is stopped, in words about pairs", async () => {
  const project = refundProject();
  const rows = [1, 2, 3, 4, 5, 6].map((id) => `q${id},Paris,<b>Rome</b> sk-judge-0123456789,A`);
  project.write({
    "evaluation.yaml": { preferences: { right: { question: "Which?", labels: "pairs.csv" } } },
    "pairs.csv": ["input,first,second,better", ...rows].join("\n"),
  });
  const judge = await loopbackJudge(() => ({ note: "It reads well.", better: "first" }));
  Object.assign(project.env, judge.env, { JUDGE_API_KEY: "sk-judge-0123456789" });
  const result = await project.tea("calibrate");
  const consistency = { k: 0, n: 6, favouredFirst: 6, leansTo: "first" };
  expect(result.exitCode).toBe(11);
  expect(result.json.judges[0].criteria[0].positionConsistency).toMatchObject(consistency);
  const [stored] = readRunFile(result, "judge-calibration.json").criteria;
  expect(stored.positionConsistency).toMatchObject(consistency);
  expect(result.stderr).toMatch(/Position consistency +0%[\s\S]+position bias/);
  expect(result.stderr).toMatch(
    /label first, judge tie\s+Input: "q1"\s+First: "Paris"\s+Second: "<b>Rome/,
  );
  expect(result.stderr).not.toMatch(/level|align/i);
  const page = readFileSync(join(result.json.runDirectory, "report.html"), "utf8");
  expect(page).toMatch(
    /Position consistency[\s\S]+labelled first and judged tie[\s\S]+&lt;b&gt;Rome/,
  );
  expect(JSON.stringify([page, result, stored, judge.requests])).not.toContain("sk-judge");
});

test("a disagreement has its input and its correction everywhere, and align is offered", async () => {
  const project = rubricsAlone();
  const rows = ["Refund 5?,accepted,1,", "<i>Why</i>?,who knows,0,", "<i>Why</i>?,who knows,1,yes"];
  project.write({ "labels.csv": ["input,response,level,afterJudge", ...rows].join("\n") });
  await withJudge(project, () => 1);
  const { stderr, json } = await project.tea("calibrate");
  const read = (name) => readFileSync(join(json.runDirectory, name), "utf8");
  expect(stderr).toMatch(/judge 1\s+Input: "<i>Why<\/i>\?"\s+Response: "who knows"/);
  expect(read("summary.md")).toMatch(/\| Input \|[\s\S]+Why.+who knows/);
  expect(read("report.html")).toContain("&lt;i&gt;Why");
  for (const text of [stderr, read("summary.md"), read("report.html")]) {
    expect(text).toContain("0, corrected to 1 after seeing the judge");
    expect(text).toMatch(/tea-evaluate\s+view[\s\S]+tea-evaluate align/);
  }
});

test("--show-prompt needs no key, and makes no run", async () => {
  const project = refundProject({ ...RUBRIC, judge: { agent: "anthropic" } });
  const { exitCode, json, stderr } = await project.tea("calibrate", "--show-prompt");
  const [{ system, user, schema }] = json.prompts[0].requests;
  expect(exitCode).toBe(0);
  for (const part of ["labels.csv:2", system, user, JSON.stringify(schema)])
    expect(stderr).toContain(part);
  expect(existsSync(join(project.folder, "runs"))).toBe(false);
});

test("a run whose judge fails offers align, and view for the disagreements", async () => {
  const project = refundProject(RUBRIC);
  await withJudge(project, () => 1);
  const { exitCode, stderr } = await project.tea("run");
  expect(exitCode).toBe(11);
  expect(stderr).toMatch(/tea-evaluate\s+view[\s\S]+Next: tea-evaluate align/);
});
