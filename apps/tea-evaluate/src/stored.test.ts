import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { withJudge } from "./run.fixtures.js";

/** A copy of a folder that a release wrote. None is ever regenerated: they stand for users' own. */
function stored(name, env = {}) {
  const cwd = tempFolder();
  cpSync(join(repositoryRoot, "apps/tea-evaluate/stored", name), cwd, { recursive: true });
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  return {
    env,
    write: (files) => writeFiles(cwd, files),
    edit: (file, change) => writeFiles(cwd, { [file]: change(read(file)) }),
    tea: async (...args) =>
      JSON.parse((await teaEvaluate([...args, "--json"], { cwd, env })).stdout),
    /** A baseline is a copy of a run, so it serves as one. */
    restoreRun() {
      const { invocationId } = JSON.parse(read("baseline/run.json"));
      cpSync(join(cwd, "baseline"), join(cwd, "runs", invocationId), { recursive: true });
      return JSON.parse(read("baseline/score.json"));
    },
  };
}

const outcomesOf = ({ verdict, probes }) => ({
  verdict,
  probes: probes.map(({ probeId, state, passRate }) => ({ probeId, state, passRate })),
});

const UNCHANGED = { exitCode: 0, status: "compared", regressions: [], improvements: [] };

test.each(["v1", "v1-checks", "v1-judged", "v1-command"])(
  "the run in %s scores as it did",
  async (name) => {
    const project = stored(name);
    const score = project.restoreRun();
    expect(outcomesOf(await project.tea("score"))).toEqual(outcomesOf(score));
  },
);

test("a baseline is compared with a new run, not with itself", async () => {
  const project = stored("v1");
  await withJudge(project);
  const run = await project.tea("run");
  expect(run).toMatchObject({ exitCode: 0, verdict: "PASS" });
  expect(await project.tea("compare")).toMatchObject({
    ...UNCHANGED,
    runDirectory: run.runDirectory,
  });
});

test("a baseline's unnamed cases and checks are all paired, and show a regression", async () => {
  const project = stored("v1-checks", { DESK_REGION: "north" });
  expect(await project.tea("run")).toMatchObject({ exitCode: 0 });
  expect(await project.tea("compare")).toMatchObject({
    ...UNCHANGED,
    rateChanges: [{ cases: 5, baseline: 0.6, current: 0.6 }],
    notes: [],
  });

  const check = { kind: "evaluate", id: "replay", placement: { tier: "pr" } };
  project.write({ "ci/evaluation-ci-plan.json": { checks: [check] } });
  expect(await project.tea("ci", "--tier", "pr")).toMatchObject({
    checks: [{ id: "replay", exit: 0 }],
  });

  project.edit("desk.sh", (script) => script.replace('"days": 2', '"days": 20'));
  await project.tea("run");
  expect(await project.tea("compare")).toMatchObject({
    exitCode: 2,
    regressions: [{ expectationId: "expect-2" }, { expectationId: "expect-6" }],
  });
});

test("a judge's stored answers are reused, and its grades compared", async () => {
  const project = stored("v1-judged");
  const run = await project.tea("run");
  expect(run.exitCode).toBe(0);
  expect(run.spending.storedAnswers).toBeGreaterThanOrEqual(4);
  expect(await project.tea("compare")).toMatchObject({
    ...UNCHANGED,
    rateChanges: [{ cases: 4, expectations: [{ cases: 4 }, { cases: 4 }] }],
    notes: [],
  });
});

test("a command evaluator's baseline replays, and is compared", async () => {
  const project = stored("v1-command");
  expect(await project.tea("ci", "--tier", "pr")).toMatchObject({
    exitCode: 0,
    checks: [{ id: "replay", warnings: [] }],
  });
  expect(await project.tea("run")).toMatchObject({ exitCode: 0 });
  expect(await project.tea("compare")).toMatchObject(UNCHANGED);
});

test("an unfinished run is read, and finished", async () => {
  const project = stored("v1-unfinished");
  const { state, trials } = await project.tea("status");
  expect({ state, trials }).toEqual({
    state: "incomplete",
    trials: { done: 2, open: 1, planned: 3 },
  });
  expect(await project.tea("run", "--resume")).toMatchObject({ verdict: "PASS" });
});

test("shards are merged", async () => {
  expect(await stored("v1-shards").tea("merge", "shards")).toMatchObject({
    verdict: "PASS",
    probes: [{ passRate: 0.75 }],
  });
});

test("a mutation run is printed again", async () => {
  const { exitCode, mutants } = await stored("v1-mutation").tea("mutate", "--resume");
  expect(exitCode).toBe(0);
  expect(mutants.map(({ status }) => status).sort()).toEqual([
    "killed",
    "killed",
    "survived",
    "survived",
  ]);
});
