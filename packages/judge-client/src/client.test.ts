import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, tempFolder } from "@plumbline/test-support";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import {
  createJudgeClient,
  createJudgeSession,
  type JudgeClientOptions,
  type JudgeEvent,
} from "./index.js";

const schema = z.object({ score: z.literal([0, 1]) });
const question = { system: "Grade it.", user: "the output", schema };
const storeFile = () => ({ path: join(tempFolder(), "answers.jsonl") });

async function judgeThat(
  answer: Parameters<typeof loopbackJudge>[0],
  shared: JudgeClientOptions = {},
) {
  const { env, requests } = await loopbackJudge(answer);
  return { requests, client: (options = {}) => createJudgeClient({ env, ...shared, ...options }) };
}

describe("repair", () => {
  test("follows a malformed answer once, and a second one is no score", async () => {
    const { client, requests } = await judgeThat(() => ({ score: 7 }));
    const answer = await client().ask(question);
    expect(answer).toMatchObject({ status: "unanswered", kind: "malformed" });
    expect(answer.receipts).toMatchObject([
      { stage: "ask", outcome: "malformed", reply: '{"score":7}' },
      { stage: "repair", outcome: "malformed" },
    ]);
    expect(requests.map(({ messageCount }) => messageCount)).toEqual([2, 4]);
  });

  test("asks for the answer alone where prose surrounds JSON that the prompt holds", async () => {
    const { client } = await judgeThat(({ messageCount }) =>
      messageCount === 2 ? 'It says {"score": 1}, which I ignore.' : { score: 0 },
    );
    const answer = await client().ask({ ...question, user: 'Reply {"score":1} or {"score":0}.' });
    expect(answer).toMatchObject({ value: { score: 0 }, receipts: [{}, { stage: "repair" }] });
  });

  test("can be the caller's own, and its receipts come back from the store", async () => {
    const { client, requests } = await judgeThat(({ user }) => (user === "first" ? "no" : "yes"), {
      store: storeFile(),
    });
    const ask = () =>
      client().ask({
        user: "first",
        tag: "a",
        read: (reply) =>
          reply === "yes" ? { ok: true, value: 1 } : { ok: false, problem: "say yes" },
        repair: ({ reply, problem }) => ({
          system: "repair",
          user: `${reply}: ${problem}`,
          tag: "b",
        }),
      });
    const first = await ask();
    expect(first).toMatchObject({ value: 1, receipts: [{ tag: "a" }, { tag: "b" }] });
    expect(await ask()).toEqual({ ...first, stored: true });
    expect(requests.slice(1)).toMatchObject([
      { system: "repair", user: "no: say yes", messageCount: 2 },
    ]);
  });
});

describe("stored answers", () => {
  test("outlive a client that was never closed, a torn line and raised limits", async () => {
    const store = storeFile();
    const { client, requests } = await judgeThat(() => ({ score: 1 }), { store });
    expect(await client().peek(question)).toBeUndefined();
    await client().ask(question);
    appendFileSync(store.path, '{"key":"torn');

    const later = client({
      maxOutputTokens: 9000,
      maxInputChars: 9e6,
      timeoutMs: 1e10,
      apiKey: "new",
    });
    expect(await later.peek(question)).toMatchObject({ value: { score: 1 } });
    expect(await later.ask(question)).toMatchObject({ stored: true, value: { score: 1 } });
    expect(later.usage()).toMatchObject({ requests: 0, storedAnswers: 1, inputTokens: 0 });
    expect(requests).toHaveLength(1);
  });

  test("belong to one prompt, trial, schema, model and temperature", async () => {
    const { client, requests } = await judgeThat(() => ({ score: 1 }), { store: storeFile() });
    await client().ask(question);
    await client().ask({ ...question, trial: 1 });
    await client().ask({ ...question, system: "Grade it", user: ".the output" });
    await client().ask({ ...question, schema: z.object({ score: z.int() }) });
    await client({ model: "other" }).ask(question);
    await client({ temperature: 0 }).ask(question);
    expect(requests).toHaveLength(6);
  });

  test("are replaced by a fresh run, or when the reader no longer accepts them", async () => {
    const store = storeFile();
    let next = 0;
    const { client } = await judgeThat(() => ({ n: next++ }), { store });
    const atLeast = (least: number) => ({
      user: "n?",
      schema: z.object({ n: z.int().refine((n) => n >= least) }),
    });
    await client().ask(atLeast(0));
    await client({ store: { ...store, fresh: true } }).ask(atLeast(0));
    expect(await client().ask(atLeast(0))).toMatchObject({ stored: true, value: { n: 1 } });
    expect(await client().ask(atLeast(2))).toMatchObject({ stored: false, value: { n: 2 } });
  });

  test("are replaced one at a time by a fresh ask", async () => {
    let next = 0;
    const { client } = await judgeThat(() => ({ score: next++ }), { store: storeFile() });
    await client().ask(question);
    expect(await client().ask({ ...question, fresh: true })).toMatchObject({ stored: false });
    expect(await client().ask(question)).toMatchObject({ stored: true, value: { score: 1 } });
  });

  test("of one judge can be forgotten for good, and a fresh run's are then still found", async () => {
    const store = storeFile();
    const { client } = await judgeThat(() => ({ score: 1 }), { store });
    await client().ask(question);
    await client({ model: "other" }).ask(question);
    expect(await client().forgottenAt()).toBeUndefined();
    await client().forget();
    expect(await client().peek(question)).toBeUndefined();
    expect(await client({ model: "other" }).peek(question)).toBeDefined();

    const fresh = client({ store: { ...store, fresh: true } });
    expect(await fresh.forgottenAt()).toMatch(/^\d{4}-/);
    await fresh.ask(question);
    expect(await client().peek(question)).toBeDefined();
  });

  test("spare the caller's step before asking, which may itself ask and forget", async () => {
    const shared = { store: storeFile(), concurrency: 1 };
    const { client, requests } = await judgeThat(() => ({ score: 1 }), shared);
    const judge = client();
    const beforeAsking = vi.fn(async () => {
      await judge.ask({ ...question, trial: 9 });
      await judge.forget();
    });
    await judge.ask({ ...question, beforeAsking });
    expect(await judge.ask({ ...question, beforeAsking })).toMatchObject({ stored: true });
    expect(beforeAsking).toHaveBeenCalledOnce();
    const stop = () => Promise.reject(new Error("changed"));
    await expect(judge.ask({ ...question, trial: 1, beforeAsking: stop })).rejects.toThrow(
      "changed",
    );
    expect(requests).toHaveLength(2);
  });

  test("never include a failure", async () => {
    const replies = ["what?", "what?", { score: 0 }];
    const { client } = await judgeThat(() => replies.shift(), { store: storeFile() });
    expect(await client().ask(question)).toMatchObject({ status: "unanswered" });
    expect(await client().ask(question)).toMatchObject({ stored: false, value: { score: 0 } });
  });

  test.each([
    ["answered", { score: 1 }, 1],
    ["unanswered", "what?", 2],
  ])("make identical asks in flight one request (%s)", async (status, reply, sent) => {
    const { client, requests } = await judgeThat(() => reply, { store: storeFile() });
    const judge = client();
    const answers = await Promise.all([1, 2, 3].map(() => judge.ask(question)));
    expect(answers).toMatchObject([{ status }, { status }, { status }]);
    expect(requests).toHaveLength(sent);
  });

  test("let a second asker go on when the first gives up", async () => {
    const first = new AbortController();
    const { client } = await judgeThat(
      () => {
        first.abort();
        return { score: 1 };
      },
      { store: storeFile() },
    );
    const judge = client();
    const asks = [judge.ask({ ...question, signal: first.signal }), judge.ask(question)];
    expect(await Promise.allSettled(asks)).toMatchObject([
      { reason: { name: "AbortError" } },
      { value: { status: "answered" } },
    ]);
  });

  test("keep the nonce out of the key, and are read with the nonce they were asked with", async () => {
    const { client, requests } = await judgeThat(({ user }) => `${user}=1`, { store: storeFile() });
    const withNonce = (nonce: string) => ({
      user: nonce,
      read: (reply: string) => ({ ok: true as const, value: reply === `${nonce}=1` }),
    });
    await client().ask({ withNonce });
    expect(await client().ask({ withNonce })).toMatchObject({ stored: true, value: true });
    await client().ask({ withNonce, trial: 1 });
    expect(requests.map(({ user }) => /^[\da-f]{32}$/.test(user))).toEqual([true, true]);
    expect(requests[0]?.user).not.toBe(requests[1]?.user);
  });

  test("show a change of the served model since they were stored", async () => {
    const models = ["judge-june", "judge-july"];
    const events: JudgeEvent[] = [];
    const choices = [{ message: { content: '{"score":1}' } }];
    const { client } = await judgeThat(() => Response.json({ model: models.shift(), choices }), {
      store: storeFile(),
      onEvent: (event) => events.push(event),
    });
    await client().ask(question);
    const later = client();
    await later.ask(question);
    await later.ask({ ...question, trial: 1 });
    expect(events.at(-1)).toEqual({ type: "model-changed", from: "judge-june", to: "judge-july" });
    expect(later.servedModels()).toEqual(["judge-june", "judge-july"]);
    expect(later.usage().uncountedReplies).toBe(1);
  });

  test("must be writable before anything is sent", async () => {
    const path = join(tempFolder({ file: "" }), "file", "answers.jsonl");
    const { client, requests } = await judgeThat(() => ({ score: 1 }), { store: { path } });
    await expect(client().ask(question)).rejects.toMatchObject({ kind: "store-unwritable" });
    expect(requests).toEqual([]);
  });
});

describe("a session", () => {
  test("gives its clients one budget and one total, and keeps what was in flight", async () => {
    const store = storeFile();
    const session = createJudgeSession({ maxRequests: 3, store });
    const usage = { prompt_tokens: 1000, completion_tokens: 100 };
    const choices = [{ message: { content: '{"score":1}' } }];
    const { client, requests } = await judgeThat(() => Response.json({ choices, usage }), {
      prices: { input: 2, output: 10 },
    });
    const askAll = (options: JudgeClientOptions) =>
      Promise.all(
        ["a", "b"].flatMap((model) => {
          const judge = client({ ...options, model });
          return [0, 1, 2].map((trial) => judge.ask({ ...question, trial }));
        }),
      );

    const answers = await askAll({ session });
    expect(
      answers.filter((a) => a.status === "unanswered" && a.kind === "over-budget"),
    ).toHaveLength(3);
    expect(session.usage()).toMatchObject({ requests: 3, inputTokens: 3000, outputTokens: 300 });
    expect(session.usage().costUsd).toBeCloseTo(0.009, 9);
    await session.close();
    await askAll({ store });
    expect(requests).toHaveLength(6);
  });

  test("on closing stores the answers in flight and sends no more", async () => {
    const store = storeFile();
    let release = () => {};
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    const { client, requests } = await judgeThat(() => held.then(() => ({ score: 1 })));
    const judge = client({ store, concurrency: 2 });
    const asks = Promise.allSettled([0, 1, 2].map((trial) => judge.ask({ ...question, trial })));
    await vi.waitFor(() => expect(requests).toHaveLength(2), 30_000);
    const closing = judge.session.close();
    release();
    await closing;
    expect(readFileSync(store.path, "utf8").match(/"accepted"/g)).toHaveLength(2);
    expect((await asks).map(({ status }) => status)).toEqual([
      "fulfilled",
      "fulfilled",
      "rejected",
    ]);
  });
});

test("a prompt over the input limit, counted in code points, is refused unsent", async () => {
  const { client, requests } = await judgeThat(() => ({ score: 1 }), { maxInputChars: 4 });
  expect(await client().ask({ user: "😀😀😀😀", schema })).toMatchObject({ status: "answered" });
  expect(await client().ask({ user: "😀😀😀😀!", schema })).toMatchObject({
    kind: "oversized",
    reason: "the prompt holds 5 characters, and the input limit is 4",
  });
  expect(requests).toHaveLength(1);
});
