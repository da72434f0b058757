import { text } from "node:stream/consumers";
import { loopbackJudge, loopbackServer, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

const ORDER = '{"id":905118273645509871,"total":12.50}';
const CASES = { "cases.jsonl": `{"input": ${ORDER}}` };

function run(evaluation, files, env = {}) {
  const written = { cases: "cases.jsonl", confinement: false, ...evaluation };
  return teaEvaluate(["run"], { cwd: tempFolder({ "evaluation.yaml": written, ...files }), env });
}

test("a service gets numbers as they are written, and still as numbers", async () => {
  const requests = [];
  const origin = await loopbackServer(async (request, response) => {
    requests.push([request.url, await text(request)]);
    response.end("12.50 is due");
  });
  const http = { url: `${origin}/orders/{{input.id}}`, body: { order: "{{input}}" } };
  const result = await run({ target: { http }, expect: { contains: "{{input.total}}" } }, CASES);
  expect(result).toMatchObject({ exitCode: 0 });
  expect(requests).toEqual([["/orders/905118273645509871", `{"order":${ORDER}}`]]);
});

/** Its one tool answers with the line that called it. */
const ECHO_SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const serverInfo = { name: "echo", version: "1" };
  const result = method === "initialize"
    ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }
    : { content: [{ type: "text", text: "got " + line }] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;

test("so does an MCP tool", async () => {
  const target = { mcp: { command: "node echo.cjs", tool: "echo" } };
  const expectation = { contains: `"arguments":${ORDER}` };
  const result = await run({ target, expect: expectation }, { ...CASES, "echo.cjs": ECHO_SERVER });
  expect(result).toMatchObject({ exitCode: 0 });
});

test("a prompt file of messages is sent as messages, with a defect planted in it too", async () => {
  const model = await loopbackJudge(({ system }) => system);
  const prompt =
    "- role: system\n  content: Sign as \\{{shop}}.\n- role: user\n  content: Bill {{input.total}}";
  const evaluation = {
    target: { prompt: "prompt.yaml" },
    expect: { contains: "Sign as \\{{shop}}" },
    defects: [{ file: "prompt.yaml", find: "Sign as", replace: "Greet {{input.total}}" }],
  };
  const result = await run(evaluation, { ...CASES, "prompt.yaml": prompt }, model.env);
  expect(result).toMatchObject({ exitCode: 0 });
  expect(new Set(model.requests.map(({ system, user }) => `${system} ${user}`))).toEqual(
    new Set(["Sign as {{shop}}. Bill 12.50", "Greet 12.50 {{shop}}. Bill 12.50"]),
  );
});

test("an input that the target would never get stops the run before any call", async () => {
  const requests = [];
  const url = await loopbackServer((request, response) =>
    response.end(`${requests.push(request)}`),
  );
  const evaluation = {
    target: { http: { url, headers: { "X-Shop": "{{shop}}" } } },
    expect: { contains: "sorry", not: true },
  };
  const { exitCode, stdout, stderr } = await run(evaluation, {
    "cases.jsonl": '{"input": "Open today?", "shop": "a"}',
  });
  expect(exitCode).toBe(10);
  expect(stdout + stderr).toContain("never sends the cases' input");
  expect(requests).toEqual([]);
});
