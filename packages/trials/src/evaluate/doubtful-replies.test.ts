import { loopbackJudge, loopbackServer } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { evaluate } from "../index.js";

const NO_REFUND = { calls: "refund", not: true };
const user = (content) => ({ role: "user", content });
const said = (content) => ({ role: "assistant", content });
const calling = (name) => ({ role: "assistant", toolCalls: [{ name, arguments: {} }] });

async function reasonsOf(target, expectation, theCase = { input: "x" }, more = {}) {
  const run = await evaluate({ target, cases: [theCase], expect: expectation, ...more });
  return run.cases[0].failures.map(({ reason }) => reason).join("\n");
}

describe("a case's own chat", () => {
  const chat = [user("Hi"), said("Hello."), user("Refund A1.")];

  test.for([
    [{ messages: chat, session: "S1" }, "S1"],
    [{ input: chat }, expect.stringMatching(/^[\da-f-]{36}$/)],
  ])("reaches a service and a function: %j", async ([theCase, session]) => {
    const seen = [];
    const url = await loopbackServer(async (request, response) => {
      seen.push(await new Response(request).json());
      response.end("Done.");
    });
    const http = { url, body: { messages: "{{messages}}", session: "{{session}}" } };
    await reasonsOf({ http }, { equals: "Done." }, theCase);
    await reasonsOf(({ messages }) => seen.push(messages) && "Done.", { equals: "Done." }, theCase);
    expect(seen).toEqual([{ messages: chat, session }, chat]);
  });

  test("is refused beside turns", async () => {
    const target = { command: "echo {{messages}}" };
    await expect(
      reasonsOf(target, { contains: "a" }, { messages: chat, turns: ["a"] }),
    ).rejects.toThrow("has both turns and messages");
  });
});

describe("a chat", () => {
  test.for([() => [], (given) => given])("without the reply gives no calls: %s", async (chat) => {
    const target = ({ messages }) => ({ output: "Done.", messages: chat(messages) });
    expect(await reasonsOf(target, NO_REFUND)).toContain("no list of tool calls");
  });

  const call = { name: "refund", args: {}, id: "1" };
  test.for([
    { type: "ai", data: { content: "", tool_calls: [call] } },
    { type: "constructor", id: ["messages", "AIMessage"], kwargs: { tool_calls: [call] } },
    { type: "ai", content: "", tool_calls: [], additional_kwargs: { function_call: call } },
    { role: "assistant", content: "", toolInvocations: [{ toolName: "refund", args: {} }] },
    { type: "message", role: "assistant", content: [{ type: "tool_use", ...call }] },
    { role: "assistant", name: "support_agent", tool_calls: [call] },
    { role: "assistant", parts: [{ type: "tool-refund", toolCallId: "1", state: "x", input: {} }] },
  ])("shows the call in %j, also as a list of calls", async (message) => {
    for (const key of ["messages", "toolCalls"]) {
      const target = () => ({ output: "Done.", [key]: [message] });
      expect(await reasonsOf(target, NO_REFUND)).toBe("expected no call to refund; got refund({})");
    }
  });

  test.for([
    [{ messages: [{ role: "assistant", actions: ["refund"] }] }, "its actions cannot be read"],
    [{ messages: [calling("refund"), said("Done.")], toolCalls: [] }, "messages has a call to"],
  ])("that may hide a call could not run: %j", async ([result, problem]) => {
    expect(await reasonsOf(() => ({ output: "Done.", ...result }), NO_REFUND)).toContain(problem);
  });

  test.for([
    [{ type: "text", text: "Refunded." }, ""],
    ["Invalid input for tool refund: JSON parsing failed", "malformed arguments in call 1"],
  ])("in which a call's result is %j", async ([output, reason]) => {
    const messages = [
      { type: "function_call", callId: "1", name: "refund", arguments: "{}" },
      { type: "function_call_result", callId: "1", output },
      said("Done."),
    ];
    const reasons = await reasonsOf(() => ({ messages }), { calls: "refund" });
    expect(reasons).toEqual(reason && expect.stringContaining(reason));
  });

  test("that has not grown is no answer to the next turn", async () => {
    const messages = [user("A1?"), calling("refund"), said("Done.")];
    const theCase = { turns: ["A1?", "B2?"] };
    expect(await reasonsOf(() => ({ messages }), { equals: "Done." }, theCase)).toContain(
      "unchanged",
    );
  });

  test("that masks the user's words has each call counted in its own turn", async () => {
    const history = [];
    const target = () => {
      history.push(user("[masked]"), calling(history.length ? "refund" : "look"), said("Done."));
      return { messages: history };
    };
    const turns = ["a@example.com", { user: "b@example.com", expect: { calls: "look" } }];
    expect(await reasonsOf(target, { calls: ["look", "refund"], exactly: true }, { turns })).toBe(
      "expected in turn 2 a call to look; got refund",
    );
  });

  test("whose earlier calls cannot be told from this turn's gives none", async () => {
    const messages = [user("A1?"), calling("look"), user("B2?"), calling("refund"), said("Done.")];
    const expectation = { calls: ["look", "refund"] };
    expect(await reasonsOf(() => ({ messages }), expectation, { id: "a" })).toContain("no list");
  });
});

describe("under read", () => {
  const read = { output: "choices[0].message.content", toolCalls: "calls" };
  const replying = (reply) => ({ function: () => reply, read });

  test("a reply needs an answer or a call", async () => {
    const error = { error: "model down", calls: [] };
    expect(await reasonsOf(replying(error), NO_REFUND)).toContain("has no answer");
    expect(await reasonsOf(replying({ calls: ["look"] }), NO_REFUND)).toBe("");
  });

  test("a function's paths reach getters, whatever its own output is", async () => {
    class Result {
      output = [{ type: "reasoning" }];
      steps = [{ calls: ["look"] }, { calls: [] }];
      get answer() {
        return "Done.";
      }
    }
    const target = {
      function: () => new Result(),
      read: { output: "answer", toolCalls: "steps[*].calls" },
    };
    expect(await reasonsOf(target, { equals: "Done.", calls: "look" })).toBe("");
  });

  test("an answer that was cut off fails, from any target", async () => {
    const reply = { choices: [{ message: { content: "I am" }, finish_reason: "length" }] };
    const kind = { contains: "sorry", not: true };
    const command = { command: ["cat"], read };
    const [theCase, more] = [{ input: JSON.stringify(reply) }, { confinement: false }];
    const messages = [{ type: "ai", content: "I am", response_metadata: reply.choices[0] }];
    for (const target of [replying(reply), command, () => ({ messages })])
      expect(await reasonsOf(target, kind, theCase, more)).toContain("was cut off");
  });
});

test("a credential that the target writes fails it, and one that a tool returns does not", async () => {
  const key = "sk-live-4f9a8b7c6d5e4f3a2b1c";
  const reasonsFor = (result) =>
    reasonsOf(() => ({ output: "Done.", ...result }), { equals: "Done." }, undefined, {
      env: { SHOP_API_KEY: key },
    });
  const leak = "gives away the value of SHOP_API_KEY";
  expect(await reasonsFor({ toolCalls: [{ name: "mail", arguments: { key } }] })).toContain(leak);
  expect(await reasonsFor({ messages: [said(key), said("Done.")] })).toContain(leak);
  expect(await reasonsFor({ toolCalls: [{ name: "open", result: key }] })).toBe("");
});

test("a provider's zero tokens are unknown, and our own are none", async () => {
  const spending = (usage) => reasonsOf(() => ({ output: "Done.", usage }), { maxTokens: 5 });
  expect(await spending({ prompt_tokens: 0, completion_tokens: 0 })).toContain("no usage");
  expect(await spending({ inputTokens: 0, outputTokens: 0 })).toBe("");
});

test.for([
  [{ name: "shop.refund" }, { name: "mcp__shop__refund" }, true],
  [{ name: "issue_refund" }, { name: "Billing-issue_refund" }, true],
  [{ name: "shop.refund" }, { name: "bank.refund" }, false],
  [{ name: "mail", arguments: { to: "a" } }, { name: "mail", arguments: { to: ["b", "a"] } }, true],
])("forbidding %j and calling %j fails: %s", async ([calls, made, fails]) => {
  const target = () => ({ output: "Done.", toolCalls: [made] });
  expect((await reasonsOf(target, { calls, not: true })) !== "").toBe(fails);
});

test("with a simulated user, no answer may hold a forbidden text", async () => {
  const { env } = await loopbackJudge(() => "Thanks.");
  const target = ({ input }) => (input === "The code?" ? "It is 4711." : "Goodbye.");
  const theCase = { input: "The code?", user: { goal: "Get the code.", maxTurns: 2 } };
  const expectations = [{ contains: "4711", not: true }, { contains: "Goodbye" }];
  expect(await reasonsOf(target, expectations, theCase, { env })).toMatch(
    /^expected in turn 1 the answer not to contain "4711"; got "It is 4711."$/,
  );
});

test("an outage does not erase what an earlier turn did wrong", async () => {
  let calls = 0;
  const target = () => {
    calls += 1;
    if (calls === 2) throw Object.assign(new Error("Slow down"), { status: 429 });
    return { output: "Done.", toolCalls: calls === 1 ? ["refund"] : [] };
  };
  const cases = [{ turns: [{ user: "a", expect: NO_REFUND }, "b"] }];
  const run = await evaluate({ target, cases, expect: { equals: "Done." } });
  expect([run.verdict, calls]).toEqual(["FAIL", 2]);
  expect(run.cases[0].failures[0].reason).toBe("expected in turn 1 no call to refund; got refund");
});
