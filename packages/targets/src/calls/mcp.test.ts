import { expect, test } from "vitest";
import {
  CLEAN,
  confinedTest,
  LIMITS,
  observe,
  open,
  operation,
  program,
  project,
  step,
} from "../project.fixtures.js";

// Does with a call what its `act` argument says.
const SERVER = `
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
});`;

async function call(act: string, { confined = false, server = SERVER, ...limits } = {}) {
  const target = {
    kind: "mcp",
    program: program(["node", "server.cjs"]),
    tools: ["grade"],
    ...LIMITS,
    ...limits,
  };
  const operations = [operation({ kind: "mcp", toolName: "grade" })];
  const testbed = await open(
    project({ "server.cjs": server }, target, { operations, confined, form: "short" }),
  );
  return observe(testbed, step({ arguments: { act: { literal: act } } }));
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
  ["", { timeoutMs: 300 }, "did not finish within 0.3 s"],
  [
    'process.stdout.write("x".repeat(9000))',
    { maxOutputBytes: 5000 },
    "printed more than 5000 bytes",
  ],
])("%j with %j could not run", async (act, options, message) => {
  await expect(call(act, options)).rejects.toThrow(message);
});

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
