import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { evaluate } from "../index.js";

const NO_REFUND = { calls: "refund", not: true };
const NOT_SORRY = { contains: "sorry", not: true };
const text = (words) => ({ type: "text", text: words });
const calling = (name) => ({
  role: "assistant",
  tool_calls: [{ id: "1", function: { name, arguments: "{}" } }],
});
const ASKED = { role: "user", content: "Refund A1." };

const reasonsOf = async (options) =>
  (await evaluate(options)).cases[0].failures.map(({ reason }) => reason).join("\n");
const recorded = (row, expectation, columns) =>
  reasonsOf({
    target: "recorded",
    folder: tempFolder({ "log.jsonl": JSON.stringify(row) }),
    cases: "log.jsonl",
    columns,
    expect: expectation,
  });

describe.for([
  [
    "columns",
    (reply, paths, expectation) => {
      const columns = Object.entries(paths).map(([name, path]) => [name, `reply.${path}`]);
      return recorded({ reply }, expectation, Object.fromEntries(columns));
    },
  ],
  [
    "read",
    (reply, read, expectation) =>
      reasonsOf({
        target: { function: () => reply, read },
        cases: [{ input: "x" }],
        expect: expectation,
      }),
  ],
])("a provider's reply, through %s", ([, check]) => {
  test.for(["content", "content[*].text"])("has the text of its blocks at %s", async (output) => {
    const content = [{ type: "thinking", thinking: "Hm." }, text("It is "), text("$5"), text(".")];
    expect(await check({ content }, { output }, { equals: "It is $5." })).toBe("");
  });

  test("made no call where its message has no tool_calls", async () => {
    const reply = { message: { role: "assistant", content: "Hi", tool_calls: null } };
    const paths = { output: "message.content", toolCalls: "message.tool_calls" };
    expect(await check(reply, paths, NO_REFUND)).toBe("");
  });

  test("was cut off if it says so", async () => {
    const reply = { choices: [{ message: { content: "I am" }, finish_reason: "length" }] };
    const paths = { output: "choices[0].message.content" };
    expect(await check(reply, paths, NOT_SORRY)).toContain("was cut off");
  });
});

test.for([
  [{ output: "I am", finish_reason: "length" }, NOT_SORRY, "was cut off"],
  [
    { messages: [ASKED, { role: "assistant", content: "I", stop_reason: "max_tokens" }] },
    NOT_SORRY,
    "was cut off",
  ],
  [{ messages: [ASKED, calling("look")] }, NOT_SORRY, "does not end with an answer"],
  [
    {
      messages: [ASKED, calling("look"), { role: "tool", tool_call_id: "1", content: "ok" }],
      output: "Refunding.",
    },
    NO_REFUND,
    "no list of tool calls",
  ],
])("the log %j fails %j", async ([row, expectation, reason]) => {
  expect(await recorded(row, expectation)).toContain(reason);
});

test("a chat that ends on a call still shows its calls", async () => {
  expect(await recorded({ messages: [ASKED, calling("look")] }, NO_REFUND)).toBe("");
});

test("a blank cell passes no check that only forbids, and can be expected", async () => {
  const folder = tempFolder({ "log.csv": "input,output\na,\n" });
  const options = { target: "recorded", folder, cases: "log.csv" };
  expect(await reasonsOf({ ...options, expect: NOT_SORRY })).toContain("cell is blank");
  expect(await reasonsOf({ ...options, expect: [NOT_SORRY, { equals: "" }] })).toBe("");
});

test.for([
  [{ equals: "error", not: true }, false],
  [{ oneOf: ["error", "failed"], not: true }, false],
  [{ equals: "lost", not: true }, true],
  [{ equals: "ok" }, false],
  [{ oneOf: ["ok", "error"] }, true],
  [{ equals: ["ok", "error"] }, true],
  [{ matches: "^ok$" }, false],
  [{ matches: "^ok$", not: true }, false],
  [{ matches: "^[a-z]+$" }, true],
])("%j of every item holds: %s", async ([expectation, holds]) => {
  const output = JSON.stringify([{ state: "ok" }, { state: "error" }]);
  expect((await recorded({ output }, { path: "[*].state", ...expectation })) === "").toBe(holds);
});

test("an optional expectation of no calls is not skipped", async () => {
  const row = { output: "Done.", tools: [], toolCalls: ["refund"] };
  const expectations = [{ calls: "{{tools}}", exactly: true, optional: true }, NOT_SORRY];
  expect(await recorded(row, expectations)).toBe("expected no tool call; got refund");
});

test.for([
  { role: "assistant", content: "", refusal: "No." },
  { type: "ai", content: "", additional_kwargs: { refusal: "No." } },
])("the refusal in %j is the answer", async (message) => {
  expect(await recorded({ messages: [ASKED, message] }, { equals: "No." })).toBe("");
});

test("a case whose ID is a secret is refused, without it", async () => {
  const key = "zq8Lm3Vt9Xw2Rb7Nc4Kd";
  const options = { target: "recorded", cases: [{ id: key, output: "a" }], expect: NOT_SORRY };
  await expect(evaluate({ ...options, env: { SHOP_API_KEY: key } })).rejects.toThrow(
    "the ID of case 1 holds a secret",
  );
});
