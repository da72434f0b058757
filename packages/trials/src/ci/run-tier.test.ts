import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  acceptBaseline,
  compareRuns,
  mergeShards,
  readBaseline,
  readScoredRun,
  scoreRun,
} from "@plumbline/runs";
import { writeFiles } from "@plumbline/test-support";
import { equals, read, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { afterEach, expect, test, vi } from "vitest";
import { ciPlan, NO_DEFECT, shop } from "../run/shop.fixtures.js";
import { runTier } from "./run-tier.js";

const project = (...edits) => shop(WITHOUT_RUBRIC, ...edits);
const tier = ({ folder, options }, name) => runTier(folder, name, options);
const exitsOf = ({ checks }) => Object.fromEntries(checks.map(({ id, exit }) => [id, exit]));

const ORIGINAL = {
  "baseline/baseline.json": {
    schemaVersion: 1,
    acceptedRun: "20260301T000000000Z-0000000a",
    evalQualityVersion: "10.1.0",
    partition: "development",
    files: { "run.json": "sha256:0" },
  },
  "baseline/run.json": { command: "run", completed: true },
};

afterEach(() => vi.useRealTimers());

test("a tier of preflight-live alone stops a blind oracle", async () => {
  const blind = { "oracles.0.check": equals(read("at-limit", "stdout/status"), "quoted") };
  const plan = ciPlan("merge", "preflight-live");
  const { exit, checks } = await tier(project({ "contract.json": blind }, plan), "merge");
  expect([exit, checks[0].details[1]]).toEqual([11, "P-003: nothing noticed the defect"]);
});

test("a twin run takes over the trials of the tier's preflight", async () => {
  const shared = project(ciPlan("merge", "preflight-live", "twin-run"));
  const { exit, runs } = await tier(shared, "merge");
  const [preflight, twin] = runs;
  const trials = preflight.results.length + preflight.confirmations.length;
  expect([exit, twin.score.verdict]).toEqual([0, "PASS"]);
  expect(shared.calls()).toBe(2 * trials + 2 * twin.evaluation.contract.preflight.legs.length);
});

test.for([
  ["release", 2],
  ["scheduled", 0],
])("a floor that no probe tests, on %s", async ([name, expected]) => {
  const floor = { "evaluation.json": { strengthFloor: { gameability: 0.5 } } };
  const { exit, checks } = await tier(project(NO_DEFECT, floor, ciPlan(name, "twin-run")), name);
  expect(exit).toBe(expected);
  if (exit) expect(checks[0].details[0]).toMatch(/^no-eligible-probe: the gameability class/);
  else expect(checks[0].warnings).toEqual([expect.stringContaining("nothing to test it")]);
});

test("the original's baseline stops only the checks that need a baseline, and is kept", async () => {
  const offline = await tier(project(ORIGINAL, ciPlan("pr", "check", "compile", "replay")), "pr");
  expect(exitsOf(offline)).toEqual({ check: 0, compile: 0, replay: 10 });
  expect(offline.checks[2].details[0]).toContain("compare --accept");

  const heldOut = { "evaluation.json": { heldOutProbes: ["P-003"] } };
  const plan = ciPlan("release", "preflight-live", "twin-run", "strength-comparison");
  const live = project(ORIGINAL, heldOut, plan);
  const { exit, runs, checks } = await tier(live, "release");
  expect([exit, runs[1].manifest.partition]).toEqual([0, "development"]);
  expect(checks[2].warnings).toEqual([expect.stringContaining("compare --accept")]);
  expect(readFileSync(join(runs[1].directory, "trials.jsonl"), "utf8")).not.toContain("mutated");
  expect(readFileSync(join(live.folder, "baseline/run.json"), "utf8")).toContain("completed");
});

const waiver = (id, year) => ({
  id,
  rule: "sibling-cross-check",
  rationale: "There is one operation.",
  approval: "The shop's owner",
  expiresAt: `${year}-01-01T00:00:00Z`,
});
const waived = (...waivers) =>
  project(NO_DEFECT, ciPlan("pr", "replay"), { "contract.json": { siblingGroups: null, waivers } });
const inYear = (year) => vi.useFakeTimers({ toFake: ["Date"], now: new Date(`${year}-06-01`) });

test("a waiver that expires is no drift of the baseline, and shields no later score", async () => {
  const { folder, run } = waived(waiver("W-001", 2040));
  inYear(2039);
  await acceptBaseline(folder, await run());
  inYear(2040);
  const { exit, checks } = await runTier(folder, "pr");
  expect([exit, checks[0].warnings]).toEqual([0, [expect.stringContaining("W-001")]]);
  expect((await readScoredRun(folder)).score.verdict).toBe("PASS");
  expect((await scoreRun(folder)).score).toMatchObject({
    verdict: "CONCERNS",
    contract: { scoredAt: "2040-06-01T00:00:00.000Z" },
  });

  // It began under the waiver, and was scored without.
  await acceptBaseline(folder, await readScoredRun(folder));
  expect((await runTier(folder, "pr")).exit).toBe(0);
});

test("a run after a waiver's expiry has concerns, and no regression", async () => {
  const { folder, run } = waived(waiver("W-001", 2040));
  inYear(2039);
  await acceptBaseline(folder, await run());
  inYear(2040);
  const later = await run();
  expect(later.score.verdict).toBe("CONCERNS");
  expect(compareRuns(await readBaseline(folder), later)).toMatchObject({ regressions: [] });
});

test("a baseline that records no instant replays as of its run's start", async () => {
  const { folder, run } = waived(waiver("W-001", 2040));
  inYear(2039);
  const first = await run();
  await acceptBaseline(folder, first);
  writeFiles(folder, { "baseline/score.json": { ...first.storedScore, scoredAt: undefined } });
  inYear(2040);
  expect((await runTier(folder, "pr")).exit).toBe(0);
});

test("merged shards are scored as of the merge, under the first waiver still in force", async () => {
  const { folder, run } = waived(waiver("W-001", 2040), waiver("W-002", 2041));
  inYear(2039);
  const shards = [];
  for (const index of [1, 2])
    shards.push((await run({}, { shard: { index, count: 2 } })).directory);
  const waiverIn = async (year) => {
    inYear(year);
    const { invocationId: id } = (await mergeShards(folder, shards)).manifest;
    return (await scoreRun(folder, { id })).score.contract.gaps[0].waiverId;
  };
  const ids = [await waiverIn(2039), await waiverIn(2040), await waiverIn(2041)];
  expect(ids).toEqual(["W-001", "W-002", undefined]);
});
