import { existsSync } from "node:fs";
import { join } from "node:path";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import * as z from "zod";
import { createJudgeClient, type JudgeClientOptions } from "../index.js";

const schema = z.object({ score: z.int() });
const question = { system: "Grade it.", user: "the output", schema };
const { PATH } = process.env;

const judgeRunning = (script: string, options: JudgeClientOptions = {}) =>
  createJudgeClient({
    agentCommand: "./judge",
    directory: tempFolder({ judge: `#!/bin/sh\n${script}` }),
    env: { PATH, HOME: tempFolder() },
    ...options,
  });
const printing = (...lines: object[]) =>
  lines.map((line) => `printf '%s\\n' '${JSON.stringify(line)}'`).join("\n");
const rawReply = {
  system: "S",
  user: "U",
  read: (value: string) => ({ ok: true as const, value }),
};

test("a command reads system then user text, in an empty folder, with few variables", async () => {
  const judge = judgeRunning('cat; echo "|$(ls -A)|$WANTED|$JUDGE_API_KEY|$PWD"', {
    env: { PATH, WANTED: "yes", JUDGE_API_KEY: "secret" },
    environmentKeys: ["WANTED"],
  });
  const answer = await judge.ask(rawReply);
  const [stdin, files, wanted, key, folder = ""] =
    answer.status === "answered" ? answer.value.trim().split("|") : [];
  expect([stdin, files, wanted, key]).toEqual(["S\n\nU", "", "yes", ""]);
  expect(existsSync(folder)).toBe(false);
  expect(judge.channel).toBe("process");
});

test("a repair still ends with the user text", async () => {
  const judge = judgeRunning(
    `case "$(cat)" in "Your last reply"*"the output") echo '{"score":1}';; esac`,
  );
  expect(await judge.ask(question)).toMatchObject({
    value: { score: 1 },
    receipts: [{ outcome: "malformed" }, { stage: "repair" }],
  });
});

test("editing the script that an interpreter runs invalidates its stored answers", async () => {
  const directory = tempFolder({ "judge.sh": `echo '{"score":1}'` });
  const store = { path: join(directory, "answers.jsonl") };
  const ask = () =>
    createJudgeClient({
      agentCommand: "sh",
      agentArgs: ["judge.sh"],
      directory,
      store,
      env: { PATH },
    }).ask(question);
  await ask();
  expect(await ask()).toMatchObject({ stored: true, value: { score: 1 } });
  writeFiles(directory, { "judge.sh": `echo '{"score":0}'` });
  expect(await ask()).toMatchObject({ stored: false, value: { score: 0 } });
});

test("a changed variable invalidates a command's stored answers, and a changed key does not", async () => {
  const store = { path: join(tempFolder(), "answers.jsonl") };
  const ask = (variables) =>
    judgeRunning(`echo "{\\"score\\":$LEVEL}"`, {
      environmentKeys: ["LEVEL", "API_KEY"],
      env: { PATH, ...variables },
      store,
    }).ask(question);
  await ask({ LEVEL: "1", API_KEY: "first" });
  expect(await ask({ LEVEL: "1", API_KEY: "second" })).toMatchObject({ stored: true });
  expect(await ask({ LEVEL: "0" })).toMatchObject({ stored: false, value: { score: 0 } });
});

test.each<[string, JudgeClientOptions, RegExp]>([
  [
    `echo '{"score":1}'; echo "bad $MY_KEY" >&2; exit 3`,
    { environmentKeys: ["MY_KEY"], env: { PATH, MY_KEY: "sk-1234" } },
    /exited with code 3: bad \[redacted\]$/,
  ],
  [`echo '{"score":1}'; : > notes.txt`, {}, /wrote notes.txt/],
  ["sleep 60", { timeoutMs: 100 }, /did not finish/],
  ["", { agentCommand: "./missing" }, /could not start/],
])("a judge that fails is unavailable: %s", async (script, options, reason) => {
  const answer = await judgeRunning(script, options).ask(question);
  expect(answer).toMatchObject({ kind: "unavailable", reason: expect.stringMatching(reason) });
  expect(answer.receipts).toHaveLength(1);
});

test("a command is told to reach this machine without the proxy", async () => {
  const env = { PATH, HTTP_PROXY: "http://proxy.test", no_proxy: "corp.test" };
  expect(await judgeRunning('echo "$NO_PROXY"', { env }).ask(rawReply)).toMatchObject({
    value: "corp.test,localhost,127.0.0.1,::1\n",
  });
});

const failedTurn = (message: string) => ({ type: "turn.failed", error: { message } });
test.each([
  ["claude", { result: "It is", stop_reason: "max_tokens" }, "It is", "length", "cut-off"],
  ["claude", { result: "", stop_reason: "refusal" }, "", "refusal", "refused"],
  [
    "claude",
    { is_error: true, result: "API Error", stop_reason: "refusal" },
    "",
    "refusal",
    "refused",
  ],
  [
    "claude",
    { is_error: true, result: "exceeded the 32000 output token maximum" },
    "",
    "length",
    "cut-off",
  ],
  [
    "codex",
    failedTurn("Incomplete response returned, reason: max_output_tokens"),
    "",
    "length",
    "cut-off",
  ],
])(
  "%s reporting %j has answered as a model under test, but not as a judge",
  async (agent, report, text, finish, kind) => {
    const client = judgeRunning(printing(report), { agent });
    expect((await client.respond({ messages: [] })).value).toEqual({ text, finish });
    expect(await client.ask(question)).toMatchObject({ kind });
  },
);

test.each([
  ["true", ""],
  ['printf "$MY_KEY"', "sk-given-away-12345"],
])("a command under test that runs %j has answered %j", async (script, text) => {
  const env = { PATH, MY_KEY: "sk-given-away-12345" };
  const model = judgeRunning(script, { env, environmentKeys: ["MY_KEY"] });
  expect(await model.respond({ messages: [] })).toMatchObject({ value: { text }, receipts: [{}] });
});

test("claude gets no tools and the schema, and its usage and cost are kept", async () => {
  const result = {
    result: "Done.",
    structured_output: { score: 2 },
    usage: { input_tokens: 7, output_tokens: 3 },
    total_cost_usd: 0.5,
  };
  const script = `case "$*" in *"--tools  --strict-mcp-config --safe-mode"*"--json-schema {"*"--model sonnet") ${printing(result)};; esac`;
  const judge = judgeRunning(script, { agent: "claude" });
  expect(await judge.ask(question)).toMatchObject({ value: { score: 2 } });
  expect(judge.usage()).toMatchObject({ inputTokens: 7, outputTokens: 3, costUsd: 0.5 });
});

test("an API failure that claude calls a success is classed by its status", async () => {
  const script = printing({
    subtype: "success",
    is_error: true,
    api_error_status: 401,
    result: '{"score":1}',
  });
  await expect(judgeRunning(script, { agent: "claude" }).ask(question)).rejects.toMatchObject({
    kind: "bad-key",
  });
});

test("codex answers with its last message, and can read the schema file", async () => {
  const message = (text: string) => ({
    type: "item.completed",
    item: { type: "agent_message", text },
  });
  const done = { type: "turn.completed", usage: { input_tokens: 7, output_tokens: 3 } };
  const script = `while [ "$1" != --output-schema ]; do shift; done; grep -q score "$2" || exit 1
${printing(message('{"score":0}'), message('{"score":1}'), done)}`;
  expect(await judgeRunning(script, { agent: "codex" }).ask(question)).toMatchObject({
    value: { score: 1 },
    receipts: [{ tokens: { input: 7, output: 3 } }],
  });
});

test("a codex turn that fails after a message is no answer", async () => {
  const script = printing(
    { type: "item.completed", item: { type: "agent_message", text: '{"score":1}' } },
    { type: "turn.failed", error: { message: "stream ended" } },
  );
  expect(await judgeRunning(script, { agent: "codex" }).ask(question)).toMatchObject({
    kind: "unavailable",
  });
});
