import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { createJudgeClient, JudgeFatalError } from "../packages/judge-client/dist/index.js";
import { loopbackServer } from "../packages/test-support/src/index.js";
import { referenceJson } from "./reference.js";

type Fixture = {
  name: string;
  status: number;
  headers: Record<string, string>;
  body: unknown;
  expect: "repair" | "retry" | "fail" | { value: unknown };
};

const fixtures: Fixture[] = referenceJson("data/judge-replies.json");
const plain = fixtures.find(({ name }) => name === "plain") as Fixture;
const plainAnswer = { status: "answered", ...(plain.expect as object) };
const schema = z.object({ score: z.literal([0, 1]), note: z.string() });

const FATAL: Record<string, string> = {
  "quota-exhausted": "no-credit",
  "bad-key": "bad-key",
  "temperature-refused": "bad-setting",
};
const SWITCHED: Record<string, object> = {
  "max-tokens-refused": { max_completion_tokens: 4096 },
  "json-schema-refused": { response_format: { type: "json_object" } },
};
const UNANSWERED: Record<string, [kind: string, reason: RegExp]> = {
  "length-with-draft-in-open-think": ["cut-off", /max_tokens was 4096/],
  "length-mid-object": ["cut-off", /max_tokens was 4096/],
  refusal: ["refused", /will not assess/],
  "prompt-filtered": ["refused", /content policy/],
  "context-overflow": ["oversized", /9120 tokens/],
  "html-inside-200": ["unavailable", /base URL/],
};
const REQUESTED_WAIT_MS: Record<string, number> = {
  "rate-limit-seconds": 2000,
  "rate-limit-milliseconds": 250,
  "rate-limit-array-body": 3000,
};

/** Serves the fixture, then plain replies. The prompt is far longer than the fixtures' token count. */
async function askOnce(fixture: Fixture) {
  const requests: { messages: unknown[] }[] = [];
  const waits: number[] = [];
  const baseUrl = await loopbackServer(async (incoming, outgoing) => {
    const { status, headers, body } = requests.length === 0 ? fixture : plain;
    requests.push(JSON.parse(await text(incoming)));
    outgoing.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const answer = await createJudgeClient({
    baseUrl,
    model: "judge-1",
    temperature: 0,
    env: {},
    onEvent: (event) => event.type === "retry-scheduled" && waits.push(event.waitMs),
  })
    .ask({ system: "Grade the output.", user: "some words ".repeat(2000), schema })
    .catch((error: unknown) => error);
  return { answer, requests, waits };
}

const expecting = (outcome: string) => fixtures.filter((fixture) => fixture.expect === outcome);

describe("judge-replies.json", () => {
  test.each(fixtures.filter((f) => typeof f.expect === "object"))("accepts $name", async (f) => {
    const { answer, requests } = await askOnce(f);
    expect(answer).toMatchObject({ status: "answered", ...(f.expect as object) });
    expect(requests).toHaveLength(1);
  });

  test.each(expecting("repair"))("repairs $name", async (fixture) => {
    const { answer, requests } = await askOnce(fixture);
    expect(answer).toMatchObject(plainAnswer);
    expect(requests.map(({ messages }) => messages.length)).toEqual([2, 4]);
  });

  test.each(expecting("retry"))("retries $name", async (fixture) => {
    const { answer, requests, waits } = await askOnce(fixture);
    expect(answer).toMatchObject(plainAnswer);
    expect(requests).toEqual([requests[0], requests[0]]);
    expect(waits).toEqual([REQUESTED_WAIT_MS[fixture.name] ?? expect.any(Number)]);
  });

  test.each(expecting("fail"))("does not repeat the request after $name", async (fixture) => {
    const { answer, requests } = await askOnce(fixture);
    const changed = SWITCHED[fixture.name];
    expect(requests.slice(1)).toMatchObject(changed ? [changed] : []);
    if (changed) {
      expect(answer).toMatchObject(plainAnswer);
    } else if (fixture.name in FATAL) {
      expect(answer).toBeInstanceOf(JudgeFatalError);
      expect(answer).toMatchObject({ kind: FATAL[fixture.name] });
    } else {
      const [kind, reason = ""] = UNANSWERED[fixture.name] ?? [];
      expect(answer).toMatchObject({ kind, reason: expect.stringMatching(reason) });
    }
  });
});
