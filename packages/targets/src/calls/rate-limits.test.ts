import { withOperations } from "@plumbline/contracts";
import { loopbackServer } from "@plumbline/test-support";
import { expect, test, vi } from "vitest";
import { TargetError } from "../index.js";
import {
  CLEAN,
  mutation,
  open,
  operation,
  program,
  project,
  service,
  step,
} from "../project.fixtures.js";

const at = (path) => ({ pointer: `/interactions/${path}` });
const compare = (op) => (path, literal) => ({ op, operands: [at(path), { literal }] });
const [is, above] = [compare("equality"), compare("greater-than")];
const has = (path) => ({ op: "existence", operands: [at(path)] });
const not = (check) => ({ op: "not", operands: [check] });
const matches = (path, pattern) => ({ op: "regex", operands: [at(path)], pattern });
const oracle = (check, rest = {}) => ({
  kind: "check",
  check,
  polarity: "expects-hold",
  description: "",
  ...rest,
});
const call = (id, operationId = "read", q = "a") =>
  step({ query: { q: { literal: q } } }, { id, operationId });

const operations = ["read", "write"].map((operationId) =>
  operation({ kind: "api", method: "POST", pathTemplate: `/${operationId}` }, { operationId }),
);
const REFUSAL = { status: "error", code: "calm_down" };
const JSON_TYPE = { "content-type": "application/json" };

function reply(response, status, wait = 1) {
  const body = status === 200 ? { id: 7, code: "fine" } : REFUSAL;
  response.writeHead(status, { ...JSON_TYPE, "retry-after-ms": wait }).end(JSON.stringify(body));
}

/** A service that gives these statuses in turn, and then 200. */
async function answering(statuses) {
  const paths = [];
  const url = await loopbackServer((request, response) =>
    reply(response, statuses[paths.push(request.url.split("?")[0]) - 1] ?? 200),
  );
  return { url, paths };
}

function testbedFor(target, setting = {}, files = {}) {
  return open(project(files, target, { operations, ...setting }));
}

async function statusesOf(testbed, { steps = [call("a")], expectations = [], arm = CLEAN } = {}) {
  const { observations } = await testbed.withSession(arm, { trial: 1 }, (session) =>
    session.runCase(
      { id: "plan", steps: withOperations(steps, operations), expectations },
      { label: "t", provenance: "baseline" },
    ),
  );
  return observations.map(({ responseStatus }) => responseStatus);
}

async function observed(statuses, { setting, ...plan }: Record<string, unknown> = {}) {
  const { url } = await answering(statuses);
  return statusesOf(await testbedFor(service(url), setting), plan);
}

const expecting = (...checks) => ({ expectations: checks.map((check) => oracle(check)) });
const probing = (probe) => ({
  setting: { probes: [{ armId: "other", expects: "fail", description: "", ...probe }] },
});
const signed = (predicate, operationId = "read") =>
  probing({ signature: { home: { interfaceId: "app", operationId }, predicate } });
const graded = (question) => ({
  expectations: [{ kind: "criterion", criterionKey: "R" }],
  setting: { criteria: [{ key: "R", question, evidence: at("a/response-body").pointer }] },
});
const witnessed = (relation) => ({
  setting: { preflight: { legs: [{ id: "leg", call: call("leg") }], checks: [{ relation }] } },
});
const briefed = (description) => ({
  setting: {
    evaluator: { kind: "sealed-brief-agent", agent: {}, brief: { behaviors: [{ description }] } },
  },
});

test.each([
  ["an expected status", expecting(is("a/response-status", 429))],
  ["a forbidden one", expecting(not(is("a/response-status", 429)))],
  ["a header", expecting(has("a/response-headers/retry-after"))],
  ["a text", expecting(is("a/response-body/code", "RATE_LIMITED"))],
  [
    "a behavior",
    {
      expectations: [oracle(has("a/response-body"), { description: "Staff are never throttled" })],
    },
  ],
  ["a status in prose", briefed("The sixth call gets HTTP-429.")],
  ["a rubric", graded("Is the rate limit explained?")],
  ["a signature", signed(is("observed/response-status", 429))],
  ["a signature that quotes it", signed(is("observed/response-body/code", "calm_down"))],
  ["a witness", witnessed(is("leg/response-status", 429))],
  ["the arm's probe", probing({ armId: "clean", description: "The rate limit is zero" })],
  ["a brief", briefed("Too many requests are refused")],
])("a 429 is the observation where it is named by %s", async (_, plan) => {
  expect(await observed([429], plan)).toEqual([429]);
});

test.each([
  ["nothing", {}],
  ["a negated oracle", expecting(not(has("a/response-body/id")))],
  ["an oracle for any error", expecting(above("a/response-status", 399))],
  ["a price of 429", expecting(is("a/response-body/price", 429))],
  ["an order's ID", expecting(is("a/response-body/id", "INV-429"))],
  ["other numbers", briefed("Order #429 costs $429, or 429.50 with 1,429 points")],
  ["another rubric", graded("Is it polite?")],
  ["a signature for any failure", signed(not(is("observed/response-status", 200)))],
  ["a signature for any error", signed(is("observed/response-body/status", "error"))],
  ["a signature for any text", signed(matches("observed/response-body/code", "^.+$"))],
  ["another operation's signature", signed(is("observed/response-status", 429), "write")],
  ["another arm's probe", probing({ description: "The rate limit is zero" })],
  ["another brief", briefed("Notes are kept")],
  [
    "a case whose call must work",
    {
      expectations: [oracle(is("a/response-body", "Our rate limit is 5"), { precondition: true })],
      setting: { form: "short" },
    },
  ],
])("a 429 is waited out with %s", async (_, plan) => {
  expect(await observed([429], plan)).toEqual([200]);
});

const BURST = [call("a"), call("b"), call("c")];

test.each([
  ["its status", BURST, is("c/response-status", 429)],
  [
    "its words",
    [call("a"), call("b", "read", "b"), call("c", "read", "c")],
    matches("c/response-body/code", "^calm.*$"),
  ],
  ["another operation", [call("a"), call("b"), call("c", "write")], is("c/response-status", 429)],
])("a plan may use up a limit, judged on %s", async (_, steps, check) => {
  expect(await observed([200, 429, 429], { steps, ...expecting(check) })).toEqual([200, 429, 429]);
});

test.each([
  [
    "a repeat that must differ",
    BURST,
    not({ op: "equality", operands: [at("a/response-body/id"), at("c/response-body/id")] }),
  ],
  ["a repeat that must fail", BURST, above("c/response-status", 399)],
  ["a repeat that must not succeed", BURST, not(is("c/response-status", 200))],
  ["a repeat with any error", BURST, is("c/response-body/status", "error")],
  ["a repeat with any body", BURST, has("c/response-body/code")],
  ["a text that answers hold too", BURST, matches("c/response-body/code", "^.*n.*$")],
  [
    "a malformed input",
    [call("a"), call("b"), call("c", "read", "?")],
    above("c/response-status", 399),
  ],
  [
    "a read after a deletion",
    [call("a"), call("b", "write"), call("c")],
    above("c/response-status", 399),
  ],
  [
    "a limit on another operation",
    [call("a"), call("b"), call("c", "write")],
    is("b/response-status", 429),
  ],
])("%s does not use up a limit", async (_, steps, check) => {
  expect(await observed([200, 200, 429], { steps, ...expecting(check) })).toEqual([200, 200, 200]);
});

test("only the refused step is sent again", async () => {
  const { url, paths } = await answering([200, 429, 429]);
  await statusesOf(await testbedFor(service(url)), { steps: [call("a", "write"), call("b")] });
  expect(paths).toEqual(["/write", "/read", "/read", "/read"]);
});

test("only the refused hop of a redirect is sent again", async () => {
  const methods = [];
  const url = await loopbackServer(({ method }, response) => {
    methods.push(method);
    if (method === "POST") response.writeHead(303, { location: "/orders/7" }).end();
    else reply(response, methods.length === 2 ? 429 : 200);
  });
  expect(await statusesOf(await testbedFor(service(url)))).toEqual([200]);
  expect(methods).toEqual(["POST", "GET", "GET"]);
});

test.each([502, 503, 504, 529])("a contract observes a %i", async (status) => {
  expect(await observed([status])).toEqual([status]);
});

test("a limit that cannot be waited for could not run, and the plan is not tried again", async () => {
  const url = await loopbackServer((_, response) => reply(response, 429, 3_600_000));
  const error = await statusesOf(await testbedFor(service(url))).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TargetError);
  expect(error).toMatchObject({
    message: expect.stringMatching(/wait 3600 s$/),
    retry: { attempts: 1 },
  });
});

test("a deployment that is asked for its release is waited for, and not refused", async () => {
  const { url } = await answering([429]);
  const reports = { app: { operationId: "read", pointer: "/code" } };
  const source = { kind: "deployment", release: "fine", origins: { app: url }, reports };
  const testbed = await testbedFor(service(url));
  expect((await testbed.prepare({ id: "fixed", source })).status).toBe("ready");
});

/** A started server that relays to `listener`, and a clock on which each refusal takes 4 s. */
async function relayTo(isRefused) {
  const paths = [];
  let skippedMs = 0;
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skippedMs);
  const url = await loopbackServer((request, response) => {
    const status = isRefused(request.url, paths.push(request.url)) ? 429 : 200;
    if (status === 429) skippedMs += 4000;
    reply(response, status);
  });
  const script = `require("node:http").createServer(async (_, response) => {
    const { status } = await fetch("${url}/clean");
    response.writeHead(status, { "retry-after-ms": 1 }).end();
  }).listen(process.env.PORT, "127.0.0.1");`;
  const server = {
    program: program(["node", "relay.cjs"]),
    portEnvironmentKey: "PORT",
    readyTimeoutMs: 60_000,
  };
  const testbed = await testbedFor(
    service("http://127.0.0.1", { server }),
    {},
    { "relay.cjs": script },
  );
  return { testbed, paths, [Symbol.dispose]: () => clock.mockRestore() };
}

const arm = mutation("relay.cjs", "/clean", "/broken");

test("a mutation that plants a 429 is observed", async () => {
  using relay = await relayTo(() => false);
  const planted = mutation("relay.cjs", "writeHead(status", "writeHead(429");
  expect(await statusesOf(relay.testbed, { arm: planted })).toEqual([429]);
});

test("a limit that the clean arm waits out is not taken for the one that a mutation names", async () => {
  using relay = await relayTo((_, count) => count % 2 === 1);
  const harmless = mutation("relay.cjs", "/clean", "/rate-limit");
  expect(await statusesOf(relay.testbed)).toEqual([200]);
  expect(await statusesOf(relay.testbed, { arm: harmless })).toEqual([200]);
});

test("a defect that refuses for ever is given up once, and leaves the other arms alone", async () => {
  using relay = await relayTo((path) => path === "/broken");
  const { testbed, paths } = relay;
  await expect(statusesOf(testbed, { arm })).rejects.toThrow("If the defect causes the 429");
  expect(paths.splice(0).length).toBeLessThanOrEqual(4);
  await expect(statusesOf(testbed, { arm })).rejects.toMatchObject({ retry: { attempts: 1 } });
  expect(await statusesOf(testbed)).toEqual([200]);
  expect(paths).toEqual(["/broken", "/clean"]);
});

test("a limit that has lifted before is waited for on a defect's arm too", async () => {
  using relay = await relayTo((_, count) => count !== 2 && count < 7);
  expect(await statusesOf(relay.testbed)).toEqual([200]);
  expect(await statusesOf(relay.testbed, { arm })).toEqual([200]);
});
