import { join, relative } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { anyText, printing, standIn } from "../cli.fixtures.js";

/** What a script prints, given the stand-in's arguments and variables. */
async function seenBy(script: string, env = {}, question = anyText) {
  return (await standIn("claude", script, { env }).ask(question)).value.trim();
}

test("a judge reads no settings, and no file that the prompt mentions", async () => {
  const seen = await seenBy('echo "$* $CLAUDE_CODE_DISABLE_ATTACHMENTS"');
  expect(seen).toMatch(/--tools {2}.*--safe-mode --setting-sources {2}.* 1$/);
  expect(seen).not.toContain("--settings");
});

test("of the user's settings, only the login is passed on", async () => {
  const login = { apiKeyHelper: "vault read key", env: { ANTHROPIC_BASE_URL: "http://gate.test" } };
  const CLAUDE_CONFIG_DIR = tempFolder({
    "settings.json": JSON.stringify({
      ...login,
      language: "Dutch",
      hooks: { Stop: [] },
      env: { ...login.env, MAX_THINKING_TOKENS: "0", CLAUDE_CODE_EXTRA_BODY: "{}" },
    }),
  });
  const script = 'while [ "$1" != --settings ]; do shift; done; echo "settings: $(cat "$2")"';
  expect(await seenBy(script, { CLAUDE_CONFIG_DIR })).toBe(`settings: ${JSON.stringify(login)}`);
});

test("a stored answer serves only the provider and model that gave it", async () => {
  const store = { path: join(tempFolder(), "answers.jsonl") };
  const isStored = async (env, settings = {}) => {
    const CLAUDE_CONFIG_DIR = tempFolder({ "settings.json": { env: settings } });
    const judge = standIn("claude", "echo yes", { store, env: { CLAUDE_CONFIG_DIR, ...env } });
    return (await judge.ask(anyText)).stored;
  };
  const gateway = { ANTHROPIC_BASE_URL: "http://gate.test" };

  expect(await isStored({})).toBe(false);
  expect(await isStored({ ANTHROPIC_BASE_URL: "https://api.anthropic.com/" })).toBe(true);
  expect(await isStored({}, { ANTHROPIC_AUTH_TOKEN: "new", API_TIMEOUT_MS: 9 })).toBe(true);
  expect(await isStored(gateway)).toBe(false);
  expect(await isStored({ ANTHROPIC_BASE_URL: "http://outranked.test" }, gateway)).toBe(true);
  expect(await isStored(gateway, { ANTHROPIC_DEFAULT_SONNET_MODEL: "small" })).toBe(false);
  expect(await isStored({}, { CLAUDE_CODE_USE_BEDROCK: "1" })).toBe(false);
});

test("it gets its login, certificates and proxies, and paths that hold in its own folder", async () => {
  const folder = tempFolder();
  const env = {
    ANTHROPIC_AUTH_TOKEN: "t",
    CLAUDE_CONFIG_DIR: relative(".", folder),
    NODE_EXTRA_CA_CERTS: relative(".", `${folder}/ca.pem`),
    SSL_CERT_FILE: "/ca.pem",
    https_proxy: "http://proxy.test",
    CODEX_API_KEY: "other",
  };
  const names = [...Object.keys(env), "no_proxy"].map((name) => `$${name}`).join("|");
  expect(await seenBy(`echo "${names}"`, env)).toBe(
    `t|${folder}|${folder}/ca.pem|/ca.pem|http://proxy.test||localhost,127.0.0.1,::1`,
  );
});

test("a prompt that starts with a slash is not taken for a command", async () => {
  const model = standIn("claude", 'printf "<%s>" "$(cat)"');
  const { value } = await model.respond({ messages: [{ role: "user", content: "/cost of tea?" }] });
  expect(value.text).toBe("<\n/cost of tea?>");
});

test("subagents, the cache and thinking are counted", async () => {
  const script = printing({
    result: "Done.",
    usage: { input_tokens: 10, output_tokens: 5 },
    modelUsage: {
      large: { inputTokens: 10, outputTokens: 5, cacheReadInputTokens: 300, thinkingTokens: 2 },
      small: { inputTokens: 40, outputTokens: 7, cacheCreationInputTokens: 50 },
    },
  });
  const { receipts } = await standIn("claude", script).ask(anyText);
  expect(receipts).toMatchObject([{ model: "large, small" }]);
  expect(receipts[0].tokens).toEqual({
    input: 400,
    output: 12,
    cachedInput: 300,
    cacheWrite: 50,
    reasoning: 2,
  });
});

const says = (type: string, text: string, rest = {}) => ({
  type,
  message: { content: [{ type: "text", text }] },
  ...rest,
});
test.each([
  [
    "First,",
    "Your response was stopped.",
    { refusal_retry: true },
    { finish: "refusal", cutByFilter: true },
  ],
  ["It is", "Output token limit hit. Resume directly.", {}, { finish: "length" }],
  ["", "[Your previous response had no visible output.]", {}, {}],
])("a model under test that first said %j is graded on that", async (text, note, marks, ending) => {
  const script = printing([
    says("assistant", text),
    says("user", note, { isSynthetic: true, ...marks }),
    says("assistant", "Later."),
    { type: "result", result: "Later.", stop_reason: "end_turn" },
  ]);
  const client = standIn("claude", script);
  expect((await client.respond({ messages: [] })).value).toMatchObject({ text, ...ending });
  expect(await client.ask(anyText)).toMatchObject({ value: "Later." });
});

test("the start of an answer is cut off, where the CLI does not ask again after a filter", async () => {
  const model = standIn("claude", printing({ result: "First,", stop_reason: "refusal" }));
  const { value } = await model.respond({ messages: [{ role: "user", content: "How?" }] });
  expect(value).toEqual({ text: "First,", finish: "refusal", cutByFilter: true });
});
