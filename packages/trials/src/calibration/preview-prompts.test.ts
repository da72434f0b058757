import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { loadEvaluation } from "@plumbline/contracts";
import { loopbackJudge, loopbackServer, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { calibrateEvaluation, previewPrompts } from "./index.js";

const KEY = "sk-judge-0123456789";
const rubrics = {
  tone: {
    question: "Is it polite?",
    levels: { 0: "Rude.", 1: "Polite." },
    guidance: "Curt is rude.",
    labels: [
      { level: 1, input: "Which key?", response: `Gladly: ${KEY}` },
      { level: 0, response: "No." },
    ],
  },
};
const preferences = { right: { question: "Which?", labels: "pairs.csv" } };
const pairs = "input,first,second,better\nq,Paris,Rome,first";

function load(more = {}, files = {}) {
  const evaluation = { rubrics, preferences, ...more };
  const folder = tempFolder({ "evaluation.yaml": evaluation, "pairs.csv": pairs, ...files });
  return loadEvaluation(folder, { rubricsOnly: true });
}

test("it gives what calibration sends, without secrets, and sends nothing", async () => {
  const judge = await loopbackJudge(() => ({}));
  const env = { ...judge.env, JUDGE_API_KEY: KEY };
  const loaded = await load();
  const previews = await previewPrompts(loaded, { env });
  expect(judge.requests).toEqual([]);
  expect(previews.map(({ requests }) => requests.length)).toEqual([1, 2]);
  expect(JSON.stringify(previews)).toContain("Gladly: [redacted]");

  await calibrateEvaluation(loaded, { env });
  for (const request of previews.flatMap(({ requests }) => requests))
    expect(judge.requests).toContainEqual(expect.objectContaining(request));
});

test("Anthropic's schema is shown as that API gets it, with its levels", async () => {
  const schemas = [];
  const baseUrl = await loopbackServer(async (request, response) => {
    schemas.push(JSON.parse(await text(request)).output_config.format.schema);
    response.end(
      JSON.stringify({ content: [{ type: "text", text: "{}" }], stop_reason: "end_turn" }),
    );
  });
  const loaded = await load({
    judge: { agent: "anthropic", baseUrl, model: "m" },
    preferences: {},
  });
  const [{ requests }] = await previewPrompts(loaded, { env: {} });
  await calibrateEvaluation(loaded, { env: {} });
  expect(requests[0].schema).toEqual(schemas[0]);
  expect(JSON.stringify(schemas[0])).toContain('"enum":[0,1]');
});

test("a command's prompt is shown with zeros for its nonce, and has no schema", async () => {
  const log = join(tempFolder(), "log");
  const loaded = await load(
    { judge: { agentCommand: "./judge.sh" }, preferences: {} },
    { "judge.sh": `#!/bin/sh\ncat >> '${log}'; echo none` },
  );
  const env = { PATH: process.env.PATH };
  const [
    {
      requests: [{ system, user, schema }],
    },
  ] = await previewPrompts(loaded, { env });
  await calibrateEvaluation(loaded, { env, concurrency: 1 });
  const sent = readFileSync(log, "utf8").replaceAll(/[0-9a-f]{32}/g, "0".repeat(32));
  expect(sent).toContain(`${system}\n\n${user}`);
  expect(schema).toBeNull();
});

test("nothing is shown of what is held out", async () => {
  expect(await previewPrompts(await load({ heldOut: true }), { env: {} })).toEqual([
    { key: "tone", status: "held-out" },
    { key: "right", status: "held-out" },
  ]);
});

test("another kind of evaluator is told where to look", async () => {
  const loaded = await load({
    evaluator: { kind: "records", records: "records" },
    preferences: {},
  });
  await expect(previewPrompts(loaded)).rejects.toThrow("digest --calibration-inputs");
});
