import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { type AgentTurn, agentVersion, runAgent } from "../index.js";

function stub(script: string) {
  const cwd = tempFolder({ agent: `#!/bin/sh\n${script}` });
  return { cwd, agentCommand: join(cwd, "agent"), env: { PATH: process.env.PATH, HOME: cwd } };
}

const readOnly = { kind: "workspace", capabilities: ["read-only"] } as const;
const mcp = { kind: "mcp", configFile: "F", serverName: "bridge" } as const;
const turn = { prompt: "P", timeoutMs: 30_000, access: readOnly };

test.each<[Partial<AgentTurn> & Pick<AgentTurn, "agent">, string]>([
  [
    { agent: "claude" },
    "-p --output-format json --tools Read,Glob,Grep --allowedTools Read,Glob,Grep --safe-mode --model sonnet <P",
  ],
  [
    { agent: "claude", access: mcp, agentArgs: ["--model=x"] },
    "-p --output-format text --tools  --allowedTools mcp__bridge --mcp-config F --strict-mcp-config --setting-sources  --no-session-persistence --model=x <P",
  ],
  [
    {
      agent: "codex",
      model: "x",
      access: { kind: "workspace", capabilities: ["command-execution"] },
    },
    "exec --skip-git-repo-check --sandbox workspace-write --color never --json -m x <P",
  ],
  [
    {
      agent: "codex",
      access: { kind: "workspace", capabilities: ["scoped-artifact-writes"], confined: true },
    },
    "exec --skip-git-repo-check --sandbox danger-full-access --color never --json -m gpt-5.6-sol <P",
  ],
  [{ agent: "agy" }, "--print P --output-format text --dangerously-skip-permissions <"],
  [{ agent: "custom", access: mcp, agentArgs: ["-v"], model: "x" }, "-v --mcp-config F <P"],
])("%j is called as it expects", async (agent, call) => {
  const launch = stub('printf "%s <%s" "$*" "$(cat)" > call');
  await runAgent({ ...turn, ...launch, ...agent });
  expect(readFileSync(join(launch.cwd, "call"), "utf8")).toBe(call);
});

test.each([
  [`echo '{"result":"hi","total_cost_usd":1}'`, { status: "replied", text: "hi", costUsd: 1 }],
  ["echo hi", { status: "unreadable", stdout: "hi\n" }],
  [`echo '{"result":"hi"}'; exit 1`, { status: "failed" }],
])("a turn of `%s` ends as %j", async (script, result) => {
  expect(await runAgent({ ...turn, ...stub(script), agent: "claude" })).toMatchObject(result);
});

test("a turn that hangs times out", async () => {
  const result = await runAgent({ ...turn, ...stub("sleep 60"), agent: "custom", timeoutMs: 50 });
  expect(result.status).toBe("timed-out");
});

test.each([
  ["claude", "2.1.3 (Claude Code)", { version: "2.1.3" }],
  ["custom", '{"agentVersion":"1.2.3"}', { version: "1.2.3" }],
  ["custom", "1.2.3", { status: "failed" }],
] as const)("%s printing %s has %j", async (agent, line, version) => {
  expect(await agentVersion({ ...stub(`echo '${line}'`), agent })).toMatchObject(version);
});

const LIMITED = { type: "retry", cause: "rate-limited" };
const BROKEN = { type: "fail", kind: "unavailable" };

test.each([
  ["openai.RateLimitError: Error code: 429 - Try again in 2s.", { ...LIMITED, waitMs: 2000 }],
  ["urllib.error.HTTPError: HTTP Error 429: Too Many Requests", LIMITED],
  ["curl: (22) The requested URL returned error: 429", LIMITED],
  ["  code: rate_limit_exceeded\n}\n\nNode.js v20.20.2", LIMITED],
  ["RateLimitError: Request too large for m on tokens per min", { kind: "oversized" }],
  [
    "RateLimitError: You exceeded your current quota. See https://platform.openai.com/docs",
    { type: "fatal", kind: "no-credit" },
  ],
  ["File judge.py, line 429, in grade\nKeyError: score", BROKEN],
  ["at wait (/app/rate-limit.js:429:7)\nNameError: rate_limit is not defined", BROKEN],
])("a command that fails with %j is classed as %j", async (words, verdict) => {
  const launch = stub(`echo '${words}' >&2; exit 1`);
  expect(await runAgent({ ...turn, ...launch, agent: "custom" })).toMatchObject({ verdict });
});
