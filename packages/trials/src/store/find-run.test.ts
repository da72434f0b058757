import { join } from "node:path";
import { findRun, findWholeRun, RunFolder, UsageError } from "@plumbline/runs";
import { writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { shop } from "../target-findings/findings.fixtures.js";

const LATER = "20990101T000000000Z-00000000";
const later = (manifest) => ({ [`runs/${LATER}/run.json`]: manifest });
const ORIGINAL = later({ invocationId: LATER, command: "run", completed: true });

test("the original tool's runs are passed over, and named where there is no other", async () => {
  const { folder, run } = shop({}, ORIGINAL);
  await expect(findRun(folder)).rejects.toThrow(/holds no run .* the original tool's runs/);
  const { stored } = await run();
  for (const find of [findRun, findWholeRun])
    expect((await find(folder)).directory).toBe(stored.directory);
  await expect(findRun(folder, { id: LATER })).rejects.toThrow(UsageError);
  await expect(findRun(folder, { id: LATER })).rejects.toThrow("the original tool's");
  await expect(findRun(folder, { id: "other" })).rejects.toThrow(/`tea-evaluate run`$/);
  await expect(RunFolder.open(join(folder, "runs", LATER))).rejects.toMatchObject({
    problems: [{ place: "format" }],
  });
});

test("a damaged run, or one of a later release, is not passed over", async () => {
  const { folder, run } = shop();
  await run();
  writeFiles(folder, later("{"));
  await expect(findRun(folder)).rejects.toThrow(LATER);
  writeFiles(folder, later({ invocationId: LATER, format: "plumbline-run", version: 99 }));
  await expect(findRun(folder)).rejects.toMatchObject({ problems: [{ place: "version" }] });
});
