import { loadEvaluation } from "@plumbline/contracts";
import { assessTrial } from "@plumbline/eval-quality";
import { scoreRecords } from "@plumbline/runs";
import { exampleWith, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { runEvaluation } from "../run/run-evaluation.js";
import { NO_CHANGE, outline } from "./runs.fixtures.js";

const QUICK = {
  "evaluation.json": { trials: 1, confinement: false },
  "policy/scoring-policy.json": { minimumTrialCount: 1 },
};

/** The example as it runs, and a copy in which the malformed total got a quote. */
async function runs() {
  const sound = await runEvaluation(await loadEvaluation(exampleWith(WITHOUT_RUBRIC, QUICK)));
  const evaluation = structuredClone(sound.evaluation);
  const records = structuredClone(sound.results.map(sound.recordOf));
  for (const { transcript, judgment } of records) {
    transcript.steps.at(-1).observation.stdout.value.status = "quoted";
    judgment.dispositions.find((one) => one.expectationId === "O-002").disposition = "violated";
  }
  const results = records.map((record) => assessTrial(evaluation, evaluation.cases[0], record));
  const recordOf = (result) => records[results.indexOf(result)];
  const broken = { ...sound, evaluation, results, recordOf };
  return [sound, { ...broken, score: scoreRecords(broken) }];
}

test("a contract's oracles are compared one by one, and a held-out one is not named", async () => {
  const [sound, broken] = await runs();
  expect(outline(sound, sound)).toMatchObject({ ...NO_CHANGE, notes: [] });
  expect(outline(sound, broken).regressions).toMatchObject([{ expectationId: "O-002" }]);

  broken.evaluation.heldOutPlan = { stepIds: ["malformed"], expectationIds: ["O-002"] };
  const hidden = outline(sound, broken);
  expect(hidden.exit).toBe(2);
  expect(JSON.stringify(hidden)).not.toMatch(/O-002|refused|not a number/);

  broken.evaluation.cases[0].steps[1].bindings = { stdin: { total: { literal: 7 } } };
  expect(outline(sound, broken)).toMatchObject({ exit: 10, worse: [] });
});
