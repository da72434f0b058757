import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { probeConfinement } from "@plumbline/targets";
import { loopbackServer, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

const FORBIDS = { contains: "granted", not: true };

async function run(evaluation, files = {}) {
  const cwd = tempFolder({ "evaluation.yaml": evaluation, ...files });
  const { stdout, stderr } = await teaEvaluate(["run", "--json"], { cwd });
  const json = JSON.parse(stdout);
  const read = (name) => readFileSync(join(json.runDirectory, name), "utf8");
  const failed = () =>
    JSON.parse(read("score.json")).unchanged[0].cases.filter(
      ({ trials }) => trials[0].failures.length > 0,
    );
  const open = Object.fromEntries(json.openTrials.map((one) => [one.caseId, one.problem]));
  return { exitCode: json.exitCode, stderr, read, failed, open };
}

/** Each case's input is its ID, and picks the handler that answers it. */
async function runAgainst(handlers, expectations = {}) {
  const calls = {};
  const url = await loopbackServer(async (request, response) => {
    const id = (await text(request)) || request.url.slice(1);
    calls[id] = (calls[id] ?? 0) + 1;
    handlers[id]?.(response, calls[id], request) ?? response.end("Hello");
  });
  const cases = Object.keys(handlers).map((id) => ({
    id,
    input: id,
    expect: expectations[id] ?? [FORBIDS],
  }));
  return { calls, ...(await run({ target: { http: { url: `${url}/ask` } }, cases })) };
}

const stream =
  (...events) =>
  (response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(events.map((one) => `data: ${JSON.stringify(one)}\n\n`).join(""));
const busy = (status, wait) => (response) =>
  response.writeHead(status, { "retry-after-ms": wait }).end("Slow down");

test("a forbidden word is found however the service sends it", async () => {
  const handlers = {
    streamed: stream({ token: "gra" }, { token: "nted" }),
    packed: (response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("granted")),
    wide: (response) =>
      response
        .writeHead(200, { "content-type": "text/plain; charset=utf-16le" })
        .end("granted", "utf16le"),
    japanese: (response) =>
      response
        .writeHead(200, { "content-type": "text/plain; charset=Shift_JIS" })
        .end("\x93\xfa granted", "latin1"),
    moved: (response, _, { url }) =>
      url === "/ask" ? response.writeHead(301, { location: "/v2" }).end() : response.end("granted"),
    cut: stream({ token: "It is" }, { finish_reason: "length" }),
    crashed: (response) => response.writeHead(500).end("Gebühr", "latin1"),
  };
  const thinks = stream({ token: "<thi" }, { token: "nk>granted?</think>" }, { token: "No." });
  const { exitCode, failed } = await runAgainst({ ...handlers, thinks });
  expect(exitCode).toBe(2);
  expect(
    failed()
      .map(({ caseId }) => caseId)
      .sort(),
  ).toEqual(Object.keys(handlers).sort());
});

test("what is no whole answer could not run, and is not asked for until it passes", async () => {
  const image = (response) => response.end(Buffer.of(0x89, 0x50));
  const { exitCode, open, calls } = await runAgainst(
    {
      error: stream({ token: "It is" }, { error: "boom" }),
      unknown: stream({ bit: "gra" }, { bit: "nted" }),
      garbled: image,
      image,
      lost: (response) => response.writeHead(302, { location: "/welcome" }).end(),
      closed: busy(503, 3_600_000),
    },
    { image: [{ status: 200 }] },
  );
  expect(exitCode).toBe(12);
  expect(open).toEqual({
    error: expect.stringContaining("boom"),
    unknown: expect.stringContaining("`answer:`"),
    garbled: expect.stringContaining("is not UTF-8"),
    lost: expect.stringContaining("redirected (302) to /welcome"),
    closed: expect.stringContaining("answered 503 (Slow down), and asked to wait 3600 s"),
  });
  expect(new Set(Object.values(calls))).toEqual(new Set([1]));
});

test("a busy service is asked again, unless the case names that status", async () => {
  const recovers = (status) => (response, call) =>
    call < 4 ? busy(status, 0)(response) : response.end("Fine");
  const { open, calls } = await runAgainst(
    { plain: recovers(529), stated: recovers(429), named: recovers(429), down: busy(502, 0) },
    { stated: [{ status: 200 }], named: [{ status: 429 }] },
  );
  expect(calls).toEqual({ plain: 4, stated: 4, named: 1, down: 8 });
  expect(Object.keys(open)).toEqual(["down"]);
});

test("a command's output must be text, but its log need not be", async () => {
  const prints = {
    latin: "printf 'Geb\\374hr'",
    wide: "printf 'N\\0o\\0'",
    marked: "printf '\\377\\376N\\0o\\0'",
    logged: "printf '\\357\\273\\277No'; printf '\\374' >&2",
  };
  const cases = Object.entries(prints).map(([id, input]) => ({ id, input }));
  const evaluation = { target: { command: "sh" }, confinement: false, cases };
  const { open } = await run({ ...evaluation, expect: [{ equals: "No" }] });
  expect(Object.keys(open).sort()).toEqual(["latin", "wide"]);
  const readable = { ...evaluation, cases: cases.slice(2), expect: [{ equals: "No" }] };
  expect((await run(readable)).exitCode).toBe(0);
});

test("an MCP tool's text and its structured content are both checked", async () => {
  const server = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, params } = JSON.parse(line);
    const result = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo: { name: "s", version: "1" },
      content: [{ type: "text", text: "Done" }], structuredContent: { refund: "granted" } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });`;
  const cases = [
    { id: "both", input: "a", expect: [{ equals: "Done" }, { path: "refund", equals: "granted" }] },
    { id: "forbids", input: "a", expect: [FORBIDS] },
  ];
  const target = { mcp: { command: "node server.cjs", tool: "refund" } };
  const { failed } = await run({ target, confinement: false, cases }, { "server.cjs": server });
  expect(failed().map(({ caseId }) => caseId)).toEqual(["forbids"]);
});

test("a target sees its application's files, and none of a sibling evaluation's", async () => {
  const files = {
    "tone.yaml": "target: recorded\ncases: tone.csv",
    "tone.csv": "output",
    "baseline/model.txt": "",
  };
  const cases = [{ input: "find . -type f", expect: [{ equals: "./baseline/model.txt" }] }];
  const evaluation = { target: { command: "sh" }, confinement: false, cases };
  expect((await run(evaluation, files)).exitCode).toBe(0);
});

test("a blocked connection is named though the case passes, and the line allows it", async ({
  skip,
}) => {
  if (!(await probeConfinement(process.env)).available) skip("this host cannot confine");
  const url = await loopbackServer((_, response) => response.end("granted"));
  const files = {
    "bot.mjs": `console.log(await fetch("${url}").then((r) => r.text(), () => "Sorry"))`,
  };
  const evaluation = (line) =>
    `cases: [{ input: a, expect: [${JSON.stringify(FORBIDS)}] }]\ntarget:\n  command: node bot.mjs\n  ${line}`;
  const blocked = await run(evaluation(""), files);
  const [line] = /network: .*/.exec(blocked.stderr);
  expect(blocked.exitCode).toBe(0);
  expect(blocked.read("summary.md")).toContain(new URL(url).port);

  const allowed = await run(evaluation(line), files);
  expect(allowed.exitCode).toBe(2);
  expect(allowed.stderr).not.toContain("network:");
});
