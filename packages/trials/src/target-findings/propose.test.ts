import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFECT_PROBE, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { HELD_OUT_PLAN, program, SPLIT, shop } from "../run/shop.fixtures.js";
import * as fixtures from "./findings.fixtures.js";
import { proposeTargetFindings } from "./propose.js";

test("a preflight is the newest run only where it shows a failure", async () => {
  const { folder, run, preflight } = shop(WITHOUT_RUBRIC);
  const { manifest } = await run();
  await preflight();
  expect((await proposeTargetFindings(folder)).run).toBe(manifest.invocationId);

  const failing = shop(WITHOUT_RUBRIC, program('[ "$total" = 50 ] && [ "$fee" = 0 ] && fee=9'));
  await failing.run();
  const tried = await failing.preflight();
  const proposal = await proposeTargetFindings(failing.folder);
  expect(proposal).toMatchObject({ run: tried.manifest.invocationId, score: null });
  expect(proposal.candidates[0].evidence.qualification).toBe("baseline-pass");
  const later = await failing.run();
  expect((await proposeTargetFindings(failing.folder)).run).toBe(later.manifest.invocationId);
});

test("a run of a part warns that it may not show every failure", async () => {
  const p = fixtures.shop();
  expect((await p.run()).warnings).toBeUndefined();
  for (const [part, why] of [
    [{ caseIds: ["open"] }, "ran only some cases"],
    [{ shard: { index: 1, count: 2 } }, "is one shard"],
  ])
    expect((await p.run(part)).warnings).toMatchObject([{ message: expect.stringContaining(why) }]);
});

test("a control that fails a held-out check is proposed under that check's behavior", async () => {
  const { folder, run } = shop(WITHOUT_RUBRIC, SPLIT, {
    "probes/P-004.probe.json": readFileSync(join(shop().folder, DEFECT_PROBE), "utf8"),
    "probes/P-001.probe.json": null,
    [HELD_OUT_PLAN]: { "oracles.0.check.operands.1.literal": 4217 },
  });
  await run();
  const { candidates } = await proposeTargetFindings(folder);
  const control = candidates.find(({ evidence }) => evidence.probe === "P-002");
  expect(control.behaviorId).toBe("B-001");
  expect(JSON.stringify(candidates)).not.toMatch(/4217|secret|O-101/);
});
