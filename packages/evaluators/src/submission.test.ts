import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { standInAgent, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { evaluationFile, evaluatorFor, mappingFile, trialOf } from "./builders.fixtures.js";
import { calibrationInputs } from "./index.js";
import { shownRubric, submissionOf } from "./submission.js";

const penalties = [{ name: "padding", description: "Thanks said twice is level 0." }];
const rows = [{ key: "tone", outcome: "score", score: 1, observationIds: ["trial-1-call"] }];
const scaleLevels = [
  { level: 0, anchor: "Rude." },
  { level: 1, anchor: "Polite." },
];
const rubric = { rubricId: "tone", scaleLevels, failureModePenalties: penalties, maxLength: 500 };

async function penalized(settings, files = {}, failureModePenalties = penalties) {
  const folder = tempFolder({
    "evaluation.yaml": evaluationFile(settings),
    "shop.js": "",
    ...files,
  });
  const loaded = await loadEvaluation(folder);
  loaded.evaluation.criteria[0].penalties = failureModePenalties;
  return loaded;
}

/** What the evaluator is sent for a trial, and for a label of the same answer. */
async function requests(loaded, log) {
  const evaluator = await evaluatorFor(loaded);
  const [criterion] = loaded.evaluation.criteria;
  await evaluator.judge(trialOf(loaded, "accepted, thanks"));
  const trial = readFileSync(log, "utf8");
  await evaluator.grade(criterion, criterion.labels[0].example, { index: 0, repeat: 1 });
  return [trial, readFileSync(log, "utf8")];
}

const WITH_AND_WITHOUT = [{ given: penalties }, { given: [] }];

test.for(WITH_AND_WITHOUT)(
  "a command is shown a rubric as the judge is, for a trial and a label alike: %#",
  async ({ given }) => {
    const log = join(tempFolder(), "log");
    const loaded = await penalized(
      { evaluator: { kind: "command", command: "evaluator/grade.sh" } },
      {
        "evaluator/mapping.json": mappingFile,
        "evaluator/grade.sh": `#!/bin/sh\ncat > '${log}'; echo '${JSON.stringify({ rows })}'`,
      },
      given,
    );
    const criterion = {
      criterionId: "tone",
      text: "Is it polite?",
      input: "Refund 5.",
      reference: "accepted",
      evidence: "accepted, thanks",
    };
    for (const request of await requests(loaded, log))
      expect(JSON.parse(request).rubrics).toEqual([
        { key: "tone", ...rubric, failureModePenalties: given, criteria: [criterion] },
      ]);
  },
);

test("an agent is shown the penalties and told to apply them, for a trial and a label alike", async () => {
  const log = join(tempFolder(), "log");
  const loaded = await penalized(
    {
      evaluator: { kind: "sealed-brief-agent", agent: "custom", agentCommand: "./agent.mjs" },
      evaluatorQualification: { attempts: 2, minimumAgreement: 1 },
    },
    {
      "evaluator/mapping.json": mappingFile,
      "agent.mjs": standInAgent(`
        (await import("node:fs")).writeFileSync(${JSON.stringify(log)}, JSON.stringify({ prompt, data }));
        answer(${JSON.stringify(rows)});`),
    },
  );
  for (const { prompt, data } of (await requests(loaded, log)).map((text) => JSON.parse(text))) {
    expect(data.keys.at(-1)).toMatchObject({ failureModePenalties: penalties, maxLength: 500 });
    expect(prompt).toContain("lower the level as it describes");
    expect(prompt).not.toMatch(/"guidance"|"examples"/);
  }
  Object.assign(loaded.evaluation.criteria[0], guided, { show: undefined });
  for (const { prompt, data } of (await requests(loaded, log)).map((text) => JSON.parse(text))) {
    expect(data.keys.at(-1)).toMatchObject({
      guidance: "Curt is rude.",
      examples: [{ text: "Is it polite to Ada?", evidence: "No.", score: 0 }],
    });
    expect(prompt).toContain("Learn the levels from them");
  }
});

const guided = {
  question: "Is it polite to {{who}}?",
  columns: ["who", "score"],
  show: ["score"],
  guidance: "Curt is rude.",
  examples: [
    { input: "Hi.", columns: { who: "Ada", score: "9" }, response: "No.", level: 0, note: "Curt." },
  ],
};
const shownGuidance = {
  guidance: "Curt is rude.",
  examples: [
    {
      text: "Is it polite to Ada?",
      input: "Hi.",
      "score (column)": "9",
      evidence: "No.",
      score: 0,
      note: "Curt.",
    },
  ],
};

test("an example keeps its own question, whatever fills that of the case", async () => {
  const loaded = await penalized({});
  const criterion = { ...loaded.evaluation.criteria[0], ...guided };
  const { case: testCase, transcript } = trialOf(loaded, "accepted");
  const forBob = { ...testCase, rubricColumns: { who: "Bob", score: "3" } };
  expect(shownRubric(submissionOf(criterion, undefined, forBob, transcript))).toMatchObject({
    ...shownGuidance,
    criteria: [{ text: "Is it polite to Bob?" }],
  });
});

test("a harness is given the penalties beside the examples", async () => {
  const loaded = await penalized({ evaluator: { kind: "records", records: "records" } });
  expect((await calibrationInputs(loaded)).rubrics).toMatchObject([rubric]);
});
