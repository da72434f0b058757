import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { loopbackJudge, loopbackServer } from "@plumbline/test-support";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import {
  createJudgeClient,
  createJudgeSession,
  type JudgeClient,
  type JudgeEvent,
} from "../index.js";
import { backoffMs } from "./backoff.js";

const schema = z.object({ score: z.int() });
const ask = (judge: JudgeClient, user: unknown, signal?: AbortSignal) =>
  judge.ask({ user: String(user), schema, signal });
const askMany = (judge: JudgeClient, count: number) =>
  Array.from({ length: count }, (_, index) => ask(judge, index));
const statuses = async (asks: ReturnType<typeof askMany>) =>
  new Set((await Promise.all(asks)).map(({ status }) => status));
const failure = (status: number, waitMs: number, error = {}) =>
  Response.json({ error }, { status, headers: { "retry-after-ms": String(waitMs) } });
const never = new Promise(() => {});

test("four requests are in flight by default, over all the clients of a session", async () => {
  const waiting: (() => void)[] = [];
  const { env } = await loopbackJudge(
    () => new Promise((resolve) => waiting.push(() => resolve({ score: 1 }))),
  );
  const session = createJudgeSession();
  const asks = ["a", "b"].flatMap((model) =>
    askMany(createJudgeClient({ env, model, session }), 4),
  );
  for (const _round of [1, 2]) {
    await vi.waitFor(() => expect(waiting.length).toBeGreaterThanOrEqual(4), 30_000);
    await setTimeout(30);
    expect(waiting).toHaveLength(4);
    for (const release of waiting.splice(0)) release();
  }
  expect(await statuses(asks)).toEqual(new Set(["answered"]));
});

test("a backoff leaves its slot to other work, while a repair goes out at once", async () => {
  const replies = [failure(500, 200_000), "what?"];
  const { env, requests } = await loopbackJudge(() => replies.shift() ?? { score: 1 });
  const judge = createJudgeClient({ env, concurrency: 1 });
  const backingOff = Promise.allSettled([ask(judge, 0)]);
  await Promise.all([ask(judge, 1), ask(judge, 2)]);
  expect(requests.map(({ user }) => user)).toEqual(["0", "1", "1", "2"]);
  expect(judge.usage()).toMatchObject({ requests: 4, retries: 1, repairs: 1 });
  await judge.session.close();
  await backingOff;
});

test("a rate limit that refuses even one request holds back all of them", async () => {
  const arrivals: number[] = [];
  const { env } = await loopbackJudge(() =>
    arrivals.push(performance.now()) === 1 ? failure(429, 200) : { score: 1 },
  );
  await Promise.all(askMany(createJudgeClient({ env, concurrency: 1 }), 2));
  const [refused = 0, next = 0] = arrivals;
  expect(next - refused).toBeGreaterThanOrEqual(200);
});

test("a server that takes two at once slows the client down, which recovers when it takes more", async () => {
  const server = { limit: 2, active: 0, refused: 0 };
  const { env } = await loopbackJudge(async () => {
    if (server.active >= server.limit) {
      server.refused += 1;
      return failure(503, 5);
    }
    server.active += 1;
    await setTimeout(10);
    server.active -= 1;
    return { score: 1 };
  });
  const levels: number[] = [];
  const onEvent = (event: JudgeEvent) =>
    event.type === "concurrency-changed" && levels.push(event.concurrency);
  const judge = createJudgeClient({ env, concurrency: 8, onEvent });

  expect(await statuses(askMany(judge, 100))).toEqual(new Set(["answered"]));
  expect(Math.min(...levels)).toBeLessThanOrEqual(3);
  expect(server.refused).toBeLessThan(50);
  server.limit = Infinity;
  await Promise.all(askMany(judge, 100));
  expect(levels.at(-1)).toBe(8);
});

test.each([500, 503])(
  "retries after a %i are bounded, and end once the server is plainly down",
  async (status) => {
    const { env, requests } = await loopbackJudge(({ user }) =>
      user === "well" ? { score: 1 } : failure(status, 1),
    );
    const judge = createJudgeClient({ env });
    expect(await ask(judge, 0)).toMatchObject({
      kind: "unavailable",
      reason: expect.stringContaining("tried 6 times"),
    });
    expect(await statuses(askMany(judge, 4))).toEqual(new Set(["unanswered"]));
    requests.length = 0;
    await Promise.all(askMany(judge, 10));
    expect(requests).toHaveLength(10);

    await ask(judge, "well");
    expect((await ask(judge, 0)).receipts).toHaveLength(6);
  },
);

test("a 429 that names a wait costs no retry, wherever it names it", async () => {
  const inWords = () =>
    Response.json({ error: { message: "Please try again in 2ms." } }, { status: 429 });
  const replies = [1, 2, 3, 4].flatMap(() => [failure(429, 1), inWords()]);
  const { env } = await loopbackJudge(() => replies.shift() ?? { score: 1 });
  const answer = await ask(createJudgeClient({ env, maxRetries: 0 }), 0);
  expect(answer.status).toBe("answered");
  expect(answer.receipts).toHaveLength(9);
});

test("clients of one model wait for its rate limit together, and those of another go on", async () => {
  const replies = [failure(429, 200_000)];
  const { env, requests } = await loopbackJudge(() => replies.shift() ?? { score: 1 });
  const waits: unknown[] = [];
  const session = createJudgeSession({
    concurrency: 2,
    onEvent: (event) => event.type === "waiting" && waits.push(event.waiting?.cause),
  });
  const client = (model: string) => createJudgeClient({ env, model, session });
  const first = ask(client("limited"), "first");
  await vi.waitFor(() => expect(waits).toContain("rate-limit"), 30_000);
  const held = Promise.allSettled([first, ask(client("limited"), "second")]);
  await ask(client("other"), "third");
  await session.close();
  expect(await held).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
  expect(requests.map(({ user }) => user)).toEqual(["first", "third"]);
});

test("a prompt over the input limit does not wait for a rate limit", async () => {
  const { env } = await loopbackJudge(() => failure(429, 200_000));
  const judge = createJudgeClient({ env, maxInputChars: 1000 });
  const held = Promise.allSettled([ask(judge, "refused")]);
  await vi.waitFor(() => expect(judge.usage().retries).toBe(1), 30_000);
  expect(await ask(judge, "long ".repeat(1000))).toMatchObject({ kind: "oversized" });
  await judge.session.close();
  await held;
});

test("a wait of hours is reported instead of sat out", async () => {
  const headers = { "retry-after": new Date(Date.now() + 7_200_000).toUTCString() };
  const { env } = await loopbackJudge(() => new Response("", { status: 429, headers }));
  expect(await ask(createJudgeClient({ env }), 0)).toMatchObject({
    kind: "unavailable",
    reason: expect.stringMatching(/asks for a wait of 7\d{3} s/),
  });
});

test.each([
  ["no-credit", 429, { code: "insufficient_quota" }],
  [
    "no-credit",
    429,
    { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } },
  ],
  ["no-credit", 402, {}],
  ["bad-key", 401, {}],
  ["bad-key", 400, { details: [{ reason: "API_KEY_INVALID" }] }],
])("%s (%i) stops the queued asks and those in a backoff", async (kind, status, error) => {
  const replies = [failure(500, 200_000)];
  const { env, requests } = await loopbackJudge(
    () => replies.shift() ?? Response.json({ error }, { status }),
  );
  const results = await Promise.allSettled(askMany(createJudgeClient({ env, concurrency: 1 }), 50));
  for (const result of results)
    expect(result).toMatchObject({ reason: { name: "JudgeFatalError", kind } });
  expect(requests).toHaveLength(2);
});

test("an abort ends a request in flight, and an ask queued behind another caller's", async () => {
  const { env, requests } = await loopbackJudge(() => never);
  const judge = createJudgeClient({ env, concurrency: 1 });
  const [first, second] = [new AbortController(), new AbortController()];
  const [inFlight, queued] = [ask(judge, 0, first.signal), ask(judge, 1, second.signal)];
  await vi.waitFor(() => expect(requests).toHaveLength(1), 30_000);
  second.abort(new Error("second"));
  await expect(queued).rejects.toThrow("second");
  first.abort(new Error("first"));
  await expect(inFlight).rejects.toThrow("first");
  await judge.session.close();
  expect(requests).toHaveLength(1);
});

test("the deadline covers a body that trickles for ever", async () => {
  const baseUrl = await loopbackServer((_, response) => {
    const timer = setInterval(() => response.write("\n"), 10);
    response.on("close", () => clearInterval(timer));
  });
  const judge = createJudgeClient({ baseUrl, model: "m", env: {}, timeoutMs: 100, maxRetries: 0 });
  expect(await ask(judge, 0)).toMatchObject({
    kind: "unavailable",
    reason: expect.stringContaining("within 0.1 s"),
  });
});

test("a restart is waited out without hammering the port, and a dead server is given up on", async () => {
  const server = createServer((_, response) => {
    response.end(JSON.stringify({ choices: [{ message: { content: '{"score":1}' } }] }));
  });
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const settings = { baseUrl: `http://127.0.0.1:${port}`, model: "m", env: {} };
  const judge = createJudgeClient(settings);
  await ask(judge, 0);

  stop();
  const asks = askMany(judge, 40);
  await vi.waitFor(() => expect(judge.usage().retries).toBeGreaterThanOrEqual(4), 30_000);
  server.listen(port, "127.0.0.1");
  expect(await statuses(asks)).toEqual(new Set(["answered"]));
  expect(judge.usage().retries).toBeLessThan(20);

  stop();
  const [answer] = await Promise.all(
    askMany(createJudgeClient({ ...settings, maxRetries: 1 }), 40),
  );
  expect(answer).toMatchObject({
    kind: "unavailable",
    reason: expect.stringContaining("ECONNREFUSED"),
  });
});

test("waits double from half a second to eight, less up to a quarter", () => {
  for (const [failures, full] of [500, 1000, 2000, 4000, 8000, 8000].entries()) {
    expect(backoffMs(failures)).toBeGreaterThanOrEqual(0.75 * full);
    expect(backoffMs(failures)).toBeLessThanOrEqual(full);
  }
});

test("a request that times out may have been paid for, so it is sent three times at most", async () => {
  const { env } = await loopbackJudge(() => never);
  const answer = await ask(createJudgeClient({ env, timeoutMs: 50, maxRetries: 4 }), "slow");
  expect(answer).toMatchObject({ status: "unanswered", kind: "unavailable" });
  expect(answer.receipts).toHaveLength(3);
});
