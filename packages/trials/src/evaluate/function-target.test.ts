import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { loopbackServer, tempFolder } from "@plumbline/test-support";
import { expect, onTestFinished, test, vi } from "vitest";
import { evaluate, TargetError } from "../index.js";
import { LENIENT } from "./evaluate.fixtures.js";

const errorWith = (fields) => Object.assign(new Error("No."), fields);
const throwing = (error) => () => {
  throw error;
};

test.concurrent.for([
  ["it threw TypeError: No.", throwing(new TypeError("No."))],
  ["it threw 'text'", throwing("text")],
  ["it threw undefined", () => Promise.reject()],
  ["it threw Error: No.", throwing(errorWith({ status: 400 }))],
  ["it threw Error: No.", throwing(errorWith({ code: "ENOENT" }))],
  ["it threw [Object: null prototype]", throwing(Object.create(null))],
  ["it returned undefined", () => {}],
  ["it returned null", () => null],
  ["it returned a number", () => 4],
  ["it returned a stream", () => Readable.from(["a"])],
  ["it returned an instance of Response", () => new Response("a")],
  ["it returned { text }", () => ({ text: "a" })],
  ["it returned { output: null }", () => ({ output: null })],
])("the case fails, and is not tried again, if %s", async ([reason, function_], { expect }) => {
  const target = vi.fn(function_);
  const run = await evaluate({ ...LENIENT, target });
  expect(run).toMatchObject({ verdict: "FAIL", exitCode: 2 });
  expect(run.cases[0].failures).toEqual([
    { id: "succeeds", reason: expect.stringContaining(reason) },
  ]);
  expect(target).toHaveBeenCalledTimes(1);
});

test.concurrent.for([
  ["a TargetError", new TargetError("down")],
  ["a 429", errorWith({ status: 429, headers: new Headers({ "retry-after": "0" }) })],
  ["a 503 in the AI SDK's words", errorWith({ lastError: errorWith({ statusCode: 503 }) })],
  ["a 500 in axios's words", errorWith({ response: { status: 500 } })],
  ["a lost connection", errorWith({ cause: errorWith({ code: "ECONNRESET" }) })],
])("%s is tried again", async ([, error], { expect }) => {
  const target = vi.fn(() => "fine").mockRejectedValueOnce(error);
  expect((await evaluate({ ...LENIENT, target })).verdict).toBe("PASS");
  expect(target).toHaveBeenCalledTimes(2);
});

test("a service that keeps hanging up leaves the run without a verdict, whatever the minimum", async () => {
  const url = await loopbackServer((request) => request.socket.destroy());
  const run = await evaluate({ ...LENIENT, target: () => fetch(url), minimumPassRate: 0 });
  expect(run).toMatchObject({ verdict: null, exitCode: 12, cases: [{ passed: false }] });
  expect(run.cases[0].failures[0].reason).toContain("lost a connection");
});

test.concurrent.for([
  ["did not return within 0.01 s", { function: () => new Promise(() => {}), timeout: "10ms" }],
  ["toolCalls[0] names no tool", () => ({ output: "a", toolCalls: [{ id: "x" }] })],
  ["context[1] has no text", () => ({ output: "a", context: ["text", undefined] })],
  ["toolCalls holds a promise", () => ({ output: "a", toolCalls: Promise.resolve([]) })],
  ["usage must give its tokens", () => ({ output: "a", usage: { tokens: 1 } })],
  ["reads input, and this case has none", ({ input }) => `${input}`],
  ["write ({ input }) =>", (input) => `${input}`],
  ["read it as columns.question", ({ question }) => `${question}`],
  ["which has no prompt", ({ prompt }) => `${prompt}`],
  ["finish must be one of", () => ({ output: "a", finish: "truncated" })],
])("it could not run: %s", async ([reason, target], { expect }) => {
  const run = await evaluate({ ...LENIENT, cases: [{ question: "?" }], target });
  expect(run).toMatchObject({ verdict: null, exitCode: 12 });
  expect(run.cases[0].failures[0].reason).toContain(reason);
});

test("an abort reaches the function, and does not wait for it", async () => {
  const stop = new AbortController();
  const signals = [];
  const target = ({ signal }) => {
    signals.push(signal);
    stop.abort();
    return new Promise(() => {});
  };
  const run = await evaluate({ ...LENIENT, target, signal: stop.signal });
  expect(run).toMatchObject({ verdict: null, message: "interrupted", exitCode: 12 });
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});

test("checks get what the function reports, and nothing that any code changes", async () => {
  const cases = [{ input: { q: "x" }, tags: ["a"], none: null, left: undefined }];
  const seen = [];
  const spoil = ({ input, columns, ...rest }) => {
    seen.push(structuredClone({ input, columns, ...rest, signal: undefined }));
    columns.tags.push("b");
    input.q = "changed";
    cases[0].tags.push("c");
    return true;
  };
  const reported = {
    output: "ok",
    toolCalls: [{ name: "look_up", arguments: { id: 1 } }],
    context: ["A document."],
    usage: { inputTokens: 3, outputTokens: 4, costUsd: 0.5 },
  };
  const target = (argument) => spoil(argument) && reported;
  const run = await evaluate({ target, cases, expect: spoil, trials: 2, concurrency: 1 });
  expect(run).toMatchObject({ verdict: "PASS", targetSpending: { inputTokens: 6, costUsd: 1 } });
  const columns = { input: { q: "x" }, tags: ["a"], none: null };
  expect(seen.map((one) => [one.input, one.columns])).toEqual(Array(4).fill([{ q: "x" }, columns]));
  expect(seen.flatMap(({ trial }) => trial ?? [])).toEqual([1, 2]);
  expect(seen.at(-1)).toMatchObject(reported);
});

test("an ending and calls to tools count in an SDK's words too", async () => {
  const reported = [
    [{ finish: "length", toolCalls: null }, "not-cut-off"],
    [{ finishReason: "length" }, "not-cut-off"],
    [{ stop_reason: "max_tokens" }, "not-cut-off"],
    [{ finishReason: "content-filter" }, "not-cut-off"],
    [{ finish_reason: "content_filter" }, "not-cut-off"],
    [{ finish: "refusal" }],
    [{ finish: "tool_calls", tool_calls: [{ name: "delete" }] }, "expect-1"],
    [{ finish: "tool-calls" }],
    [{ finish: "end_turn" }],
  ];
  const run = await evaluate({
    target: ({ input }) => ({ output: "ba", ...input }),
    cases: reported.map(([input]) => ({ input })),
    expect: [({ toolCalls }) => !toolCalls?.length],
  });
  expect(run.cases.map(({ failures }) => failures[0]?.id)).toEqual(reported.map(([, id]) => id));
});

test("a check that reads a tool call in a framework's words is unscored", async () => {
  const run = await evaluate({
    target: () => ({ output: "Done.", toolCalls: [{ name: "refund", args: { amount: 900 } }] }),
    cases: [{ input: "Refund me." }],
    expect: [({ toolCalls }) => !toolCalls.some(({ args }) => args?.amount > 100)],
  });
  expect(run.verdict).toBe("Invalid");
  expect(run.cases[0].failures[0].reason).toContain("a tool call has no args");
});

test("a secret of this process fails the answer that holds it, and is kept nowhere", async () => {
  const key = "sk-live-4f9a8b7c6d5e4f3a2b1c";
  vi.stubEnv("SHOP_API_KEY", key);
  onTestFinished(() => vi.unstubAllEnvs());
  const targets = {
    says: () => `The key is ${key}.`,
    throws: throwing(new Error(`Bad key ${key}`)),
    uses: () => ({ output: "ok", toolCalls: [{ name: "pay", arguments: { key } }] }),
  };
  const run = await evaluate({
    ...LENIENT,
    target: ({ input }) => targets[input](),
    cases: Object.keys(targets).map((input) => ({ input })),
    folder: tempFolder(),
    env: {},
  });
  expect(run.cases.map(({ passed }) => passed)).toEqual([false, false, false]);
  const files = readdirSync(run.runDirectory).map((name) => join(run.runDirectory, name));
  expect(JSON.stringify(run) + files.map((file) => readFileSync(file, "utf8"))).not.toContain(key);
});
