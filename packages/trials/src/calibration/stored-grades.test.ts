import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { standInAgent, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { resumeRun, runEvaluation } from "../run/run-evaluation.js";
import { calibrateEvaluation } from "./calibrate-evaluation.js";

/** Logs what it grades, and breaks down on "go away" while the file `DOWN` exists. */
const GRADE = `
  const grade = ({ observationId, output }, { appendFileSync, existsSync }) => {
    if (output === "go away" && existsSync(process.env.DOWN)) process.exit(1);
    appendFileSync(process.env.LOG, output + "\\n");
    const score = Number(process.env.MODE === "lenient" || output !== "go away");
    return [{ key: "tone", outcome: "score", score, observationIds: [observationId] }];
  };`;

function project(evaluator, files, more = {}) {
  const outside = tempFolder();
  const [LOG, DOWN] = [join(outside, "log"), join(outside, "down")];
  const folder = tempFolder({
    "evaluation.yaml": {
      target: "recorded",
      cases: [{ output: "welcome", expect: [{ rubric: "tone" }] }],
      rubrics: {
        tone: {
          question: "Is it polite?",
          levels: { 0: "Rude.", 1: "Polite." },
          labels: [
            { level: 1, response: "thanks" },
            { level: 0, response: "go away" },
          ],
        },
      },
      evaluator: { ...evaluator, environmentKeys: ["LOG", "DOWN", "MODE"] },
      ...more,
    },
    "evaluator/mapping.json": { keys: { tone: { rubricId: "tone", criterionId: "tone" } } },
    ...files,
  });
  return {
    folder,
    outside,
    options: (MODE = "sound") => ({
      env: { PATH: process.env.PATH, LOG, DOWN, MODE },
      concurrency: 1,
    }),
    graded: () => (existsSync(LOG) ? readFileSync(LOG, "utf8").trim().split("\n") : []),
  };
}

test("a command's grades outlast a breakdown, but not their run", async () => {
  const { folder, outside, options, graded } = project(
    { kind: "command", command: "evaluator/grade.cjs" },
    {
      "evaluator/grade.cjs": `#!/usr/bin/env node
        ${GRADE}
        const fs = require("node:fs");
        console.log(JSON.stringify({ rows: grade(JSON.parse(fs.readFileSync(0)).observations[0], fs) }));`,
    },
  );
  writeFiles(outside, { down: "" });
  const broken = await runEvaluation(await loadEvaluation(folder), options());
  expect(broken.manifest.outcome.status).toBe("incomplete");

  const repaired = { ...options(), env: { ...options().env, DOWN: join(outside, "none") } };
  expect((await resumeRun(folder, repaired)).score.verdict).toBe("PASS");
  // The stored grade of "thanks" is spot-checked before it vouches for the trial's.
  expect(graded()).toEqual(["thanks", "go away", "thanks", "welcome"]);

  await calibrateEvaluation(await loadEvaluation(folder), repaired);
  expect(graded().slice(4)).toEqual(["thanks", "go away"]);
});

test("an agent's grades are reused until its variables or penalties change, or they are asked afresh", async () => {
  const { folder, options, graded } = project(
    { kind: "sealed-brief-agent", agent: "custom", agentCommand: "./agent.mjs" },
    {
      "agent.mjs": standInAgent(
        `${GRADE} answer(grade(data.observation, await import("node:fs")));`,
      ),
      "target.sh": "#!/bin/sh\n",
    },
    {
      target: { command: "./target.sh" },
      cases: [{ input: "hello", expect: [{ rubric: "tone" }] }],
      evaluatorQualification: { attempts: 2, minimumAgreement: 1 },
    },
  );
  const calibrated = async (given) => {
    const { calibration } = await calibrateEvaluation(await loadEvaluation(folder), given);
    return { passed: calibration.passed, grades: graded().length };
  };
  expect(await calibrated(options())).toEqual({ passed: true, grades: 2 });
  expect(await calibrated(options())).toEqual({ passed: true, grades: 2 });
  expect(await calibrated(options("lenient"))).toEqual({ passed: false, grades: 4 });
  expect(await calibrated({ ...options(), fresh: true })).toEqual({ passed: true, grades: 6 });

  const penalized = await loadEvaluation(folder);
  for (const description of ["Shouting is level 0.", "Sarcasm is level 0."]) {
    penalized.evaluation.criteria[0].penalties = [{ name: "manner", description }];
    await calibrateEvaluation(penalized, options());
  }
  expect(graded()).toHaveLength(10);

  const examples = [{ response: "Get lost.", level: 0 }];
  for (const change of [{ guidance: "Curt is rude." }, { examples }, { examples }]) {
    Object.assign(penalized.evaluation.criteria[0], change);
    await calibrateEvaluation(penalized, options());
  }
  expect(graded()).toHaveLength(14);
});

test("an agent that changed behind its name is stopped before the target is called, for good", async () => {
  const { folder, outside, options, graded } = project(
    { kind: "sealed-brief-agent", agent: "custom", agentCommand: "./agent.mjs" },
    {
      "agent.mjs": standInAgent(
        `const fs = await import("node:fs");
        if (fs.existsSync(process.env.LOG + ".lenient")) process.env.MODE = "lenient";
        ${GRADE} answer(grade(data.observation, fs));`,
      ),
      "target.sh": "#!/bin/sh\n",
    },
    {
      target: { command: "./target.sh" },
      confinement: false,
      cases: [{ input: "hello", expect: [{ rubric: "tone" }] }],
      evaluatorQualification: { attempts: 2, minimumAgreement: 1 },
    },
  );
  const loaded = await loadEvaluation(folder);
  await calibrateEvaluation(loaded, options());
  writeFiles(outside, { "log.lenient": "" });
  const { manifest, directory } = await runEvaluation(loaded, options());
  expect(manifest).toMatchObject({ stage: "calibration", outcome: { status: "stopped" } });
  expect(existsSync(join(directory, "attempts.jsonl"))).toBe(false);

  const { length } = graded();
  expect((await calibrateEvaluation(loaded, options())).calibration.passed).toBe(false);
  expect(graded()).toHaveLength(length);
});
