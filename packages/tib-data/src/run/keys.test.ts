import { join } from "node:path";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { withoutKeys } from "./keys.js";
import { keyRemover, openLog } from "./logs.js";
import { readRunRecord } from "./record.js";
import { shellAgent, workspace } from "./run.fixtures.js";
import { splitCommand } from "./split-command.js";

const [KEY, ROTATED] = ["v7Qp-made-up-0001", "w8Rq-made-up-0002"];

test.each([
  "env SERVICE_KEY=§ node agent.mjs",
  "agent --api-key § --model m",
  "agent --token=§",
  "agent --openaiApiKey §",
  "agent --set llm.api_key=§",
  "agent --url https://me:§@example.com/v1",
  "agent --url=https://example.com/v1?key=§&x=1",
  "agent -H 'Authorization: Bearer §'",
  "agent --header=x-api-key:§",
  `agent --options '{"api_key": "§", "model": "m"}'`,
  `sh -c "MY_TOKEN='§' node agent.mjs --secret §; true"`,
  `sh -c 'curl -u me:§ -H "api-key: §" localhost'`,
])("a key is taken out of %s", (form) => {
  const command = (key: string) => splitCommand(form.replaceAll("§", key));
  expect(withoutKeys(command(KEY))).toEqual(command("[redacted]"));
  expect(withoutKeys(command("[redacted]"))).toEqual(command("[redacted]"));
});

test.each([
  ["agent --password §", "abc1"],
  ["agent --password '§'", "correct horse battery"],
  ["env 'DB_PASSWORD=§' agent", "a1;b2 c3&d4"],
  ["env AWS_SECRET_ACCESS_KEY=§ agent", "wJal//rXUtn+FEMI0K7"],
  ["agent --header Authorization 'Bearer §'", "made-up-1"],
  ["agent postgres://app:§@db/app", "p%40ss"],
  ["agent --text-key §", "sk-proj-Abc1def2"],
  ["agent §", "sk-proj-Abc1def2"],
  ["agent -k §", "0f3a9c1d7e5b4a6f8c2d0e1b3a5c7d9f"],
  ["agent https://§@example.com/x", "a1b2c3d4e5f6a7b8"],
])("so is the key of %s, whatever it looks like", (form, key) => {
  const command = (value: string) => splitCommand(form.replace("§", value));
  expect(withoutKeys(command(key))).toEqual(command("[redacted]"));
});

test.each([
  "python3 -u hf_agent_v2.py --max-tokens 4000 --max-token 4000 --sort-key created_at",
  "python3 -m sk_learn_baseline_agent --model claude-3-5-sonnet-20241022 --seed 12345678",
  "node --no-auth agent.mjs --key-env OPENAI_API_KEY --key-file keys/model.txt",
  "agent --revision 0f3a9c1d7e5b4a6f8c2d0e1b3a5c7d9f0f3a9c1d --url http://localhost:8000/v1",
  `sh -c 'agent --api-key "$MODEL_KEY" --use-token --fast'`,
  "agent --text-key complaint_narrative --label_key=sentiment --stop-token END --first-pass keywords",
  "docker run -u 1000:1000 agent",
])("what tells agents apart stays in %s", (line) => {
  expect(withoutKeys(splitCommand(line))).toEqual(splitCommand(line));
});

test("no key that an agent prints reaches its folder, and a rotated key continues the run", async () => {
  const echo = `echo "$2 $MODEL_API_KEY $(cat .env)"`;
  const { run, textIn, reason } = await workspace({
    ".env": "OTHER_TOKEN=in-a-file-0003",
    "agent.sh": shellAgent(
      `${echo}; ${echo} >&2; [ $id != two ] || { printf %s "$2" >&3; exit 1; }`,
    ).replace("\n", "\nexec 3>&1\n"),
  });
  const env = { MODEL_API_KEY: "inherited-0004" };
  await run(`sh agent.sh --api-key ${KEY}`, { limit: 1, env });
  const result = await run(`sh agent.sh --api-key ${ROTATED}`, { env });
  expect(result).toMatchObject({ reused: 1, completed: 1, failed: 1 });
  expect(reason()).toBe("[redacted] [redacted] OTHER_TOKEN=[redacted]");
  expect(textIn("out")).not.toMatch(/-000\d/);
});

test("a command that cannot start does not name its key, and one without its key does not run", async () => {
  const { run, textIn } = await workspace();
  const { attempts } = await run(`MY_KEY=${KEY} agent`, { limit: 1 });
  expect(attempts[0].error + textIn("out")).not.toContain(KEY);
  await expect(run("agent --token [redacted]")).rejects.toThrow("write the key there");
});

test("a password that is an ordinary word spoils no submission", async () => {
  const { run, reason } = await workspace({ "agent.sh": shellAgent("echo the app crashed") });
  await run("sh agent.sh --password 'app crashed'", { limit: 1, env: { DB_PASSWORD: "findings" } });
  expect(reason()).toBe("the app crashed");
});

test("a log loses a key wherever its chunks are cut", () => {
  const text = Buffer.from(`${"é".repeat(9000)}${KEY}\nlast ${KEY}`);
  for (const size of [7, 18_005]) {
    const log = openLog(join(tempFolder(), "log"), keyRemover([KEY]));
    for (let at = 0; at < text.length; at += size) log.write(text.subarray(at, at + size));
    log.close();
    expect(log.tail()).toMatch(/é\[redacted\]\nlast \[redacted\]$/);
  }
});

test("a key that an earlier version stored goes no further", async () => {
  const { run, at, cwd, read, merge, textIn } = await workspace({ "agent.sh": shellAgent() });
  for (const index of [1, 2]) {
    await run(`sh agent.sh --token ${KEY}`, { output: `s${index}`, shard: { index, count: 2 } });
  }
  writeFiles(cwd, {
    "s1/run.json": read("s1/run.json").replace("[redacted]", KEY),
    "s1/logs/one.stderr.txt": `using ${KEY}`,
  });
  expect((await readRunRecord(at("s1"))).command).toEqual([
    "sh",
    "agent.sh",
    "--token",
    "[redacted]",
  ]);
  await merge("s1", "s2");
  expect(textIn("all")).not.toContain(KEY);
  await run(`sh agent.sh --token ${ROTATED}`, { output: "s1", shard: { index: 1, count: 2 } });
  expect(read("s1/run.json")).not.toContain(KEY);
});
