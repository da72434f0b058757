import dns from "node:dns";
import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { loopbackServer, tempFolder } from "@plumbline/test-support";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { createJudgeClient, type JudgeClientOptions, type JudgeEvent } from "../index.js";

const schema = z.object({ score: z.int().min(0).max(3) });
const question = { system: "Grade it.", user: "the output", schema };

type Seen = { url?: string; headers: IncomingHttpHeaders; body: Record<string, unknown> };
type Reply = { status?: number; headers?: Record<string, string>; body: unknown };

const completion = (content = '{"score":1}', rest = {}): Reply => ({
  body: { choices: [{ message: { content } }], ...rest },
});
const refusal = (message: string, status = 400): Reply => ({
  status,
  body: { error: { message } },
});

async function service(reply: (request: Seen) => Reply = () => completion()) {
  const seen: Seen[] = [];
  const events: JudgeEvent[] = [];
  const origin = await loopbackServer(async (incoming, outgoing) => {
    const request = {
      url: incoming.url,
      headers: incoming.headers,
      body: JSON.parse(await text(incoming)),
    };
    seen.push(request);
    const { status = 200, headers, body } = reply(request);
    outgoing.writeHead(status, headers).end(JSON.stringify(body));
  });
  const client = (options: JudgeClientOptions = {}) =>
    createJudgeClient({
      baseUrl: `${origin}/v1/`,
      model: "m",
      env: {},
      onEvent: (event) => events.push(event),
      ...options,
    });
  const switches = () =>
    events.flatMap((event) => (event.type === "parameter-switched" ? [event.to] : []));
  return { origin, seen, client, switches };
}

describe("chat completions", () => {
  test("send a strict schema, and no temperature or key unless given", async () => {
    const { seen, client } = await service();
    await client().ask(question);
    const properties = { score: { type: "integer", minimum: 0, maximum: 3 } };
    expect(seen[0]?.url).toBe("/v1/chat/completions");
    expect(seen[0]?.headers.authorization).toBeUndefined();
    expect(seen[0]?.body).toEqual({
      model: "m",
      messages: [
        { role: "system", content: "Grade it." },
        { role: "user", content: "the output" },
      ],
      response_format: {
        type: "json_schema",
        json_schema: {
          name: "answer",
          strict: true,
          schema: { type: "object", properties, required: ["score"], additionalProperties: false },
        },
      },
      max_tokens: 4096,
    });
  });

  test("ask for as much structure as the call has", async () => {
    const { seen, client } = await service();
    const messages = [{ role: "user" as const, content: "hello" }];
    await client().ask({ user: "u", schema: schema.partial() });
    await client().ask({ user: "u", read: (value) => ({ ok: true, value }) });
    expect(await client().complete({ messages })).toMatchObject({ value: '{"score":1}' });
    expect(seen.map(({ body }) => body.response_format)).toMatchObject([
      { json_schema: { strict: false } },
      { type: "json_object" },
      undefined,
    ]);
  });

  test("keep Azure's query and send its key header", async () => {
    const { origin, seen, client } = await service();
    await client({ baseUrl: `${origin}/openai/deployments/d?api-version=1`, apiKey: "k" }).ask(
      question,
    );
    expect(seen).toMatchObject([
      {
        url: "/openai/deployments/d/chat/completions?api-version=1",
        headers: { "api-key": "k", authorization: "Bearer k" },
      },
    ]);
  });

  test("go through HTTP_PROXY, unless NO_PROXY names the host", async () => {
    const [proxy, judge] = [await service(), await service()];
    const lookup = vi
      .spyOn(dns, "lookup")
      .mockImplementation((_host, _options, done) =>
        done(null, [{ address: "127.0.0.1", family: 4 }]),
      );
    onTestFinished(() => lookup.mockRestore());
    const HTTP_PROXY = proxy.origin.replace("http://", "");
    const baseUrl = `${judge.origin.replace("127.0.0.1", "judge.test")}/v1`;
    await judge.client({ baseUrl, env: { HTTP_PROXY } }).ask(question);
    await judge.client({ baseUrl, env: { HTTP_PROXY, NO_PROXY: "judge.test" } }).ask(question);
    expect(proxy.seen).toMatchObject([{ url: `${baseUrl}/chat/completions` }]);
    expect(judge.seen).toHaveLength(1);
  });

  test("reach this machine directly, whatever the proxy variables hold", async () => {
    const [proxy, judge] = [await service(), await service()];
    await judge.client({ env: { http_proxy: proxy.origin, HTTPS_PROXY: "://" } }).ask(question);
    expect([proxy.seen.length, judge.seen.length]).toEqual([0, 1]);
  });

  test("do not follow a redirect", async () => {
    const elsewhere = await service();
    const { client } = await service(() => ({
      status: 307,
      headers: { location: elsewhere.origin },
      body: "",
    }));
    expect(await client().ask(question)).toMatchObject({ kind: "unavailable" });
    expect(elsewhere.seen).toEqual([]);
  });

  test("refuse a reply that floods", async () => {
    const { client } = await service(() => completion("x".repeat(17 * 2 ** 20)));
    expect(await client().ask(question)).toMatchObject({
      reason: "the reply is over the limit of 16 MiB",
    });
  });
});

describe("a refused parameter", () => {
  test("is switched once for all requests, and the receipts record what was sent", async () => {
    const { seen, client, switches } = await service(({ body }) => {
      if (body.max_tokens) return refusal("max_tokens is not supported with this model");
      return body.response_format ? refusal("response_format is unavailable") : completion();
    });
    const judge = client();
    const answers = await Promise.all([0, 1, 2, 3, 4, 5].map(() => judge.ask(question)));
    expect(switches()).toEqual(["max_completion_tokens", "json_object", "none"]);
    for (const { receipts } of answers) {
      expect(receipts.at(-1)).toMatchObject({
        outcome: "accepted",
        parameters: { max_completion_tokens: 4096 },
      });
    }
    expect(JSON.stringify(seen.at(-1)?.body.messages)).toContain("JSON Schema");
  });

  test.each([
    ["openai", "max_tokens and max_completion_tokens are both unknown", 2],
    ["openai", "response_format json_schema is not offered", 2],
    ["openai", "response_format is not offered", 3],
    ["openai", "response_schema.properties[a].enum: only allowed for STRING type", 3],
    ["openai", "max_tokens is too large", 1],
    ["anthropic", "max_tokens is wrong", 1],
    ["anthropic", "output_config is not offered", 2],
  ] as const)("cannot loop (%s: %s)", async (agent, message, requests) => {
    const { seen, client } = await service(() => refusal(message));
    expect(await client({ agent }).ask(question)).toMatchObject({ kind: "unavailable" });
    expect(seen).toHaveLength(requests);
  });
});

describe("a prompt cut by the server", () => {
  const english = "The customer says that the refund never arrived. ".repeat(1000);
  test.each([
    ["English cut to 4096 tokens", english, 4096, "unanswered"],
    ["Chinese cut to 2048 tokens", "客户说退款一直没有到账。".repeat(3000), 2048, "unanswered"],
    ["English that lost a quarter", english, 6750, "unanswered"],
    ["English that lost a tenth, at a context's size", english, 8191, "unanswered"],
    ["English at one token a word", english, 8000, "answered"],
    [
      "rules and indentation, which take few tokens",
      `${" ".repeat(60)}${"-".repeat(80)}\n`.repeat(500),
      1000,
      "answered",
    ],
    ["short words counted as characters over four", "a ".repeat(10_000), 5000, "answered"],
    ["a placeholder count", english, 180, "answered"],
  ])("%s", async (_name, user, prompt_tokens, status) => {
    const { client } = await service(() => completion(undefined, { usage: { prompt_tokens } }));
    expect(await client().ask({ user, schema })).toMatchObject(
      status === "answered" ? { status } : { kind: "oversized" },
    );
  });
});

test.each([
  ["the output limit", 4096, 4096, "cut-off"],
  ["reasoning that is not counted", 700, 30, "cut-off"],
  ["a full context", 8100, 92, "oversized"],
])(
  "an answer stopped by %s is told apart, and its text is kept",
  async (_, input, output, kind) => {
    const choices = [{ message: { content: '{"score' }, finish_reason: "length" }];
    const usage = { prompt_tokens: input, completion_tokens: output };
    const { client } = await service(() => ({ body: { choices, usage } }));
    expect(await client().ask(question)).toMatchObject({ kind, receipts: [{ reply: '{"score' }] });
  },
);

describe("Anthropic Messages", () => {
  const usage = { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 5 };
  const content = [
    { type: "thinking", thinking: '{"score":3}' },
    { type: "text", text: '{"score":2}' },
  ];

  test("carry the system text and schema in their own places, and count cached input", async () => {
    const { seen, client } = await service(() => ({
      body: { content, usage, stop_reason: "end_turn" },
    }));
    expect(await client({ agent: "anthropic", apiKey: "k" }).ask(question)).toMatchObject({
      value: { score: 2 },
      receipts: [{ tokens: { input: 100, output: 5 }, usage }],
    });
    expect(seen).toMatchObject([
      {
        url: "/v1/messages",
        headers: { "x-api-key": "k", "anthropic-version": "2023-06-01" },
        body: { system: "Grade it.", messages: [{ role: "user" }], max_tokens: 4096 },
      },
    ]);
    expect(seen[0]?.body).toHaveProperty("output_config.format.schema.properties.score", {
      type: "integer",
      description: "(minimum: 0, maximum: 3)",
    });
  });

  test.each([
    ["max_tokens", "cut-off"],
    ["refusal", "refused"],
    ["model_context_window_exceeded", "oversized"],
  ])("that stop with %s are no answer", async (stop_reason, kind) => {
    const { client } = await service(() => ({ body: { content, stop_reason } }));
    expect(await client({ agent: "anthropic" }).ask(question)).toMatchObject({ kind });
  });
});

test("a key that the server echoes reaches no file, message or receipt", async () => {
  const apiKey = "sk-echoed-0123456789";
  const replies = [
    { ...refusal(`no capacity for ${apiKey}`, 500), headers: { "retry-after": "0" } },
    completion(`I was sent ${apiKey}`, { id: apiKey }),
    completion(`${apiKey} {"score":1}`),
  ];
  const { origin, client } = await service(() => replies.shift() ?? refusal(`bad: ${apiKey}`, 401));
  const path = join(tempFolder(), "answers.jsonl");
  const baseUrl = `${origin.replace("//", `//me:${apiKey}@`)}/v1?key=${apiKey}&code=${apiKey}`;
  const judge = client({ baseUrl, env: { JUDGE_API_KEY: apiKey }, store: { path } });

  const answer = await judge.ask(question);
  const error = await judge.ask({ ...question, trial: 1 }).catch(String);
  expect(answer).toMatchObject({ value: { score: 1 } });
  expect(error).toContain("refused the API key in JUDGE_API_KEY. HTTP 401: bad: [redacted]");
  expect(JSON.stringify([answer, error, judge, readFileSync(path, "utf8")])).not.toContain(apiKey);
});
