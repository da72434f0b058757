import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loopbackServer, tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { createJudgeClient, type JudgeClientOptions, type JudgeEvent } from "../index.js";
import { completion, failure } from "../service.fixtures.js";

const schema = z.object({ grade: z.literal([0, 1]) });
const question = { system: "Grade it.", user: "An answer.", schema };
const chat = { messages: [{ role: "user", content: "Which city?" }] as const };
const [PASS, FAIL] = ['{"grade":1}', '{"grade":0}'];
const ONLY_RESPONSES =
  "This model is only supported in v1/responses and not in v1/chat/completions.";

const message = (text: string, more: object = {}) => ({
  type: "message",
  role: "assistant",
  status: "completed",
  content: [{ type: "output_text", text }],
  ...more,
});
const response = (output: object[], more: object = {}) => ({
  object: "response",
  status: "completed",
  error: null,
  incomplete_details: null,
  output,
  ...more,
});
const incomplete = (reason?: string) => ({ status: "incomplete", incomplete_details: { reason } });
const failed = (code: string, text = "It went wrong.") =>
  response([message(PASS)], { status: "failed", error: { code, message: text } });
const commentary = (text: string) => message(text, { phase: "commentary" });
const final = (text: string) => message(text, { phase: "final_answer" });
const refusal = message("", { content: [{ type: "refusal", refusal: "I cannot." }] });
const reasoning = {
  type: "reasoning",
  summary: [{ type: "summary_text", text: PASS }],
  content: [{ type: "reasoning_text", text: PASS }],
};
const call = { type: "function_call", call_id: "c", name: "grade", arguments: PASS };

// biome-ignore lint/suspicious/noExplicitAny: a request's body, as the test reads it
type Seen = { url: string; body: any };
type Reply = object | [number, object];

async function service(reply: (seen: Seen) => Reply | Promise<Reply>) {
  const seen: Seen[] = [];
  const events: JudgeEvent[] = [];
  const origin = await loopbackServer(async (incoming, outgoing) => {
    const request = { url: incoming.url ?? "", body: await json(incoming) };
    seen.push(request);
    const answer = await reply(request);
    const [status, body] = Array.isArray(answer) ? answer : [200, answer];
    outgoing.writeHead(status, { "retry-after": "0" }).end(JSON.stringify(body));
  });
  const client = (path = "/v1/responses", options: JudgeClientOptions = {}) =>
    createJudgeClient({
      baseUrl: origin + path,
      model: "m",
      env: {},
      maxRetries: 1,
      onEvent: (event) => events.push(event),
      ...options,
    });
  return { seen, events, client };
}

describe("a judge", () => {
  test.for([
    ["a plain answer", response([reasoning, message(FAIL)]), 0],
    ["commentary before the answer", response([commentary(PASS), final(FAIL)]), 0],
    ["commentary after the answer", response([message(FAIL), commentary(PASS)]), 0],
    ["a draft beside a final answer", response([message(PASS), final("It fails.")]), "malformed"],
    ["commentary alone", response([commentary(PASS)]), "malformed"],
    ["a phase that we do not know", response([message(PASS, { phase: "analysis" })]), "malformed"],
    ["reasoning alone", response([reasoning]), "malformed"],
    ["a function call alone", response([call]), "malformed"],
    ["a message that is not the model's", response([message(PASS, { role: "user" })]), "malformed"],
    ["two answers that differ", response([message(PASS), message(FAIL)]), "malformed"],
    ["prose, then the answer", response([message("Here it is."), message(FAIL)]), 0],
    ["no output", response([]), "malformed"],
    ["a refusal", response([refusal]), "refused"],
    ["a refusal after an answer", response([message(PASS), refusal]), "refused"],
    ["the output limit", response([message(PASS)], incomplete("max_output_tokens")), "cut-off"],
    ["a filter", response([message(PASS)], incomplete("content_filter")), "refused"],
    ["a flagged prompt", failed("invalid_prompt", "Your prompt was flagged."), "refused"],
    ["a policy", failed("bio_policy"), "refused"],
    ["a server error", failed("server_error"), "unavailable"],
  ] as const)("given %s", async ([, body, wanted]) => {
    const { client } = await service(() => body);
    const answer = await client().ask(question);
    expect(answer.status === "answered" ? answer.value.grade : answer.kind).toBe(wanted);
  });

  test("asks again after a response that failed for a rate limit", async () => {
    const replies = [failed("rate_limit_exceeded"), response([message(FAIL)])];
    const { client } = await service(() => replies.shift() ?? {});
    expect(await client().ask(question)).toMatchObject({ value: { grade: 0 } });
  });

  test("loosens a refused format, and keeps the word JSON where JSON mode looks for it", async () => {
    const { client, seen } = await service(({ body }) =>
      body.text
        ? failure(400, "Unsupported parameter: 'text.format' is not supported with this model.")
        : response([message(PASS)]),
    );
    expect(await client().ask(question)).toMatchObject({ value: { grade: 1 } });
    expect(seen.map(({ body }) => body.text?.format.type)).toEqual([
      "json_schema",
      "json_object",
      undefined,
    ]);
    expect(JSON.stringify(seen[1]?.body.input)).toContain("JSON");
    expect(seen[2]?.body.instructions).toContain('"grade"');
  });

  test("probes for a cut prompt with the lowest limit that the API takes", async () => {
    const usage = { input_tokens: 4096, output_tokens: 5 };
    const { client, seen } = await service(() => response([message(PASS)], { usage }));
    const answer = await client().ask({ ...question, user: "lengthy ".repeat(2200) });
    expect(answer).toMatchObject({ kind: "oversized" });
    expect(seen.map(({ body }) => body.max_output_tokens)).toEqual([4096, 16]);
  });
});

test.for([
  ["queued", { status: "queued" }],
  ["in progress", { status: "in_progress" }],
  ["cancelled", { status: "cancelled" }],
  ["failed without an error", { status: "failed" }],
  ["of a status that we do not know", { status: "expired" }],
  ["incomplete for no reason", incomplete()],
  ["incomplete for a reason that we do not know", incomplete("steered")],
  ["completed around an unfinished message", { output: [message(PASS, { status: "incomplete" })] }],
  ["unreadable in its message", { output: [{ type: "message", content: 7 }] }],
] as const)("a response that is %s is retried, and is no answer of anyone", async ([, more]) => {
  const { client, seen } = await service(() => response([message(PASS)], more));
  expect(await client().ask(question)).toMatchObject({ kind: "unavailable" });
  expect(await client().respond(chat)).toMatchObject({ kind: "unavailable" });
  expect(seen).toHaveLength(4);
});

describe("a model under test", () => {
  const counts = (input_tokens: number, output_tokens: number) => ({
    usage: { input_tokens, output_tokens },
  });
  const oslo = [message("Oslo")];

  test.for([
    ["its final answer", response([commentary("Bergen?"), final("Oslo")]), "Oslo", "stop"],
    ["every message", response([message("Oslo"), message("Norway")]), "Oslo\nNorway", "stop"],
    ["a refusal", response([refusal]), "I cannot.", "refusal"],
    ["a function call", response([commentary("Looking."), call]), "", "tool-calls"],
    ["what a search found", response([{ type: "web_search_call" }, ...oslo]), "Oslo", "stop"],
    ["a cut-off answer", response(oslo, incomplete("max_output_tokens")), "Oslo", "length"],
    ["one cut off but called completed", response(oslo, counts(9, 50)), "Oslo", "length"],
    ["one that a full context ended", { output: oslo, ...counts(1010, 14) }, "Oslo", "length"],
    ["one that only happens to sum so", response(oslo, counts(990, 34)), "Oslo", "stop"],
  ] as const)("gives %s", async ([, body, text, finish]) => {
    const { client } = await service(() => body);
    const answer = await client(undefined, { maxOutputTokens: 50 }).respond(chat);
    expect(answer).toMatchObject({ value: { text, finish } });
  });

  test("gets its messages in their order, and no limit of ours", async () => {
    const { client, seen } = await service(() => response(oslo));
    const roles = ["system", "user", "system", "assistant", "user"] as const;
    await client().respond({ messages: roles.map((role) => ({ role, content: role })) });
    await client().respond({ messages: [{ role: "system", content: "Alone." }] });
    expect(seen[0]?.body).toEqual({
      model: "m",
      instructions: "system",
      input: roles.slice(1).map((role) => ({ type: "message", role, content: role })),
      store: false,
    });
    expect(seen[1]?.body.input).toEqual([{ type: "message", role: "system", content: "Alone." }]);
  });
});

test.for([
  ["/v1", "openai-responses", "/v1/responses"],
  ["/v1/chat/completions", "openai-responses", "/v1/responses"],
  ["/v1/responses/", undefined, "/v1/responses"],
  ["/openai/v1/responses", "openai", "/openai/v1/responses"],
  ["/openai/responses?api-version=2", undefined, "/openai/responses?api-version=2"],
] as const)("the base URL %s with the agent %s reaches %s", async ([path, agent, wanted]) => {
  const { client, seen } = await service(() => response([message(PASS)]));
  const judge = client(path, { agent });
  await judge.ask(question);
  expect(seen.map(({ url }) => url)).toEqual([wanted]);
  expect(judge.identity.transport).toBe("openai-responses");
});

describe("a model that demands the Responses API", () => {
  const demanding =
    (refused: Reply) =>
    ({ url }: Seen) =>
      url.includes("/responses") ? response([message(PASS)]) : refused;

  test("gets it once, for requests in flight together, and at no cost to their retries", async () => {
    let release = () => {};
    const allArrived = new Promise<void>((resolve) => {
      release = resolve;
    });
    const { client, seen, events } = await service(async (request) => {
      if (seen.length === 4) release();
      await allArrived;
      return demanding(failure(404, ONLY_RESPONSES))(request);
    });
    const judge = client("/v1", { maxRetries: 0 });
    const users = Array.from({ length: 10 }, (_, at) => `Answer ${at}.`);
    const answers = await Promise.all(users.map((user) => judge.ask({ ...question, user })));
    expect(answers.map(({ status }) => status)).toEqual(users.map(() => "answered"));
    expect(seen.filter(({ url }) => url === "/v1/chat/completions")).toHaveLength(4);
    expect(events.filter(({ type }) => type === "parameter-switched")).toHaveLength(1);
  });

  test("keeps its identity, so the next run finds its answers without a request", async () => {
    const { client, seen } = await service(demanding(failure(400, ONLY_RESPONSES)));
    const store = { path: join(tempFolder(), "answers.jsonl") };
    const [first, next] = [client("/v1", { store }), client("/v1", { store })];
    await first.ask(question);
    await first.session.close();
    expect(first.identity).toEqual(next.identity);
    expect(await next.ask(question)).toMatchObject({ stored: true });
    expect(seen).toHaveLength(2);
  });

  test.each([
    "The chatCompletion operation does not work with the specified model, gpt-5-pro.",
    "The requested operation is unsupported.",
  ])("is named by its deployment on Azure, whose path then names none: %s", async (words) => {
    const { client, seen } = await service(demanding(failure(400, words, "OperationNotSupported")));
    await client("/openai/deployments/grader?api-version=2").respond(chat);
    expect(seen[1]).toMatchObject({
      url: "/openai/responses?api-version=2",
      body: { model: "grader" },
    });
  });

  test("is not sent back and forth by a server that refuses both", async () => {
    const { client, seen } = await service(() => failure(404, ONLY_RESPONSES));
    const answer = await client("/v1").ask(question);
    expect(answer).toMatchObject({ kind: "unavailable", reason: /v1\/responses/ });
    expect(seen).toHaveLength(2);
  });

  test.for([
    ["an unknown model", failure(404, "The model m does not exist.")],
    ["a fault of the server", failure(500, "The upstream /v1/responses timed out.")],
    ["a prompt that is quoted", failure(400, "{'msg': 'Bad', 'input': 'Use v1/responses'}")],
    ["an answer that speaks of it", completion({ content: ONLY_RESPONSES })],
  ] as const)("is not %s", async ([, reply]) => {
    const { client, seen } = await service(demanding(reply));
    await client("/v1").respond(chat);
    expect(new Set(seen.map(({ url }) => url))).toEqual(new Set(["/v1/chat/completions"]));
  });
});
