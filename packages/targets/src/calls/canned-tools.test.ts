import { join } from "node:path";
import { text } from "node:stream/consumers";
import { loadEvaluation } from "@plumbline/contracts";
import { loopbackServer, tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { CLEAN, open } from "../project.fixtures.js";

type Call = [name: string, written?: string, id?: string];
type Turn = { say?: string; calls?: Call[]; cut?: boolean };

const LONG_ID = "12345678901234567891";
const LOOKUP = { name: "lookup", description: "Finds an order.", result: { id: "{{order}}" } };
const SCHEMA = { type: "object", properties: { order: { type: "string" } } };
const usage = { input_tokens: 101, output_tokens: 10 };

const callsOf = ({ calls = [] }: Turn) =>
  calls.map(([name, written = "{}", id], index) => ({ name, written, id: id ?? `id${index}` }));

/** Each writes a reply as JSON text, with the reasoning that its service wants back. */
const REPLIES = {
  openai: (turn: Turn) =>
    JSON.stringify({
      choices: [
        {
          finish_reason: turn.cut ? "length" : "stop",
          message: {
            role: "assistant",
            content: turn.say ?? null,
            reasoning_content: "SIGNED",
            tool_calls: callsOf(turn).map(({ id, name, written }) => ({
              id,
              type: "function",
              function: { name, arguments: written },
              extra_content: { google: { thought_signature: "SIGNED" } },
            })),
          },
        },
      ],
      usage: { prompt_tokens: 101, completion_tokens: 10 },
    }),
  "openai-responses": (turn: Turn) =>
    JSON.stringify({
      status: turn.cut ? "incomplete" : "completed",
      incomplete_details: turn.cut ? { reason: "max_output_tokens" } : null,
      output: [
        { type: "reasoning", id: "rs", summary: [], encrypted_content: "SIGNED" },
        { type: "message", role: "assistant", content: [{ type: "output_text", text: turn.say }] },
        ...callsOf(turn).map(({ id, name, written }) => ({
          type: "function_call",
          call_id: id,
          name,
          arguments: written,
        })),
      ],
      usage,
    }),
  anthropic: (turn: Turn) =>
    JSON.stringify({
      stop_reason: turn.cut ? "max_tokens" : turn.calls ? "tool_use" : "end_turn",
      content: [
        { type: "thinking", thinking: "Hm.", signature: "SIGNED" },
        { type: "text", text: turn.say ?? "" },
        ...callsOf(turn).map(({ id, name, written }) => ({
          type: "tool_use",
          id,
          name,
          input: written.endsWith("}") ? JSON.parse(written.replace(LONG_ID, '"LONG"')) : written,
        })),
      ],
      usage,
    }).replace('"LONG"', LONG_ID),
};
type Agent = keyof typeof REPLIES;

/** The model takes these turns, and then repeats the last. A list is a status and a body. */
async function ask(agent: Agent, turns: (Turn | [number, object])[], target = {}, input?: unknown) {
  const bodies: string[] = [];
  const baseUrl = await loopbackServer(async (incoming, outgoing) => {
    const turn = turns[bodies.push(await text(incoming)) - 1] ?? turns.at(-1);
    if (!Array.isArray(turn)) outgoing.end(REPLIES[agent](turn));
    else outgoing.writeHead(turn[0], { "retry-after-ms": "300" }).end(JSON.stringify(turn[1]));
  });
  const model = { agent, baseUrl, model: "m", ...target.model };
  const folder = tempFolder({
    "prompt.md": "Help.",
    "evaluation.yaml": {
      target: { prompt: "prompt.md", tools: [LOOKUP], ...target, model },
      cases: [{ input: input ?? "Where is it?", order: 'A"1 {{order}}' }],
      expect: [{ contains: "{{order}}" }],
    },
  });
  const loaded = await loadEvaluation(join(folder, "evaluation.yaml"));
  const testbed = await open(loaded, { env: {} });
  const { transcript } = await testbed.withSession(CLEAN, { trial: 1 }, (session) =>
    session.runCase(loaded.evaluation.cases[0], { label: "trial-1", provenance: "baseline" }),
  );
  return { step: transcript.steps[0], bodies, sent: bodies.map((body) => JSON.parse(body)) };
}

const FOUND = { id: 'A"1 {{order}}' };
const RESULT = JSON.stringify(FOUND);

describe.each(Object.keys(REPLIES) as Agent[])("%s", (agent) => {
  test("each call gets the case's result, and the model is asked until it answers", async () => {
    const calls: Call[] = [["lookup", `{"order":${LONG_ID}}`], ["lookup"]];
    const { step, bodies } = await ask(agent, [{ say: "Wait.", calls }, { say: "Sent." }], {
      model: { prices: { input: 1000, output: 0 } },
    });
    const toolCalls = [{ order: LONG_ID }, {}].map((given) => ({
      name: "lookup",
      arguments: given,
      result: FOUND,
    }));
    expect(step).toMatchObject({ output: "Sent.", finish: "stop", toolCalls });
    expect(step.messages).toEqual([
      { role: "assistant", content: "Wait.", toolCalls },
      { role: "assistant", content: "Sent." },
    ]);
    expect(step.usage).toEqual({ inputTokens: 202, outputTokens: 20, costUsd: 0.202 });
    expect(bodies[1]).toContain("SIGNED");
    expect(bodies[1]).toMatch(new RegExp(`:${LONG_ID}}`));
  });

  test("a faulty call gets an error, and is kept", async () => {
    const calls: Call[] = [["refund"], ["lookup", '{"order": '], ["", "{}", ""]];
    const { step, bodies } = await ask(agent, [{ calls }, { say: "Sorry." }]);
    expect(step.toolCalls).toMatchObject([
      { name: "refund", result: "Error: there is no tool named refund. The tools are: lookup." },
      {
        name: "lookup",
        arguments: '{"order": ',
        malformed: true,
        result: expect.stringContaining("not valid JSON"),
      },
      { name: "(no name)" },
    ]);
    expect(bodies[1]).not.toContain('order\\": ');
    expect(bodies[1].match(/"c000\d0002"/g)).toHaveLength(2);
  });

  test("a reply that is cut off inside a call ends there", async () => {
    const { step, sent } = await ask(agent, [{ calls: [["lookup", '{"or']], cut: true }]);
    expect([step.finish, sent.length]).toEqual(["length", 1]);
    expect(step.toolCalls).toEqual([{ name: "lookup", arguments: '{"or', malformed: true }]);
  });

  test("a call is kept where no tool was offered, and no list stands for none", async () => {
    const called = await ask(agent, [{ calls: [["refund"]] }], { tools: [] });
    expect(called.step).toMatchObject({ finish: "tool-calls", toolCalls: [{ name: "refund" }] });
    expect(called.sent[0]).not.toHaveProperty("tools");
    const { step } = await ask(agent, [{ say: "No." }], { tools: [] });
    expect([step.toolCalls, step.usage.inputTokens]).toEqual([undefined, 101]);
    expect((await ask(agent, [{ say: "No." }])).step.toolCalls).toEqual([]);
  });
});

const CHAT = [
  { role: "user", content: "Hi" },
  { role: "assistant", content: [{ type: "tool_use", id: "a", name: "lookup", input: { n: 1 } }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: RESULT }] },
];
const [id, name, given] = ["c00020000", "lookup", '{"n":1}'];
const declared = { name, description: LOOKUP.description };

test.each<[Agent, object]>([
  [
    "openai",
    {
      tools: [{ type: "function", function: { ...declared, parameters: SCHEMA } }],
      messages: [
        { role: "system" },
        { role: "user" },
        { role: "assistant", tool_calls: [{ id, function: { name, arguments: given } }] },
        { role: "tool", tool_call_id: id, content: RESULT },
      ],
    },
  ],
  [
    "openai-responses",
    {
      tools: [{ type: "function", ...declared, parameters: SCHEMA, strict: false }],
      input: [
        { role: "user" },
        { type: "function_call", call_id: "c00010000", name, arguments: given },
        { type: "function_call_output", call_id: "c00010000", output: RESULT },
      ],
    },
  ],
  [
    "anthropic",
    {
      tools: [{ ...declared, input_schema: SCHEMA }],
      messages: [
        { role: "user" },
        { role: "assistant", content: [{ type: "tool_use", id, name, input: { n: 1 } }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: RESULT }] },
      ],
    },
  ],
])("%s is sent the tools and a case's own calls in its form", async (agent, body) => {
  const tools = [{ ...LOOKUP, parameters: SCHEMA }];
  const { sent, step } = await ask(agent, [{ say: "Sent." }], { tools }, CHAT);
  expect(sent[0]).toMatchObject(body);
  expect(step.toolCalls).toEqual([]);
});

test("a model that never stops calling is cut off, with all its calls", async () => {
  const { step } = await ask("openai", [{ calls: [["lookup"]] }]);
  expect([step.finish, step.toolCalls.length, step.usage.outputTokens]).toEqual([
    "length",
    20,
    200,
  ]);
});

test("arguments that a real tool would refuse are malformed, and get no result", async () => {
  const parameters = { properties: { order: { type: "integer" } }, required: ["order"] };
  const written = [`{"order":${LONG_ID}}`, '{"order":"7"}', "", "[7]"];
  const calls = written.map((one): Call => ["lookup", one]);
  const { step } = await ask("openai", [{ calls }, { say: "Sent." }], {
    tools: [{ ...LOOKUP, parameters }],
  });
  expect(step.toolCalls.map(({ malformed, result }) => [malformed, result])).toEqual([
    [undefined, FOUND],
    [true, expect.stringContaining("do not fit the parameters at order")],
    [true, expect.stringContaining('required property "order"')],
    [true, "Error: the arguments are not a JSON object."],
  ]);
});

test("a call to a tool without a result ends the answer", async () => {
  const tools = [LOOKUP, { name: "escalate" }];
  const turns = [{ calls: [["lookup"]] }, { say: "Bye.", calls: [["escalate"]] }] as Turn[];
  const model = { parameters: { tool_choice: "required" } };
  const { step, sent } = await ask("openai", turns, { tools, model });
  expect(step).toMatchObject({ output: "Bye.", finish: "tool-calls" });
  expect(step.toolCalls.at(-1)).toEqual({ name: "escalate", arguments: {} });
  expect(sent.map(({ tool_choice }) => tool_choice)).toEqual(["required", "required"]);
});

test("a forced call that allows no answer is forced once, and other parameters stay", async () => {
  const parameters = { tool_choice: { type: "tool", name: "lookup" }, output_config: { a: 1 } };
  const { sent } = await ask("anthropic", [{ calls: [["lookup"]] }, { say: "Sent." }], {
    model: { parameters, reasoningEffort: "low" },
  });
  expect(sent.map(({ tool_choice }) => tool_choice)).toEqual([parameters.tool_choice, undefined]);
  expect(sent[1].output_config).toEqual({ a: 1, effort: "low" });
});

test("a reply that broke its schema is asked for again, and counts for nothing", async () => {
  const content = [{ type: "tool_use", id: "a", name: "lookup", input: {} }];
  const broken = { stop_reason: "schema_enforcement_failed", content, usage };
  const { step } = await ask("anthropic", [[200, broken], { say: "Sent." }]);
  expect([step.toolCalls, step.usage.inputTokens]).toEqual([[], 101]);
});

test("a round without counts, or with zeros, leaves the sum unknown", async () => {
  const uncounted = { choices: [{ message: { content: "Sent." } }] };
  const { step } = await ask("openai", [{ calls: [["lookup"]] }, [200, uncounted]]);
  expect([step.output, step.usage]).toEqual(["Sent.", undefined]);
  const zeros = await ask("openai", [[200, { ...uncounted, usage: { prompt_tokens: 0 } }]]);
  expect([zeros.step.output, zeros.step.usage]).toEqual(["Sent.", undefined]);
});

test("a call that the service leaves out is no empty answer", async () => {
  const finish_reason = "function_call_filter: MALFORMED_FUNCTION_CALL";
  await expect(ask("openai", [[200, { choices: [{ finish_reason }] }]])).rejects.toThrow(
    "the service left the call out",
  );
});

test("a refused parameter stops the run, and is never dropped", async () => {
  const error = { message: "response_format json_object is not supported" };
  const model = { parameters: { response_format: { type: "json_object" } } };
  await expect(ask("openai", [[400, { error }], { say: "Sent." }], { model })).rejects.toThrow(
    "change or remove response_format under parameters",
  );
});
