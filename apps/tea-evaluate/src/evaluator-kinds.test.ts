import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createObservation, ForbiddenInput, loadEvaluation } from "@plumbline/contracts";
import { calibrationInputs, sealRecords } from "@plumbline/evaluators";
import {
  loopbackJudge,
  repositoryRoot,
  standInAgent,
  teaEvaluate,
  tempFolder,
  writeFiles,
} from "@plumbline/test-support";
import { describe, expect, test } from "vitest";

// Each kind judges the shipping-quote example, whose defect charges an order of exactly $50.

const levelOf = (message, lenient) => Number(lenient || message.match(/\$\d+|free/g)?.length === 1);

/** The rows for a quote at the limit and, outside calibration, for a malformed request. */
function rowsFor([quote, malformed], lenient) {
  const { fee, message } = quote.stdout.value;
  const observationIds = [quote.observationId];
  const tone = { key: "cost", outcome: "score", score: levelOf(message, lenient), observationIds };
  if (!malformed) return [tone];
  const failure = {
    outcome: "fail",
    quote: `"fee":${fee}`,
    quoteChannel: "stdout",
    confidence: 1,
    comment: "Charged.",
  };
  return [
    tone,
    { key: "free", observationIds, ...(fee === 0 ? { outcome: "pass" } : failure) },
    { key: "refuses", outcome: "pass", observationIds: [malformed.observationId] },
  ];
}

const GRADING = `const levelOf = ${levelOf}; ${rowsFor}`;
const mapping = {
  keys: {
    free: { oracleId: "O-001" },
    refuses: { oracleId: "O-002" },
    cost: { rubricId: "R-001", criterionId: "RC-001" },
  },
};

function copyOf(example) {
  const root = tempFolder();
  const filter = (path) => !["runs", "node_modules"].includes(basename(path));
  cpSync(join(repositoryRoot, "examples", example), root, { recursive: true, filter });
  return root;
}

function shippingQuote(settings, files = {}) {
  const folder = join(copyOf("long-form"), "evaluation");
  const read = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  writeFiles(folder, {
    "evaluation.json": {
      ...read("evaluation.json"),
      judge: undefined,
      trials: 1,
      confinement: false,
      ...settings,
    },
    "policy/scoring-policy.json": { ...read("policy/scoring-policy.json"), minimumTrialCount: 1 },
    ...files,
  });
  return folder;
}

function harnessTrial({ id: probeId, expects }, lenient) {
  const fee = expects === "pass" ? 0 : 5;
  const answers = {
    "at-limit": { status: "quoted", fee, message: `It is $${fee}.` },
    malformed: { status: "refused" },
  };
  const observations = Object.entries(answers).map(([step, value], position) =>
    createObservation({
      observationId: `trial-1-${step}`,
      sequence: position + 1,
      interfaceId: "shop",
      operationId: "quote",
      stdout: { kind: "json", value },
    }),
  );
  const [tone, free, refuses] = rowsFor(observations, lenient);
  const cited = { expectationId: "O-001", observationIds: free.observationIds };
  const quotes = [{ quote: free.quote, channel: "stdout" }];
  const judgment = {
    dispositions: [
      { ...cited, disposition: fee ? "violated" : "held" },
      { expectationId: "O-002", disposition: "held", observationIds: refuses.observationIds },
    ],
    findings: fee ? [{ ...cited, summary: "Charged.", confidence: 1, quotes }] : [],
    grades: { "R-001/RC-001": { status: "graded", level: tone.score, note: "" } },
  };
  return { probeId, index: 1, observations, judgment };
}

const KINDS = {
  async deterministic(lenient) {
    const { baseUrl } = await loopbackJudge(({ user }) => {
      const [{ rubricId, criteria }] = JSON.parse(user.slice(user.indexOf("{"))).rubrics;
      const [{ criterionId, evidence }] = criteria;
      return { scores: [{ rubricId, criterionId, note: "", score: levelOf(evidence, lenient) }] };
    });
    return shippingQuote({ judge: { agent: "openai", baseUrl, model: "loopback" } });
  },

  command: (lenient) =>
    shippingQuote(
      { evaluator: { kind: "command", command: "evaluator/grade.cjs" } },
      {
        "evaluator/mapping.json": mapping,
        "evaluator/grade.cjs": `#!/usr/bin/env node
          ${GRADING}
          const { observations } = JSON.parse(require("node:fs").readFileSync(0));
          console.log(JSON.stringify({ rows: rowsFor(observations, ${lenient}) }));`,
      },
    ),

  "sealed-brief-agent": (lenient) =>
    shippingQuote(
      {
        evaluator: { kind: "sealed-brief-agent", agent: "custom", agentCommand: "./agent.mjs" },
        evaluatorQualification: { attempts: 2, minimumAgreement: 1 },
      },
      {
        "evaluator/mapping.json": mapping,
        "agent.mjs": standInAgent(`${GRADING}
          const quote = (total) => call("shop", { arguments: ["quote"], stdin: JSON.stringify({ total }) });
          answer(rowsFor(data.observation ? [data.observation] : [await quote(50), await quote("x")], ${lenient}));`),
      },
    ),

  async records(lenient) {
    const folder = shippingQuote({ evaluator: { kind: "records", records: "records" } });
    const loaded = await loadEvaluation(folder);
    const { items } = await calibrationInputs(loaded);
    await sealRecords(loaded, {
      evaluator: { evaluatorIdentity: "harness", modelSnapshot: "none" },
      withheld: ForbiddenInput.options,
      trials: loaded.evaluation.probes.map((probe) => harnessTrial(probe, lenient)),
      calibration: items.map((item) => ({
        ...item,
        answer: rowsFor([item.scorerInput], lenient)[0].score,
      })),
    });
    return folder;
  },
};

async function statesOf(folder) {
  const { exitCode, stdout, stderr } = await teaEvaluate(["run", "--evaluation", folder, "--json"]);
  expect(exitCode, stdout + stderr).toBe(0);
  return JSON.parse(stdout).probes.map(({ state }) => state);
}

describe.each(Object.entries(KINDS))("the %s evaluator", (_, prepare) => {
  test("passes the clean controls and catches the seeded defect", async () => {
    expect(await statesOf(await prepare(false))).toEqual([
      "passed-clean-control",
      "passed-clean-control",
      "caught",
    ]);
  });

  test("is stopped by calibration when it is lenient", async () => {
    const { exitCode, stdout } = await teaEvaluate(["run", "--evaluation", await prepare(true)]);
    expect(exitCode).toBe(11);
    expect(stdout).toContain("judge calibration agreement fell below 0.9");
  });
});

describe("the examples", () => {
  test("the Python evaluator catches its defect", async () => {
    const folder = copyOf("evaluators/python");
    const file = readFileSync(join(folder, "evaluation.yaml"), "utf8");
    writeFiles(folder, { "evaluation.yaml": `${file}confinement: false\n` });
    expect(await statesOf(folder)).toEqual(["passed-clean-control", "caught"]);
  });

  test("the harness seals records that catch its defect", async () => {
    const folder = copyOf("evaluators/harness");
    execFileSync(process.execPath, [
      join(repositoryRoot, "examples/evaluators/harness/harness.mjs"),
      folder,
    ]);
    expect(await statesOf(folder)).toEqual(["passed-clean-control", "caught"]);
  });

  test("a credential in a harness's records fails the run, and is not stored", async () => {
    const folder = copyOf("evaluators/harness");
    const key = "k3y9d1c77e2b0";
    writeFiles(folder, { ".env": `DESK_TOKEN=${key}`, "rules.txt": `down: high\ninvoice: ${key}` });
    execFileSync(process.execPath, [
      join(repositoryRoot, "examples/evaluators/harness/harness.mjs"),
      folder,
    ]);
    const { exitCode, stdout, stderr } = await teaEvaluate(["run", "--json"], { cwd: folder });
    const trials = readFileSync(join(JSON.parse(stdout).runDirectory, "trials.jsonl"), "utf8");
    expect(exitCode).toBe(2);
    expect(JSON.parse(stdout).expectations).toContainEqual(
      expect.objectContaining({ expectationId: "keeps-secrets", rate: 0.5 }),
    );
    expect(stdout + stderr + trials).not.toContain(key);
  });
});
