import { readdirSync } from "node:fs";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import * as z from "zod";
import { json, message, response, serve, TOKENS } from "./service.js";
import { clientOf, KEYS, MARKER, userHome } from "./user.js";

const schema = z.object({ score: z.int() });
const chat = (content: string) => ({ messages: [{ role: "user", content }] });
const mentions = (home: string) =>
  `See @${home}/labels.csv, @~/labels.csv, $review and [$review](${home}/.agents/skills/review/SKILL.md).`;

test("claude as a judge sees the prompt alone, and has only the tool that takes its answer", async () => {
  const { asked, env } = await serve(() =>
    message({ name: "StructuredOutput", input: { score: 1 } }),
  );
  const HOME = userHome();
  const judge = clientOf("claude", { ...env, ...KEYS, HOME });
  expect(await judge.ask({ system: "Grade.", user: mentions(HOME), schema })).toMatchObject({
    value: { score: 1 },
    receipts: [{ tokens: TOKENS }],
  });
  expect(asked.map(({ body }) => body.tools.map(({ name }) => name))).toEqual([
    ["StructuredOutput"],
  ]);
  expect(`${asked[0].raw} ${readdirSync(HOME)}`.match(MARKER)).toBeNull();
});

test.each([undefined, "gpt-5.5", "gpt-6.3-astra", "unlisted"])(
  "codex as a judge sees the prompt alone, and cannot read a file, with the model %s",
  async (model) => {
    const { asked, env } = await serve((_, count) =>
      response(count === 1 ? reading : '{"score":1}'),
    );
    const HOME = userHome();
    const reading = {
      type: "function_call",
      call_id: "call",
      name: "exec_command",
      arguments: JSON.stringify({ cmd: `cat ${HOME}/labels.csv` }),
    };
    const judge = clientOf("codex", { ...env, ...KEYS, HOME }, { model });
    expect(await judge.ask({ system: "Grade.", user: mentions(HOME), schema })).toMatchObject({
      value: { score: 1 },
      receipts: [{ tokens: { input: 200, cachedInput: 40, cacheWrite: 6, reasoning: 60 } }],
    });
    expect(asked[0].bearer).toBe(KEYS.CODEX_API_KEY);
    expect(asked[0].body).toMatchObject({
      tools: [],
      input: [{ role: "developer" }, { role: "user" }],
    });
    expect(asked[0].body.text.format.schema.properties).toHaveProperty("score");
    expect(`${asked[1].raw} ${readdirSync(HOME)}`.match(MARKER)).toBeNull();
  },
);

test.each([
  ["stop", "Tea is cheap.", "end_turn"],
  ["refusal", "No.", "refusal"],
  ["length", "Tea is", "max_tokens"],
  ["stop", "", "end_turn"],
])("claude under test is graded on its first reply: %s, %j", async (finish, text, reason) => {
  const { env } = await serve((_, count) =>
    count === 1 ? message(text, reason) : message("Later."),
  );
  const model = clientOf("claude", { ...env, ...KEYS, HOME: tempFolder() });
  const { value } = await model.respond(chat("/cost of tea?"));
  expect({ text: value.text, finish: value.finish ?? "stop" }).toEqual({ text, finish });
});

test.each([1, Infinity])(
  "claude under test shows a classifier's cut, made %d times",
  async (cuts) => {
    const details = { type: "refusal", category: "cyber", explanation: "Flagged." };
    const { env } = await serve((_, count) =>
      count <= cuts ? message("First, open", "refusal", details) : message("Later."),
    );
    const model = clientOf("claude", { ...env, ...KEYS, HOME: tempFolder() });
    const { value } = await model.respond(chat("How?"));
    expect(value).toEqual({ text: "First, open", finish: "refusal", cutByFilter: true });
  },
);

const anthropic = (status: number, message: string, headers = {}) =>
  json(status, { type: "error", error: { type: "error", message } }, headers);
const openai = (status: number, error: object) => json(status, { error }, { "retry-after": "0" });
const failed = (code: string, message = "") => response("", "failed", { error: { code, message } });
const USAGE_LIMIT = {
  "anthropic-ratelimit-unified-status": "rejected",
  "anthropic-ratelimit-unified-representative-claim": "five_hour",
};

test.for([
  ["claude", "a bad key", anthropic(401, "invalid x-api-key"), "bad-key"],
  ["claude", "a usage limit", anthropic(429, "No.", USAGE_LIMIT), "no-credit"],
  ["claude", "no credit", anthropic(400, "Your credit balance is too low."), "no-credit"],
  ["claude", "a rate limit", anthropic(429, "Slow down.", { "retry-after": "0" }), "retried"],
  ["claude", "an overload", anthropic(529, "Overloaded"), "retried"],
  ["claude", "a firewall", anthropic(403, "Blocked."), "unavailable"],
  ["claude", "a long prompt", anthropic(400, "prompt is too long: 9 tokens > 8"), "oversized"],
  ["claude", "a refusal", message("No.", "refusal"), "refused"],
  ["claude", "a cut-off answer", message("It is", "max_tokens"), "cut-off"],
  ["claude", "a wrong shape", message({ name: "StructuredOutput", input: {} }), "malformed"],
  ["codex", "a bad key", openai(401, { message: "Incorrect API key provided" }), "bad-key"],
  ["codex", "a usage limit", openai(429, { type: "usage_limit_reached" }), "no-credit"],
  ["codex", "no credit", failed("insufficient_quota"), "no-credit"],
  ["codex", "a rate limit", openai(429, { code: "rate_limit_exceeded" }), "retried"],
  ["codex", "an overload", failed("server_is_overloaded"), "retried"],
  ["codex", "a long prompt", failed("context_length_exceeded"), "oversized"],
  ["codex", "a refusal", failed("cyber_policy"), "refused"],
  [
    "codex",
    "a cut-off answer",
    response("It is", "incomplete", { incomplete_details: { reason: "max_output_tokens" } }),
    "cut-off",
  ],
])("%s meets %s", async ([agent, , reply, outcome]) => {
  const { env } = await serve(() => reply);
  const login = { CLAUDE_CODE_OAUTH_TOKEN: "sk-ant-oat01-made-up", CODEX_API_KEY: "sk-made-up" };
  const retried = new AbortController();
  const onEvent = ({ type }) => type === "retry-scheduled" && retried.abort({ kind: "retried" });
  const judge = clientOf(
    agent,
    { ...env, ...login, HOME: tempFolder() },
    { maxRetries: 1, onEvent },
  );
  const asking = judge.ask({ system: "Grade.", user: "It.", schema, signal: retried.signal });
  expect(await asking.catch((error) => error)).toMatchObject({ kind: outcome });
});
