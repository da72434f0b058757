import { describe, expect, test } from "vitest";
import { casesIn, GEN_AI, OPEN_INFERENCE, span } from "./spans.fixtures.js";

const ASK = [["user", "Refund 7"]];
const LOOK = ["c1", "look", { order: 7 }];
const REQUEST = span("a", [0, 100]);
const LANGCHAIN = { scope: "openinference.instrumentation.langchain" };

const caseIn = async (...spans) => (await casesIn(spans))[0];

describe.each([
  ["GenAI", GEN_AI],
  ["OpenInference", OPEN_INFERENCE],
])("%s", (_, { model, tokens }) => {
  const only = (...call) => caseIn(span("a", [0, 9], model(ASK, ...call)));

  test.each([
    ["", "tool_calls"],
    ["Let me look", "tool_calls"],
    ["Let me look", "completed"],
  ])("%j beside a tool call is no answer, with the reason %s", async (text, reason) => {
    const { output, whyNoOutput, failure, toolCalls } = await only([text, LOOK], reason);
    expect([output, failure, toolCalls.length]).toEqual([undefined, undefined, 1]);
    expect(whyNoOutput).toMatch(/ends on a tool call/);
  });

  test("a tool that the provider ran leaves the answer", async () => {
    expect((await only(["Found", LOOK], "end_turn")).output).toBe("Found");
  });

  test.each([
    ["content_filter", /content filter/],
    ["refusal", /content filter/],
    ["pause_turn", /paused/],
  ])("an answer that ends with %s fails", async (reason, message) => {
    expect((await only(["It is"], reason)).failure).toMatch(message);
  });

  test("a later call answers only if it goes on from the chat", async () => {
    const after = (history, reason) =>
      caseIn(
        REQUEST,
        span("a/b", [1, 5], model(ASK, ["Done"], reason)),
        span("a/c", [6, 9], model(history, ["Later"])),
      );
    const chat = [...ASK, ["assistant", "Done"], ["user", "Again"]];
    expect((await after(chat)).output).toBe("Later");
    for (const history of [[["user", "Title: Done"]], [["system", "Title"], ...chat], undefined]) {
      const { output, whyNoOutput } = await after(history);
      expect(output).toBeUndefined();
      expect(whyNoOutput).toMatch(/may hold the answer.*firstReply.*"b".*"c"/);
    }
    expect((await after(chat, "length")).finish).toBe("length");
    expect((await after(chat.slice(0, 2), "pause_turn")).failure).toBeUndefined();
  });

  test("a call that two instrumentations record side by side counts once", async () => {
    const call = { ...model(ASK, ["", LOOK]), ...tokens(10, 2) };
    const beside = async (...others) => {
      const one = await caseIn(REQUEST, span("a/b", [1, 9], call, LANGCHAIN), ...others);
      return [one.toolCalls.length, one.usage.inputTokens];
    };
    const client = (id, times, attributes = call) =>
      span(`a/${id}`, times, attributes, { scope: "client" });
    expect(await beside(client("c", [2, 8]))).toEqual([1, 10]);
    expect(await beside(client("c", [0, 9], { ...model(), ...tokens(10, 2) }))).toEqual([1, 10]);
    expect(await beside(client("c", [2, 8]), client("d", [3, 8]))).toEqual([2, 20]);
    expect(await beside(client("c", [9, 12]))).toEqual([2, 20]);
    expect(await beside(client("c", [2, 8], { ...call, ...tokens(10, 3) }))).toEqual([2, 20]);
    expect(await beside(span("a/c", [2, 8], call, LANGCHAIN))).toEqual([2, 20]);
  });
});

const { agent, model, tokens } = OPEN_INFERENCE;
const giving = (value) => ({
  ...agent(),
  "output.value": typeof value === "string" ? value : JSON.stringify(value),
});
const ai = (content, more) => ({ type: "ai", data: { content, ...more } });

test.each([
  [{ messages: [ai([{ type: "text", text: "Last" }])] }, "Last"],
  [[{ graph: null, update: { messages: [ai("Last")] }, goto: [] }], "Last"],
  [{ node: { messages: [ai("Last")] } }, "Last"],
  [[ai("Old"), ai("Last")], "Last"],
  [ai("Last"), "Last"],
  [{ messages: [], structured_response: { sure: true } }, '{"sure":true}'],
  [{ messages: [ai("")] }, "Done"],
  [{ documents: ["Secret"], generation: "Done" }, "Done"],
  ["content='Done' additional_kwargs={}", "Done"],
  [{ documents: ["Secret"], generation: "Rewritten" }, undefined],
  [[{ step: "completed" }], undefined],
  [{ output: " " }, undefined],
])("a framework's state %j has the answer %j", async (state, output) => {
  const one = await caseIn(
    span("a", [0, 9], giving(state), LANGCHAIN),
    span("a/b", [1, 5], model(ASK, ["Done"])),
  );
  expect([one.output, Boolean(one.whyNoOutput)]).toEqual([output, output === undefined]);
});

test("an app's own structured output is its answer", async () => {
  expect((await caseIn(span("a", [0, 9], giving({ label: "x" })))).output).toBe('{"label":"x"}');
});

test("an outer span chooses among calls only if it holds them all", async () => {
  const reply = span("a/b", [1, 5], model(ASK, ["Do"], "length"));
  const title = span("c/d", [7, 8], model([["user", "Title"]], ["Refunds"]));
  const chain = span("a/c", [6, 9], giving("Refunds"));
  expect((await caseIn(REQUEST, reply, chain, title)).output).toBeUndefined();
  expect(await caseIn(span("a", [0, 9], giving("Do")), reply, chain, title)).toMatchObject({
    output: "Do",
    finish: "length",
  });
});

test("a refusal that only the raw response holds is the answer", async () => {
  const refused = ai("", { additional_kwargs: { refusal: 'I "cannot".' } });
  const one = await caseIn(
    span("a", [0, 9], giving({ messages: [refused] }), LANGCHAIN),
    span("a/b", [1, 5], { ...model(ASK, [""]), "output.value": JSON.stringify(refused) }),
  );
  expect(one.output).toBe('I "cannot".');
});

test("adjacent blocks of text make one sentence", async () => {
  const part = (index) => `llm.output_messages.0.message.contents.${index}.message_content.text`;
  const call = { ...model(ASK, [""]), [part(0)]: "It is ", [part(1)]: "$5" };
  expect((await caseIn(span("a", [0, 9], call))).output).toBe("It is $5");
});

test("without a finish reason, a stream was closed early, and a used-up limit cut the answer off", async () => {
  const ending = async (attributes) => {
    const { failure, finish } = await caseIn(span("a", [0, 9], attributes));
    return failure ?? finish;
  };
  const raw = (response) => ({ ...model(ASK, ["Do"]), "output.value": JSON.stringify(response) });
  const stream = { "gen_ai.is_streaming": "true" };
  const object = "chat.completion.chunk";
  for (const closed of [
    raw({ object }),
    raw({ stop_reason: null }),
    { ...GEN_AI.model(ASK, ["Do"], ""), ...stream },
  ])
    expect(await ending(closed)).toMatch(/closed before the model had finished/);
  expect(await ending(raw({ object, choices: [{ finish_reason: "stop" }] }))).toBeUndefined();
  expect(await ending({ ...GEN_AI.model(ASK, ["Do"]), ...stream })).toBeUndefined();
  const limited = { ...raw([]), "llm.invocation_parameters": '{"max_tokens": 10}' };
  expect(await ending({ ...limited, ...tokens(5, 10) })).toBe("length");
  expect(await ending({ ...limited, ...tokens(5, 9) })).toBeUndefined();
});
