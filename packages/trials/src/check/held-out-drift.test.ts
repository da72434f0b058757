import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { acceptBaseline, mergeShards, scoreRun } from "@plumbline/runs";
import { writeFiles } from "@plumbline/test-support";
import { DEFECT_PROBE, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { HELD_OUT_PLAN, SPLIT, shop } from "../run/shop.fixtures.js";
import * as shortForm from "../target-findings/findings.fixtures.js";
import { checkFolder } from "./check-folder.js";

const MUTATION = "mutations/M-001.mutation.json";
const project = (...edits) => shop(WITHOUT_RUBRIC, SPLIT, ...edits);
const driftIn = async (folder, options) =>
  (await checkFolder(folder, options)).warnings.filter(({ rule }) => rule === "held-out-drift");
const touch = (folder, note) => writeFiles(folder, { "corpus/held-out/note.txt": note });

test.for([
  [true, "a held-out probe", { [DEFECT_PROBE]: { rationale: "New." } }],
  [true, "its mutation", { [MUTATION]: { "operator.replace": "-gt 60" } }],
  [true, "the plan", { [HELD_OUT_PLAN]: { "oracles.0.check.operands.1.literal": 1 } }],
  [true, "a shared oracle", { "contract.json": { "oracles.1.check.operands.1.literal": "no" } }],
  [false, "a development probe", { "probes/P-001.probe.json": { rationale: "New." } }],
  [false, "the development corpus", { "corpus/note.txt": "New." }],
  [
    false,
    "a development-only step",
    { "contract.json": { "interactionPlan.0.inputBinding.stdin.total.literal": 51 } },
  ],
])("the held-out digest changes (%s) with %s", async ([changes, , edit]) => {
  const before = await checkFolder(project().folder, { partition: "held-out" });
  const after = await checkFolder(project(edit).folder);
  expect(after.heldOutDigest !== before.heldOutDigest).toBe(changes);
});

test("drift is measured from the newest scored run of the held-out probes", async () => {
  const { folder, run } = project();
  expect(await driftIn(folder)).toEqual([]);
  const measured = await run();
  await acceptBaseline(folder, measured);
  expect(await driftIn(folder)).toEqual([]);

  touch(folder, "secret");
  await run({}, { reuseOutputs: true });
  await run({ partition: "development" });
  writeFiles(folder, { "runs/20990101T000000000Z-00000000/run.json": { completed: true } });
  const { invocationId, heldOutDigest } = measured.manifest;
  const [{ message }] = await driftIn(folder);
  expect(message).toContain(`${heldOutDigest} in run ${invocationId}`);
  expect(message).toContain((await checkFolder(folder)).heldOutDigest);
  expect(message).not.toMatch(/secret|note/);
  expect(await driftIn(folder, { partition: "development" })).toEqual([]);

  rmSync(join(folder, "runs"), { recursive: true });
  expect(await driftIn(folder)).toMatchObject([{ file: "baseline/run.json" }]);
});

test("shards count once they are merged, and a run without the digest says nothing", async () => {
  const { folder, run } = project();
  const shards = [];
  for (const index of [1, 2]) {
    const shard = { index, count: 2 };
    shards.push((await run({ partition: "held-out" }, { shard })).directory);
  }
  touch(folder, "new");
  expect(await driftIn(folder)).toEqual([]);
  const merged = await mergeShards(folder, shards);
  await scoreRun(folder);
  expect(await driftIn(folder)).toHaveLength(1);

  const { heldOutDigest, ...older } = JSON.parse(readFileSync(merged.path("run.json"), "utf8"));
  writeFileSync(merged.path("run.json"), JSON.stringify(older));
  expect(await driftIn(folder)).toEqual([]);
});

test("a held-out short form drifts from its own newest run of every case", async () => {
  const { folder, evaluation, write } = shortForm.shop();
  const heldOut = (...ids) => ({
    ...evaluation,
    heldOut: true,
    cases: ids.map((id) => shortForm.caseOf(id)),
  });
  write({ "first.yaml": heldOut("open"), "second.yaml": heldOut("sunday") });
  const [first, second] = ["first", "second"].map((name) =>
    shortForm.project(folder, "shop", name),
  );
  const drift = () => driftIn(join(folder, "first.yaml"));
  const { run } = await first.run();
  await second.run();
  expect(await drift()).toEqual([]);

  write({ "first.yaml": heldOut("open", "sunday") });
  await first.run({ caseIds: ["open"] });
  expect(await drift()).toMatchObject([{ file: `runs/${run}/run.json` }]);
  await first.run();
  expect(await drift()).toEqual([]);
});
