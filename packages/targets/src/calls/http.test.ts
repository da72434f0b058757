import { text } from "node:stream/consumers";
import { InputError } from "@plumbline/io";
import { loopbackServer } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { TargetError } from "../index.js";
import {
  CLEAN,
  mutation,
  observe,
  open,
  operation,
  program,
  project,
  service,
  step,
  testBothWays,
} from "../project.fixtures.js";

const literal = (value) => ({ literal: value });
const auth = [{ header: "Authorization", environmentKey: "TOKEN", prefix: "Bearer " }];
const env = { TOKEN: "made-up-token" };

function testbedFor(
  target,
  { method = "POST", pathTemplate = "/", changesState = false, files = {}, ...setting } = {},
) {
  const operations = [operation({ kind: "api", method, pathTemplate }, { changesState })];
  return open(project(files, target, { operations, ...setting }), { env });
}

/** Redirects `/<status>?to=<location>`, and otherwise describes the request. */
function echoServer() {
  return loopbackServer(async (request, response) => {
    const { method, url, headers } = request;
    const { pathname, searchParams } = new URL(url, "http://echo");
    const body = await text(request);
    if (searchParams.has("to"))
      return response
        .writeHead(Number(pathname.slice(1)), { location: searchParams.get("to") })
        .end();
    response.writeHead(418, [
      "Content-Type",
      "application/problem+json",
      "X-Twice",
      "a",
      "X-Twice",
      "b",
      "Set-Cookie",
      "c=1",
    ]);
    response.end(
      JSON.stringify({
        method,
        url,
        body,
        type: headers["content-type"],
        authorization: headers.authorization,
      }),
    );
  });
}

test("a step becomes a request, and any status is an observation without its secrets", async () => {
  const testbed = await testbedFor(service(await echoServer(), { auth }), {
    pathTemplate: "/é/{id}",
  });
  const seen = await observe(
    testbed,
    step({
      path: { id: literal("a/b?") },
      query: { tag: literal(["x&y", 2]) },
      body: { n: literal(1) },
    }),
  );
  expect(seen?.responseStatus).toBe(418);
  expect(seen?.responseBody).toEqual({
    method: "POST",
    url: "/%C3%A9/a%2Fb%3F?tag=x%26y&tag=2",
    body: '{"n":1}',
    type: "application/json",
    authorization: "Bearer [redacted]",
  });
  expect(seen?.responseHeaders).toMatchObject({ "x-twice": "a, b" });
  expect(seen?.responseHeaders).not.toHaveProperty("set-cookie");
  expect(testbed.provenance.confinement).toBe("none");
});

test("a raw body is sent as it is", async () => {
  const rawBody = { kind: "raw", base64: btoa("{broken"), contentType: "text/plain" };
  expect(
    await observe(await testbedFor(service(await echoServer())), step({ rawBody })),
  ).toMatchObject({
    responseBody: { body: "{broken", type: "text/plain" },
    callInputs: { body: rawBody, bodyEncoding: "raw" },
  });
});

test("every redirect is checked against the entry", async () => {
  let strays = 0;
  const other = await loopbackServer((_, response) => response.end(String(++strays)));
  const origin = await echoServer();
  const follow = async (status, to, entry = {}) =>
    observe(
      await testbedFor(service(origin, entry), { pathTemplate: `/${status}` }),
      step({ query: { to: literal(to) }, body: { n: literal(1) } }),
    );
  expect((await follow(302, "/next"))?.responseBody).toEqual({
    method: "GET",
    url: "/next",
    body: "",
  });
  expect((await follow(307, "/next"))?.responseBody).toMatchObject({
    method: "POST",
    body: '{"n":1}',
  });
  expect((await follow(302, "/next", { maxRedirects: 0 }))?.responseStatus).toBe(302);
  await expect(follow(307, other)).rejects.toThrow(InputError);
  await expect(follow(307, other)).rejects.toThrow("port-not-authorized");
  await expect(follow(307, origin.replace("127.0.0.1", "localhost"))).rejects.toThrow(
    "host-not-authorized",
  );
  await expect(follow(307, origin.replace("http", "https"))).rejects.toThrow(
    "scheme-not-authorized",
  );
  await expect(follow(303, "/next", { methods: ["POST"] })).rejects.toThrow(
    "method-not-authorized",
  );
  await expect(follow(307, "#again")).rejects.toThrow("more than 2 redirects");
  expect(strays).toBe(0);
});

test("a name is connected to only at a listed address", async () => {
  const target = service((await echoServer()).replace("127.0.0.1", "localhost"));
  expect((await observe(await testbedFor(target), step()))?.responseStatus).toBe(418);
  target.origin.addresses = ["127.0.0.2"];
  await expect(observe(await testbedFor(target), step())).rejects.toThrow("address-not-authorized");
});

test.each([
  [() => {}, { timeoutMs: 100 }, "did not finish within 0.1 s"],
  [
    (_, response) => response.end("x".repeat(99)),
    { maxOutputBytes: 10 },
    "answered with more than 10 bytes",
  ],
  [(_, response) => response.destroy(), {}, "failed"],
  [() => {}, { maxRequestBytes: 3 }, "over the limit of 3 bytes"],
])("no whole answer is no observation (%#)", async (listener, limits, message) => {
  const testbed = await testbedFor(service(await loopbackServer(listener), limits));
  const error = await observe(testbed, step({ body: { n: literal(1) } })).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TargetError);
  expect(error.message).toMatch(message);
});

test("an unset auth variable is found before any call", async () => {
  const target = service(await echoServer(), { auth: [{ ...auth[0], environmentKey: "UNSET" }] });
  await expect((await testbedFor(target)).prepare(CLEAN)).rejects.toThrow("UNSET is not set");
});

const SERVER = `
const { readFileSync, writeFileSync } = require("node:fs");
const server = require("node:http").createServer((_, response) => response.end(readFileSync("rules.txt")));
server.listen(process.env.PORT, "127.0.0.1", () =>
  process.env.PORT_FILE && writeFileSync(process.env.PORT_FILE, server.address().port + "\\n"));`;

function started(script: string, confined: boolean, rest = {}) {
  const server = {
    program: program(["node", "server.cjs"]),
    portEnvironmentKey: "PORT",
    readyTimeoutMs: 30_000,
    ...rest,
  };
  const files = { "server.cjs": script, "rules.txt": "strict" };
  return testbedFor(service("http://127.0.0.1", { server }), {
    files,
    confined,
    changesState: true,
  });
}

testBothWays("each call gets a server of its own arm", async (confined) => {
  for (const portFileEnvironmentKey of [undefined, "PORT_FILE"]) {
    const testbed = await started(SERVER, confined, { portFileEnvironmentKey });
    const arms = [CLEAN, mutation("rules.txt", "strict", "lenient")];
    const seen = await Promise.all(arms.map((arm) => observe(testbed, step(), arm)));
    expect(seen.map((one) => one?.responseBody)).toEqual(["strict", "lenient"]);
    expect(await testbed.prepare(CLEAN)).toEqual({ status: "ready", serial: false });
  }
});

testBothWays("a server that ends, or never listens, could not run", async (confined) => {
  const ending = await started('console.error("no config"); process.exit(2)', confined);
  await expect(observe(ending, step())).rejects.toThrow(
    "the server exited with code 2:\nno config",
  );
  const idle = await started("setInterval(() => {}, 1000)", confined, { readyTimeoutMs: 300 });
  await expect(observe(idle, step())).rejects.toThrow("not ready within 0.3 s");
});

test("a deployment is called only while it is listed and reports its release", async () => {
  let release = "1.0";
  const old = await loopbackServer((_, response) =>
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ release })),
  );
  const target = service(await echoServer(), { deployments: [service(old).origin] });
  const testbed = await testbedFor(target, { changesState: true });
  const reports = { app: { operationId: "run", pointer: "/release" } };
  const at = (origin) => ({
    id: "old",
    source: { kind: "deployment", release: "1.0", origins: { app: origin }, reports },
  });
  const arm = at(old);

  expect(await testbed.prepare(arm)).toEqual({ status: "ready", serial: true });
  expect((await observe(testbed, step(), arm))?.responseBody).toEqual({ release: "1.0" });
  release = "1.1";
  expect((await testbed.confirm(arm)).reason).toMatch(
    'reports "1.1" at /release, not the release 1.0',
  );
  expect((await testbed.prepare(at(await echoServer()))).reason).toMatch(
    "is not among the deployments",
  );
  expect((await testbed.prepare(at(`http://127.0.0.1:${target.origin.port}`))).reason).toMatch(
    "answered 418",
  );
});
