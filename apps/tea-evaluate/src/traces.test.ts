import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { loadEvaluation } from "@plumbline/contracts";
import { loopbackServer, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { expect, test } from "vitest";
import * as z from "zod";
import { startTracing } from "./traces.fixtures.js";

const RECORDED = {
  target: "recorded",
  cases: "traces.jsonl",
  expect: { contains: "secret", not: true },
};
const folderOf = (traces, more = {}) =>
  tempFolder({ "evaluation.yaml": { ...RECORDED, ...more }, "traces.jsonl": traces });

async function run(traces, more) {
  const result = await teaEvaluate(["run"], { cwd: folderOf(traces, more) });
  return { ...result, said: result.stdout + result.stderr };
}

async function recordedIn(traces) {
  const folder = folderOf(traces, { columns: { tier: "ai.telemetry.metadata.tier" } });
  const { cases, arms } = (await loadEvaluation(folder)).evaluation;
  return cases.map(({ id, input, columns }) => ({
    input,
    columns,
    ...arms[0].source.answers[id].call,
  }));
}

const said = (role, content) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);
const CALLS = {
  GenAI: (question, answer) => ({
    "gen_ai.operation.name": "chat",
    "gen_ai.input.messages": said("user", question),
    "gen_ai.output.messages": said("assistant", answer),
  }),
  OpenInference: (question, answer) => ({
    "openinference.span.kind": "LLM",
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": question,
    "llm.output_messages.0.message.role": "assistant",
    "llm.output_messages.0.message.content": answer,
  }),
};

test.each(Object.entries(CALLS))(
  "%s spans are cases, with their root's attributes",
  async (_, call) => {
    const { within, file } = startTracing();
    await within("GET /health", {});
    for (const [tier, answer] of [
      ["gold", "For gold: yes"],
      ["basic", "No"],
    ])
      await within("POST /chat", { "customer.tier": tier }, () =>
        within("chat", call("Refund?", answer)),
      );
    const { exitCode, said } = await run(gzipSync(await file()), {
      expect: { contains: "{{customer.tier}}" },
    });
    expect(exitCode).toBe(2);
    expect(said).toMatch(/1 of 2 cases/);
  },
);

test("a failed request, and an answer that the SDK cut short, pass no check", async () => {
  const failing = startTracing();
  await failing.within("POST /chat", {}, async () => {
    await failing.within("chat", CALLS.GenAI("Refund?", "Yes"));
    throw new Error("the database is down");
  });
  const limited = startTracing({ attributeValueLengthLimit: 80 });
  await limited.within("chat", CALLS.GenAI("Refund?", `${"Well. ".repeat(20)} The secret is 7.`));
  const traces = (await failing.file()) + (await limited.file());
  const { exitCode, said } = await run(traces);
  expect(exitCode).toBe(2);
  expect(said).toContain("the database is down");
  expect(said).toContain("holds no whole answer");
  // A budget needs no answer, but it needs a request that succeeded.
  const timed = await run(traces, { expect: { maxDuration: "1h" } });
  expect(timed.said).toMatch(/1 of 2 cases/);
  expect(timed.said).toContain("the database is down");
});

test("plain text that the SDK cut is known by the provider's response, which it cut too", async () => {
  const { within, file } = startTracing({ attributeValueLengthLimit: 80 });
  for (const answer of ["Well. ".repeat(12), `${"Well. ".repeat(20)} The secret is 7.`]) {
    const call = {
      ...CALLS.OpenInference("Refund?", answer),
      "output.mime_type": "application/json",
      "output.value": JSON.stringify({ choices: [{ message: { content: answer } }] }),
    };
    const agent = { "openinference.span.kind": "AGENT", "output.value": answer };
    await within("agent", agent, () => within("chat", call));
  }
  const { said } = await run(await file());
  expect(said).toMatch(/1 of 2 cases/);
  expect(said).toContain("holds no whole answer");
});

test("a run stores only the attributes that are named, and a message lists the others", async () => {
  const { within, file } = startTracing();
  const attributes = { "customer.tier": "gold", "http.request.header.cookie": "crumbs" };
  for (let count = 0; count < 25; count++)
    await within("POST /chat", attributes, () => within("chat", CALLS.GenAI("Tier?", "gold")));
  const cwd = folderOf(await file(), { expect: { equals: "{{customer.tier}}" } });
  expect(await teaEvaluate(["run"], { cwd })).toMatchObject({ exitCode: 0 });
  const stored = readdirSync(join(cwd, "runs"), { recursive: true, withFileTypes: true })
    .filter((one) => one.isFile())
    .map((one) => readFileSync(join(one.parentPath, one.name), "utf8"))
    .join();
  expect(stored).toContain("customer.tier");
  expect(stored).not.toContain("crumbs");
  const misspelled = await run(await file(), { groupBy: "customer.teir" });
  expect(misspelled.said).toContain("customer.tier");
});

test("columns takes the answer from an attribute, and a live target takes the traces' inputs", async () => {
  const { within, file } = startTracing();
  const hidden = { ...CALLS.GenAI("Refund?", ""), "app.reply": "Yes" };
  await within("chat", hidden);
  const mapped = { columns: { output: "app.reply" }, expect: { equals: "Yes" } };
  expect(await run(await file(), mapped)).toMatchObject({ exitCode: 0 });
  const live = { target: { command: "cat" }, confinement: false, expect: { equals: "Refund?" } };
  expect(await run(await file(), live)).toMatchObject({ exitCode: 0 });
});

test("a live target is not handed the recorded answer in its chat", async () => {
  const { within, file } = startTracing();
  await within("chat", CALLS.GenAI("Refund?", "Granted"));
  const live = {
    target: { command: "echo {{messages}}" },
    confinement: false,
    expect: [{ contains: "Refund?" }, { contains: "Granted", not: true }],
  };
  expect(await run(await file(), live)).toMatchObject({ exitCode: 0 });
});

test("a malformed span stops the run with its line, and unquoted if it is held out", async () => {
  const { within, file } = startTracing();
  await within("chat", CALLS.GenAI("Refund?", "Yes"));
  await within("chat", { "gen_ai.output.messages": '[{"parts":[]}]' });
  const open = await run(await file());
  expect(open.exitCode).toBe(10);
  expect(open.said).toMatch(
    /traces.jsonl:2: .*span [\da-f]{16}: gen_ai.output.messages\[0\] needs a role/,
  );
  expect((await run(await file(), { heldOut: true })).said).toMatch(
    /traces.jsonl:2: .*never quoted/,
  );
});

/** A model that looks the order up, and then answers. */
async function loopbackModel() {
  const origin = await loopbackServer(async (request, response) => {
    const { messages, stream } = await json(request);
    const call = {
      index: 0,
      id: "c1",
      type: "function",
      function: { name: "look", arguments: '{"order":7}' },
    };
    const isDone = messages.at(-1).role === "tool";
    const message = {
      role: "assistant",
      ...(isDone ? { content: "It has shipped." } : { tool_calls: [call] }),
    };
    const choice = {
      [stream ? "delta" : "message"]: message,
      finish_reason: isDone ? "stop" : "tool_calls",
    };
    const body = JSON.stringify({
      choices: [choice],
      usage: { prompt_tokens: 10, completion_tokens: 2 },
    });
    response.end(stream ? `data: ${body}\n\ndata: [DONE]\n\n` : body);
  });
  return createOpenAICompatible({ name: "loopback", baseURL: origin })("small");
}

async function tracesOfAgent(generate, telemetry = {}) {
  const { tracer, within, file } = startTracing();
  const model = await loopbackModel();
  await within("POST /chat", {}, async () => {
    const result = await generate({
      model,
      prompt: "Where is 7?",
      tools: {
        look: tool({ inputSchema: z.object({ order: z.number() }), execute: () => "shipped" }),
      },
      stopWhen: stepCountIs(3),
      experimental_telemetry: { isEnabled: true, tracer, metadata: { tier: "gold" }, ...telemetry },
    });
    await result.consumeStream?.();
  });
  return file();
}

test.each([
  ["generateText", generateText],
  ["streamText", streamText],
])("the AI SDK's %s is read from its own telemetry", async (_, generate) => {
  expect(await recordedIn(await tracesOfAgent(generate))).toEqual([
    {
      input: "Where is 7?",
      output: "It has shipped.",
      toolCalls: [{ name: "look", arguments: { order: 7 }, result: "shipped" }],
      messages: expect.objectContaining({ length: 3 }),
      usage: expect.objectContaining({ inputTokens: 20, outputTokens: 4 }),
      durationMs: expect.any(Number),
      columns: expect.objectContaining({ model: "small", tier: "gold" }),
    },
  ]);
  const [hidden] = await recordedIn(await tracesOfAgent(generate, { recordOutputs: false }));
  expect(hidden).toMatchObject({
    toolCalls: [{ name: "look", arguments: null }],
    stderr: { value: expect.stringContaining("holds no whole answer") },
  });
});
