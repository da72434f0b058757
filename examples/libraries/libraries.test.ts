import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { repositoryRoot, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { namesOneVerdict, withJudge } from "../../apps/tea-evaluate/src/run.fixtures.js";
import { writeWorkload } from "../../packages/tib-judge/src/synthetic/workload.js";

const node = (args, env = {}) =>
  promisify(execFile)(process.execPath, args, {
    cwd: import.meta.dirname,
    env: { PATH: process.env.PATH, ...env },
  }).catch((failure) => failure);

async function runSuite(levelOf) {
  const judge = await withJudge({ env: {} }, levelOf);
  const vitest = join(repositoryRoot, "node_modules/vitest/vitest.mjs");
  const { code, stdout, stderr } = await node([vitest, "run", "refund"], judge.env);
  return { code, output: stdout + stderr, requests: judge.requests.length };
}

test("the Vitest suite runs its tests with a sound judge", async () => {
  const result = await runSuite(namesOneVerdict);
  expect(result).toEqual({ output: expect.stringContaining("3 passed"), requests: 8 });
});

test("the Vitest suite refuses a judge that passes everything, before any trial", async () => {
  expect(await runSuite(() => 1)).toEqual({
    code: 1,
    output: expect.stringContaining("one-verdict: agreement"),
    requests: 6,
  });
});

test("the sampler's draw follows the seed, and the validator refuses a forged quote", async () => {
  const { data, submissions } = await writeWorkload(tempFolder(), [{}]);
  const file = join(submissions, "t1.json");
  const sample = (seed) => node(["audit-sample.mjs", data, file, seed]);

  const { stdout } = await sample("one");
  expect(stdout.trim().split("\n")).toHaveLength(60);
  expect(stdout).toContain("(quoted)");
  expect((await sample("one")).stdout).toBe(stdout);
  expect((await sample("two")).stdout).not.toBe(stdout);

  const forged = readFileSync(file, "utf8").replace('"quote": "', '"quote": "never said ');
  writeFiles(submissions, { "t1.json": forged });
  expect(await sample("one")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("does not hold"),
  });
});
