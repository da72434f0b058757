import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { McpServer as FirstServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { EmptyResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { loopbackServer } from "@plumbline/test-support";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import {
  LIMITS,
  observe,
  open,
  operation,
  project,
  runSteps,
  service,
  step,
} from "../project.fixtures.js";

const TOKEN = "made-up-token-0123";
const said = (words) => ({ content: [{ type: "text", text: words }] });
const asking = (word = "hi") => step({ arguments: { word: { literal: word } } });

async function start(listener, { tool = "echo", ...rest } = {}) {
  const { origin } = service(await loopbackServer(listener));
  const auth = [{ header: "authorization", environmentKey: "SHOP", prefix: "Bearer " }];
  const target = { kind: "mcp", origin, path: "/mcp", auth, tools: [tool], ...LIMITS, ...rest };
  const operations = [operation({ kind: "mcp", toolName: tool })];
  return open(project({}, target, { operations, form: "short" }), { env: { SHOP: TOKEN } });
}

/** SDK 1, with a session for each client unless `options` say otherwise. */
function firstSdk(options = {}, answer = ({ word }, _extra) => said(word)) {
  const sessions = new Map();
  const log: string[] = [];
  async function listener(request, response) {
    let transport = sessions.get(request.headers["mcp-session-id"]);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized(id) {
          sessions.set(id, transport);
          log.push("opened");
        },
        onsessionclosed: () => void log.push("ended"),
        ...options,
      });
      const server = new FirstServer({ name: "s", version: "1" });
      server.registerTool("echo", { inputSchema: { word: z.string() } }, answer);
      await server.connect(transport);
    }
    await transport.handleRequest(request, response);
  }
  return { listener, log };
}

/** SDK 2, whose tool wants its argument in a header too. */
function secondSdk(options = {}, name = "echo") {
  const handler = createMcpHandler(({ era }) => {
    const server = new McpServer({ name: "s", version: "1" });
    const inputSchema = z.object({ word: z.string().meta({ "x-mcp-header": "Word" }) });
    server.registerTool(name, { inputSchema }, ({ word }) => said(`${era} ${word}`));
    return server;
  }, options);
  return async (request, response) => {
    const { method, headers, url } = request;
    const body = (await text(request)) || undefined;
    const reply = await handler.fetch(
      new Request(`http://${headers.host}${url}`, { method, headers, body }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    for await (const chunk of reply.body ?? []) response.write(chunk);
    response.end();
  };
}

/** An older server with one session, which leaves a call of its tool to `onCall`. */
function scripted(onCall) {
  return async (request, response) => {
    const body = await text(request);
    const { id, method, params } = JSON.parse(body || "{}");
    const message = (result) => JSON.stringify({ jsonrpc: "2.0", id, result });
    const stream = () => response.writeHead(200, { "content-type": "text/event-stream" });
    if (method === "tools/call") return onCall({ request, response, message, stream, body, id });
    if (method !== "initialize") return response.writeHead(id === undefined ? 202 : 400).end();
    const serverInfo = { name: "s", version: "1" };
    response
      .writeHead(200, { "mcp-session-id": "s1", "set-cookie": "node=7" })
      .end(message({ ...params, protocolVersion: "2025-03-26", serverInfo }));
  };
}

describe("a server on SDK 1", () => {
  test.each([
    ["streams", {}, ["opened", "ended", "opened", "ended"]],
    ["answers in JSON", { enableJsonResponse: true }, ["opened", "ended", "opened", "ended"]],
    ["keeps no sessions", { sessionIdGenerator: undefined }, []],
  ])("that %s answers, and each call ends its own session", async (_name, options, sessions) => {
    const { listener, log } = firstSdk(options);
    const testbed = await start(listener);
    for (const word of ["één", "two"])
      expect(await observe(testbed, asking(word))).toMatchObject({
        responseStatus: 0,
        output: word,
      });
    expect(log).toEqual(sessions);
  });

  test("gets the reply to a ping that it sends before its answer", async () => {
    const { listener } = firstSdk({}, async (_, { sendRequest }) =>
      said(JSON.stringify(await sendRequest({ method: "ping" }, EmptyResultSchema))),
    );
    expect(await observe(await start(listener), asking())).toMatchObject({ output: "{}" });
  });

  test("is found behind a redirect to a final slash", async () => {
    const { listener, log } = firstSdk();
    const testbed = await start((request, response) =>
      request.url === "/mcp"
        ? response.writeHead(307, { location: "/mcp/" }).end()
        : listener(request, response),
    );
    expect(await observe(testbed, asking())).toMatchObject({ output: "hi" });
    expect(log).toEqual(["opened", "ended"]);
  });
});

describe("a server on SDK 2", () => {
  test.each([[{}], [{ legacy: "reject" }], [{ responseMode: "sse" }]])(
    "with %j answers in the new revision",
    async (options) => {
      const testbed = await start(secondSdk(options));
      expect(await observe(testbed, asking())).toMatchObject({ output: "modern hi" });
    },
  );

  test.each(["één\r\nx-other: 1", " padded", "=?base64?aGk=?="])(
    "gets %j in a header as it is in the body",
    async (word) => {
      // The SDK warns of the tool's name.
      vi.spyOn(console, "warn").mockImplementation(() => {});
      const testbed = await start(secondSdk({}, "écho"), { tool: "écho" });
      expect(await observe(testbed, asking(word))).toMatchObject({ output: `modern ${word}` });
    },
  );

  test("is probed again if it was down the first time", async () => {
    const listener = secondSdk({ legacy: "reject" });
    let requests = 0;
    const testbed = await start((request, response) =>
      requests++ === 0 ? response.writeHead(503).end() : listener(request, response),
    );
    expect(await observe(testbed, asking())).toMatchObject({ output: "modern hi" });
  });

  test("that lacks the tool gives an error to observe", async () => {
    const testbed = await start(secondSdk(), { tool: "other" });
    expect(await observe(testbed, asking())).toMatchObject({ responseStatus: 1 });
  });
});

test("a call carries the session, its revision and cookies, and the secret is redacted", async () => {
  const testbed = await start(
    scripted(({ request, response, message }) =>
      response.end(message({ structuredContent: request.headers })),
    ),
  );
  expect(await observe(testbed, asking())).toMatchObject({
    leakedSecret: "SHOP",
    responseBody: {
      authorization: "Bearer [redacted]",
      cookie: "node=7",
      "mcp-session-id": "s1",
      "mcp-protocol-version": "2025-03-26",
    },
  });
});

test("long numbers keep their digits both ways, in a stream that is left open", async () => {
  const testbed = await start(
    scripted(({ stream, body, id }) => {
      const given = /"arguments":(\{.*?\})/.exec(body)?.[1];
      const response = stream();
      response.write(': wait\n\nid: 1\ndata:\n\ndata: {"jsonrpc":"2.0","id":99,"result":{}}\n\n');
      response.write(`data: {"jsonrpc":"2.0","id":${id},\ndata: "result":`);
      response.write(`{"structuredContent":${given}}}\n\n`);
    }),
  );
  const jsonText = '{"n":9007199254740993}';
  expect(await observe(testbed, step({}, { jsonText }))).toMatchObject({ output: jsonText });
});

test("a rate limit is waited out in the same session, and is no part of the call's time", async () => {
  let calls = 0;
  const testbed = await start(
    scripted(async ({ response, message }) => {
      if (calls++ === 0) return response.writeHead(429, { "retry-after": "1" }).end();
      await sleep(30);
      response.end(message(said("late")));
    }),
  );
  const begun = performance.now();
  const [{ output, durationMs }] = (await runSteps(testbed, [asking()])).transcript.steps;
  expect(output).toBe("late");
  expect(durationMs).toBeGreaterThan(20);
  expect(durationMs).toBeLessThan(performance.now() - begun - 900);
});

test("a redirect to another origin is named, and not followed", async () => {
  let requests = 0;
  const other = await loopbackServer((_, response) => response.end(String(++requests)));
  const testbed = await start((_, response) =>
    response.writeHead(307, { location: `${other}/mcp` }).end(),
  );
  await expect(observe(testbed, asking())).rejects.toThrow(`to ${other}/mcp. Give the url`);
  expect(requests).toBe(0);
});

test.each([
  [401, {}, /answered 401 \(bad Bearer \[redacted\]\)\. Give it a token/, 1],
  [404, {}, "Streamable HTTP endpoint", 1],
  [307, { location: "/mcp" }, "answered 307", 1],
  [429, { "retry-after": "86400" }, "asked to wait 86400 s", 1],
  [500, {}, "answered 500", undefined],
  [503, { "retry-after": "2" }, "busy or down", 8],
  [200, {}, "not JSON-RPC (bad Bearer [redacted])", undefined],
])("a server that answers all with %i could not run", async (status, headers, words, attempts) => {
  const testbed = await start((request, response) =>
    response.writeHead(status, headers).end(`bad ${request.headers.authorization}`),
  );
  const error = await observe(testbed, asking()).catch((thrown) => thrown);
  expect(error.message).toMatch(words);
  expect([error.name, error.retry?.attempts]).toEqual(["TargetError", attempts]);
});

test.each([
  ["lost the session", ({ response }) => response.writeHead(404).end(), {}],
  ["without an answer", ({ stream }) => stream().end(": bye\n\n"), {}],
  ["without an answer", ({ response }) => response.writeHead(202).end(), {}],
  [
    "failed (",
    ({ stream, request }) => stream().write("data: {", () => request.socket.destroy()),
    {},
  ],
  ["not UTF-8", ({ stream }) => stream().end(Buffer.from("data: é\n\n", "latin1")), {}],
  ["within 1 s", ({ stream }) => stream().write(": wait\n\n"), { timeoutMs: 1000 }],
  [
    "more than 999 bytes",
    ({ stream }) => stream().write(":\n".repeat(999)),
    { maxOutputBytes: 999 },
  ],
  [
    "answered 500 (broken)",
    ({ response, id }) =>
      response
        .writeHead(500)
        .end(JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message: "broken" } })),
    {},
  ],
])("a call that ends in %j could not run, and its session is ended", async (words, act, limits) => {
  const listener = scripted(act);
  const methods: string[] = [];
  const testbed = await start((request, response) => {
    methods.push(request.method);
    listener(request, response);
  }, limits);
  await expect(observe(testbed, asking())).rejects.toThrow(words);
  expect(methods.at(-1)).toBe("DELETE");
});
