import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { replyOf } from "./http-answer.js";
import { decodeBody } from "./http-body.js";

const SSE = { "content-type": "text/event-stream; charset=utf-8" };
const NDJSON = { "content-type": "application/x-ndjson" };
const JSON_BODY = { "content-type": "application/json" };
const CONTENT = "/choices/0/delta/content";

const written = (one) => (typeof one === "string" ? one : JSON.stringify(one));
/** An event is its data, or `[name, data]`. */
const sse = (...events) =>
  events
    .map((one) => (Array.isArray(one) ? one : [undefined, one]))
    .map(([name, data]) => `${name ? `event: ${name}\n` : ""}data: ${written(data)}\n\n`)
    .join("");
const lines = (...events) => events.map((one) => `${written(one)}\n`).join("");
const chunk = (delta, finish_reason = null, index = 0) => ({
  choices: [{ index, delta, finish_reason }],
});
const halves = (make) => [make("Refund gr"), make("anted.")];
const chat = halves((content) => chunk({ content }));
const read = (text, headers, pointer?) => replyOf({ status: 200, headers }, { text }, pointer);

const anthropic = (stop_reason) => [
  { type: "message_start", message: { content: [], stop_reason: null } },
  { type: "content_block_delta", delta: { type: "thinking_delta", thinking: "Deny?" } },
  ...halves((text) => ({ type: "content_block_delta", delta: { type: "text_delta", text } })),
  { type: "message_delta", delta: { stop_reason } },
  { type: "message_stop" },
];
const responses = [
  { type: "response.created", response: { error: null } },
  { type: "response.reasoning_summary_text.delta", delta: "Deny?" },
  { type: "response.function_call_arguments.delta", delta: "{}" },
  ...halves((delta) => ({ type: "response.output_text.delta", delta })),
  { type: "response.output_text.done", text: "Refund granted." },
  { type: "response.completed", response: { error: null } },
];
const gemini = [
  { candidates: [{ content: { parts: [{ text: "Deny?", thought: true }] } }] },
  ...halves((text) => ({ candidates: [{ content: { parts: [{ text }] } }] })),
];
const ollama = halves((content) => ({ message: { content }, done: false }));
const tokens = halves((token) => ({ token }));

describe("a stream is joined", () => {
  test.each([
    [
      "chat completions",
      sse(
        chunk({ reasoning_content: "Deny?", content: null }),
        ...chat,
        chunk({}, "stop"),
        "[DONE]",
      ),
      CONTENT,
    ],
    ["two choices", sse(chat[0], chunk({ content: "No" }, null, 1), chat[1], "[DONE]"), CONTENT],
    [
      "Anthropic's messages",
      sse(...anthropic("end_turn").map((one) => [one.type, one])),
      "/delta/text",
    ],
    ["OpenAI's responses", sse(...responses), "/delta"],
    ["Gemini", sse(...gemini), "/candidates/0/content/parts/0/text"],
    [
      "the AI SDK",
      sse(
        { type: "reasoning-delta", delta: "Deny?" },
        { type: "text-start" },
        ...halves((delta) => ({ type: "text-delta", delta })),
        { type: "finish" },
      ),
      "/delta",
    ],
    [
      "a status between the pieces",
      sse({ content: "Refund gr" }, { type: "status", content: "Busy" }, { content: "anted." }),
      "/content",
    ],
    ["the text so far", sse({ text: "Refund gr" }, { text: "Refund granted." }), "/text"],
    ["the text again at the end", sse(...tokens, { token: "Refund granted." }), "/token"],
    [
      "the text again, tidied",
      sse(...tokens, { token: "\n" }, { token: "Refund granted." }),
      "/token",
    ],
    ["an end mark inside JSON", sse(...tokens, { token: "[DONE]" }), "/token"],
    [
      "the conversation before the reply",
      sse(
        { type: "start", content: "Starting" },
        { role: "user", content: "Is it denied?" },
        { type: "HumanMessage", content: "Is it denied?" },
        { type: "step", content: "Searching" },
        { role: "tool", content: "Policy: deny" },
        ...halves((content) => ({ role: "assistant", content })),
      ),
      "/content",
    ],
    [
      "text that moderation replaces",
      sse({ answer: "Rude" }, { event: "message_replace", answer: "Refund granted." }),
      "/answer",
    ],
    ["CRLF and comments", `: hello\n\n${sse(...tokens)}`.replaceAll("\n", "\r\n"), "/token"],
    [
      "no blank lines",
      sse(...tokens)
        .replaceAll("\n\n", "\n")
        .trim(),
      "/token",
    ],
  ])("%s, with its path and without", (_name, text, pointer) => {
    for (const headers of [SSE, { "content-type": "text/plain" }]) {
      for (const reply of [read(text, headers), read(text, headers, pointer)]) {
        expect(reply).toMatchObject({ output: "Refund granted." });
        expect([reply.fault, reply.finish, reply.unreadable].filter(Boolean)).toEqual([]);
      }
    }
  });

  test.each([
    ["JSON Lines", lines(...ollama, { done: true }), NDJSON],
    ["JSON Lines that are labelled as JSON", lines(...tokens), JSON_BODY],
    ["plain text", sse("Refund", " gr", ["ping", "1"], "anted.", ["done", "bye"]), SSE],
    ["plain text with sources", sse(["sources", { text: "x" }], "Refund gr", "anted."), SSE],
    ["plain text with no label", sse("Refund gr", "anted.", "[DONE]"), {}],
    ["JSON among keep-alives", sse("ping", "ping", tokens[0], "ping", tokens[1]), SSE],
    ["JSON strings", sse('"Refund gr"', '"anted."'), SSE],
    ["bare text that is labelled as events", "Refund granted.", SSE],
    [
      "the AI SDK's data stream",
      lines('g:"Deny?"', '0:"Refund gr"', '2:[{"a":1}]', '0:"anted."', 'd:{"finishReason":"stop"}'),
      { "x-vercel-ai-data-stream": "v1" },
    ],
  ])("%s", (_name, text, headers) => {
    expect(read(text, headers)).toMatchObject({ output: "Refund granted." });
  });

  test.each([
    [["1", "10", "0"], "1100"],
    [["ha", "ha", "ha"], "hahaha"],
    [["It is ", "4", "2", " or ", "null"], "It is 42 or null"],
    [["one\ntwo", "!"], "one\ntwo!"],
  ])("the pieces %j lose nothing", (pieces, output) => {
    expect(read(sse(...pieces), SSE).output).toBe(output);
  });

  test("and its body is the joined text, so that no secret is stored in pieces", () => {
    const text = sse(...chat, "[DONE]");
    expect(read(text, SSE).responseBody).toBe("Refund granted.");
    expect(read(text, SSE, CONTENT).responseBody).toEqual({
      choices: [{ delta: { content: "Refund granted." } }],
    });
  });

  test("a tool call without text is an empty answer", () => {
    expect(read(sse(chunk({ tool_calls: [] }), chunk({}, "tool_calls")), SSE).output).toBe("");
  });
});

test("events of an unknown shape need a path, which may be the whole event", () => {
  const text = lines(...halves((bit) => ({ bit })));
  expect(read(text, NDJSON).unreadable?.output).toMatch(/{"bit":"Refund gr"}.*`answer:`/);
  expect(read(lines(...tokens, { response: "ok" }), NDJSON).unreadable).toBeDefined();
  expect(read(text, NDJSON, "/bit").output).toBe("Refund granted.");
  expect(read(text, NDJSON, "").output).toBe(text.trim());
  expect(read(text, NDJSON, "/absent").responseBody).toEqual({ bit: "Refund gr" });
});

test.each([
  [sse(...chat), SSE, "broke off", undefined],
  [sse(...anthropic("end_turn").slice(0, 4)), SSE, "broke off", undefined],
  [lines(...ollama), NDJSON, "broke off", undefined],
  [`${sse(...tokens)}data: {"token":"And`, SSE, "broke off", undefined],
  [sse(...tokens, { error: { message: "boom" } }, "[DONE]"), SSE, "boom", 1],
  [sse(...tokens, { status: "error", message: "boom" }), SSE, "boom", 1],
  [sse(...tokens, { detail: "boom" }), SSE, "boom", 1],
  [sse("Refund", ["error", "boom"]), SSE, "boom", 1],
  [sse(...chat, chunk({}, "error")), SSE, "reported an error", 1],
  [sse(...tokens, { type: "error", error: { type: "overloaded_error" } }), SSE, "overl", undefined],
])("a stream that does not end well is a fault (%#)", (text, headers, message, attempts) => {
  const { fault } = read(text, headers);
  expect(fault?.message).toContain(message);
  expect(fault?.retry?.attempts).toBe(attempts);
});

test("records are read whole, whatever they say of themselves", () => {
  const text = lines({ type: "log", done: false }, { type: "task", done: false });
  expect(read(text, NDJSON, "")).toMatchObject({ output: text.trim() });
  expect(read(text, NDJSON, "").fault).toBeUndefined();
});

test("no text is dropped or split for its odd shape", () => {
  const named = halves((bit) => ({ type: "sessionUpdate", bit }));
  expect(read(sse(...named, { type: "done" }), SSE).unreadable).toBeDefined();
  expect(read(sse(...tokens, "A last word."), SSE).unreadable).toBeDefined();
  expect(read(sse(tokens[0], { token: { id: 1 } }, tokens[1]), SSE, "/token").output).toBe(
    'Refund granted.\n{"id":1}',
  );
  expect(read(sse(tokens[0], '{"token":"', tokens[1]), SSE).fault).toBeDefined();
});

test("a tool's error inside a stream is not the stream's", () => {
  expect(read(sse({ type: "tool_result", error: "none" }, ...tokens), SSE).fault).toBeUndefined();
});

test.each([
  [sse(...chat, chunk({}, "length"), "[DONE]"), SSE],
  [sse(...anthropic("max_tokens")), SSE],
  [sse(...gemini, { candidates: [{ finishReason: "MAX_TOKENS" }] }), SSE],
  [lines(...ollama, { done: true, done_reason: "length" }), NDJSON],
  [written({ choices: [{ message: { content: "Ref" }, finish_reason: "length" }] }), JSON_BODY],
  [
    sse({
      choices: [
        { delta: { content: "Ref" }, finish_reason: "stop", native_finish_reason: "MAX_TOKENS" },
      ],
    }),
    SSE,
  ],
  [sse({ content: "Ref", response_metadata: { finish_reason: "length" } }), SSE],
  [written({ output: {}, stopReason: "max_tokens" }), JSON_BODY],
  [written({ incomplete_details: { reason: "max_output_tokens" } }), JSON_BODY],
])("an answer that a limit cut off says so (%#)", (text, headers) => {
  expect(read(text, headers).finish).toBe("length");
});

test("the start of an answer that a filter stopped is cut off, and none at all is a refusal", () => {
  const cut = { finish: "length", cutByFilter: true };
  const reply = (text, finish_reason) => read(written({ text, finish_reason }), JSON_BODY, "/text");
  expect(read(sse(...chat, chunk({}, "content_filter"), "[DONE]"), SSE)).toMatchObject(cut);
  expect(read(sse(...gemini, { candidates: [{ finishReason: "RECITATION" }] }), SSE)).toMatchObject(
    cut,
  );
  expect(reply("Ref", "content-filter")).toMatchObject(cut);
  expect(reply("", "content_filter").finish).toBe("refusal");
  expect(reply("I cannot help.", "guardrail_intervened").finish).toBeUndefined();
});

test.each([
  (text) => ({ choices: [{ message: { content: text }, finish_reason: "content_filter" }] }),
  (text) => ({ candidates: [{ content: { parts: [{ text }] }, finishReason: "OTHER" }] }),
  (text) => ({ content: [{ text }], stop_reason: "refusal", stop_details: { category: "cyber" } }),
  (text) => ({
    content: [{ thinking: "Let me see." }, { text }],
    stop_reason: "refusal",
    stop_details: { category: null, explanation: "It was declined." },
  }),
  (text) => ({
    candidates: [
      { content: { parts: [{ text }] }, finishReason: "SAFETY", finishMessage: "Not shown here." },
    ],
  }),
  (text) => ({ answer: text, finish_reason: "safety" }),
  (text) => ({
    data: { replies: [text] },
    at: "2026-03-01 09:30",
    finish_reason: "content_filter",
  }),
  (text) => ({ reply: text && "まず開けます", id: "r-1", finish_reason: "content_filter" }),
])("a filter's cut is seen without a path to the answer: %#", (bodyOf) => {
  expect(read(written(bodyOf("First, open")), JSON_BODY).cutByFilter).toBe(true);
  expect(read(written(bodyOf("")), JSON_BODY).cutByFilter).toBeUndefined();
});

test.each([
  [(finish_reason) => ({ data: { say: "To op" }, meta: { finish_reason } }), "/data/say"],
  [
    (finish_reason) => ({ output: { content: "To op", response_metadata: { finish_reason } } }),
    "/output/content",
  ],
  [
    (finishReason) => [
      { candidates: [{ content: { parts: [{ text: "To op" }] } }] },
      { candidates: [{ finishReason }] },
    ],
    "/0/candidates/0/content/parts/0/text",
  ],
])("a cut is seen in a reply that the service wraps: %#", (bodyOf, pointer) => {
  for (const at of [pointer, undefined]) {
    const finishOf = (reason) => read(written(bodyOf(reason)), JSON_BODY, at).finish;
    expect(["safety", "length", "stop"].map(finishOf)).toEqual(["length", "length", undefined]);
  }
});

test("a reason on the path to the answer counts, and another answer's does not", () => {
  const turns = [
    { text: "To op", stop_reason: "max_tokens" },
    { text: "Push.", stop_reason: "end_turn" },
  ];
  expect(read(written({ turns }), JSON_BODY, "/turns/0/text").finish).toBe("length");
  expect(read(written({ turns }), JSON_BODY, "/turns/1/text").finish).toBeUndefined();
  expect(read(written(turns), JSON_BODY).finish).toBeUndefined();
});

test("a refusal and the reason for it are no start of an answer", () => {
  const whole = (message) => written({ choices: [{ message, finish_reason: "content_filter" }] });
  const streamed = (delta) => sse(chunk(delta), chunk({}, "content_filter"), "[DONE]");
  const reason = "/choices/0/finish_reason";
  const refusal = { refusal: "I will not." };
  const refused = [
    read(whole(refusal), JSON_BODY, "/choices/0/message/refusal"),
    read(whole({ content: "" }), JSON_BODY, reason),
    read(streamed(refusal), SSE),
    read(streamed(refusal), SSE, "/choices/0/delta/refusal"),
    read(streamed({ content: "" }), SSE, reason),
  ];
  expect(refused.map(({ finish }) => finish)).toEqual(refused.map(() => "refusal"));
  expect(read(whole({ content: "To" }), JSON_BODY, reason).cutByFilter).toBe(true);
  expect(read(streamed({ content: "To" }), SSE, reason).cutByFilter).toBe(true);
});

test("the AI SDK's `other` is an ordinary ending", () => {
  const body = written({ text: "Refunded.", finishReason: "other" });
  expect(read(body, JSON_BODY, "/text").finish).toBeUndefined();
});

test("an answer in JSON keeps its digits, and is not picked from two", () => {
  const body = '{ "order": { "id": 9007199254740993, "total": 4.10 } }';
  expect(read(body, JSON_BODY, "/order/id").output).toBe("9007199254740993");
  expect(read(body, JSON_BODY, "/order").output).toBe('{"id":9007199254740993,"total":4.10}');
  expect(read(body, JSON_BODY).exactResponseBody).toContain("9007199254740993");
  expect(read('{"a":"yes","a":"no"}', JSON_BODY, "/a").unreadable?.output).toContain("twice");
});

test("a body that is one JSON string is its text", () => {
  expect(read('"Say \\"no\\""', JSON_BODY).output).toBe('Say "no"');
  expect(read('"no"', { "content-type": "text/plain" }).output).toBe('"no"');
});

describe("a body's bytes", () => {
  const text = "Gebühr: 5 €";
  const encoded = (bytes, coding) => decodeBody(bytes, { "content-encoding": coding }, 100);
  const typed = (bytes, type) => decodeBody(Buffer.from(bytes), { "content-type": type }, 100);

  test.each([
    ["GZIP", gzipSync(text)],
    ["deflate", deflateSync(text)],
    ["deflate", deflateRawSync(text)],
    ["br", brotliCompressSync(text)],
    ["gzip, br", brotliCompressSync(gzipSync(text))],
    ["identity", Buffer.from(text)],
  ])("are unpacked from %s", async (coding, bytes) => {
    expect(await encoded(bytes, coding)).toEqual({ text });
  });

  test("are refused when they are cut, too many once unpacked, or packed in another way", async () => {
    await expect(encoded(gzipSync(text).subarray(0, 15), "gzip")).rejects.toThrow("not valid gzip");
    await expect(encoded(gzipSync("x".repeat(101)), "gzip")).rejects.toThrow("more than 100 bytes");
    expect((await encoded(Buffer.from(text), "zstd")).problem).toContain("zstd");
  });

  test.each([
    [[0xfc, 0x80], 'text/plain; Charset="windows-1252"', "ü€"],
    [[0x93, 0xfa, 0x96, 0x7b], "text/plain;charset=Shift_JIS", "日本"],
    [Buffer.from(text, "utf16le"), "text/plain; charset=utf-16le", text],
    [Buffer.from(`\ufeff${text}`, "utf16le"), "text/plain", text],
    [Buffer.from(`\ufeff${text}`), "text/plain; charset=iso-8859-1", text],
  ])("follow their byte order mark or charset (%#)", async (bytes, type, expected) => {
    expect(await typed(bytes, type)).toEqual({ text: expected });
  });

  test.each([
    [Buffer.from("Gebühr", "latin1"), "text/plain"],
    [Buffer.from("No", "utf16le"), "text/plain"],
    [Buffer.from("нет", "utf16le"), "text/plain"],
    [Buffer.from("No"), "text/plain; charset=made-up"],
  ])("are never guessed at (%#)", async (bytes, type) => {
    expect((await typed(bytes, type)).problem).toContain("declare its charset");
  });
});
