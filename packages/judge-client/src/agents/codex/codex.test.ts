import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { agentSettingsIn } from "../../index.js";
import { anyText, printing, standIn } from "../cli.fixtures.js";

const item = (type: string, rest = {}) => ({ type: "item.completed", item: { type, ...rest } });
const message = (text: string, phase?: string) => item("agent_message", { text, phase });
const done = { type: "turn.completed" };

function loginExpiring(inSeconds: number, refresh_token: string) {
  const claims = JSON.stringify({ exp: Date.now() / 1000 + inSeconds });
  const access_token = `head.${Buffer.from(claims).toString("base64url")}.signature`;
  return JSON.stringify({ tokens: { access_token, refresh_token } });
}

test("a judge's home holds the login, and nothing else of the user's", async () => {
  const HOME = tempFolder({
    "elsewhere/auth.json": "my login",
    "elsewhere/AGENTS.md": "",
    "elsewhere/skills/a/SKILL.md": "",
    ".agents/skills/b/SKILL.md": "",
    ".tool-versions": "",
  });
  const env = { HOME, CODEX_HOME: join(HOME, "elsewhere"), CODEX_API_KEY: "k" };
  const script =
    'cd; echo $(find . ! -type d | sort) $(cat "$CODEX_HOME/auth.json") $CODEX_API_KEY';
  expect(await standIn("codex", script, { env }).ask(anyText)).toMatchObject({
    value: "./.codex/auth.json ./.tool-versions my login k\n",
  });
});

test("a judge's model is given no tools, and the user's own arguments come last", async () => {
  const script = `for word; do case $word in model_catalog_json=*) eval cat "\${word#*=}";; esac; done; echo "$*"`;
  const { value } = await standIn("codex", script, { agentArgs: ["-c", "x=1"] }).ask(anyText);
  expect(value).toMatch(/"shell_type":"disabled".* features\.shell_tool=false .* -c x=1\n$/);
});

test("the answer of a judge that ran a command all the same is no grade", async () => {
  const script = printing(item("command_execution"), message("pass"), done);
  expect(await standIn("codex", script).ask(anyText)).toMatchObject({
    kind: "unavailable",
    reason: expect.stringContaining("must use no tools"),
  });
});

test("answers stored while codex had tools are not reused, and claude's are", () => {
  expect(agentSettingsIn({}, { agent: "codex" })).not.toEqual([]);
  expect(agentSettingsIn({ HOME: tempFolder() }, { agent: "claude" })).toEqual([]);
});

test.each([
  ["in place", 'cat "$RENEWED" > auth.json'],
  ["by renaming", 'cat "$RENEWED" > new; mv new auth.json'],
])("of several judges only one renews a login that is due, and saves it %s", async (_, save) => {
  const renewed = loginExpiring(3600, "second");
  const HOME = tempFolder({ ".codex/auth.json": loginExpiring(60, "first"), renewed });
  const env = { HOME, RENEWED: join(HOME, "renewed") };
  const script = `cd "$CODEX_HOME"
if grep -q first auth.json; then echo sent >> "$RENEWED.log"; sleep 0.2; ${save}; fi
${printing(message("ok"), done)}`;
  const judge = standIn("codex", script, { env, environmentKeys: ["RENEWED"] });
  const answers = await Promise.all([..."abcd"].map((user) => judge.ask({ ...anyText, user })));
  expect(answers.map(({ value }) => value)).toEqual(["ok", "ok", "ok", "ok"]);
  expect(readFileSync(join(HOME, "renewed.log"), "utf8")).toBe("sent\n");
  expect(readFileSync(join(HOME, ".codex/auth.json"), "utf8")).toBe(renewed);
  expect(readdirSync(join(HOME, ".codex"))).toEqual(["auth.json"]);
});

test("judges whose login is not due run side by side", async () => {
  const HOME = tempFolder({ ".codex/auth.json": loginExpiring(3600, "first") });
  const script = `touch "$MET/$$"; until [ $(ls "$MET" | wc -l) = 2 ]; do sleep 0.02; done; echo met`;
  const judge = standIn("codex", script, {
    env: { HOME, MET: tempFolder() },
    environmentKeys: ["MET"],
    timeoutMs: 20_000,
  });
  const answers = await Promise.all([..."ab"].map((user) => judge.ask({ ...anyText, user })));
  expect(answers.map(({ value }) => value)).toEqual(["met\n", "met\n"]);
});

test.each([
  [[message("Let me see.", "commentary")], ""],
  [[message("Yes.", "final_answer"), message("Done.", "commentary")], "Yes."],
  [[message("Yes.", "final_answer"), message("No.", "final_answer")], "Yes.\n\nNo."],
])("the answer in %j is %j", async (messages, text) => {
  const model = standIn("codex", printing(...messages, done));
  expect((await model.respond({ messages: [] })).value.text).toBe(text);
});

test("a cut-off answer keeps its text", async () => {
  const failed = { type: "turn.failed", error: { message: "reason: max_output_tokens" } };
  const model = standIn("codex", printing(message("It is"), failed));
  expect((await model.respond({ messages: [] })).value).toEqual({
    text: "It is",
    finish: "length",
  });
});

test("cached and reasoning tokens are parts of the totals", async () => {
  const usage = {
    input_tokens: 100,
    cached_input_tokens: 20,
    cache_write_input_tokens: 3,
    output_tokens: 50,
    reasoning_output_tokens: 30,
  };
  const judge = standIn("codex", printing(message("ok"), { ...done, usage }));
  expect((await judge.ask(anyText)).receipts[0].tokens).toEqual({
    input: 100,
    output: 50,
    cachedInput: 20,
    cacheWrite: 3,
    reasoning: 30,
  });
});
