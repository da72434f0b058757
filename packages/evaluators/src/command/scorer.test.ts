import { loadEvaluation } from "@plumbline/contracts";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { evaluationFile, evaluatorFor, mappingFile, trialOf } from "../builders.fixtures.js";
import { readRows } from "../rows/schema.js";

const cited = { observationIds: ["trial-1-call"] };
const fail = {
  key: "accepts",
  outcome: "fail",
  ...cited,
  quote: "no",
  quoteChannel: "stdout",
  confidence: 0.9,
  comment: "Refused.",
};
const scored = { key: "tone", outcome: "score", score: 1, ...cited };
const printing = (value) => `echo '${JSON.stringify(value)}'`;

async function load(script, files = {}) {
  const evaluator = {
    kind: "command",
    command: "evaluator/grade.sh",
    environmentKeys: ["GRADER_KEY"],
  };
  return loadEvaluation(
    tempFolder({
      "evaluation.yaml": evaluationFile({ evaluator }),
      "shop.js": "",
      "evaluator/mapping.json": mappingFile,
      "evaluator/grade.sh": `#!/bin/sh\n${script}`,
      ...files,
    }),
  );
}

async function judge(script, env = {}) {
  const loaded = await load(script);
  return (await (await evaluatorFor(loaded, env)).judge(trialOf(loaded, "no"))).judgment;
}

test("rows become a judgment, and checks that no key binds are still resolved", async () => {
  expect(await judge(printing({ rows: [fail, scored] }))).toMatchObject({
    dispositions: [
      { expectationId: "succeeds", disposition: "held" },
      { expectationId: "accepts", disposition: "violated" },
    ],
    findings: [
      { summary: "Refused.", confidence: 0.9, quotes: [{ quote: "no", channel: "stdout" }] },
    ],
    grades: { tone: { level: 1 } },
    recommendation: "FAIL",
  });
});

test("a key without a row is never a pass or a level", async () => {
  expect((await judge(printing({ rows: [scored] }))).dispositions[1].disposition).toBe(
    "not-attempted",
  );
  expect((await judge(printing({ rows: [fail] }))).grades.tone.status).toBe("unscored");
});

test("the program gets the brief, the trial and only its own variables, which stay secret", async () => {
  const env = { GRADER_KEY: "grader-secret", JUDGE_API_KEY: "judge-secret" };
  const error = await judge(
    'cat; echo "$GRADER_KEY/$JUDGE_API_KEY/$(ls -A)" >&2; exit 3',
    env,
  ).catch((e) => e);
  expect(error).toMatchObject({ name: "EvaluatorError", stderr: "[redacted]//\n" });
  expect(error.message).toBe("evaluator/grade.sh exited with code 3: [redacted]//");
  expect(Object.keys(JSON.parse(error.stdout))).toEqual([
    "sealedBrief",
    "observations",
    "input",
    "reference",
    "rubrics",
  ]);
});

test.each([
  ["echo loading; echo {}", "must print one JSON object"],
  [printing({ rows: [] }), "printed no rows"],
  [printing({ rows: [{ ...scored, key: "x" }] }), "the key must be one of accepts, tone"],
])("%s is an error", async (script, message) => {
  await expect(judge(script)).rejects.toThrow(message);
});

test.each([
  [[scored, scored], "answered twice"],
  [[{ ...scored, key: "constructor" }], "the key must be one of"],
  [[{ ...scored, score: 5 }], "a score among 0, 1"],
  [[{ ...scored, key: "accepts" }], 'takes "pass" or "fail"'],
  [[{ ...fail, comment: undefined }], 'a "fail" needs'],
  [[{ ...fail, quoteChannel: "artifact" }], "artifactId goes with"],
  [[{ ...fail, quote: "\ud800" }], "lone surrogate"],
  [[{ ...fail, observationIds: [] }], "rows[0].observationIds"],
  [[{ ...fail, reason: "" }], "reason"],
])("the rows %j break the protocol", async (rows, problem) => {
  const { evaluator, criteria } = (await load("")).evaluation;
  expect(readRows({ rows }, { mapping: evaluator.mapping, criteria }).problem).toContain(problem);
});

test("a framework must be at its pinned version, at the start and after each answer", async () => {
  const probe = (version) => ({
    "evaluator/version.sh": `#!/bin/sh\n${printing({ package: "grader", version })}`,
  });
  const frameworks = [
    { package: "grader", version: "1.0.0", probe: { command: "evaluator/version.sh" } },
  ];
  const loaded = await load(printing({ rows: [scored] }), {
    "evaluator/frameworks.json": { frameworks },
    ...probe("1.0.0"),
  });
  const evaluator = await evaluatorFor(loaded);
  expect(evaluator.identity.frameworks).toEqual([{ package: "grader", version: "1.0.0" }]);

  writeFiles(loaded.location.folder, probe("2.0.0"));
  await expect(evaluator.judge(trialOf(loaded, "no"))).rejects.toThrow("grader 2.0.0 is installed");
  await expect(evaluatorFor(loaded)).rejects.toThrow("pins 1.0.0");
});
