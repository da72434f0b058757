import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import {
  CLEAN,
  confinedTest,
  LIMITS,
  observe,
  open,
  operation,
  program,
  project,
  runSteps,
  step,
  testBothWays,
} from "../project.fixtures.js";

// Does with a call what its `act` argument says.
const TEMPLATE = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
let offered;
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") {
    offered = params.protocolVersion;
    send({ id, result: { protocolVersion: offered, capabilities: {}, serverInfo: { name: "s", version: "1" } } });
  }
  const result = (result) => send({ id, result });
  const text = (text) => ({ content: [{ type: "text", text }] });
  if (method === "tools/call") eval(params.arguments.act);
  if (id !== undefined && method && !["initialize", "tools/call"].includes(method)) { UNKNOWN }
});`;
const onUnknown = (act: string) => TEMPLATE.replace("UNKNOWN", act);
const REFUSE = 'send({ id, error: { code: -32601, message: "no such method" } })';
const SERVER = onUnknown(REFUSE);
const DISCOVER = 'result({ supportedVersions: ["2026-07-28"] })';
const MODERN = onUnknown(DISCOVER).replace(
  'if (method === "initialize") {',
  `$& return ${REFUSE};`,
);

function start({ confined = false, server = SERVER, ...limits } = {}) {
  const target = {
    kind: "mcp",
    program: program(["node", "server.cjs"]),
    tools: ["grade"],
    ...LIMITS,
    ...limits,
  };
  const operations = [operation({ kind: "mcp", toolName: "grade" })];
  return open(project({ "server.cjs": server }, target, { operations, confined, form: "short" }));
}

const acting = (act: string, rest = {}) => step({ arguments: { act: { literal: act } } }, rest);

async function call(act: string, options = {}) {
  return observe(await start(options), acting(act));
}

test.each([
  [
    "structured content",
    'result({ ...text("ok"), structuredContent: { offered } })',
    { responseStatus: 0, responseBody: { offered: "2025-06-18" }, output: "ok" },
  ],
  [
    "text alone",
    'result({ ...text(" no "), isError: true })',
    { responseStatus: 1, responseBody: " no ", output: "no" },
  ],
  [
    "structured content that adds to the text, with every digit",
    `console.log('{"jsonrpc":"2.0","id":' + id + ',"result":{"content":[{"type":"text","text":"ok"}],"structuredContent":{"n":9007199254740993}}}')`,
    {
      output: "ok",
      structuredOutput: '{"n":9007199254740993}',
      exactResponseBody: '{"n":9007199254740993}',
    },
  ],
  [
    "each kind of resource but an image",
    `const resource = (resource) => ({ type: "resource", resource: { uri: "a:b", ...resource } });
    const blob = (text, encoding) => Buffer.from(text, encoding).toString("base64");
    result({ content: [
      resource({ text: "één" }),
      resource({ blob: blob("twee") }),
      resource({ blob: blob("drië", "latin1"), mimeType: "text/plain; charset=latin1" }),
      resource({ blob: blob("\\x89PNG", "latin1"), mimeType: "image/png" }),
      { type: "resource_link", name: "vier", uri: "file:///4" },
    ] })`,
    { output: "één\ntwee\ndrië\nvier file:///4" },
  ],
  [
    "a line after a byte order mark",
    'process.stdout.write("\\ufeff"); result(text("ok"))',
    { output: "ok" },
  ],
  ["JSON as text", "result(text('{\"a\":1}'))", { responseBody: { a: 1 }, output: '{"a":1}' }],
  [
    "a result followed by another request's",
    `console.log([id, 99].map((id) => JSON.stringify({ jsonrpc: "2.0", id, result: { structuredContent: { mine: id < 99 } } })).join("\\n"))`,
    { output: '{"mine":true}' },
  ],
  [
    "a result that waited for the answer to a ping",
    'process.stdin.once("data", (pong) => result(text(String(pong)))); send({ id: "p", method: "ping" })',
    { responseBody: { id: "p", result: {} } },
  ],
  [
    "a JSON-RPC error",
    'send({ id, error: { code: -32000, message: "bad" } })',
    { responseStatus: 1, responseBody: { code: -32000, message: "bad" } },
  ],
  [
    "a death after the handshake",
    "process.exit(9)",
    { responseStatus: 1, responseBody: null, exitCode: 9 },
  ],
])("%s is an observation", async (_name, act, expected) => {
  expect(await call(act)).toMatchObject(expected);
});

test.each([
  ["", { server: 'console.error("no config"); process.exit(2)' }, "exited with code 2:\nno config"],
  ['console.log("Starting")', {}, /not JSON-RPC on stdout.*: Starting/],
  ['process.stdout.write(Buffer.from("é\\n", "latin1"))', {}, "is not UTF-8"],
  ["result({ content: 5 })", {}, "broke the protocol"],
  ['result({ task: { taskId: "t", status: "working" } })', {}, "type task, and no final answer"],
  ['result({ ...text("soon"), resultType: "input_required" })', {}, "no final answer"],
  ["", { timeoutMs: 300 }, "did not finish within 0.3 s"],
  [
    'process.stdout.write("x".repeat(9000))',
    { maxOutputBytes: 5000 },
    "printed more than 5000 bytes",
  ],
])("%j with %j could not run", async (act, options, message) => {
  await expect(call(act, options)).rejects.toThrow(message);
});

describe("an older server", () => {
  test.each([
    ["names an unknown revision", 'params.protocolVersion = "9";', "broke the protocol"],
    ["refuses the handshake", `return ${REFUSE};`, /refused initialize.*no such method/],
  ])("that %s could not run", async (_name, act, message) => {
    const server = SERVER.replace('if (method === "initialize") {', `$& ${act}`);
    await expect(call("", { server })).rejects.toThrow(message);
  });

  test.each([
    ["ignores", ""],
    ["dies of", 'require("node:fs").writeFileSync("crashed", ""); process.exit(1)'],
    ["logs", "console.log(method)"],
    ["gives an empty result for", "result({})"],
  ])("that %s the probe meets it once, away from the cases", async (_name, act) => {
    const log = join(tempFolder({}), "log");
    const note = (word) => `require("node:fs").appendFileSync(${JSON.stringify(log)}, "${word} ");`;
    const testbed = await start({ server: onUnknown(note("probe") + act) });
    const list = acting(`${note("call")} result(text(require("node:fs").readdirSync(".").join()))`);
    const answers = await Promise.all([observe(testbed, list), observe(testbed, list)]);
    answers.push(await observe(testbed, list));
    expect(answers.map(({ output }) => output)).toEqual(Array(3).fill("server.cjs"));
    expect(readFileSync(log, "utf8")).toBe("probe call call call ");
  });
});

describe("a server of revision 2026-07-28", () => {
  test("is recognised however slowly it starts", async () => {
    const server = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);${MODERN}`;
    const { output } = await call("result(text(JSON.stringify(params._meta)))", { server });
    expect(output).toContain('"io.modelcontextprotocol/protocolVersion":"2026-07-28"');
  });

  test("is probed again if it failed to start the first time", async () => {
    const mark = JSON.stringify(join(tempFolder({}), "started"));
    const once = `try { require("node:fs").mkdirSync(${mark}); process.exit(1) } catch {}`;
    const testbed = await start({ server: once + MODERN });
    expect(await observe(testbed, acting('result(text("up"))'))).toMatchObject({ output: "up" });
  });

  test("is called again with the state that it hands back", async () => {
    const act =
      'result(params.requestState ? text(params.requestState) : { resultType: "input_required", requestState: "half" })';
    expect(await call(act, { server: MODERN })).toMatchObject({ output: "half" });
  });

  test.each([
    [
      'result({ resultType: "input_required", requestState: "s", inputRequests: { a: { method: "roots/list" } } })',
      "asked for input (roots/list)",
    ],
    ['result({ resultType: "input_required", requestState: "again" })', "no final answer"],
    ['result({ ...text("started"), resultType: "task", taskId: "t" })', "type task"],
    ['send({ id, error: { code: -32021, message: "needs sampling" } })', "needs sampling"],
  ])("gives no answer by %s", async (act, message) => {
    await expect(call(act, { server: MODERN })).rejects.toThrow(message);
  });
});

describe("a server on the official SDK", () => {
  const load = (url: string) => `await import(${JSON.stringify(url)})`;
  const serverOn = (modules: string[], serve: string) => `(async () => {
    const [{ McpServer, inputRequired }, stdio, z] = [${[...modules, import.meta.resolve("zod")].map(load)}];
    const create = ({ era } = { era: "legacy" }) => {
      const server = new McpServer({ name: "s", version: "1" });
      server.registerTool("grade", { inputSchema: z.object({ act: z.string() }) }, ({ act }) => eval(act));
      return server;
    };
    ${serve};
  })()`;
  const first = [
    import.meta.resolve("@modelcontextprotocol/sdk/server/mcp.js"),
    import.meta.resolve("@modelcontextprotocol/sdk/server/stdio.js"),
  ];
  const second = [
    import.meta.resolve("@modelcontextprotocol/server"),
    import.meta.resolve("@modelcontextprotocol/server/stdio"),
  ];
  const CONNECT = "create().connect(new stdio.StdioServerTransport())";
  const ONLY_MODERN = serverOn(second, 'stdio.serveStdio(create, { legacy: "reject" })');

  test.each([
    ["1", "legacy", serverOn(first, CONNECT)],
    ["2, connected as in 1", "legacy", serverOn(second, CONNECT)],
    ["2, for both eras", "modern", serverOn(second, "stdio.serveStdio(create)")],
    ["2, for the new era alone", "modern", ONLY_MODERN],
  ])("%s answers in the %s protocol", async (_name, era, server) => {
    const act = `({ structuredContent: { era }, content: [{ type: "resource", resource: { uri: "a:b", text: "memo" } }] })`;
    expect(await call(act, { server })).toMatchObject({
      responseStatus: 0,
      responseBody: { era },
      output: "memo",
    });
  });

  test("that asks for input gives no answer", async () => {
    const act = "inputRequired({ inputRequests: { roots: inputRequired.listRoots() } })";
    await expect(call(act, { server: ONLY_MODERN })).rejects.toThrow("does not offer");
  });
});

async function saveAndRead(save: string, confined: boolean) {
  const read = 'result(text(require("node:fs").readFileSync("state", "utf8")))';
  const steps = [acting(`${save}; result(text("ok"))`), acting(read, { id: "read", after: "ask" })];
  const { observations } = await runSteps(await start({ confined }), steps);
  return observations.map(({ output }) => output);
}

testBothWays("a server may save its state at the end of its input", async (confined) => {
  const save = `process.stdin.on("end", () => {
    console.log("Saving");
    setTimeout(() => require("node:fs").writeFileSync("state", "kept"), 100);
  })`;
  expect(await saveAndRead(save, confined)).toEqual(["ok", "kept"]);
});

testBothWays(
  "a server that outlives its input gets SIGTERM, and may save then",
  async (confined) => {
    const save = `setInterval(() => {}, 1000);
    process.on("SIGTERM", () => { require("node:fs").writeFileSync("state", "kept"); process.exit(1); })`;
    expect(await saveAndRead(save, confined)).toEqual(["ok", "kept"]);
  },
);

confinedTest("a confined server answers, and its crash is seen as one", async () => {
  expect(await call('result(text("hi"))', { confined: true })).toMatchObject({ output: "hi" });
  expect(await call('process.kill(process.pid, "SIGSEGV")', { confined: true })).toMatchObject({
    exitCode: -11,
  });
});

test("a tool that is not listed is denied", async () => {
  const target = { kind: "mcp", program: program(["node"]), tools: ["grade"], ...LIMITS };
  const operations = [operation({ kind: "mcp", toolName: "erase" })];
  const cases = [{ id: "case", steps: [step()], expectations: [] }];
  const testbed = await open(project({}, target, { operations, cases }));
  await expect(testbed.prepare(CLEAN)).rejects.toThrow("tool-not-authorized: erase");
});
