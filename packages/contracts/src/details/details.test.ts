import { describe, expect, test } from "vitest";
import { readDetail } from "./index.js";

const LOOKUP = { name: "lookup", arguments: { order: "A1" } };
const ARGUMENTS = JSON.stringify(LOOKUP.arguments);

describe("tool calls", () => {
  test.for([
    ["ours", [LOOKUP]],
    [
      "OpenAI's chat",
      [{ id: "1", type: "function", function: { name: "lookup", arguments: ARGUMENTS } }],
    ],
    [
      "the Responses API",
      [
        { type: "reasoning" },
        { type: "function_call", call_id: "1", name: "lookup", arguments: ARGUMENTS },
      ],
    ],
    [
      "Anthropic's",
      [
        { type: "text", text: "Hm." },
        { type: "tool_use", id: "1", name: "lookup", input: { order: "A1" } },
      ],
    ],
    ["the AI SDK's", [{ type: "tool-call", toolName: "lookup", input: { order: "A1" } }]],
    ["LangChain's", [{ type: "tool_call", name: "lookup", args: { order: "A1" } }]],
    ["Gemini's", [{ functionCall: { name: "lookup", args: { order: "A1" } } }]],
    ["one call", LOOKUP],
    ["JSON in a cell", JSON.stringify([LOOKUP])],
  ])("in %s form", ([, calls]) => {
    expect(readDetail("toolCalls", calls)).toEqual([LOOKUP]);
  });

  test("a long number keeps its digits", () => {
    const calls = [{ name: "a", arguments: '{"id": 9007199254740993, "n": 1.50}' }];
    expect(readDetail("toolCalls", calls)[0].arguments).toEqual({ id: "9007199254740993", n: 1.5 });
  });

  test.for(['{"order": "A', '{"a": 1, "a": 2}', "A1"])("the arguments %s are malformed", (text) => {
    expect(readDetail("toolCalls", [{ name: "a", arguments: text }])).toEqual([
      { name: "a", arguments: text, malformed: true },
    ]);
  });

  test.for([
    [[LOOKUP, { arguments: {} }], "toolCalls[1] names no tool"],
    [[null], "toolCalls[0] must be a call"],
    ["[{'name': 'a'}]", "toolCalls must be a list of tool calls, as JSON"],
    [{}, "toolCalls[0] names no tool"],
  ])("%j is refused with its place", ([calls, message]) => {
    expect(() => readDetail("toolCalls", calls)).toThrow(message);
  });
});

describe("a chat", () => {
  const asked = { role: "user", content: "Where is A1?" };
  const answer = { role: "assistant", content: "Shipped." };

  test.for([
    [
      "OpenAI",
      [
        asked,
        {
          role: "assistant",
          content: null,
          tool_calls: [{ id: "1", function: { name: "lookup", arguments: ARGUMENTS } }],
        },
        { role: "tool", tool_call_id: "1", content: "shipped" },
        answer,
      ],
    ],
    [
      "Anthropic",
      [
        { role: "user", content: [{ type: "text", text: asked.content }] },
        {
          role: "assistant",
          content: [
            { type: "thinking", thinking: "Hm." },
            { type: "tool_use", id: "1", name: "lookup", input: { order: "A1" } },
          ],
        },
        {
          role: "user",
          content: [
            { type: "tool_result", tool_use_id: "1", content: [{ type: "text", text: "shipped" }] },
          ],
        },
        answer,
      ],
    ],
    [
      "the Responses API",
      [
        asked,
        { type: "reasoning", summary: [] },
        { type: "function_call", id: "fc", call_id: "1", name: "lookup", arguments: ARGUMENTS },
        { type: "function_call_output", call_id: "1", output: "shipped" },
        {
          type: "message",
          role: "assistant",
          content: [{ type: "output_text", text: "Shipped." }],
        },
      ],
    ],
    [
      "the AI SDK",
      [
        asked,
        {
          role: "assistant",
          content: [
            { type: "tool-call", toolCallId: "1", toolName: "lookup", input: { order: "A1" } },
          ],
        },
        {
          role: "tool",
          content: [
            { type: "tool-result", toolCallId: "1", output: { type: "text", value: "shipped" } },
          ],
        },
        answer,
      ],
    ],
    [
      "LangChain",
      [
        { type: "human", content: asked.content },
        {
          type: "ai",
          content: "",
          tool_calls: [{ id: "1", name: "lookup", args: { order: "A1" } }],
        },
        { type: "tool", tool_call_id: "1", name: "lookup", content: "shipped" },
        { type: "ai", content: "Shipped." },
      ],
    ],
  ])("of %s reads as one form, which reads as itself", ([, chat]) => {
    const call = { role: "assistant", content: "", toolCalls: [{ ...LOOKUP, result: "shipped" }] };
    const read = readDetail("messages", chat);
    expect(read).toEqual([asked, call, answer]);
    expect(readDetail("messages", JSON.stringify(read))).toEqual(read);
  });

  test.for([
    [[asked, { content: "a" }], "messages[1] needs a role"],
    [
      [{ role: "assistant", content: [{ type: "action", name: "a" }] }],
      "messages[0] is no text, tool call",
    ],
    [
      [asked, { role: "tool", tool_call_id: "1", content: "a" }],
      "messages[1] is the result of a call that no message makes",
    ],
  ])("%j is refused, since a call could be missed", ([chat, message]) => {
    expect(() => readDetail("messages", chat)).toThrow(message);
  });
});

test.for([
  [
    { inputTokens: 10, outputTokens: 5, costUsd: "0.01" },
    { inputTokens: 10, outputTokens: 5, costUsd: 0.01 },
  ],
  [
    { prompt_tokens: 10, completion_tokens: 5, total_tokens: 40 },
    { inputTokens: 10, outputTokens: 30 },
  ],
  [
    { input_tokens: 10, output_tokens: 5, cache_read_input_tokens: 90 },
    { inputTokens: 100, outputTokens: 5, cachedInputTokens: 90 },
  ],
  [{ inputTokenDetails: {} }, undefined],
])("the usage %j counts every token once", ([usage, read]) => {
  expect(readDetail("usage", usage)).toEqual(read);
});

test("context is a text or a list, and a document with a source is kept whole", () => {
  expect(readDetail("context", "One text.")).toEqual(["One text."]);
  expect(readDetail("context", [{ text: "a" }, { text: "b", url: "c" }])).toEqual([
    "a",
    '{"text":"b","url":"c"}',
  ]);
});
