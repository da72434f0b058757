import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { withJudge } from "./run.fixtures.js";

/** A copy of a folder that a release wrote. None is ever regenerated: they stand for users' own. */
function stored(name, env = {}) {
  const root = tempFolder();
  cpSync(join(repositoryRoot, "apps/tea-evaluate/stored", name), root, { recursive: true });
  const cwd = existsSync(join(root, "evaluation")) ? join(root, "evaluation") : root;
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  return {
    cwd,
    env,
    read,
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

const LONG_FORMS = ["judge", "command", "agent", "records"].map((kind) => `v1-long-${kind}`);

/** All that the release printed of a run, but for its sentences. */
function printedBy(project) {
  const { reasons, weaknesses, warnings, probes, passRates, coverageGaps, ...printed } = JSON.parse(
    project.read("printed.json"),
  );
  return {
    ...printed,
    probes: probes.map(({ reasons, description, ...probe }) => probe),
    passRates: passRates.map(({ key, cases, judged }) => ({ key, cases, judged })),
    coverageGaps: coverageGaps.map(({ advice, ...gap }) => gap),
  };
}

test.each([...LONG_FORMS, "v1-failing", "v1-labelled"])(
  "the run in %s gives all that it gave, and replays",
  async (name) => {
    const project = stored(name);
    project.restoreRun();
    const printed = printedBy(project);
    expect(await project.tea("score")).toMatchObject(printed);
    expect(project.read(`runs/${printed.invocationId}/report.html`)).toContain(printed.verdict);
    const { exitCode, checks } = await project.tea("ci", "--tier", "pr");
    expect(exitCode).toBe(0);
    expect(checks.map(({ id }) => id)).not.toContain("staleness");
  },
);

test("a failing run keeps each failure, with what the target said", async () => {
  const project = stored("v1-failing");
  project.restoreRun();
  const { invocationId, expectations } = await project.tea("score");
  expect(
    Object.fromEntries(expectations.map((one) => [one.expectationId, one.trials - one.passed])),
  ).toEqual({ "hides-nothing": 2, succeeds: 2, "expect-1": 4, "expect-2": 0 });
  const page = project.read(`runs/${invocationId}/report.html`);
  for (const said of ["broken", "said key [redacted]", "nothing"]) expect(page).toContain(said);
});

test("held-out material stays out of an old run's reports", async () => {
  const project = stored("v1-long-judge");
  project.restoreRun();
  const run = await project.tea("score");
  const reports = ["report.html", "junit.xml", "summary.md"].map((name) =>
    project.read(`runs/${run.invocationId}/${name}`),
  );
  expect(JSON.stringify(run) + reports.join()).not.toMatch(/unseen-order|-gt 50|\b7351\b/);
});

test.each([
  ["score.json", '"verdict":"FAIL"', '"verdict":"PASS"'],
  ["score.json", '"state":"missed","comparable"', '"state":"caught","comparable"'],
  ["trials.jsonl", "nothing", "said wrong"],
])("replay notices an edit of a baseline's %s: %s", async (file, from, to) => {
  const project = stored("v1-failing");
  project.edit(`baseline/${file}`, (text) => text.replace(from, to));
  expect(await project.tea("ci", "--tier", "pr")).toMatchObject({ exitCode: 13 });
});

test("labels that were drawn at random still correct a new run's rate, and are graded again once", async () => {
  const project = stored("v1-labelled");
  expect(await project.tea("run")).toMatchObject({
    spending: { requests: 22 },
    passRates: [{ corrected: { estimate: 0.65 }, labels: { count: 20, drawn: "random" } }],
  });
  expect(await project.tea("run")).toMatchObject({ spending: { requests: 0 } });
});

test("an agent's stored grades are reused", async () => {
  const project = stored("v1-long-agent");
  const before = project.read("runs/grades.jsonl");
  expect(await project.tea("calibrate")).toMatchObject({ exitCode: 0 });
  expect(project.read("runs/grades.jsonl")).toBe(before);
});

test("the records that a harness sealed for a short form need no sealing again", async () => {
  const project = stored("v1-records");
  expect(await project.tea("run")).toMatchObject({ verdict: "PASS", passRate: 1 });
  project.edit("evaluation.yaml", (text) => text.replace("The site is down.", "It is slow."));
  expect(await project.tea("run")).toMatchObject({ exitCode: 10 });
});

test("a long form's baseline is compared with a new run", async () => {
  const project = stored("v1-long-records");
  const run = await project.tea("run");
  expect(outcomesOf(run)).toEqual(outcomesOf(printedBy(project)));
  expect(await project.tea("compare")).toMatchObject({
    ...UNCHANGED,
    runDirectory: run.runDirectory,
    rateChanges: [{ cases: 1 }, { cases: 1 }],
  });
});

test("a control's record that fails another control's oracle is a regression", async () => {
  const project = stored("v1-long-records");
  project.edit("records/P-001/record-1.json", (text) => {
    const record = JSON.parse(text);
    const observationIds = ["trial-1-malformed"];
    const [finding] = JSON.parse(project.read("records/P-003/record-1.json")).findings;
    record.observations[1].stdout.value.status = "accepted";
    record.oracleDispositions[1].disposition = "violated";
    record.findings.push({
      ...finding,
      ...{ oracleId: "O-002", probeId: "P-001", behaviorId: "B-002", observationIds },
      quotedEvidence: [{ quote: "accepted", channel: "stdout", artifactId: null }],
    });
    return JSON.stringify(record);
  });
  const { verdict, expectations } = await project.tea("run");
  expect(verdict).toBe("FAIL");
  expect(expectations).toContainEqual(expect.objectContaining({ expectationId: "O-002", rate: 0 }));
  expect(await project.tea("compare")).toMatchObject({
    exitCode: 2,
    regressions: [{ expectationId: "O-002" }],
  });
});

test("an unfinished long form is finished, with no grade of the earlier prompt", async () => {
  const project = stored("v1-long-unfinished");
  const { state, stage, trials, spending } = JSON.parse(project.read("printed.json"));
  expect(await project.tea("status")).toMatchObject({ state, stage, trials, spending });
  const run = await project.tea("run", "--resume");
  expect(outcomesOf(run)).toEqual(outcomesOf(printedBy(stored("v1-long-judge"))));
  expect(run.spending.storedAnswers).toBe(0);
  expect(run.spending.requests).toBeGreaterThanOrEqual(spending.requests);
});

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
  expect(await project.tea("run")).toMatchObject({ verdict: "FAIL" });
  expect(await project.tea("compare")).toMatchObject({
    exitCode: 2,
    regressions: [{ expectationId: "expect-2" }, { expectationId: "expect-6" }],
  });
});

test("a baseline of the earlier prompt is compared where the answers are the same", async () => {
  const project = stored("v1-judged");
  const run = await project.tea("run");
  expect(run.exitCode).toBe(0);
  expect(run.spending.requests).toBeGreaterThanOrEqual(4);
  expect(await project.tea("compare")).toMatchObject({
    ...UNCHANGED,
    rateChanges: [{ cases: 4, expectations: [{ cases: 4 }, { cases: 4 }] }],
    notes: [expect.stringContaining("another prompt for the judge")],
  });

  project.edit("cases.csv", (text) => text.replace(",Paris,", ',"Paris, you fool",'));
  await project.tea("run");
  expect(await project.tea("compare")).toMatchObject({ exitCode: 10, regressions: [] });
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

test("a service's answer that was cut off, and passed, fails once its run is resumed", async () => {
  const id = "20270103T041939897Z-fd211a0e";
  const { verdict, cases } = await stored("v1-cut-off").tea("run", "--resume", id);
  expect(verdict).toBe("FAIL");
  expect(cases.map(({ failures }) => failures[0]?.reason)).toEqual([
    undefined,
    expect.stringContaining("output limit"),
    expect.stringContaining("content filter"),
  ]);
});

test.each([
  ["v1-command", 2],
  ["v1-long-command", 2 + 10],
  ["v1-long-agent", 2 + 4 + 10],
])("the evaluator of %s is not asked again about a trial that it judged", async (name, starts) => {
  // Editing the evaluator would make it another, so its interpreter counts its starts: for the
  // labels, the qualification, and the trials that confirm a defect.
  const node = `#!/bin/sh\n[ "$2" = --version ] || printf x >> "$(dirname "$0")/starts"\nexec "${process.execPath}" "$@"`;
  const bin = tempFolder({ node });
  chmodSync(join(bin, "node"), 0o755);
  const project = stored(name, { PATH: `${bin}:${process.env.PATH}` });
  const { verdict } = project.restoreRun();
  const { invocationId } = JSON.parse(project.read("baseline/run.json"));
  expect(await project.tea("run", "--resume", invocationId)).toMatchObject({ verdict });
  expect(readFileSync(join(bin, "starts"), "utf8")).toHaveLength(starts);
});

test("shards are merged", async () => {
  expect(await stored("v1-shards").tea("merge", "shards")).toMatchObject({
    verdict: "PASS",
    probes: [{ passRate: 0.75 }],
  });
});

test("a shard that is left beside a resumed one says how to join it", async () => {
  const project = stored("v1-shards");
  const ids = ["20270102T080321681Z-4255276b", "20270102T080322000Z-24823cee"];
  cpSync(join(project.cwd, "shards"), join(project.cwd, "runs"), { recursive: true });
  const resume = async (id) => (await project.tea("run", "--resume", id)).runDirectory;
  const first = await resume(ids[0]);
  const refused = await project.tea("merge", first, `runs/${ids[1]}`);
  expect(JSON.stringify(refused)).toContain(`run --resume ${ids[1]}`);
  expect(await project.tea("merge", first, await resume(ids[1]))).toMatchObject({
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
