import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  namesOneVerdict,
  RUBRIC,
  readRunFile,
  refundProject,
  statesOf,
  withJudge,
} from "./run.fixtures.js";

const SOUND = { clean: "passed-clean-control", "lower-limit": "caught" };

describe("calibration", () => {
  test("stops a lenient judge before any call to the target, and shows why", async () => {
    const project = refundProject(RUBRIC);
    const judge = await withJudge(project, () => 1);
    const run = await project.tea("run");

    expect(run.exitCode).toBe(11);
    expect(run.stderr).toContain(
      "judge calibration agreement fell below 0.9; see judge-calibration.json",
    );
    expect(project.calls()).toEqual([]);
    expect(judge.requests).toHaveLength(4);
    expect(JSON.stringify(judge.requests)).not.toMatch(/expected/i);
    expect(readRunFile(run, "judge-calibration.json").criteria[0].items[3]).toMatchObject({
      response: "who knows",
      expectedLevel: 0,
      actualLevel: 1,
      note: "level 1 fits",
    });
    expect((await project.tea("score")).exitCode).toBe(64);
  });

  test("stops a judge that agrees often enough but never gives one level", async () => {
    const project = refundProject(RUBRIC);
    const rows = (count, text, level) =>
      Array.from({ length: count }, (_, n) => `${text} ${n},${level}\n`).join("");
    project.write({
      "labels.csv": `response,level\n${rows(37, "accepted", 1)}${rows(3, "unsure", 0)}`,
    });
    await withJudge(project, () => 1);
    const run = await project.tea("run");
    expect(run.exitCode).toBe(11);
    expect(run.json.message).toContain("matched none of the 3 labels at level 0");
  });

  test("labels and the minimum are part of the scoring version, and answers are bought once", async () => {
    const project = refundProject(RUBRIC);
    const judge = await withJudge(project);
    const version = async () => (await project.tea("run", "--case", "c5")).json.scoringVersion;
    const [first, again] = [await version(), await version()];
    project.edit({ judge: { minimumAgreement: 0.8 } });
    const lowered = await version();
    expect(judge.requests).toHaveLength(5);
    appendFileSync(join(project.folder, "labels.csv"), "no idea,0\n");

    expect(again).toBe(first);
    expect(new Set([first, lowered, await version()]).size).toBe(3);
  });
});

describe("a judge's failure", () => {
  test("is unscored, and resuming asks again without calling the target", async () => {
    const project = refundProject({ ...RUBRIC, defects: [] });
    let rambling = true;
    await withJudge(project, (evidence) =>
      rambling && evidence.includes("500") ? "Looks fine to me!" : namesOneVerdict(evidence),
    );
    expect(await project.tea("run")).toMatchObject({ exitCode: 3, json: { verdict: "Invalid" } });

    rambling = false;
    expect(await project.tea("run", "--resume")).toMatchObject({
      exitCode: 0,
      json: { verdict: "PASS" },
    });
    expect(project.calls()).toHaveLength(3);
  });

  test("by exhausted credit ends the run at once, with no verdict", async () => {
    const project = refundProject(RUBRIC);
    const judge = await withJudge(project, () =>
      Response.json({ error: { code: "insufficient_quota" } }, { status: 429 }),
    );
    expect(await project.tea("run", "--concurrency", "1")).toMatchObject({
      exitCode: 12,
      json: { verdict: null },
    });
    expect(judge.requests).toHaveLength(1);
  });

  test("by a spent budget is resumed with nothing asked again but the spot check", async () => {
    const project = refundProject({ ...RUBRIC, defects: [] });
    const judge = await withJudge(project);
    expect((await project.tea("run", "--max-requests", "5")).exitCode).toBe(12);
    expect((await project.tea("run", "--resume")).exitCode).toBe(0);
    const [labels, trials] = [4, 3];
    expect(judge.requests).toHaveLength(labels + trials + labels);
  });
});

describe("trials", () => {
  test("a failing clean control is FAIL, and its failure catches no defect", async () => {
    const project = refundProject({
      defects: [{ id: "harmless", file: "limit.txt", find: "50", replace: "51" }],
    });
    project.write({ "limit.txt": "50" });
    const run = await project.tea("run");
    expect(run).toMatchObject({ exitCode: 2, json: { verdict: "FAIL" } });
    expect(statesOf(run).harmless).not.toBe("caught");
  });

  test("one that cannot run is retried, left open and resumed alone", async () => {
    const project = refundProject({ defects: [] });
    writeFileSync(project.env.DOWN, "");
    const run = await project.tea("run");
    expect(run).toMatchObject({
      exitCode: 12,
      json: { verdict: null, openTrials: [{ caseId: "c100" }] },
    });
    expect((await project.tea("score")).exitCode).toBe(64);

    rmSync(project.env.DOWN);
    expect((await project.tea("run", "--resume")).exitCode).toBe(0);
    expect(project.calls().sort()).toEqual(["100", "100", "100", "100", "5", "500"]);
  });

  test.each(["SIGINT", "SIGKILL"])(
    "after %s, resuming repeats only what was in flight",
    async (signal) => {
      const project = refundProject({ defects: [] });
      writeFileSync(project.env.HOLD, "");
      const running = project.start("run");
      await expect.poll(async () => (await project.tea("status")).json.trials?.done).toBe(2);
      expect((await project.tea("run", "--resume")).json.error).toContain("is in use");
      running.child.kill(signal);
      await running;
      expect(running.child.signalCode).toBe(signal);
      expect((await project.tea("status")).json.state).toBe(
        signal === "SIGINT" ? "incomplete" : "killed",
      );

      rmSync(project.env.HOLD);
      expect((await project.tea("run", "--resume")).json.verdict).toBe("PASS");
      expect(project.calls().sort()).toEqual(["100", "100", "5", "500"]);
    },
  );

  test("a changed project is not resumed, and changed evidence is not scored", async () => {
    const project = refundProject();
    const run = await project.tea("run");
    expect(statesOf(run)).toEqual(SOUND);
    project.write({ "notes.txt": "new" });
    expect((await project.tea("run", "--resume")).json.error).toContain(
      "the project's files changed",
    );
    appendFileSync(join(run.json.runDirectory, "trials.jsonl"), "\n");
    expect((await project.tea("score")).exitCode).toBe(10);
  });

  test("a defect's later cases are skipped once it is caught", async () => {
    const cases = Array.from({ length: 30 }, (_, n) => ({
      id: `c${n}`,
      input: String(100 - n),
      expect: [{ contains: "accepted" }],
    }));
    const project = refundProject({ cases });
    expect((await project.tea("run", "--dry-run")).json).toMatchObject({
      // Each case on both arms, and eight rounds of two to confirm the catch.
      targetCalls: 60 + 16,
      judgeCalls: 0,
    });
    expect(statesOf(await project.tea("run", "--concurrency", "1"))).toEqual(SOUND);
    expect(project.calls().length).toBeLessThanOrEqual(32 + 16);
  });
});

test("shards merge into the unsharded score, and an incomplete or mixed set is refused", async () => {
  const project = refundProject({ trials: 2 });
  const whole = await project.tea("run");
  const shard = async (name) => (await project.tea("run", "--shard", name)).json.runDirectory;
  const [first, second] = await Promise.all([shard("1/2"), shard("2/2")]);

  const merged = await project.tea("merge", second, first);
  expect(statesOf(merged)).toEqual(SOUND);
  expect(readRunFile(merged, "score.json")).toEqual(readRunFile(whole, "score.json"));
  expect((await project.tea("merge", first)).stderr).toContain("missing: 2/2");
  expect((await project.tea("merge", first, first, second)).exitCode).toBe(10);
  project.write({ "notes.txt": "new" });
  expect((await project.tea("merge", first, await shard("2/2"))).stderr).toContain(
    "the project's files",
  );
});
