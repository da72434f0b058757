import { text } from "node:stream/consumers";
import { loopbackServer } from "@plumbline/test-support";
import { expect } from "vitest";
import {
  command,
  confinedTest,
  observe,
  open,
  operation,
  printed,
  program,
  project,
  service,
  step,
  testBothWays,
} from "../../project.fixtures.js";

const confined = true;
const LARGE = 600_000;

const node = (egress) => open(project({}, command(program(["node"], { egress })), { confined }));

function started(script: string, isConfined: boolean) {
  const server = {
    program: program(["node", "server.cjs"]),
    portEnvironmentKey: "PORT",
    readyTimeoutMs: 30_000,
  };
  const operations = [operation({ kind: "api", method: "GET", pathTemplate: "/" })];
  const target = service("http://127.0.0.1", { server, maxOutputBytes: 2 ** 23 });
  return open(project({ "server.cjs": script }, target, { operations, confined: isConfined }));
}

confinedTest("a listed service that is out of reach hangs up only on a request", async () => {
  const port = Number(new URL(await loopbackServer(() => {})).port);
  const testbed = await node([{ host: "127.0.0.1", port, addresses: ["127.0.0.2"] }]);
  const script = `
    const silent = require("node:net").connect(${port}, "127.0.0.1").resume();
    const ask = () => fetch("http://127.0.0.1:${port}").catch((error) => error.message);
    ask().then(ask).then((failure) => { console.log(failure, silent.readyState); process.exit(); });`;
  expect(await printed(testbed, script)).toBe("fetch failed open");
});

confinedTest("what a target sends just before it exits arrives whole", async () => {
  let arrive: (body: Promise<string>) => void;
  const body = new Promise<string>((resolve) => {
    arrive = resolve;
  });
  const port = Number(new URL(await loopbackServer((request) => arrive(text(request)))).port);
  const script = `require("node:http").request({ host: "127.0.0.1", port: ${port}, method: "POST" })
    .end("x".repeat(${LARGE}), () => process.exit())`;
  await printed(await node([{ host: "127.0.0.1", port }]), script);
  expect(await body).toHaveLength(LARGE);
});

testBothWays("a server that exits with its answer is heard to the end", async (isConfined) => {
  const script = `require("node:http")
    .createServer((_, response) => response.end("x".repeat(${LARGE * 5}), () => process.exit()))
    .listen(process.env.PORT, "127.0.0.1")`;
  const seen = await observe(await started(script, isConfined), step());
  expect(seen?.responseBody).toHaveLength(LARGE * 5);
});

testBothWays("a server that hangs up at once could not run", async (isConfined) => {
  const script = `require("node:net").createServer((socket) => socket.destroy())
    .listen(process.env.PORT, "127.0.0.1")`;
  await expect(observe(await started(script, isConfined), step())).rejects.toThrow("failed (");
});
