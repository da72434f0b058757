import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import {
  casesIn,
  exportOf,
  flatDocuments,
  GEN_AI,
  linesOf,
  OPEN_INFERENCE,
  span,
} from "./spans.fixtures.js";

const ASK = [["user", "Refund 7"]];
const LOOK = ["c1", "look", { order: 7 }];
const PAY = ["c2", "pay", { order: 7 }];
const FAILED = { status: { code: 2, message: "boom" } };

const caseIn = async (...spans) => (await casesIn(spans))[0];
const callsIn = async (...spans) => (await caseIn(...spans)).toolCalls?.map(({ name }) => name);

describe.each([
  ["GenAI", GEN_AI],
  ["OpenInference", OPEN_INFERENCE],
])("%s", (_, { agent, model, tokens, tool, retrieval }) => {
  const root = span("a", [0, 100], agent());
  const answer = (history = ASK) => span("a/f", [90, 99], model(history, ["Done"]));
  const earlier = [
    ["user", "Hi"],
    ["assistant", "", ["c0", "greet", {}]],
    ["tool", "hi", "c0"],
    ["assistant", "Hello"],
    ...ASK,
  ];
  const whole = [
    span("a", [0, 100], { ...agent(), ...tokens(30, 5), "session.id": "s1" }),
    span("a/b", [1, 5], retrieval(["Within 30 days."])),
    span("a/c", [5, 20], { ...model(earlier, ["", LOOK], "tool_calls"), ...tokens(10, 2) }),
    span("a/d", [20, 30], tool(LOOK, "found")),
    span("a/e", [30, 99], {
      ...model([...earlier, ["assistant", "", LOOK], ["tool", "found", "c1"]], ["Done"]),
      ...tokens(20, 3),
    }),
  ];

  test("a trace is one case, with each call and token once, and no call of an earlier turn", async () => {
    expect(await caseIn(...whole)).toEqual({
      id: "ab",
      input: "Refund 7",
      output: "Done",
      toolCalls: [{ name: "look", arguments: { order: 7 }, result: "found" }],
      context: ["Within 30 days."],
      messages: expect.objectContaining({ length: 6, 5: { role: "assistant", content: "Done" } }),
      durationMs: 100,
      usage: { inputTokens: 30, outputTokens: 5 },
      sessionId: "s1",
      model: "small",
      name: "a",
    });
  });

  test("the form of the file does not matter", async () => {
    const respelled = whole.map((one) => ({
      ...one,
      traceId: "AB",
      spanId: one.spanId.toUpperCase(),
      startTimeUnixNano: Number(one.startTimeUnixNano),
      endTimeUnixNano: Number(one.endTimeUnixNano),
    }));
    const pretty = (...spans) => JSON.stringify(exportOf(...spans), null, 2);
    const forms = [
      whole.toReversed(),
      [...whole, ...whole],
      respelled,
      whole.map((one) => ({ ...one, traceId: "qw==" })),
      gzipSync(linesOf(whole)),
      `\ufeff${pretty(...whole).replaceAll("\n", "\r\n")}`,
      whole.map((one) => pretty(one)).join("\n"),
      JSON.stringify(
        whole.map((one) => exportOf(one)),
        null,
        1,
      ),
      `{}\n{"resourceLogs":[]}\n\n${linesOf(whole)}\n`,
    ];
    const expected = await casesIn(whole);
    for (const form of forms) expect(await casesIn(form)).toEqual(expected);
  });

  test("a call counts if it was only requested, only run, or run twice", async () => {
    const asking = span("a/b", [1, 5], model(ASK, ["", LOOK]));
    const paying = (id, at) => span(`a/${id}`, [at, at + 1], tool(PAY));
    expect(await callsIn(root, asking, answer())).toEqual(["look"]);
    expect(await callsIn(root, paying("c", 0), asking, answer())).toEqual(["pay", "look"]);
    const askingPay = span("a/b", [1, 5], model(ASK, ["", PAY]));
    expect(await callsIn(root, askingPay, paying("c", 6), paying("d", 8), answer())).toEqual([
      "pay",
      "pay",
    ]);
    expect(await callsIn(root, answer())).toEqual([]);
  });

  test("calls are in the order of their runs, or as requested where those overlap", async () => {
    const asking = span("a/b", [1, 5], model(ASK, ["", LOOK, PAY]));
    const order = (look, pay) =>
      callsIn(root, asking, span("a/c", look, tool(LOOK)), span("a/d", pay, tool(PAY)), answer());
    expect(await order([10, 20], [6, 9])).toEqual(["pay", "look"]);
    expect(await order([10, 20], [9, 15])).toEqual(["look", "pay"]);
  });

  test("a turn that began in an earlier trace keeps its calls", async () => {
    const history = [...earlier, ["assistant", "", LOOK], ["tool", "found", "c1"]];
    const { toolCalls } = await caseIn(span("a", [0, 9], model(history, ["Done"])));
    expect(toolCalls).toEqual([{ name: "look", arguments: { order: 7 }, result: "found" }]);
  });

  test("what two instrumentations both record counts once", async () => {
    const asking = { ...model(ASK, ["", LOOK]), ...tokens(10, 2) };
    const one = await caseIn(
      root,
      span("a/b", [1, 5], asking),
      span("b/c", [1, 5]),
      span("c/d", [2, 4], asking),
      span("a/e", [6, 9], tool(LOOK)),
      span("e/ee", [7, 8], tool(LOOK)),
      span("a/f", [10, 20], model()),
      span("f/ff", [11, 19], { ...model(ASK, ["Done"]), ...tokens(5, 1) }),
    );
    expect(one).toMatchObject({
      output: "Done",
      toolCalls: [{ name: "look" }],
      usage: { inputTokens: 15, outputTokens: 3 },
    });
  });

  test("a model that works for a tool does not answer, but its calls and tokens count", async () => {
    const one = await caseIn(
      root,
      span("a/b", [1, 5], { ...model(ASK, ["On it", LOOK]), ...tokens(1, 1) }),
      span("a/c", [6, 50], tool(LOOK)),
      span("c/d", [7, 40], { ...model([["user", "Inner"]], ["Inner", PAY]), ...tokens(2, 2) }),
    );
    expect(one).toMatchObject({
      input: "Refund 7",
      whyNoOutput: expect.stringMatching(/"b".*ends on a tool call/),
      toolCalls: [{ name: "look" }, { name: "pay" }],
      usage: { inputTokens: 3 },
    });
  });

  test("what was not captured is not known", async () => {
    const one = await caseIn(
      root,
      span("a/b", [1, 2], retrieval(["Text", undefined])),
      span("a/c", [2, 5], { ...model(), ...tokens(1, 1) }),
      span("a/d", [6, 9], model()),
    );
    expect(Object.keys(one).filter((key) => one[key] !== undefined)).toEqual([
      "id",
      "durationMs",
      "model",
      "name",
      "whyNoOutput",
    ]);
    expect(one.whyNoOutput).toMatch(/^The span "d" \(d, line 4\) holds no whole answer/);
    expect(await callsIn(root, span("a/b", [1, 5], model(ASK)), answer())).toBeUndefined();
    expect((await caseIn(span("a", [0, 9], model(ASK, [""])))).output).toBeUndefined();
  });

  test("runs stand for the requests that were not captured, where they can", async () => {
    const hidden = (id, at) =>
      span(`a/${id}`, [at, at + 1], model(undefined, undefined, "tool_calls"));
    const run = span("a/c", [6, 9], tool([undefined, "look"]));
    expect((await caseIn(root, hidden("b", 1), run)).toolCalls).toEqual([
      { name: "look", arguments: null },
    ]);
    expect(await callsIn(root, hidden("b", 1), run, hidden("d", 10))).toBeUndefined();
  });

  test("a trace fails if its root, or the call that answers, failed or is missing", async () => {
    const failureOf = async (...spans) => (await caseIn(...spans)).failure;
    const refused = (at) => span("a/b", [at, at + 1], model(ASK), FAILED);
    expect(await failureOf({ ...root, ...FAILED }, answer())).toBe(
      'The span "a" (a, line 1) failed: boom',
    );
    expect(await failureOf({ ...root, status: { code: "2" } }, answer())).toMatch(/failed/);
    expect(await failureOf(root, answer(), refused(99))).toMatch(/"b".*failed: boom/);
    expect(await failureOf(root, refused(1), answer())).toBeUndefined();
    expect(await failureOf(answer())).toMatch(/incomplete.*"f"/);
    expect(await failureOf(root, answer(), span("x/y", [1, 2]))).toMatch(/incomplete.*"y"/);
    expect(await failureOf({ ...root, parentSpanId: "f" }, answer())).toMatch(/incomplete/);
    expect(await failureOf({ ...root, endTimeUnixNano: undefined }, answer())).toMatch(
      /never ended/,
    );
    expect(
      await failureOf({ ...root, parentSpanId: "99", flags: 0x301 }, answer()),
    ).toBeUndefined();
  });

  test.each(["length", "max_tokens"])("%s cuts an answer off", async (reason) => {
    expect((await caseIn(span("a", [0, 9], model(ASK, ["Do"], reason)))).finish).toBe("length");
  });
});

describe("the answer", () => {
  const { agent, model } = OPEN_INFERENCE;
  const json = (value) => ({
    "output.value": JSON.stringify(value),
    "output.mime_type": "application/json",
  });
  const state = {
    messages: [
      { type: "human", data: { content: "Secret" } },
      { type: "ai", data: { content: "Last" } },
    ],
  };

  test.each([
    [{ "output.value": "Rewritten" }, "Rewritten"],
    [json({ input: "Why?", output: "Because" }), "Because"],
    [json({ answer: "yes", sure: true }), '{"answer":"yes","sure":true}'],
    [json(state), "Last"],
    [json({ messages: ["content='Last'"] }), '{"answer": "yes", "sure": true}'],
    [{ ...json(1), "output.value": '{"output": "Bec' }, '{"answer": "yes", "sure": true}'],
    [{ "output.value": "__REDACTED__" }, '{"answer": "yes", "sure": true}'],
  ])("of a root with %j", async (attributes, output) => {
    const reply = span("a/b", [1, 5], model(ASK, ['{"answer": "yes", "sure": true}']));
    expect((await caseIn(span("a", [0, 9], { ...agent(), ...attributes }), reply)).output).toBe(
      output,
    );
  });

  test("is not a guard's verdict", async () => {
    const one = await caseIn(
      span("a", [0, 9]),
      span("a/b", [1, 5], model(ASK, ["Rude"])),
      span("a/c", [5, 8], { "openinference.span.kind": "GUARDRAIL" }),
      span("c/d", [6, 7], model(ASK, ["Safe"])),
    );
    expect(one.output).toBe("Rude");
  });

  test("is not known where it was cut short, or attributes were dropped", async () => {
    const chat = GEN_AI.model(ASK, ["Done"]);
    const cut = { ...chat, "gen_ai.output.messages": chat["gen_ai.output.messages"].slice(0, -9) };
    for (const one of [
      span("a", [0, 9], cut),
      span("a", [0, 9], model(ASK, ["Do... [truncated]"])),
      span("a", [0, 9], model(ASK, ["Done"]), { droppedAttributesCount: 1 }),
    ]) {
      const { output, toolCalls } = await caseIn(one);
      expect([output, toolCalls]).toEqual([undefined, undefined]);
    }
  });

  test("may be structured, on an event, or flattened as older instrumentations do", async () => {
    const messages = {
      "gen_ai.output.messages": [{ role: "assistant", parts: [{ type: "text", content: "Done" }] }],
    };
    const event = {
      name: "gen_ai.client.inference.operation.details",
      attributes: span("a", [0, 0], messages).attributes,
    };
    const older = { "gen_ai.request.model": "small", "gen_ai.completion.0.content": "Done" };
    for (const one of [
      span("a", [0, 9], messages),
      span("a", [0, 9], GEN_AI.model(), { events: [event] }),
      span("a", [0, 9], older),
    ])
      expect((await caseIn(one)).output).toBe("Done");
  });
});

test("documents keep the order of their numbers, and a reranker's replace those found", async () => {
  const { model, retrieval } = OPEN_INFERENCE;
  const texts = Array.from({ length: 12 }, (_, index) => `Text ${index}`);
  const found = span("a/b", [1, 2], retrieval(texts));
  found.attributes.sort((a, b) => (a.key < b.key ? -1 : 1));
  const spans = [span("a", [0, 9]), found, span("a/d", [5, 8], model(ASK, ["Done"]))];
  expect((await caseIn(...spans)).context).toEqual(texts);
  const ranked = {
    "openinference.span.kind": "RERANKER",
    ...flatDocuments("reranker.output_documents", ["Text 3"]),
  };
  expect((await caseIn(...spans, span("a/c", [3, 4], ranked))).context).toEqual(["Text 3"]);
});

test("other traffic is no case, but a request that failed before its model call is one", async () => {
  const request = (traceId, name, more) =>
    span("a", [Number(traceId), 9], {}, { traceId, name, ...more });
  const cases = await casesIn([
    request("1", "GET /health"),
    request("2", "GET /health", FAILED),
    request("3", "POST /chat", FAILED),
    request("4", "POST /chat"),
    span("a/b", [5, 6], GEN_AI.model(ASK, ["Done"]), { traceId: "4" }),
    request("5", "POST /other", FAILED),
  ]);
  expect(cases.map(({ id, failure }) => [id, Boolean(failure)])).toEqual([
    ["3", true],
    ["4", false],
    ["5", true],
  ]);
  await expect(casesIn([request("1", "GET /health")])).rejects.toThrow(
    "t: holds no trace with a call to a model",
  );
});

test("each malformed line and span is named", async () => {
  const chat = GEN_AI.model(ASK, ["Done"]);
  const spans = [
    span("a1", [0, 9], chat, { traceId: undefined }),
    span("a2", [0, 9], chat, { startTimeUnixNano: "2027-01-04" }),
    span("a3", [0, 9], chat, { attributes: { "gen_ai.operation.name": "chat" } }),
    span("a4", [0, 9], GEN_AI.model(ASK, ["", ["c1", undefined, {}]])),
    span("a5", [0, 9], GEN_AI.tool(["c1"])),
    span("a6", [0, 9], { ...chat, ...GEN_AI.tokens("many", 1) }),
    7,
  ];
  const { message } = await casesIn(`${linesOf(spans)}\n{"input":1}\n{"resourceSpans":[`).catch(
    (error) => error,
  );
  expect(message.split("\n")).toEqual(
    [
      "t:1: span a1: traceId must be an ID in hex",
      "t:2: span a2: startTimeUnixNano must be a number of nanoseconds",
      "t:3: span a3: attributes must be a list of { key, value",
      "t:4: span a4: gen_ai.output.messages[0] names no tool",
      "t:5: span a5: attributes name no tool",
      "t:6: span a6: gen_ai.usage.input_tokens must be a number",
      "t:7: resourceSpans[0].scopeSpans[0].spans[0]: must be a span",
      "t:8: resourceSpans: is missing",
      "t:9: is not valid JSON",
    ].map((start) => expect.stringContaining(start)),
  );
});

test("a trace may be very deep", async () => {
  const chain = Array.from({ length: 20_000 }, (_, n) => span(`${n}/${n + 1}`, [0, 9]));
  const leaf = span("20000/a", [1, 2], { ...GEN_AI.model(ASK, ["Done"]), ...GEN_AI.tokens(1, 1) });
  const [one] = await casesIn(JSON.stringify(exportOf(...chain, leaf)));
  expect(one).toMatchObject({ output: "Done", usage: { inputTokens: 1 } });
});
