import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { loopbackServer, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

/** Each target answers with all that it remembers, so a lost or a shared memory fails a turn. */
const CASES = ["a", "b"].map((id) => ({
  id,
  turns: [{ user: `${id}1`, expect: [{ equals: `${id}1` }] }, { user: `${id}2` }],
  expect: [{ equals: `${id}1+${id}2` }],
}));

const STDIO_SERVER = `const heard = [];
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") heard.push(params.arguments.input);
  const result = { supportedVersions: ["2026-07-28"], content: [{ type: "text", text: heard.join("+") }] };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;

function project(target, files = {}, more = {}) {
  const evaluation = { target, confinement: "auto", trials: 2, cases: CASES, ...more };
  return tempFolder({ "evaluation.yaml": evaluation, ...files });
}

async function expectPass(cwd, ...flags) {
  const env = { MCP_TOKEN: "made-up-token-0123" };
  const result = await teaEvaluate(["run", ...flags], { cwd, env });
  expect(result, result.stdout).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("PASS"),
  });
}

/** A server with sessions. `fail` may give a status in place of a tool's answer. */
async function remoteServer(fail = (_word) => 0) {
  const sessions = new Map();
  const ended = [];
  const origin = await loopbackServer(async (request, response) => {
    if (request.headers.authorization !== "Bearer made-up-token-0123")
      return response.writeHead(401).end();
    const heard = sessions.get(request.headers["mcp-session-id"]);
    if (request.method === "DELETE") return response.end(String(ended.push(heard.join("+"))));
    const { id, method, params } = await json(request);
    const send = (result) => response.end(JSON.stringify({ jsonrpc: "2.0", id, result }));
    if (method === "initialize") {
      const session = randomUUID();
      sessions.set(session, []);
      response.setHeader("mcp-session-id", session);
      return send({ ...params, serverInfo: params.clientInfo });
    }
    if (method !== "tools/call") return response.writeHead(heard ? 202 : 400).end();
    const status = fail(params.arguments.word);
    if (status) return response.writeHead(status).end();
    heard.push(params.arguments.word);
    send({ content: [{ type: "text", text: heard.join("+") }] });
  });
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is what the user writes
  const headers = { Authorization: "Bearer ${MCP_TOKEN}" };
  const mcp = { url: `${origin}/mcp`, headers, tool: "say", arguments: { word: "{{input}}" } };
  return { target: { mcp }, ended };
}

test.each(["1", "4"])("a command's files last for a conversation, %s at a time", (concurrency) => {
  const script = 'echo "$(cat)" >> heard; paste -s -d + heard';
  const cwd = project({ command: "sh agent.sh" }, { "agent.sh": script });
  return expectPass(cwd, "--concurrency", concurrency);
});

test("a service's cookies last for a conversation", async () => {
  const url = await loopbackServer(async (request, response) => {
    const earlier = request.headers.cookie?.replace("heard=", "");
    const heard = [earlier ?? [], (await json(request)).word].flat().join("+");
    response.writeHead(200, { "set-cookie": `heard=${heard}; HttpOnly` }).end(heard);
  });
  await expectPass(project({ http: { url, body: { word: "{{input}}" } } }));
});

test("a started MCP server lasts for a conversation", () =>
  expectPass(
    project({ mcp: { command: "node server.cjs", tool: "say" } }, { "server.cjs": STDIO_SERVER }),
  ));

test("an MCP session over HTTP lasts for a conversation, and is then ended", async () => {
  const { target, ended } = await remoteServer();
  await expectPass(project(target));
  expect(ended.sort()).toEqual(["a1+a2", "a1+a2", "b1+b2", "b1+b2"]);
});

test("a conversation whose session is lost starts again from its first turn", async () => {
  let losses = 0;
  const { target, ended } = await remoteServer((word) => (word === "a2" && !losses++ ? 404 : 0));
  await expectPass(project(target, {}, { trials: 1 }));
  expect(ended.sort()).toEqual(["a1", "a1+a2", "b1+b2"]);
});

test("no defect or mutant is planted for an MCP server that runs elsewhere", async () => {
  const { target, ended } = await remoteServer();
  const files = { "rules.md": "Never refund more than 100.\n" };
  const defects = [{ file: "rules.md", find: "100", replace: "101" }];
  const results = await Promise.all([
    teaEvaluate(["run"], { cwd: project(target, files, { defects }) }),
    teaEvaluate(["mutate", "rules.md"], { cwd: project(target, files) }),
  ]);
  expect(results).toMatchObject([
    { exitCode: 10, stdout: expect.stringContaining("cannot change recorded outputs or a run") },
    { exitCode: 64, stdout: expect.stringContaining("never see a mutant") },
  ]);
  expect(ended).toEqual([]);
});
