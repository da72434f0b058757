import { join } from "node:path";
import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { evaluate } from "../dist/library.js";

const cases = ["a", "b"].map((id) => ({ id, input: id, expect: { equals: "{{input}}" } }));

test("the program merges, scores and compares the runs that evaluate() keeps", async () => {
  const folder = tempFolder({
    "checks.mjs": "export const isShort = ({ output }) => output.length < 9;",
  });
  const tea = async (...args) =>
    JSON.parse((await teaEvaluate([...args, "--json"], { cwd: folder })).stdout);
  const options = { cases, expect: { script: "checks.mjs:isShort" }, folder };
  const target = ({ input }) => input;
  for (const index of [1, 2])
    await evaluate({ ...options, target, version: "1", shard: { index, count: 2 } });
  expect(await tea("merge", join(folder, "runs"))).toMatchObject({ verdict: "PASS", passRate: 1 });
  expect(await tea("compare", "--accept")).toMatchObject({ status: "accepted" });

  const worse = await evaluate({ ...options, target: () => "a" });
  expect(worse.exitCode).toBe(2);
  expect(await tea("score")).toEqual(worse);
  expect(await tea("status")).toMatchObject({ state: "finished" });
  expect(await tea("compare")).toMatchObject({ status: "compared", exitCode: 2 });
});
