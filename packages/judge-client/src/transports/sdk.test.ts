import type { IncomingHttpHeaders } from "node:http";
import { json } from "node:stream/consumers";
import Anthropic from "@anthropic-ai/sdk";
import { loopbackServer } from "@plumbline/test-support";
import OpenAI, { AzureOpenAI } from "openai";
import { expect, test } from "vitest";
import * as z from "zod";
import { createJudgeClient, type JudgeClientOptions } from "../index.js";

// The compiler holds our bodies to the SDKs' types. Here their clients send the same question.
const [model, apiKey, system, user] = ["grader", "made-up-key", "Grade it.", "An answer."];
const schema = {
  type: "object",
  properties: { passes: { type: "boolean" } },
  required: ["passes"],
  additionalProperties: false,
};
const apiVersion = "2025-04-01-preview";
const HEADERS = ["content-type", "authorization", "x-api-key", "api-key", "anthropic-version"];

const chat = (client: OpenAI) =>
  client.chat.completions.create({
    model,
    messages: [
      { role: "system", content: system },
      { role: "user", content: user },
    ],
    response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
    max_tokens: 4096,
    reasoning_effort: "low",
  });
const responses = (client: OpenAI) =>
  client.responses.create({
    model,
    instructions: system,
    input: [{ type: "message", role: "user", content: user }],
    text: { format: { type: "json_schema", name: "answer", strict: true, schema } },
    max_output_tokens: 4096,
    reasoning: { effort: "low" },
    store: false,
  });
const messages = (client: Anthropic) =>
  client.messages.create({
    model,
    system,
    messages: [{ role: "user", content: user }],
    output_config: { format: { type: "json_schema", schema }, effort: "low" },
    max_tokens: 4096,
  });
const openai = (origin: string) => new OpenAI({ baseURL: `${origin}/v1`, apiKey });
const azure = (origin: string) =>
  new AzureOpenAI({ baseURL: `${origin}/openai`, apiKey, apiVersion });
const deployment = `/openai/deployments/${model}?api-version=${apiVersion}`;
/** Gateways in front of Azure take the key as a bearer token, so we send it both ways. */
const alsoBearer = { authorization: `Bearer ${apiKey}` };
/** The SDK has moved to a version without `temperature`, and to bearer tokens. Both kinds are served. */
const olderVersion = { "anthropic-version": "2023-06-01" };

type Comparison = {
  name: string;
  path: string;
  settings: JudgeClientOptions;
  sdk(origin: string): Promise<unknown>;
  /** Where we differ on purpose. */
  ownHeaders?: IncomingHttpHeaders;
};

test.for<Comparison>([
  { name: "chat completions", path: "/v1", settings: { apiKey }, sdk: (at) => chat(openai(at)) },
  {
    name: "the Responses API",
    path: "/v1",
    settings: { apiKey, agent: "openai-responses" },
    sdk: (at) => responses(openai(at)),
  },
  {
    name: "Azure's chat completions",
    path: deployment,
    settings: { apiKey },
    sdk: (at) => chat(azure(at)),
    ownHeaders: alsoBearer,
  },
  {
    name: "Azure's Responses API",
    path: deployment,
    settings: { apiKey, agent: "openai-responses" },
    sdk: (at) => responses(azure(at)),
    ownHeaders: alsoBearer,
  },
  {
    name: "Anthropic's Messages API",
    path: "",
    settings: { apiKey, agent: "anthropic" },
    sdk: (at) => messages(new Anthropic({ baseURL: at, apiKey, authToken: null })),
    ownHeaders: { ...olderVersion, authorization: undefined, "x-api-key": apiKey },
  },
  {
    name: "a gateway to Anthropic that wants a bearer token",
    path: "",
    settings: { agent: "anthropic", headers: { Authorization: `Bearer ${apiKey}` } },
    sdk: (at) => messages(new Anthropic({ baseURL: at, apiKey: null, authToken: apiKey })),
    ownHeaders: olderVersion,
  },
])("a request to $name is the one that the provider's SDK sends", async (comparison) => {
  const seen: { headers: object }[] = [];
  const origin = await loopbackServer(async (incoming, outgoing) => {
    const { method, url } = incoming;
    const headers = Object.fromEntries(HEADERS.map((name) => [name, incoming.headers[name]]));
    const request = { method, url, headers, body: await json(incoming) };
    seen.push(request);
    outgoing.writeHead(400).end("{}");
  });
  await expect(comparison.sdk(origin)).rejects.toMatchObject({ status: 400 });
  const baseUrl = origin + comparison.path;
  const settings = { baseUrl, model, env: {}, reasoningEffort: "low" } as const;
  const client = createJudgeClient({ ...settings, ...comparison.settings });
  await client.ask({ system, user, schema: z.object({ passes: z.boolean() }) });

  const [theirs, ours] = seen;
  expect(ours).toEqual({ ...theirs, headers: { ...theirs?.headers, ...comparison.ownHeaders } });
});
