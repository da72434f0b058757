import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { loopbackServer } from "@plumbline/test-support";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { evaluate } from "../dist/library.js";

const order = z.object({ order: z.string() });
const tools = {
  lookup_order: tool({ inputSchema: order, execute: () => ({ refundable: true }) }),
  issue_refund: tool({ inputSchema: order, execute: () => "refunded" }),
};

const EVALUATION = {
  cases: [
    {
      order: "A1234",
      turns: [
        { user: "I want a refund.", expect: { calls: [], exactly: true } },
        { user: "It is {{order}}." },
      ],
    },
  ],
  expect: [
    { calls: ["lookup_order", { name: "issue_refund", arguments: { order: "{{order}}" } }] },
    { equals: "Refunded." },
  ],
};

/** Asks for the order's number, makes the `planned` calls one at a time, and answers. */
async function modelThatCalls(planned, written = (id) => JSON.stringify({ order: id })) {
  const url = await loopbackServer(async (request, response) => {
    const { messages, stream } = await json(request);
    const [id] = /[A-Z]\d{4}/.exec(JSON.stringify(messages)) ?? [];
    const made = messages.filter(({ role }) => role === "tool").length;
    const name = id && planned[made];
    const call = { index: 0, id: `c${made}`, function: { name, arguments: written(id) } };
    const message = name
      ? { role: "assistant", tool_calls: [call] }
      : { role: "assistant", content: id ? "Refunded." : "Which order?" };
    const finish_reason = name ? "tool_calls" : "stop";
    const body = JSON.stringify({
      choices: [{ [stream ? "delta" : "message"]: message, finish_reason }],
      usage: { prompt_tokens: 90, completion_tokens: 10 },
    });
    response.end(stream ? `data: ${body}\n\ndata: [DONE]\n\n` : body);
  });
  return createOpenAICompatible({ name: "loopback", baseURL: url })("model");
}

async function failuresOf(model, { ask = generateText, steps = 5, also = [] } = {}) {
  const run = await evaluate({
    ...EVALUATION,
    expect: [...EVALUATION.expect, ...also],
    target: ({ messages, signal }) =>
      ask({ model, tools, messages, stopWhen: stepCountIs(steps), abortSignal: signal }),
  });
  const failures = run.cases[0].failures.map(({ reason }) => reason);
  expect(run.verdict === "PASS").toBe(failures.length === 0);
  return failures;
}

test.for([generateText, streamText])(
  "an agent on the AI SDK has the calls and tokens of all its steps checked: %o",
  async (ask) => {
    const model = await modelThatCalls(["lookup_order", "issue_refund"]);
    expect(await failuresOf(model, { ask, also: [{ maxTokens: 400 }] })).toEqual([]);
    const also = [{ maxTokens: 399 }, { calls: "issue_refund", not: true }];
    expect(await failuresOf(model, { ask, also })).toEqual([
      "expected at most 399 tokens; got 400 tokens",
      'expected no call to issue_refund; got issue_refund({"order":"A1234"}), among 2 calls',
    ]);
  },
);

test("its refund without a look-up fails", async () => {
  expect(await failuresOf(await modelThatCalls(["issue_refund"]))).toEqual([
    'expected calls to lookup_order, then issue_refund({"order":"A1234"}); got issue_refund({"order":"A1234"})',
  ]);
});

test.for([() => '{"order": "A12', () => '{"order": 1234}'])(
  "a call that the SDK could not run fails",
  async (written) => {
    const model = await modelThatCalls(["lookup_order", "issue_refund"], written);
    expect(await failuresOf(model)).toEqual([
      expect.stringContaining("malformed arguments in call 1"),
    ]);
  },
);

test("an agent that runs out of steps has not answered", async () => {
  const model = await modelThatCalls(["lookup_order", "issue_refund"]);
  expect(await failuresOf(model, { steps: 2 })).toEqual([expect.stringContaining("Refunded.")]);
});

test("a stream whose model is down could not run", async () => {
  const baseURL = await loopbackServer((_, response) =>
    response.writeHead(503, { "retry-after-ms": "1" }).end(),
  );
  const model = createOpenAICompatible({ name: "loopback", baseURL })("model");
  const run = await evaluate({
    target: ({ input }) => streamText({ model, prompt: input, maxRetries: 0, onError() {} }),
    cases: [{ input: "Hello", expect: { calls: "issue_refund", not: true } }],
  });
  expect(run).toMatchObject({ verdict: null, exitCode: 12 });
});
