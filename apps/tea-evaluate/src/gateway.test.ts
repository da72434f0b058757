import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loopbackServer, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

const TOKENS = { JUDGE_GATE: "judge-sesame-4711", MODEL_GATE: "model-sesame-0815" };
const USAGE = {
  input_tokens: 401,
  input_tokens_details: { cached_tokens: 300 },
  output_tokens: 50,
  output_tokens_details: { reasoning_tokens: 20 },
};
const flat = ({ stdout, stderr }) => `${stdout} ${stderr}`.replace(/\s+/g, " ");

function grade(prompt: string): string {
  const score = Number(!prompt.includes("Lyon"));
  return JSON.stringify({ scores: [{ rubricId: "right", criterionId: "right", note: "", score }] });
}

/** A judge and a model under test behind a gateway, which has only the Responses API for both. */
async function project(say = (_authorization) => "Paris") {
  const seen = [];
  const origin = await loopbackServer(async (request, response) => {
    const body = await json(request);
    const { authorization } = request.headers;
    seen.push({ url: request.url, authorization, body });
    if (request.url !== "/v1/responses") {
      const error = { message: "This model is only supported in v1/responses." };
      return response.writeHead(404).end(JSON.stringify({ error }));
    }
    const text = body.model === "grader" ? grade(body.input[0].content) : say(authorization);
    const output = [{ type: "message", content: [{ type: "output_text", text }] }];
    response.end(JSON.stringify({ status: "completed", output, usage: USAGE }));
  });
  const settings = (model, variable) => ({
    model,
    baseUrl: `${origin}/v1`,
    headers: { Authorization: `Bearer $${variable}`, "X-Team": "evals" },
    prices: { input: 1000, output: 2000, cachedInput: 100 },
  });
  const cwd = tempFolder({
    "prompt.md": "Name the capital.",
    "labels.csv": "response,level\nParis,1\nLyon,0\n",
    "evaluation.yaml": {
      target: {
        prompt: "prompt.md",
        model: { ...settings("writer", "MODEL_GATE"), agent: "openai-responses" },
      },
      judge: { ...settings("grader", "JUDGE_GATE"), reasoningEffort: "high" },
      cases: [{ input: "France" }],
      expect: [{ rubric: "right" }],
      rubrics: {
        right: { question: "Is it right?", levels: { 0: "No.", 1: "Yes." }, labels: "labels.csv" },
      },
    },
  });
  const run = (flags = [], env = TOKENS) => teaEvaluate(["run", ...flags], { cwd, env });
  const stored = () =>
    readdirSync(join(cwd, "runs"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
      .join("\n");
  return { seen, run, stored };
}

test("a run through a gateway switches its judge's API, prices the cache and stores no token", async () => {
  const { seen, run, stored } = await project();
  const first = await run();
  expect(first.exitCode, flat(first)).toBe(0);
  expect(flat(first).match(/now use the Responses API/g)).toHaveLength(1);
  expect(flat(first)).toContain("1.8k tokens (1.2k cached, 80 reasoning), $0.92");
  const sent = seen.map(({ body, authorization }) => `${body.model} ${authorization}`);
  expect(new Set(sent)).toEqual(
    new Set([`grader Bearer ${TOKENS.JUDGE_GATE}`, `writer Bearer ${TOKENS.MODEL_GATE}`]),
  );
  expect(seen.at(-1).body).toMatchObject({ reasoning: { effort: "high" }, store: false });
  expect(stored()).toContain("1.2k cached");
  expect(stored()).not.toContain("sesame");

  seen.length = 0;
  const again = await run(["--json"], { ...TOKENS, JUDGE_GATE: "a-rotated-token-99" });
  expect(seen.map(({ body }) => body.model)).toEqual(["writer"]);
  expect(JSON.parse(again.stdout).spending).toMatchObject({
    cachedInputTokens: 300,
    reasoningTokens: 20,
    costUsd: 0.231,
  });
});

test("a model that repeats its gateway's token fails, and the token reaches no file", async () => {
  const { run, stored } = await project((authorization) => `Paris, says ${authorization}`);
  const result = await run();
  expect(result.exitCode).toBe(2);
  expect(flat(result)).toContain("MODEL_GATE");
  expect(flat(result) + stored()).not.toContain("sesame");
});

test.for(Object.keys(TOKENS))("an unset %s is named before any request", async (name) => {
  const { seen, run } = await project();
  const result = await run([], { ...TOKENS, [name]: "" });
  expect(flat(result)).toContain(`${name} should hold the header authorization, but is not set`);
  expect(seen).toEqual([]);
});

test("every header that cannot be sent as written is a fault of the file", async () => {
  const headers = { authorization: "Bearer pasted-sesame-77", A: "$ONE and $TWO", a: "{{input}}" };
  const evaluation = {
    target: { prompt: "prompt.md", model: { headers: { "x-user": "{{input}}" } } },
    judge: { headers },
    cases: [{ input: "France" }],
    expect: [{ contains: "Paris" }],
  };
  const cwd = tempFolder({ "prompt.md": "Name it.", "evaluation.yaml": evaluation });
  const result = await teaEvaluate(["check"], { cwd });
  for (const fault of ["a credential", "one variable", "same header", "no {{column}}"])
    expect(flat(result)).toContain(fault);
  expect(flat(result)).not.toContain("sesame");
});

test("a target's cost says so when some of its reports gave none", async () => {
  const script = `#!/bin/sh
read -r cost
echo 'TEA_EVALUATE_USAGE_JSON:{"inputTokens":70,"outputTokens":9,"cachedInputTokens":60,"costUsd":'$cost'}' >&2
echo done`;
  const evaluation = {
    target: { command: "./spend.sh" },
    confinement: false,
    cases: [{ input: "0.5" }, { input: "null" }],
    expect: [{ contains: "done" }],
  };
  const cwd = tempFolder({ "spend.sh": script, "evaluation.yaml": evaluation });
  expect(flat(await teaEvaluate(["run"], { cwd }))).toContain(
    "158 tokens (120 cached), $0.50 plus 1 unpriced reply",
  );
});
