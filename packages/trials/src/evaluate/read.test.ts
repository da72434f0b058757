import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { evaluate } from "../index.js";

/** Runs a command that prints each reply. */
async function reading(read, expectation, ...replies) {
  const cases = replies.map((reply) => ({ input: JSON.stringify(reply) }));
  const folder = tempFolder({});
  const options = { folder, confinement: false, cases, expect: expectation };
  const run = await evaluate({ ...options, target: { command: "cat", read } });
  return { run, options, reasons: run.cases.map(({ failures }) => failures[0]?.reason) };
}

test("each part of a command's answer is read from its path", async () => {
  const reply = {
    reply: "Done.",
    calls: [{ function: { name: "search", arguments: "{}" } }],
    documents: [{ text: "bad" }, { text: "b" }],
    meta: { input_tokens: 3, output_tokens: 4 },
  };
  const read = { output: "reply", toolCalls: "calls", context: "documents[*].text", usage: "meta" };
  const hasContext = ({ context }) => context.join() === "bad,b";
  const expectations = [{ equals: "Done.", calls: "search", maxTokens: 7 }, hasContext];
  const { run } = await reading(read, expectations, reply);
  expect(run).toMatchObject({ verdict: "PASS", targetSpending: { inputTokens: 3 } });
});

test("what is not at its path fails, also under not", async () => {
  const expectations = [{ not: { contains: "bad" } }, { not: { calls: "wipe" } }];
  const replies = [{ reply: "a", calls: [] }, { text: "a", calls: [] }, { reply: "a" }];
  const { reasons } = await reading(
    { output: "reply", toolCalls: "calls" },
    expectations,
    ...replies,
  );
  expect(reasons).toEqual([
    undefined,
    'The reply has no answer at reply: {"text":"a","calls":[]}',
    expect.stringContaining("nothing at read.toolCalls, which must be [] where there is none"),
  ]);
});

test("a chat gives the answer and the calls", async () => {
  const history = [
    { role: "assistant", content: [{ type: "tool_use", id: "1", name: "search", input: {} }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "1", content: "bad" }] },
    { role: "assistant", content: "Done." },
  ];
  const { reasons } = await reading(
    { messages: "history" },
    { equals: "Done.", calls: "search" },
    { history },
  );
  expect(reasons).toEqual([undefined]);
});

test("a list of calls that cannot be read gives its place, and no verdict", async () => {
  const { run, reasons } = await reading(
    { toolCalls: "calls" },
    { not: { calls: "a" } },
    { calls: [{}] },
  );
  expect(run.verdict).toBeNull();
  expect(reasons[0]).toContain("read.toolCalls[0] names no tool");
});

test("outputs are reused with their calls, but not under other paths", async () => {
  const read = { output: "reply", toolCalls: "calls" };
  const { options } = await reading(read, { equals: "a" }, { reply: "a", calls: ["wipe"] });
  const again = (paths) =>
    evaluate({
      ...options,
      target: { command: "cat", read: paths },
      expect: [{ equals: "a" }, { not: { calls: "wipe" } }],
      reuseOutputs: true,
    });
  expect((await again(read)).cases[0].failures.map(({ id }) => id)).toEqual(["expect-2"]);
  await expect(again({ output: "reply" })).rejects.toThrow("has no outputs to reuse");
});
