import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import * as z from "zod";
import { completion, failure, modelService, type Sent } from "./service.fixtures.js";

const schema = z.object({ score: z.int() });
/** Long words, so that only a probe can tell that some are missing. */
const textOf = (tokens: number) => "The refund never arrived. ".repeat(tokens).slice(0, tokens * 4);
const asking = (tokens: number, trial = 0) => ({ user: textOf(tokens), schema, trial });
const tokensIn = (messages: Sent["messages"]) =>
  messages.reduce((sum, { content }) => sum + Math.ceil(content.length / 4), 0);
const counted = (prompt_tokens: number) =>
  completion({ content: '{"score":1}' }, "stop", { prompt_tokens });

const upTo =
  (window: number, kept = window) =>
  ({ messages }: Sent) =>
    counted(tokensIn(messages) > window ? kept : tokensIn(messages));
const ollama = upTo(4096, 2050);

test.each([
  ["one token over the window", upTo(4096), 4097, "oversized", [4096, 1]],
  ["over a window that keeps a few tokens free", upTo(8188), 8500, "oversized", [4096, 1, 1]],
  ["over a window of three times 1024", upTo(3072), 3100, "oversized", [4096, 1]],
  ["over a window in thousands", upTo(6000), 6100, "oversized", [4096, 1, 1]],
  ["cut to half the window", upTo(2100, 2050), 2200, "oversized", [4096, 1]],
  ["cut so far that no probe is needed", ollama, 9000, "oversized", [4096]],
  ["of a window's size, on a larger one", upTo(8192), 4096, undefined, [4096, 1]],
  ["of half the window's size", ollama, 2050, undefined, [4096, 1]],
  ["one token short of the window", upTo(4096), 4095, undefined, [4096, 1]],
  ["that just fits a server that halves", ollama, 4095, undefined, [4096, 1]],
  ["just beside a window's size", upTo(4096), 2055, undefined, [4096]],
  ["of any other size", upTo(4096), 3333, undefined, [4096]],
  ["with a round placeholder for a count", () => counted(2000), 2100, undefined, [4096, 1, 1]],
  ["shorter than its count", () => counted(4096), 100, undefined, [4096]],
])("a prompt %s", async (_, server, tokens, kind, limits) => {
  const { client, seen } = await modelService(server);
  const judge = client();
  expect((await judge.ask(asking(tokens))).kind).toBe(kind);
  expect(seen.map(({ max_tokens }) => max_tokens)).toEqual(limits);
  expect(judge.usage().requests).toBe(limits.length);
});

test("a probe leaves the user's message as it is, where there is a system text to pad", async () => {
  const { client, seen } = await modelService(upTo(9000));
  await client().ask({ ...asking(4095), system: "Mark" });
  expect(seen.map(({ messages }) => messages[1].content)).toEqual([textOf(4095), textOf(4095)]);
});

test("an answer of the model under test is checked too", async () => {
  const { client } = await modelService(upTo(4096));
  const messages = [{ role: "user" as const, content: textOf(4200) }];
  expect(await client().respond({ messages })).toMatchObject({
    kind: "oversized",
    reason: "the server cut the prompt: it read only 4096 tokens; raise its context size",
  });
});

test("a chat that lost its early messages is noticed, whatever count is left", async () => {
  const turns = [textOf(5000), "Noted.", "So?"];
  const messages = turns.map((content, at) => ({ role: at === 1 ? "assistant" : "user", content }));
  const dropping = await modelService((sent) =>
    counted(tokensIn(sent.messages.slice(tokensIn(sent.messages) > 4096 ? 1 : 0))),
  );
  expect(await dropping.client().respond({ messages })).toMatchObject({ kind: "oversized" });

  const constant = await modelService(() => counted(100));
  const model = constant.client();
  expect(await model.respond({ messages })).toMatchObject({ status: "answered" });
  expect(await model.respond({ messages })).toMatchObject({ status: "answered" });
  expect(constant.seen).toHaveLength(4);
});

test("what was learnt serves prompts of like size, and never condemns an honest one", async () => {
  const { client, seen } = await modelService(({ messages }) => {
    // This tokenizer makes two tokens of each of these letters.
    const tokens = tokensIn(messages) + 2 * messages[0].content.replace(/[^я]/g, "").length;
    return counted(tokens > 4096 ? 2050 : tokens);
  });
  const judge = client();
  const kinds = [];
  const dense = (trial: number) => ({ user: "я".repeat(3000), schema, trial });
  for (const question of [dense(0), dense(1), asking(2050), asking(2050, 1), dense(2)]) {
    kinds.push((await judge.ask(question)).kind);
  }
  expect(kinds).toEqual(["oversized", "oversized", undefined, undefined, "oversized"]);
  expect(seen.filter(({ max_tokens }) => max_tokens === 1)).toHaveLength(2);
});

test.each([
  ["is busy", [failure(429, "later")], "answered", 3],
  [
    "refuses a limit of one",
    [failure(400, "max_tokens or model output limit was reached")],
    "answered",
    3,
  ],
  ["refuses the padded prompt", [failure(400, "over the context length")], "answered", 2],
  ["refuses every probe", [failure(400, "no"), failure(400, "no")], "unanswered", 3],
])("when the server %s, the answer is not asked for again", async (_, faults, status, requests) => {
  const { client, seen } = await modelService(
    (sent) => (seen.length > 1 && faults.shift()) || upTo(9000)(sent),
  );
  expect(await client().ask(asking(4096))).toMatchObject({ status });
  expect(seen.map(({ messages }) => messages[0].content === textOf(4096))).toEqual(
    Array.from({ length: requests }, (_, at) => at === 0),
  );
});

test("a probe keeps to the request budget", async () => {
  const { client, seen } = await modelService(upTo(9000));
  expect(await client({ maxRequests: 1 }).ask(asking(4096))).toMatchObject({ kind: "over-budget" });
  expect(seen).toHaveLength(1);
});

test("a stored answer with such a count is reused only if it was checked", async () => {
  const store = { path: join(tempFolder(), "answers.jsonl") };
  const { client } = await modelService(upTo(9000));
  const ask = () => client({ store }).ask(asking(4096));
  expect(await ask()).toMatchObject({ receipts: [{ stage: "probe" }, { stage: "ask" }] });
  expect(await ask()).toMatchObject({ stored: true });
  writeFileSync(
    store.path,
    readFileSync(store.path, "utf8").replace('"promptChecked":true', '"x":1'),
  );
  expect(await ask()).toMatchObject({ stored: false });
});

test.each([
  ["has counted others truly", (tokens) => (tokens > 4096 ? 27 : tokens), "oversized", 3],
  [
    "counts only what it has not cached",
    (tokens) => (tokens > 6000 ? tokens : tokens % 5973),
    undefined,
    3,
  ],
  ["always gives that count", () => 27, undefined, 2],
  ["at times counts nothing", (tokens) => (tokens > 4096 ? 0 : tokens), undefined, 2],
])("a tiny count for a long prompt, from a server that %s", async (_, count, kind, requests) => {
  const { client, seen } = await modelService(({ messages }) => counted(count(tokensIn(messages))));
  const judge = client();
  await judge.ask(asking(20));
  expect([(await judge.ask(asking(6000))).kind, seen.length]).toEqual([kind, requests]);
});
