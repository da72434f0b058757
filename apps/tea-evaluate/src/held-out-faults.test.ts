import { teaEvaluate } from "@plumbline/test-support";
import { DEFECT_PROBE, exampleWith, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";

const MUTATION = "mutations/M-001.mutation.json";

test.for([
  ["check", DEFECT_PROBE, { behaviorId: "quokka" }, "[reference] behaviorId"],
  ["preflight", MUTATION, { targetArtifact: "quokka.mjs" }, "[mutation-operator] P-003"],
])(
  "%s places a held-out probe's fault, and quotes nothing",
  async ([command, file, edit, where]) => {
    const cwd = exampleWith(WITHOUT_RUBRIC, {
      "evaluation.json": { heldOutProbes: ["P-003"], confinement: false },
      [file]: edit,
    });
    const [plain, json] = [
      await teaEvaluate([command], { cwd }),
      await teaEvaluate([command, "--json"], { cwd }),
    ];
    expect([plain.exitCode, plain.stdout]).toEqual([
      10,
      expect.stringContaining(`${file}: ${where}`),
    ]);
    expect(JSON.stringify([plain, json])).not.toContain("quokka");
  },
);
