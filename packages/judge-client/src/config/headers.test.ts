import type { IncomingHttpHeaders } from "node:http";
import { loopbackServer } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { createJudgeClient, holdsJudgeKey, type JudgeClientOptions } from "../index.js";

const chat = { messages: [{ role: "user", content: "Which city?" }] as const };
const env = { GATE: "open-sesame-4711\n", TEAM: "night-shift" };
const headers = {
  Authorization: { environmentKey: "GATE", prefix: "Bearer " },
  "X-Team": { environmentKey: "TEAM" },
  "X-Note": "costs $FIVE",
};

/** A gateway that repeats the headers that it was sent. */
async function gateway(status: number) {
  const seen: IncomingHttpHeaders[] = [];
  const baseUrl = await loopbackServer((incoming, outgoing) => {
    seen.push(incoming.headers);
    const message = `No: ${incoming.headers.authorization} of ${incoming.headers["x-team"]}`;
    outgoing.setHeader("x-request-id", `1 for ${incoming.headers.authorization}`);
    outgoing.writeHead(status).end(JSON.stringify({ error: { message } }));
  });
  const client = (options: JudgeClientOptions = {}) =>
    createJudgeClient({ agent: "anthropic", baseUrl, model: "m", env, headers, ...options });
  return { seen, client };
}

test("a header takes its value from a variable, which no answer or identity holds", async () => {
  const { client, seen } = await gateway(400);
  const answer = await client().complete(chat);
  expect(seen[0]).toMatchObject({
    authorization: "Bearer open-sesame-4711",
    "x-team": "night-shift",
    "x-note": "costs $FIVE",
  });
  expect(seen[0]).not.toHaveProperty("x-api-key");
  expect(JSON.stringify(answer)).toContain("No: Bearer [redacted] of [redacted]");
  expect(JSON.stringify(answer)).not.toMatch(/sesame|night/);
  expect(client().identity).toEqual(client({ headers: {} }).identity);
});

test("a refused header is named with its variable", async () => {
  const { client } = await gateway(401);
  await expect(client().complete(chat)).rejects.toThrow("the header authorization from GATE");
});

test("every variable that is unset or unusable is named before any request", async () => {
  const { client } = await gateway(400);
  expect(() => client({ env: { GATE: " ", TEAM: "night\nshift" } })).toThrow(
    /GATE should hold the header authorization.*TEAM holds a line break/s,
  );
});

test("a provider's key is still asked for, unless a header carries one", () => {
  const settings = { agent: "anthropic", model: "m", env } as const;
  expect(() => createJudgeClient({ ...settings, headers: { "x-team": "a" } })).toThrow(
    "set ANTHROPIC_API_KEY",
  );
  expect(() => createJudgeClient({ ...settings, headers })).not.toThrow();
});

test("the variable of a header that carries a key is the judge's key, and no other is", () => {
  const all = { ...env, COPY: "Bearer open-sesame-4711" };
  const held = Object.keys(all).filter((name) => holdsJudgeKey(name, all, { headers }));
  expect(held).toEqual(["GATE", "COPY"]);
});
