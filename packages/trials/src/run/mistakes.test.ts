import { join } from "node:path";
import { loadEvaluation, storedPaths } from "@plumbline/contracts";
import { hashFile, isLocked, readJournal } from "@plumbline/io";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import * as z from "zod";
import { countCalls, countMutationCalls, mergeShards, runEvaluation } from "../index.js";

const project = () =>
  tempFolder({
    "evaluation.yaml": { target: "recorded", cases: [{ output: "a", expect: { equals: "a" } }] },
  });

test.each([
  [{ seed: 42 }, "seed"],
  [{ shard: { index: 0, count: 2 } }, "shard.index"],
  [{ source: "HEAD" }, "source"],
])("the option %j is refused by name", async (options, place) => {
  const loaded = await loadEvaluation(project());
  for (const use of [runEvaluation, countCalls, countMutationCalls]) {
    await expect(async () => use(loaded, options)).rejects.toMatchObject({
      name: "UsageError",
      message: expect.stringContaining(place),
    });
  }
});

test("a wrong path gives no raw system error", async () => {
  const folder = project();
  const [file, missing] = [join(folder, "evaluation.yaml"), join(folder, "missing")];
  await expect(mergeShards(folder, [file])).rejects.toThrow("holds no run made with --shard");
  await expect(hashFile(missing)).rejects.toMatchObject({ name: "InputError" });
  await expect(
    readJournal(folder, { name: "any", version: 1, entry: z.unknown() }).next(),
  ).rejects.toThrow("is a folder, where Plumbline keeps a journal");
  expect(() => storedPaths(file)).toThrow("is not a folder");
  expect([file, missing].map(isLocked)).toEqual([false, false]);
});
