import { once } from "node:events";
import { connect as connectSocket } from "node:net";
import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { createObservation } from "@plumbline/contracts";
import { describe, expect, onTestFinished, test } from "vitest";
import { openBridge } from "./bridge.js";
import { Exploration } from "./exploration.js";

const shape = (permittedKeys, types = {}) => ({ requiredKeys: [], permittedKeys, types });
const operation = (interfaceId, operationId, address, requestShape = {}) => ({
  interfaceId,
  operationId,
  address,
  requestShape,
});
const operations = [
  operation("shell", "help", { kind: "cli", executable: "shop", subcommandPath: [] }),
  operation(
    "shell",
    "refund",
    { kind: "cli", executable: "shop", subcommandPath: ["refund"] },
    {
      argument: shape(["order"], { order: "number" }),
      option: shape(["reason", "force"], { force: "boolean" }),
      stdin: shape(["note"]),
    },
  ),
  operation("web", "get-note", { kind: "api", method: "GET", pathTemplate: "/notes/{id}.json" }),
  operation("server", "grade", { kind: "mcp", toolName: "grade" }),
];

function explore({ budget = 5, callTarget = undefined } = {}) {
  const calls = [];
  const observe = async (call, identity) => {
    calls.push(call);
    const { interfaceId, operationId, inputs: callInputs } = call;
    const observation = createObservation({
      ...identity,
      interfaceId,
      operationId,
      callInputs,
      exitCode: 0,
    });
    return { status: "observed", observation };
  };
  const limits = { budget, nonce: "f00d", label: "trial-1", lastSequence: 2 };
  const exploration = new Exploration({ operations, callTarget: callTarget ?? observe, ...limits });
  const call = async (name, input) => {
    const { text, isError } = await exploration
      .tools()
      .find((tool) => tool.name === name)
      .call(input);
    return { ...JSON.parse(text), isError };
  };
  return { exploration, calls, call };
}

async function connect(launch) {
  const client = new Client({ name: "agent", version: "1.0.0" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport(launch));
  return client;
}

test("one client with the token lists the interfaces and calls them through the relay", async () => {
  const { exploration } = explore();
  const { launch, close } = await openBridge("tea-evaluate", exploration.tools());
  onTestFinished(close);
  await expect(
    connect({ ...launch, env: { ...launch.env, BRIDGE_TOKEN: "0".repeat(32) } }),
  ).rejects.toThrow();
  const client = await connect(launch);
  await expect(connect(launch)).rejects.toThrow();

  await client.ping();
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "shell",
    "web",
    "server",
  ]);
  const { content } = await client.callTool({
    name: "server",
    arguments: { tool: "grade", arguments: { n: 1 } },
  });
  expect(JSON.parse(content[0].text)).toMatchObject({
    observationId: "trial-1-call-1",
    recorded: true,
  });
  expect(await client.callTool({ name: "shell", arguments: { arguments: [] } })).toMatchObject({
    isError: true,
  });
  expect(exploration.observations).toMatchObject([
    { sequence: 3, operationId: "grade", callInputs: { arguments: { n: 1 } } },
  ]);
});

test.each([
  ["legacy", "2025-11-25"],
  // These two probe on a connection of their own.
  ["auto", "2026-07-28"],
  [{ pin: "2026-07-28" }, "2026-07-28"],
])("a client of SDK 2 in mode %j is served in revision %s", async (mode, revision) => {
  const { exploration } = explore();
  const { launch, close } = await openBridge("tea-evaluate", exploration.tools());
  onTestFinished(close);
  const client = new ModernClient(
    { name: "agent", version: "1" },
    { versionNegotiation: { mode } },
  );
  await client.connect(new ModernTransport(launch));
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  expect((await client.listTools()).tools).toHaveLength(3);
  await client.callTool({ name: "server", arguments: { tool: "grade" } });
  expect(exploration.observations).toMatchObject([{ operationId: "grade" }]);
  await client.close();

  const late = connectSocket(Number(launch.env.BRIDGE_PORT), "127.0.0.1");
  late.write(launch.env.BRIDGE_TOKEN);
  await once(late, "close");
});

describe("a call", () => {
  test("to a command is split by the operation's own keys", async () => {
    const { call, calls } = explore();
    await call("shell", {
      arguments: ["shop", "refund", "--force", "17", "--reason", "late"],
      stdin: "Sorry.",
    });
    expect(calls).toMatchObject([
      {
        operationId: "refund",
        stdinText: "Sorry.",
        inputs: {
          argument: { order: 17 },
          option: { force: true, reason: "late" },
          stdin: { note: "Sorry." },
        },
      },
    ]);
  });

  test("over HTTP is matched to its template", async () => {
    const { sent } = await explore().call("web", {
      method: "get",
      path: "/notes/a%20b.json?tag=x&tag=y&n=1",
    });
    expect(sent).toEqual({
      method: "GET",
      pathTemplate: "/notes/{id}.json",
      path: { id: "a b" },
      query: { tag: ["x", "y"], n: "1" },
      body: null,
    });
  });

  test.each([
    ["shell", { arguments: ["shop", "refund", "--unknown=1"] }],
    ["shell", { arguments: ["shop", "refund", "1", "--", "--force"] }],
    ["web", { method: "GET", path: "/notes/1xjson" }],
    ["server", { tool: "other" }],
  ])("to %s with %j matches no operation, so it runs but cannot be cited", async (name, input) => {
    const { call, calls, exploration } = explore();
    expect(await call(name, input)).toMatchObject({ isError: false, recorded: false });
    expect([calls.length, exploration.observations.length]).toEqual([1, 0]);
  });

  test.each([[["shop", "refund", "--reason=a", "--reason=b"]], [["shop", "refund", "f00d"]]])(
    "of %j is refused unsent",
    async (words) => {
      const { call, calls } = explore();
      expect((await call("shell", { arguments: words })).isError).toBe(true);
      expect(calls).toEqual([]);
    },
  );

  test("past the budget is refused, even when all are made at once", async () => {
    const { call } = explore({ budget: 2 });
    const results = await Promise.all([1, 2, 3].map(() => call("server", { tool: "grade" })));
    expect(results.map(({ observationId }) => observationId)).toEqual([
      "trial-1-call-1",
      "trial-1-call-2",
      undefined,
    ]);
  });

  test("that the registry denies tells the agent why", async () => {
    const { call } = explore({
      callTarget: async () => ({ status: "denied", reason: "not listed" }),
    });
    expect(await call("server", { tool: "other" })).toMatchObject({
      isError: true,
      error: "not listed",
    });
  });
});
