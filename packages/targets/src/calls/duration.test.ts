import { setTimeout as sleep } from "node:timers/promises";
import { loopbackServer } from "@plumbline/test-support";
import { expect, test } from "vitest";
import {
  LIMITS,
  open,
  operation,
  program,
  project,
  runSteps,
  service,
  shell,
  stdin,
  step,
  testBothWays,
} from "../project.fixtures.js";

/** The target's time, and the rest of the call's. Tests give only lower bounds, which no load breaks. */
async function timesOf(loaded, only = step()) {
  const testbed = await open(loaded);
  const begun = performance.now();
  const [{ durationMs }] = (await runSteps(testbed, [only])).transcript.steps;
  return { target: durationMs, rest: performance.now() - begun - durationMs };
}

test("a service's time has the work before its redirect, and no wait for its rate limit", async () => {
  let fetches = 0;
  const origin = await loopbackServer(async (request, response) => {
    if (request.url === "/ask")
      return sleep(210).then(() => response.writeHead(303, { location: "/result" }).end());
    response.writeHead(fetches++ === 0 ? 429 : 200, { "retry-after": "1" }).end("ok");
  });
  const operations = [operation({ kind: "api", method: "POST", pathTemplate: "/ask" })];
  const times = await timesOf(project({}, service(origin), { operations, form: "short" }));
  expect(times.target).toBeGreaterThan(200);
  expect(times.rest).toBeGreaterThan(900);
});

test("a tool's time leaves out the start of its server", async () => {
  const server = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    const result = { supportedVersions: ["2026-07-28"], content: [] };
    setTimeout(console.log, method === "tools/call" ? 110 : 0, JSON.stringify({ jsonrpc: "2.0", id, result }));
  });`;
  const target = { kind: "mcp", program: program(["node", "s.cjs"]), tools: ["t"], ...LIMITS };
  const operations = [operation({ kind: "mcp", toolName: "t" })];
  const times = await timesOf(project({ "s.cjs": server }, target, { operations }));
  expect(times.target).toBeGreaterThan(100);
  // It is started twice: to be probed, and for the call.
  expect(times.rest).toBeGreaterThan(1000);
});

testBothWays("a command's time is that of its process", async (confined) => {
  const times = await timesOf(project({}, shell(), { confined }), stdin("sleep 0.2"));
  expect(times.target).toBeGreaterThanOrEqual(200);
  expect(times.rest).toBeGreaterThan(0);
});
