import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { json, message, response, serve } from "./service.js";
import { clientOf } from "./user.js";

const chat = { messages: [{ role: "user", content: "Hello" }] };

function jwt(secondsLeft: number): string {
  const account = { chatgpt_plan_type: "plus", chatgpt_account_id: "account" };
  const exp = Math.round(Date.now() / 1000) + secondsLeft;
  const claims = JSON.stringify({ exp, "https://api.openai.com/auth": account });
  return `e30.${Buffer.from(claims).toString("base64url")}.signature`;
}

const [expired, renewed] = [jwt(-60), jwt(36_000)];
const LOGINS = {
  claude: {
    file: ".claude/.credentials.json",
    stored: {
      claudeAiOauth: {
        accessToken: expired,
        refreshToken: "first",
        expiresAt: Date.now() - 60_000,
        scopes: ["user:inference", "user:profile"],
      },
    },
    reply: message,
  },
  codex: {
    file: ".codex/auth.json",
    stored: {
      tokens: {
        id_token: expired,
        access_token: expired,
        refresh_token: "first",
        account_id: "account",
      },
      last_refresh: new Date().toISOString(),
    },
    reply: response,
    // The stand-in reads no zstd.
    agentArgs: ["--disable", "enable_request_compression"],
  },
};
const ACCOUNT = {
  id: "account",
  workspace_backend_origin: "NO_CONSTRAINT",
  account_routing_override: "NO_CONSTRAINT",
};

async function withExpiredLogin(agent: "claude" | "codex", usableRefreshTokens: number) {
  const { file, stored, reply, agentArgs } = LOGINS[agent];
  const renewals = [];
  const tokens = {
    id_token: renewed,
    access_token: renewed,
    refresh_token: "second",
    expires_in: 36_000,
    scope: "user:inference user:profile",
  };
  const { env, asked } = await serve(
    ({ bearer }) => (bearer === renewed ? reply("Hi.") : json(401, { error: { message: "No." } })),
    ({ path, raw }) => {
      if (path.endsWith("/accounts/check")) return json(200, { accounts: [ACCOUNT] });
      if (!path.endsWith("/oauth/token")) return undefined;
      if (renewals.push(raw) > usableRefreshTokens) return json(401, { error: "invalid_grant" });
      // Slow enough for every other process to find the login expired too.
      return (out) => setTimeout(json(200, tokens), 1500, out);
    },
  );
  const HOME = tempFolder({ [file]: stored });
  const client = clientOf(agent, { ...env, HOME }, { agentArgs });
  return { client, asked, renewals, saved: () => readFileSync(join(HOME, file), "utf8") };
}

test.each(["claude", "codex"])(
  "four turns of %s renew a login once, and save it",
  async (agent) => {
    const { client, asked, renewals, saved } = await withExpiredLogin(agent, 1);
    const answers = await Promise.all([1, 2, 3, 4].map(() => client.respond(chat)));
    expect(answers).toMatchObject(Array(4).fill({ value: { text: "Hi." } }));
    expect(asked.flatMap(({ body }) => body.tools)).toEqual([]);
    expect(renewals).toHaveLength(1);
    expect(saved()).toContain('"second"');
  },
);

test.each(["claude", "codex"])("a login that %s cannot renew stops the run", async (agent) => {
  const { client } = await withExpiredLogin(agent, 0);
  await expect(client.respond(chat)).rejects.toMatchObject({
    kind: "bad-key",
    message: expect.stringMatching(/run `\w+ (auth )?login`/),
  });
});

test("claude finds a gateway and its key in the user's settings", async () => {
  const { asked, url } = await serve(() => message("Hi."));
  const settings = { apiKeyHelper: "echo from-the-helper", env: { ANTHROPIC_BASE_URL: url } };
  const CLAUDE_CONFIG_DIR = tempFolder({ "settings.json": settings });
  await clientOf("claude", { HOME: tempFolder(), CLAUDE_CONFIG_DIR }).respond(chat);
  expect(asked).toMatchObject([{ bearer: "from-the-helper" }]);
});
