import { writeFiles } from "@plumbline/test-support";
import {
  COMMAND_EVALUATOR,
  type Edits,
  equals,
  exampleWith,
  read,
} from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { loadEvaluation, type Partition, writeCorpusIndex } from "../index.js";
import { problemsIn } from "./example.fixtures.js";

const PLAN = "corpus/held-out/plan.json";

const SPLIT: Edits = {
  "evaluation.json": {
    heldOutProbes: ["P-003"],
    partitionPlan: { developmentOnlySteps: ["at-limit"], heldOutPlan: PLAN },
  },
  [PLAN]: {
    interactionPlan: [{ stepId: "secret", interfaceId: "shop", operationId: "quote" }],
    oracles: [{ id: "O-101", check: equals(read("secret", "stdout/fee"), 0) }],
    behaviorOracles: { "B-001": ["O-101"] },
  },
};

async function outline(folder: string, partition: Partition) {
  const { cases, contract, arms } = (await loadEvaluation(folder, { partition })).evaluation;
  const names = (items: { id: string }[] = []) => items.map(({ id }) => id).join(" ");
  return {
    steps: names(cases[0]?.steps),
    expectations: names(cases[0]?.expectations),
    arms: names(arms),
    probes: contract.probes.map(({ id, designatedId }) => `${id}:${designatedId}`).join(" "),
  };
}

test("each partition has its own view, and a probe keeps its own oracle in both", async () => {
  const folder = exampleWith(SPLIT);
  expect(await outline(folder, "development")).toEqual({
    steps: "at-limit malformed",
    expectations: "O-001 O-002 R-001/RC-001",
    arms: "clean",
    probes: "P-001:O-001 P-002:O-002",
  });
  expect(await outline(folder, "held-out")).toEqual({
    steps: "malformed secret",
    expectations: "O-002 O-101",
    arms: "clean mutated:M-001",
    probes: "P-003:O-101",
  });
  expect(await outline(folder, "both")).toMatchObject({
    steps: "at-limit malformed secret",
    probes: "P-001:O-001 P-002:O-002 P-003:O-101",
  });
});

test("the held-out view drops the mapping rows of what it leaves out", async () => {
  const mappings = [{ key: "hidden", oracleId: "O-101" }];
  const folder = exampleWith(SPLIT, COMMAND_EVALUATOR, { [PLAN]: { mappings } });
  const { evaluator } = (await loadEvaluation(folder, { partition: "held-out" })).evaluation;
  expect("mapping" in evaluator && Object.keys(evaluator.mapping)).toEqual(["hidden"]);
});

test("development neither reads nor hashes the held-out files", async () => {
  const folder = exampleWith(SPLIT);
  await writeCorpusIndex(folder);
  writeFiles(folder, { [PLAN]: "not JSON" });
  expect(await problemsIn(folder, { partition: "development" })).toEqual([]);
  expect((await problemsIn(folder)).map(({ rule }) => rule)).toContain("stale-index");
});

test.for<Edits[string]>([
  '{"secret": secret}',
  { secret: 1 },
  { "interactionPlan.0.inputBinding": { stdin: { secret: 1 } } },
  { "interactionPlan.0.inputBinding": { stdin: { secret: { literal: 1 } } } },
  { "interactionPlan.0.after": "at-limit" },
  { "oracles.0.check": equals(read("secret", "stdout/secret"), 0) },
  { "behaviorOracles.secret": [] },
  { mappings: [{ key: "secret", oracleId: "O-101" }] },
])("%#: a finding never quotes the plan", async (edit) => {
  const problems = await problemsIn(exampleWith(SPLIT, { [PLAN]: edit }));
  expect(problems).toMatchObject([{ file: PLAN, rule: "partition-plan" }]);
  expect(JSON.stringify(problems)).not.toContain("secret");
});

test("a finding in the plan is placed by the plan's own numbering", async () => {
  const check = equals(read("secret", "stdout/typo"), 0);
  const problems = await problemsIn(exampleWith(SPLIT, { [PLAN]: { "oracles.0.check": check } }));
  expect(problems).toMatchObject([
    { place: "oracles[0].check", message: expect.stringContaining("unreachable-check-evidence") },
  ]);
});

test("an empty held-out partition is refused", async () => {
  const problems = await problemsIn(exampleWith(), { partition: "held-out" });
  expect(problems).toMatchObject([{ rule: "held-out" }]);
});
