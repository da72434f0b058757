import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";
import { recordedProject } from "./state.fixtures.js";

const planOf = (tiers) => ({
  "ci/evaluation-ci-plan.json": {
    checks: Object.entries(tiers).flatMap(([tier, ids]) =>
      ids.map((id) => ({ kind: "evaluate", id, placement: { tier } })),
    ),
  },
});

test("a regression exits 2, and a FAIL becomes the baseline only by force", async () => {
  const project = refundProject({ defects: [] });
  await project.tea("run");
  expect(await project.tea("compare")).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("compare --accept"),
    json: { status: "first-run" },
  });
  expect((await project.tea("compare", "--accept")).exitCode).toBe(0);

  project.write({ "limit.txt": "50" });
  await project.tea("run");
  expect((await project.tea("compare", "--accept")).exitCode).toBe(10);
  const comparison = await project.tea("compare");
  expect(comparison.exitCode).toBe(2);
  expect(comparison.json.regressions).toContainEqual(expect.objectContaining({ caseId: "c100" }));
  expect((await project.tea("compare", "--accept", "--force")).exitCode).toBe(0);
  expect((await project.tea("compare")).exitCode).toBe(0);
  expect(await project.tea("compare", "--against", comparison.json.baselineId)).toMatchObject({
    exitCode: 2,
    json: { rateChanges: [{ cases: 3, worse: 1, moreThanNoise: false }] },
  });
});

test("the expectation that broke is named in the terminal and in the reports", async () => {
  const project = recordedProject(["yes", "yes", "yes"]);
  await project.tea("run");
  await project.tea("compare", "--accept");
  project.answer(["yes", "no", "yes"]);
  const run = await project.tea("run", "--report-dir", "out");
  expect(run.stderr).toMatch(/Baseline +1 case got worse/);
  for (const name of ["summary.md", "report.html"])
    expect(project.read(`out/${name}`)).toMatch(/equals: .*passed and now fails/);
  const { exitCode, stderr } = await project.tea("compare");
  expect(exitCode).toBe(2);
  expect(stderr).toContain('c1: `equals: "yes"` passed and now fails');
});

test("an older run stands in neither for one that did not start nor for changed files", async () => {
  const project = recordedProject();
  const { invocationId } = (await project.tea("run")).json;
  const exitsOf = (...commands) =>
    Promise.all(commands.map(async (words) => (await project.tea(...words)).exitCode));
  project.answer(["no", "no"]);
  expect(await exitsOf(["compare"], ["score"])).toEqual([10, 0]);

  project.write({ "cases.jsonl": "{" });
  expect((await project.tea("run")).exitCode).toBe(10);
  project.answer(["yes", "yes"]);
  expect(await exitsOf(["compare"], ["compare", "--accept"], ["score"])).toEqual([10, 10, 10]);
  expect(await exitsOf(["compare", "--run", invocationId])).toEqual([0]);
  await project.tea("run");
  expect(await exitsOf(["compare"])).toEqual([0]);
});

test("another tool's baseline is refused with the way to replace it", async () => {
  const project = refundProject();
  project.write({ "baseline/baseline.json": { schemaVersion: 1 } });
  await project.tea("run");
  const refusal = await project.tea("compare");
  expect(refusal.exitCode).toBe(10);
  expect(refusal.stderr).toContain("compare --accept");
  expect((await project.tea("compare", "--accept")).exitCode).toBe(0);
});

test("a project's own baseline folder is never replaced", async () => {
  const project = refundProject({ defects: [] });
  project.write({ "baseline/model.py": "precious" });
  await project.tea("run");
  expect((await project.tea("compare", "--accept", "--force")).exitCode).toBe(10);
  expect(readFileSync(join(project.folder, "baseline/model.py"), "utf8")).toBe("precious");
});

test("evaluations in one folder keep their runs and baselines apart", async () => {
  const project = refundProject({ defects: [] });
  const cases = [{ output: "no", expect: { equals: "yes" } }];
  project.write({ "other.yaml": { target: "recorded", cases } });
  const other = (...args) => project.tea(...args, "--evaluation", "other.yaml");
  await other("run");
  await project.tea("run");
  await project.tea("compare", "--accept");
  const { json, stderr } = await other("compare");
  expect(json).toMatchObject({ status: "first-run", verdict: "FAIL" });
  expect(stderr).not.toContain("--accept");
});

test("the pr tier needs a baseline, calls nothing, and exits 13 when the baseline was edited", async () => {
  const project = refundProject();
  project.write(planOf({ pr: ["check", "replay", "oracle-agreement"] }));
  expect((await project.tea("ci", "--tier", "pr")).exitCode).toBe(64);
  await project.tea("run");
  await project.tea("compare", "--accept");
  const calls = project.calls();
  expect((await project.tea("ci", "--tier", "pr")).exitCode).toBe(0);
  expect(project.calls()).toEqual(calls);

  appendFileSync(join(project.folder, "baseline/trials.jsonl"), "\n");
  const tier = await project.tea("ci", "--tier", "pr");
  expect(tier.exitCode).toBe(13);
  expect(tier.json.checks).toHaveLength(3);
});

test("live tiers ask the judge afresh, and a missed defect blocks only a release", async () => {
  const project = refundProject({
    ...RUBRIC,
    defects: [{ file: "limit.txt", find: "100", replace: "101" }],
  });
  const checks = ["judge-calibration", "twin-run"];
  project.write(planOf({ scheduled: checks, release: checks }));
  const judge = await withJudge(project);

  const scheduled = await project.tea("ci", "--tier", "scheduled");
  const bought = judge.requests.length;
  expect(scheduled.exitCode).toBe(0);
  expect(scheduled.json.checks[1].warnings).not.toEqual([]);
  expect((await project.tea("ci", "--tier", "release")).exitCode).toBe(2);
  expect(judge.requests).toHaveLength(2 * bought);
});

test("a baseline older than the cases warns on every tier, and blocks a release", async () => {
  const project = refundProject({ defects: [] });
  project.write(planOf({ pr: ["check"], release: ["judge-calibration"] }));
  await project.tea("run");
  await project.tea("compare", "--accept");
  expect((await project.tea("ci", "--tier", "release")).json.checks).toHaveLength(1);

  project.edit({ cases: [{ input: "7", expect: { contains: "accepted" } }] });
  expect(await project.tea("ci", "--tier", "pr")).toMatchObject({
    exitCode: 0,
    json: { checks: [{}, { id: "current-baseline", warnings: [expect.stringMatching(/accept/)] }] },
  });
  expect((await project.tea("ci", "--tier", "release")).exitCode).toBe(11);
  expect(await project.tea("ci", "--tier", "merge")).toMatchObject({
    exitCode: 0,
    json: { checks: [] },
  });
});

test("a strength comparison does not pass a target that fails", async () => {
  const project = refundProject({ defects: [] });
  project.write({ ...planOf({ scheduled: ["strength-comparison"] }), "limit.txt": "50" });
  expect((await project.tea("ci", "--tier", "scheduled")).exitCode).toBe(2);
});
