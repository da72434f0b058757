import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import {
  exitCodeOfMutation,
  type MutationRun,
  mergeShards,
  readMutationRun,
} from "@plumbline/runs";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { countMutationCalls, resumeMutation, runMutation } from "./run-mutation.js";

const RULES = "- Apples first\n- Pears second\n- Plums third\n";

/** The target logs each call, runs `script` with the call's number in `$n`, and prints the rules. */
async function project(script = "", cases = ["Apples", "Pears"], settings = "") {
  const log = join(tempFolder({ log: "" }), "log");
  const folder = tempFolder({
    "rules.md": RULES,
    "target.sh": `log='${log}'; input=$(cat); echo "$input" >> "$log"; n=$(wc -l < "$log")\n${script}\ncat rules.md`,
    "evaluation.yaml": `target: { command: sh target.sh }\nconfinement: false\n${settings}
expect: { contains: "{{input}}" }\ncases: ${JSON.stringify(cases.map((id) => ({ id, input: id })))}`,
  });
  const calls = () => readFileSync(log, "utf8").split("\n").slice(0, -1);
  return { folder, calls, loaded: await loadEvaluation(folder) };
}

const options = { files: ["rules.md"], concurrency: 1 };
const fates = ({ report }: MutationRun) =>
  report?.mutants.map(({ status, killedBy }) => killedBy ?? status);

test("the likeliest case goes first, the search stops at the kill, and the count is an upper bound", async () => {
  const { loaded, calls } = await project();
  const counted = await countMutationCalls(loaded, options);
  expect(calls()).toEqual([]);
  const run = await runMutation(loaded, options);
  expect(fates(run)).toEqual(["Apples", "Pears", "survived"]);
  // For each case: 1 without a mutant, 1 failure, 5 rounds to confirm it, and 1 against the survivor.
  expect(calls()).toHaveLength(2 * 13);
  expect(counted.targetCalls).toBeGreaterThanOrEqual(2 * 13);
  expect(run.report?.score).toMatchObject({ k: 2, n: 3 });
  expect([undefined, 0.6, 0.7].map((minimum) => exitCodeOfMutation(run, minimum))).toEqual([
    0, 0, 11,
  ]);
});

test("a flaky case kills nothing, and neither does one that always fails", async () => {
  const { loaded } = await project(
    '[ "$input" = Apples ] && [ $(grep -c Apples "$log") != 2 ] && exit',
    ["Apples", "Figs", "Plums"],
  );
  const run = await runMutation(loaded, options);
  expect(fates(run)).toEqual(["survived", "survived", "Plums"]);
  expect(run.report).toMatchObject({ flakyCases: ["Apples"], failingCases: ["Figs"] });
});

test("an expectation that fails anyway is left out, and the rest of its case still kills", async () => {
  const { folder } = await project();
  const expectations = "[{ id: figs, contains: Figs }, { id: apples, contains: Apples }]";
  writeFileSync(
    join(folder, "evaluation.yaml"),
    `target: { command: sh target.sh }\nconfinement: false\ncases: [{ id: a, input: x, expect: ${expectations} }]`,
  );
  const run = await runMutation(await loadEvaluation(folder), options);
  expect(fates(run)).toEqual(["a", "survived", "survived"]);
  expect(run.report).toMatchObject({
    failingCases: [],
    leftOutExpectations: [{ caseId: "a", expectationId: "figs", reason: "failing" }],
  });
});

test("a case whose call fails is left out whole, whatever it printed", async () => {
  const { loaded } = await project('[ "$input" = Apples ] && cat rules.md && exit 1');
  const run = await runMutation(loaded, options);
  expect(fates(run)).toEqual(["survived", "Pears", "survived"]);
  expect(run.report).toMatchObject({ failingCases: ["Apples"], leftOutExpectations: [] });
});

test("a target that breaks down midway kills nothing", async () => {
  const { loaded } = await project('[ "$n" -gt 8 ] && exit 1', ["Apples"], "trials: 8");
  const run = await runMutation(loaded, { ...options, maxMutants: 1 });
  expect(fates(run)).toEqual(["not-run"]);
});

test("a mutant that could not run is neither, and resuming tries only that one", async () => {
  const outage = join(tempFolder({ down: "1" }), "down");
  const script = `grep -q Plums rules.md || [ ! -s '${outage}' ] || kill -9 $$`;
  const { loaded, folder, calls } = await project(script);
  const run = await runMutation(loaded, options);
  expect(fates(run)).toEqual(["Apples", "Pears", "not-run"]);
  expect(run.report?.score).toMatchObject({ k: 2, n: 2 });
  expect([undefined, 0.6, 0.9].map((minimum) => exitCodeOfMutation(run, minimum))).toEqual([
    12, 0, 12,
  ]);

  writeFileSync(outage, "");
  const before = calls().length;
  expect(fates(await resumeMutation(folder))).toEqual(["Apples", "Pears", "survived"]);
  expect(calls().length - before).toBe(2);
});

test("shards merge into the unsharded result, and a sample follows from its seed", async () => {
  const { loaded, folder } = await project();
  const sampled = { ...options, maxMutants: 2, seed: "s" };
  const whole = await runMutation(loaded, sampled);
  const shard = async (index: number, more = {}) =>
    (await runMutation(loaded, { ...sampled, ...more, shard: { index, count: 2 } })).directory;
  const first = await shard(1);
  const merged = await readMutationRun(await mergeShards(folder, [await shard(2), first]));
  expect(whole.report?.mutants).toHaveLength(2);
  expect(merged.report).toEqual(whole.report);
  await expect(mergeShards(folder, [first, await shard(2, { maxMutants: 1 })])).rejects.toThrow(
    "maxMutants",
  );
});

test("with no passing case there is no score", async () => {
  const run = await runMutation((await project("", ["Figs"])).loaded, options);
  expect([run.report, exitCodeOfMutation(run)]).toEqual([undefined, 2]);
});

test.each([
  ["gone.md", "does not exist"],
  ["evaluation.yaml", "is part of the evaluation"],
  ["..", "lies outside the project"],
])("%s cannot be mutated", async (file, message) => {
  await expect(runMutation((await project()).loaded, { files: [file] })).rejects.toThrow(message);
});
