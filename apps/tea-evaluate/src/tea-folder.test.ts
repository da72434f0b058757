import { teaEvaluate, writeFiles } from "@plumbline/test-support";
import { equals, exampleWith, read, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";

const QUICK = {
  "evaluation.json": { trials: 1, confinement: false },
  "policy/scoring-policy.json": { minimumTrialCount: 1 },
};
const BLIND = {
  "contract.json": { "oracles.0.check": equals(read("at-limit", "stdout/status"), "quoted") },
};

const tea = (folder, ...args) => teaEvaluate([...args, "--evaluation", folder]);

test("preflight names a blind oracle's probe, score each state, and check the drift", async () => {
  const heldOut = { "evaluation.json": { heldOutProbes: ["P-003"] } };
  const folder = exampleWith(WITHOUT_RUBRIC, QUICK, BLIND, heldOut);
  const preflight = await tea(folder, "preflight");
  expect(preflight.exitCode).toBe(11);
  expect(preflight.stdout).toContain("no oracle catches a planted defect (exit 11");
  expect(preflight.stdout).toContain("P-003: held out");

  await tea(folder, "run");
  expect((await tea(folder, "score")).stdout).toContain(
    "P-001: passed-clean-control\nP-002: passed-clean-control\nP-003: missed\n",
  );

  writeFiles(folder, { "corpus/held-out/new.txt": "" });
  const { exitCode, stderr } = await tea(folder, "check");
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/^warning: evaluation\.json: \[held-out\] heldOutProbes: B-002 /m);
  expect(stderr).toMatch(/^warning: runs\/\S+\/run\.json: \[held-out-drift\] /m);
});

test.for([
  [2001, null],
  [2999, "W-001"],
])("check lists a gap unless its waiver, to %s, is in force", async ([year, waiverId]) => {
  const expiresAt = `${year}-01-01T00:00:00Z`;
  const waivers = [
    { id: "W-001", rule: "sibling-cross-check", rationale: "None.", approval: "Ada", expiresAt },
  ];
  const folder = exampleWith({ "contract.json": { siblingGroups: null, waivers } });
  const { stdout, stderr } = await tea(folder, "check", "--json");
  expect(JSON.parse(stdout).coverageGaps).toMatchObject([{ waiverId }]);
  expect(stderr.includes("coverage gap")).toBe(waiverId === null);
});
