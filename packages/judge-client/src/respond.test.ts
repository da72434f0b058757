import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { completion, failure, modelService } from "./service.fixtures.js";

const chat = { messages: [{ role: "user" as const, content: "Which city?" }] };
const call = { type: "function", function: { name: "map", arguments: "{}" } };
const thinking = { type: "thinking", thinking: "Lyon?" };
const said = (text: string) => ({ type: "text", text });
const blocks = (stop_reason: string, ...content: object[]) => ({ content, stop_reason });
const used = (prompt_tokens: number, completion_tokens: number) => ({
  prompt_tokens,
  completion_tokens,
});

describe("a model under test is asked once", () => {
  const called = { calls: [{ name: "map", arguments: "{}" }], original: expect.any(Object) };

  test.each([
    [
      "reasoning in a field",
      completion({ content: "Paris", reasoning_content: "Lyon?" }),
      "Paris",
      "stop",
    ],
    ["reasoning in a part", completion({ content: [thinking, said("Paris")] }), "Paris", "stop"],
    ["reasoning alone", completion({ content: null, reasoning: "Paris" }), "", "stop"],
    ["nothing", completion({ content: "" }), "", "stop"],
    ["no reason to end", completion({ content: "Paris" }, null), "Paris", undefined],
    ["a refusal's field", completion({ content: null, refusal: "No." }), "No.", "refusal"],
    [
      "a refusal's part",
      completion({ content: [{ type: "refusal", refusal: "No." }] }),
      "No.",
      "refusal",
    ],
    [
      "a guardrail's message",
      completion({ content: "No." }, "guardrail_intervened"),
      "No.",
      "refusal",
    ],
    ["a loop that the server ended", completion({ content: "a a" }, "repetition"), "a a", "length"],
    ["a named filter", completion({}, "content_filter: RECITATION"), "", "refusal"],
    ["a filtered prompt", failure(400, "Filtered.", "content_filter"), "", "refusal"],
    ["a flagged prompt", failure(400, "It was flagged.", "invalid_prompt"), "", "refusal"],
    [
      "a tool call",
      completion({ content: null, tool_calls: [call] }, "tool_calls"),
      "",
      "tool-calls",
    ],
    ["a tool call called a stop", completion({ tool_calls: [call] }), "", "tool-calls"],
    ["a cut-off answer", completion({ content: "It is" }, "length"), "It is", "length"],
    ["a text completion", { choices: [{ text: "Paris", finish_reason: "stop" }] }, "Paris", "stop"],
    [
      "a limit that only the provider names",
      {
        choices: [
          { message: { content: "It" }, finish_reason: "stop", native_finish_reason: "MAX_TOKENS" },
        ],
      },
      "It",
      "length",
    ],
    ["a cut-off refusal", completion({ refusal: "No, but" }, "length"), "No, but", "length"],
    ["cut-off reasoning", completion({ reasoning: "Paris" }, "length"), "", "length"],
  ])("and gives %s", async (_, reply, text, finish) => {
    const { client, seen } = await modelService(() => reply);
    expect((await client().respond(chat)).value).toEqual({
      text,
      finish,
      ...(finish === "tool-calls" && called),
    });
    expect(seen).toHaveLength(1);
  });

  test.each([
    [blocks("end_turn", thinking, said("Paris")), { text: "Paris", finish: "stop" }],
    [blocks("end_turn"), { text: "", finish: "stop" }],
    [blocks("refusal"), { text: "", finish: "refusal" }],
    [
      blocks("tool_use", { type: "tool_use", name: "map" }),
      { text: "", finish: "tool-calls", ...called },
    ],
    [blocks("max_tokens", thinking), { text: "", finish: "length", outputLimit: 32_000 }],
    [blocks("model_context_window_exceeded", said("It")), { text: "It", finish: "length" }],
  ])("and gives %j through Anthropic's API", async (reply, value) => {
    const { client, seen } = await modelService(() => reply);
    expect((await client({ agent: "anthropic" }).respond(chat)).value).toEqual(value);
    expect(seen).toHaveLength(1);
  });
});

test("a server's own fault is no answer, and is retried", async () => {
  const replies = [failure(503, "busy"), completion({ content: "Paris" })];
  const { client } = await modelService(() => replies.shift());
  expect(await client().respond(chat)).toMatchObject({ value: { text: "Paris" } });
});

describe("the output limit", () => {
  test.each([
    ["is named when it was reached", "length", used(20, 50), { finish: "length", outputLimit: 50 }],
    [
      "was reached, though the server does not say",
      null,
      used(20, 50),
      { finish: "length", outputLimit: 50 },
    ],
    ["is not blamed for a full context", "length", used(1000, 24), { finish: "length" }],
  ])("%s", async (_, reason, usage, ending) => {
    const { client } = await modelService(() => completion({ content: "It" }, reason, usage));
    const answer = await client({ maxOutputTokens: 50 }).respond(chat);
    expect(answer.value).toEqual({ text: "It", ...ending });
  });

  test.each([
    ["openai", () => true, [undefined, undefined]],
    ["openai", (limit) => limit !== undefined, [undefined, 4096, 4096]],
    ["anthropic", (limit) => limit <= 8192, [32_000, 8192, 8192]],
  ])("of ours is as high as the service allows (%s)", async (agent, allows, limits) => {
    const { client, seen } = await modelService(({ max_tokens }) =>
      allows(max_tokens)
        ? { ...completion({ content: "Paris" }), ...blocks("end_turn", said("Paris")) }
        : failure(400, "max_tokens: not allowed for this model"),
    );
    const model = client({ agent });
    await model.respond(chat);
    expect(await model.respond(chat)).toMatchObject({ value: { text: "Paris" } });
    expect(seen.map(({ max_tokens }) => max_tokens)).toEqual(limits);
  });

  test("of the user's is never lowered", async () => {
    const { client, seen } = await modelService(() => failure(400, "max_tokens is too large"));
    const answer = await client({ agent: "anthropic", maxOutputTokens: 32_000 }).respond(chat);
    expect([answer.status, seen.length]).toEqual(["unanswered", 1]);
  });
});

test("answers are neither shared nor stored, so even a key in one is left for the checks", async () => {
  const apiKey = "sk-given-away-12345";
  const store = { path: join(tempFolder(), "answers.jsonl") };
  const { client, seen } = await modelService(() =>
    completion({ content: `${apiKey} ${seen.length}` }),
  );
  const model = client({ apiKey, store });
  await model.complete(chat);
  const answers = await Promise.all([model.respond(chat), model.respond(chat)]);
  expect(answers.map(({ value }) => value.text).sort()).toEqual([`${apiKey} 2`, `${apiKey} 3`]);
  expect(await model.complete(chat)).toMatchObject({ stored: true, value: "[redacted] 1" });
  expect(readFileSync(store.path, "utf8")).not.toContain(apiKey);
});

test("parameters are part of the model's identity, and none leaves it as it is", async () => {
  const { client } = await modelService(() => completion({ content: "Yes." }));
  const keys = [undefined, {}, { seed: 1 }].map((parameters) => client({ parameters }).judgeKey);
  expect(keys.map((key) => key === client().judgeKey)).toEqual([true, true, false]);
});
