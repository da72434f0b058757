import { loadEvaluation, observationsOf } from "@plumbline/contracts";
import { standInAgent, tempFolder } from "@plumbline/test-support";
import { expect, test, vi } from "vitest";
import {
  answering,
  evaluationFile,
  evaluatorFor,
  mappingFile,
  trialOf,
} from "../builders.fixtures.js";

const CALLS_ONCE = `
  const { observationId, stdout } = await call("target", { arguments: [executable], stdin: data.input });
  const outcome = stdout.value === "accepted" ? "pass" : "fail";
  answer([{ key: "accepts", outcome, observationIds: [observationId] }]);`;

async function setUp(body, agent = "custom") {
  const evaluator = { kind: "sealed-brief-agent", agent, agentCommand: "./agent.mjs" };
  const loaded = await loadEvaluation(
    tempFolder({
      "evaluation.yaml": evaluationFile({
        evaluator,
        evaluatorQualification: { attempts: 2, minimumAgreement: 1 },
      }),
      "shop.js": "",
      "evaluator/mapping.json": mappingFile,
      "agent.mjs": standInAgent(`const executable = "target"; ${body}`),
    }),
  );
  return { loaded, evaluator: await evaluatorFor(loaded, { HOME: tempFolder() }) };
}

test("the agent judges from its own calls, and the plan's become baseline", async () => {
  const { loaded, evaluator } = await setUp(CALLS_ONCE);
  const callTarget = async (_, identity) => ({
    status: "observed",
    observation: answering("accepted", identity),
  });
  const { transcript, judgment } = await evaluator.judge(trialOf(loaded, "unseen", callTarget));
  expect(observationsOf(transcript).map((one) => [one.observationId, one.provenance])).toEqual([
    ["trial-1-call", "baseline"],
    ["trial-1-call-1", "evaluator-chosen"],
  ]);
  expect(judgment.dispositions[1]).toMatchObject({
    disposition: "held",
    observationIds: ["trial-1-call-1"],
  });
  expect(evaluator.identity).toMatchObject({ version: "1.0.0", argv: ["./agent.mjs"] });
});

test("a target that could not run ends the trial with its own error", async () => {
  const { loaded, evaluator } = await setUp(CALLS_ONCE);
  const down = new Error("the target timed out");
  await expect(evaluator.judge(trialOf(loaded, "", () => Promise.reject(down)))).rejects.toBe(down);
});

test("an agent that only echoes gives no answer, and was never shown the plan's calls", async () => {
  const { loaded, evaluator } = await setUp("console.log(prompt);");
  const error = await evaluator.judge(trialOf(loaded, "unseen")).catch((thrown) => thrown);
  expect(error.message).toContain("no complete answer block");
  expect(error.stdout).toContain('"answers": "oracle"');
  expect(error.stdout).not.toContain("unseen");
});

test("a malformed answer is repaired from the calls already made", async () => {
  const { loaded, evaluator } = await setUp(`
    const made = await call("target", { arguments: [executable], stdin: data.input });
    if (!data.repair) answer([{ key: "accepts", outcome: "fine" }]);
    else {
      const observationIds = data.repair.observations.map((one) => one.observationId);
      answer([{ key: "accepts", outcome: "pass", observationIds, comment: data.repair.problem + made.error }]);
    }`);
  const callTarget = vi.fn(async (_, identity) => ({
    status: "observed",
    observation: answering("accepted", identity),
  }));
  const { judgment } = await evaluator.judge(trialOf(loaded, "", callTarget));
  expect(judgment.dispositions[1]).toMatchObject({
    disposition: "held",
    observationIds: ["trial-1-call-1"],
    note: expect.stringMatching(/rows\[0\].outcome.*budget of 0/),
  });
  expect(callTarget).toHaveBeenCalledOnce();
});

test("in calibration the agent sees the example and can make no call", async () => {
  const { loaded, evaluator } = await setUp(`
    const { error } = await call("target", { arguments: [executable] });
    const { observationId, output } = data.observation;
    answer([{ key: "tone", outcome: "score", score: 0, comment: output + "; " + error, observationIds: [observationId] }]);`);
  const [criterion] = loaded.evaluation.criteria;
  expect(
    await evaluator.grade(criterion, criterion.labels[1].example, { index: 1, repeat: 1 }),
  ).toEqual({
    status: "graded",
    level: 0,
    note: "go away; the budget of 0 calls is spent; answer now",
  });
});

test("a claude that has reached its usage limit stops the run", async () => {
  const body = `console.log("You've hit your weekly limit"); process.exitCode = 1;`;
  const { loaded, evaluator } = await setUp(body, "claude");
  await expect(evaluator.judge(trialOf(loaded, ""))).rejects.toMatchObject({
    name: "JudgeFatalError",
    kind: "no-credit",
  });
});

/** In each of its first three turns, runs `before` and then reports a rate limit. */
const limitedAfter = (before) => `
  const fs = await import("node:fs");
  fs.appendFileSync(process.env.HOME + "/turns", "x");
  if (fs.statSync(process.env.HOME + "/turns").size <= 3) {
    ${before}
    console.error("Rate limit reached. Please try again in 20ms.");
    process.exit(1);
  }
  ${CALLS_ONCE}`;
const accepting = async (_, identity) => ({
  status: "observed",
  observation: answering("accepted", identity),
});

test("an agent's rate limit is waited out", async () => {
  const { loaded, evaluator } = await setUp(limitedAfter(""));
  const { judgment } = await evaluator.judge(trialOf(loaded, "", accepting));
  expect(judgment.dispositions[1]).toMatchObject({ disposition: "held" });
});

test("but not in a workspace that its calls may have changed", async () => {
  const calls = 'await call("target", { arguments: [executable], stdin: data.input });';
  const { loaded, evaluator } = await setUp(limitedAfter(calls));
  await expect(evaluator.judge(trialOf(loaded, "", accepting))).rejects.toThrow("Rate limit");
});
