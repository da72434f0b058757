import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import type { JudgeClientOptions } from "./index.js";
import { completion, modelService } from "./service.fixtures.js";

const chat = { messages: [{ role: "user", content: "Which city?" }] as const };
const BODIES = {
  openai: (usage: object) => completion({ content: "Oslo" }, "stop", usage),
  "openai-responses": (usage: object) => ({
    output: [{ type: "message", content: [{ type: "output_text", text: "Oslo" }] }],
    usage,
  }),
  anthropic: (usage: object) => ({ content: [{ type: "text", text: "Oslo" }], usage }),
};

async function receiptOf(agent: keyof typeof BODIES, usage: object, more?: JudgeClientOptions) {
  const { client } = await modelService(() => BODIES[agent](usage));
  return (await client({ agent, ...more }).complete(chat)).receipts[0];
}

const counts = (prompt_tokens: number, completion_tokens: number, total_tokens?: number) => ({
  prompt_tokens,
  completion_tokens,
  total_tokens,
});
const cached = (cached_tokens: number, cache_write_tokens?: number) => ({
  prompt_tokens_details: { cached_tokens, cache_write_tokens },
});
const thought = (reasoning_tokens: number) => ({ completion_tokens_details: { reasoning_tokens } });
const ANTHROPIC = {
  input_tokens: 100,
  output_tokens: 50,
  cache_read_input_tokens: 400,
  cache_creation_input_tokens: 300,
  cache_creation: { ephemeral_5m_input_tokens: 200, ephemeral_1h_input_tokens: 100 },
  output_tokens_details: { thinking_tokens: 30 },
};

describe("tokens", () => {
  test.for([
    [
      "OpenAI, whose counts include their parts",
      { ...counts(900, 70, 970), ...cached(600, 200), ...thought(40) },
      { input: 900, output: 70, cachedInput: 600, cacheWrite: 200, reasoning: 40 },
    ],
    [
      "Gemini, whose thinking is only in the total",
      { ...counts(900, 70, 1270), ...cached(600) },
      { input: 900, output: 370, cachedInput: 600, reasoning: 300 },
    ],
    [
      "xAI, whose reasoning is outside the completion",
      { ...counts(900, 70, 1000), ...cached(30), ...thought(30) },
      { input: 900, output: 100, cachedInput: 30, reasoning: 30 },
    ],
    [
      "xAI behind a gateway that gives no total",
      { ...counts(900, 7), ...thought(300) },
      { input: 900, output: 307, reasoning: 300 },
    ],
    [
      "DeepSeek, which may name its cache hits twice",
      { ...counts(900, 70, 970), ...cached(640), prompt_cache_hit_tokens: 640 },
      { input: 900, output: 70, cachedInput: 640 },
    ],
    [
      "DeepSeek, by its own name alone",
      { ...counts(900, 70, 970), prompt_cache_hit_tokens: 640 },
      { input: 900, output: 70, cachedInput: 640 },
    ],
    [
      "Moonshot",
      { ...counts(900, 70, 970), cached_tokens: 640 },
      { input: 900, output: 70, cachedInput: 640 },
    ],
    [
      "a gateway that has the cache only in its total",
      { ...counts(500, 70, 970), cache_read_input_tokens: 400 },
      { input: 900, output: 70, cachedInput: 400 },
    ],
    [
      "a gateway that has the cache in no count",
      { ...counts(100, 70, 170), cache_creation_input_tokens: 800 },
      { input: 900, output: 70, cacheWrite: 800 },
    ],
    [
      "a server with empty details and no real total",
      { ...counts(900, 70, 0), prompt_tokens_details: null, ...thought(0) },
      { input: 900, output: 70 },
    ],
  ] as const)("of %s", async ([, usage, tokens]) => {
    expect((await receiptOf("openai", usage))?.tokens).toStrictEqual(tokens);
  });

  test("of the Responses API include their parts", async () => {
    const receipt = await receiptOf("openai-responses", {
      input_tokens: 900,
      output_tokens: 70,
      total_tokens: 970,
      input_tokens_details: { cached_tokens: 600, cache_write_tokens: 200 },
      output_tokens_details: { reasoning_tokens: 40 },
    });
    const parts = { cachedInput: 600, cacheWrite: 200, reasoning: 40 };
    expect(receipt?.tokens).toEqual({ input: 900, output: 70, ...parts });
  });

  test("of Anthropic have the cache on top, in the usage and in a stored answer", async () => {
    const { client } = await modelService(() => BODIES.anthropic(ANTHROPIC));
    const settings = {
      agent: "anthropic",
      store: { path: join(tempFolder(), "a.jsonl") },
    } as const;
    const first = client(settings);
    await first.complete(chat);
    await first.complete({ ...chat, trial: 1 });
    await first.session.close();
    expect(first.usage()).toMatchObject({
      inputTokens: 1600,
      outputTokens: 100,
      cachedInputTokens: 800,
      cacheWriteTokens: 600,
      reasoningTokens: 60,
    });
    const parts = { cachedInput: 400, cacheWrite: 300, cacheWrite1h: 100, reasoning: 30 };
    expect(await client(settings).complete(chat)).toMatchObject({
      stored: true,
      receipts: [{ tokens: { input: 800, output: 50, ...parts } }],
    });
  });

  test("that thinking used up show a cut-off answer, where the server gives no reason", async () => {
    const { client } = await modelService(() =>
      completion({ content: "Os" }, null, counts(10, 2, 110)),
    );
    expect(await client({ maxOutputTokens: 100 }).complete(chat)).toMatchObject({
      kind: "cut-off",
    });
  });
});

describe("the cost", () => {
  test.for([
    [{}, 100 * 4 + 400 * 4 + 200 * 5 + 100 * 8 + 50 * 20],
    [{ cachedInput: 0.4 }, 100 * 4 + 400 * 0.4 + 200 * 5 + 100 * 8 + 50 * 20],
    [{ cachedInput: 0, cacheWrite: 4 }, 100 * 4 + 200 * 4 + 100 * 8 + 50 * 20],
    [{ cacheWrite: 10 }, 100 * 4 + 400 * 4 + 300 * 10 + 50 * 20],
  ] as const)("errs high for what %j leaves out", async ([given, perMillion]) => {
    const prices = { input: 4, output: 20, ...given };
    const receipt = await receiptOf("anthropic", ANTHROPIC, { prices });
    expect(receipt?.costUsd).toBeCloseTo(perMillion / 1e6, 12);
  });

  test.for([
    [{ cost: 0.25, cost_details: { upstream_inference_cost: 0.25 } }, 0.25],
    [{ cost: 0 }, 0],
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25],
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: null } }, undefined],
    [{ cost_in_usd_ticks: 25e8 }, 0.25],
    [{ cost: { total: 1 } }, undefined],
  ] as const)("is the service's own without prices: %j", async ([charge, cost]) => {
    const receipt = await receiptOf("openai", { ...counts(9, 1), ...charge });
    expect(receipt).toMatchObject({ costUsd: cost, tokens: { input: 9 } });
  });

  test("says that it lacks a cut-off reply which had no price", async () => {
    const { client } = await modelService(() =>
      completion({ content: "" }, "length", counts(9, 5)),
    );
    const judge = client();
    await judge.complete(chat);
    expect(judge.usage().unpricedReplies).toBe(1);
  });
});
