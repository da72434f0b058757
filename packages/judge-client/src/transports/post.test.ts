import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { createJudgeClient } from "../index.js";

const chat = { messages: [{ role: "user" as const, content: "Which city?" }] };

/** Asks through a proxy that answers everything with `status`. The service's name is never looked up. */
async function askThroughProxy(scheme: string, status: number) {
  let requests = 0;
  const proxy = createServer((_, response) => {
    requests += 1;
    response.writeHead(status).end();
  });
  proxy.on("connect", (_, socket) => {
    requests += 1;
    socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());
  const host = `127.0.0.1:${proxy.address().port}`;
  const env = { [`${scheme}_proxy`]: `http://ada:hunter2@${host}` };
  const client = createJudgeClient({
    baseUrl: `${scheme}://judge.test/v1`,
    model: "m",
    env,
    maxRetries: 1,
  });
  return { answer: await client.complete(chat), host, requests };
}

test.each([
  ["https", 403, "NO_PROXY"],
  ["https", 407, "user name and password"],
  ["http", 407, "user name and password"],
])("a proxy that refuses %s with %i is named, and asked once", async (scheme, status, advice) => {
  const { answer, host, requests } = await askThroughProxy(scheme, status);
  expect([answer.kind, requests]).toEqual(["unavailable", 1]);
  expect(answer.reason).toContain(
    `the proxy ${host} answered ${status} to a connection to judge.test`,
  );
  expect(answer.reason).toContain(advice);
  expect(JSON.stringify(answer)).not.toMatch(/ada|hunter2/);
});

test("a proxy that cannot reach the service is asked again", async () => {
  const { answer, host, requests } = await askThroughProxy("https", 502);
  expect(answer.reason).toContain(`the proxy ${host} answered 502`);
  expect(requests).toBeGreaterThan(1);
});
