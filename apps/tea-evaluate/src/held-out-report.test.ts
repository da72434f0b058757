import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";

const pointer = "/interactions/secret-step/stdout/";

/** The long-form example, with a held-out defect, step, oracle and criterion. */
function project(expectedFee) {
  const root = tempFolder();
  const filter = (path) => !path.endsWith("runs");
  cpSync(join(repositoryRoot, "examples/long-form"), root, { recursive: true, filter });
  const folder = join(root, "evaluation");
  const text = (name) => readFileSync(join(folder, name), "utf8");
  const [contract, probe] = ["contract.json", "probes/P-003.probe.json"].map((name) =>
    JSON.parse(text(name)),
  );
  const labels = text("policy/judge-calibration.jsonl").replaceAll(
    '{"level"',
    '{"criterion": "R-001/RC-001", "level"',
  );
  const secretLabels = labels.replaceAll("R-001", "R-002").replaceAll("hipping", "hipping secret");
  const criterion = { id: "RC-001", text: "A secret question?", evidence: `${pointer}message` };
  const operands = [{ pointer: `${pointer}fee` }, { literal: expectedFee }];
  const inputBinding = { stdin: { total: { literal: 61.987654 } } };
  writeFiles(folder, {
    "evaluation.json": {
      ...JSON.parse(text("evaluation.json")),
      trials: 1,
      confinement: false,
      heldOutProbes: ["P-004"],
      partitionPlan: {
        developmentOnlySteps: ["at-limit"],
        heldOutPlan: "corpus/held-out/plan.json",
      },
    },
    "policy/scoring-policy.json": {
      ...JSON.parse(text("policy/scoring-policy.json")),
      minimumTrialCount: 1,
    },
    "corpus/held-out/plan.json": {
      schemaVersion: 1,
      interactionPlan: [{ ...contract.interactionPlan[0], stepId: "secret-step", inputBinding }],
      oracles: [{ id: "O-009", check: { op: "equality", operands } }],
      behaviorOracles: { "B-001": ["O-009"] },
      rubrics: [{ ...contract.rubrics[0], id: "R-002", criteria: [criterion] }],
    },
    "policy/judge-calibration.jsonl": labels + secretLabels,
    "probes/P-004.probe.json": {
      ...probe,
      defects: [{ summary: "A secret defect." }],
      qualification: { route: "controlled-mutation", mutation: "M-002" },
    },
    "mutations/M-002.mutation.json": {
      targetArtifact: "bin/quote.mjs",
      operator: { find: "total >= FREE_FROM", replace: "total >= 70 /* secret */" },
    },
  });
  return folder;
}

test.each([
  { when: "it is caught", fee: 0, exitCode: 0, state: "caught" },
  { when: "the clean target fails its check", fee: 987654, exitCode: 2, state: "missed" },
])("a held-out probe shows only its ID, class and outcome when $when", async (wanted) => {
  const cwd = project(wanted.fee);
  const { exitCode, stdout, stderr } = await teaEvaluate(["run", "--json"], { cwd });
  expect(exitCode, stderr).toBe(wanted.exitCode);
  const { probes, runDirectory } = JSON.parse(stdout);
  const read = (name) => readFileSync(join(runDirectory, name), "utf8");
  expect(probes.at(-1)).toEqual({
    probeId: "P-004",
    class: "defect",
    heldOut: true,
    state: wanted.state,
    verdict: expect.any(String),
  });
  expect(read("trials.jsonl")).toContain("987654");
  expect(read("report.html")).toContain("Shipping costs $5.");
  for (const shown of [stdout, stderr, ...["report.html", "junit.xml", "summary.md"].map(read)])
    expect(shown.match(/.{0,80}(secret|987654|M-002|got held out).{0,80}/g)).toBeNull();
});
