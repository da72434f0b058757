import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { runAgent } from "../index.js";
import { anyText, printing, standIn } from "./cli.fixtures.js";

async function verdictOf(agent, script: string, access = { kind: "answer" }) {
  const cwd = tempFolder({ cli: `#!/bin/sh\n${script}\nexit 1` });
  const env = { PATH: process.env.PATH, HOME: cwd };
  const turn = { agent, agentCommand: `${cwd}/cli`, cwd, env, access };
  const { verdict } = await runAgent({ ...turn, prompt: "P", timeoutMs: 30_000 });
  return { ...verdict, outcome: `${verdict.type} ${verdict.kind ?? verdict.cause}` };
}

// The wording is that of claude 2.1.358 and codex 0.177.4.
test.each([
  ["fatal bad-key", "Not logged in · Please run /login", null, "no_credential"],
  ["fatal bad-key", "Invalid API key · Fix external API key", 401],
  ["fatal bad-key", "Failed to authenticate: OAuth token revoked.", 403, "token_revoked"],
  ["fatal no-credit", "You've hit your 5-hour limit · resets 1:30pm (UTC)", 429],
  ["fatal no-credit", "You're out of usage credits · resets 1:30pm (UTC)", 429],
  ["fatal no-credit", "Other words", 429, "usage_limit_reached"],
  ["fatal no-credit", "Credit balance is too low", 400],
  ["fatal no-credit", "API Error: 400 You have reached your specified API usage limits.", 400],
  ["retry rate-limited", "API Error: Request rejected (429) · Slow down", 429],
  ["retry rate-limited", "Server is temporarily limiting requests (not your usage limit)", 429],
  ["retry overloaded", "API Error: 529 Overloaded.", 529],
  ["retry server-fault", "API Error: 500 Oops.", 500],
  ["retry unreachable", "API Error: Connection refused", null, "connection_failed"],
  ["fail oversized", "Prompt is too long · the request is ~1200000 tokens", 400],
  ["fail cut-off", "API Error: The model has reached its context window limit.", null],
  ["fail unavailable", "Failed to authenticate. API Error: 403 Blocked by a firewall", 403],
])("claude: %s for %s", async (outcome, result, api_error_status, api_error) => {
  const report = { subtype: "success", is_error: true, result, api_error_status, api_error };
  expect(await verdictOf("claude", printing(report))).toMatchObject({ outcome });
});

test.each([
  ["fatal bad-key", "unexpected status 401 Unauthorized: Incorrect API key provided"],
  ["fatal bad-key", "Your access token could not be refreshed because it was already used."],
  ["fatal no-credit", "Quota exceeded. Check your plan and billing details."],
  ["fatal no-credit", "You’ve hit your usage limit. Upgrade to Pro, or try again at 7:59 AM."],
  ["fatal no-credit", "To use Codex with your ChatGPT plan, upgrade to Plus."],
  ["retry rate-limited", "exceeded retry limit, last status: 429 Too Many Requests"],
  ["retry rate-limited", "rate limit exceeded: Rate limit reached. Please try again in 2s."],
  ["retry overloaded", "Selected model is at capacity. Please try a different model."],
  ["retry server-fault", "We’re currently experiencing high demand, which may cause errors."],
  ["retry server-fault", "unexpected status 502 Bad Gateway: oops"],
  ["retry server-fault", "stream disconnected before completion: error sending request"],
  ["retry unreachable", "Connection failed: error sending request"],
  ["fail oversized", "Codex ran out of room in the model's context window."],
  ["fail oversized", '{"status":400,"error":{"code":"context_length_exceeded","message":"No."}}'],
  ["fail refused", "stream disconnected before completion: Incomplete, reason: content_filter"],
  ["fail refused", "This request has been flagged for possible cybersecurity risk."],
  ["fail unavailable", '{"error":{"message":"Invalid schema: status 500 is no property"}}'],
  ["fail unavailable", "The model does not exist"],
])("codex: %s for %s", async (outcome, message) => {
  const script = printing({ type: "turn.failed", error: { message } });
  expect(await verdictOf("codex", script)).toMatchObject({ outcome });
});

test("a prompt that codex refuses to send is oversized", async () => {
  const script = "echo 'Error: Input exceeds the maximum length of 1048576 characters.' >&2";
  expect(await verdictOf("codex", script)).toMatchObject({ outcome: "fail oversized" });
});

test("an error that claude prints as text is classed too, and a command's words are not", async () => {
  const script = "echo 'Not logged in · Please run /login' | tee /dev/stderr";
  const access = { kind: "mcp", configFile: "F", serverName: "bridge" };
  expect(await verdictOf("claude", script, access)).toMatchObject({
    outcome: "fatal bad-key",
    reason: expect.stringContaining("claude auth login"),
  });
  expect(await verdictOf("custom", script)).toMatchObject({ outcome: "fail unavailable" });
});

test("the causes in claude's errors are shown, and what the turn cost is counted", async () => {
  const judge = standIn(
    "claude",
    printing({
      subtype: "error_max_structured_output_retries",
      is_error: true,
      errors: ["/score: must be integer", "gave up"],
      usage: { input_tokens: 500, output_tokens: 20 },
      total_cost_usd: 0.25,
    }),
  );
  expect(await judge.ask(anyText)).toMatchObject({
    kind: "malformed",
    reason: expect.stringContaining("/score: must be integer; gave up"),
  });
  expect(judge.usage()).toMatchObject({ inputTokens: 500, costUsd: 0.25 });
});

test("the wait that a rate limit names is kept", async () => {
  const error = { message: "rate limit exceeded: Please try again in 1.5s." };
  const verdict = await verdictOf("codex", printing({ type: "turn.failed", error }));
  expect(verdict.waitMs).toBe(1500);
});
