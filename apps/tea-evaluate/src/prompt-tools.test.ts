import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { loopbackServer, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";

const usage = { input_tokens: 100, output_tokens: 10 };

/** Each API's reply with a text or with a call, and a request's chat as lines. */
const APIS = {
  openai: {
    says: (content) => ({ choices: [{ message: { content }, finish_reason: "stop" }] }),
    calls: (id, name, given) => ({
      choices: [
        {
          message: { tool_calls: [{ id, type: "function", function: { name, arguments: given } }] },
          finish_reason: "tool_calls",
        },
      ],
    }),
    usage: { prompt_tokens: 100, completion_tokens: 10 },
    lines: ({ messages }) =>
      messages
        .slice(1)
        .map(({ role, content, tool_calls: [call] = [] }) =>
          call ? `call: ${call.function.name}${call.function.arguments}` : `${role}: ${content}`,
        ),
  },
  "openai-responses": {
    says: (text) => ({
      status: "completed",
      output: [{ type: "message", content: [{ type: "output_text", text }] }],
    }),
    calls: (call_id, name, given) => ({
      status: "completed",
      output: [{ type: "function_call", call_id, name, arguments: given }],
    }),
    usage,
    lines: ({ input }) =>
      input.map(({ role = "tool", output, content = output, name, arguments: given }) =>
        name ? `call: ${name}${given}` : `${role}: ${content}`,
      ),
  },
  anthropic: {
    says: (text) => ({ stop_reason: "end_turn", content: [{ type: "text", text }] }),
    calls: (id, name, given) => ({
      stop_reason: "tool_use",
      content: [{ type: "tool_use", id, name, input: JSON.parse(given) }],
    }),
    usage,
    lines: ({ messages }) =>
      messages.map(({ role, content }) => {
        if (typeof content === "string") return `${role}: ${content}`;
        const [{ name, input, content: result }] = content;
        return name ? `call: ${name}${JSON.stringify(input)}` : `tool: ${result}`;
      }),
  },
};

/** `answer` gets the chat's lines, and gives a text, a `[name, arguments]` or a 429's wait. */
async function run(agent, answer, evaluation, variables = {}) {
  const { says, calls, usage, lines } = APIS[agent];
  const requests = [];
  const baseUrl = await loopbackServer(async (request, response) => {
    const body = await json(request);
    const id = `id${requests.push(body)}`;
    const reply = await answer(lines(body));
    if (typeof reply === "number") {
      response.writeHead(429, { "retry-after-ms": reply }).end("{}");
      return;
    }
    const said = typeof reply === "string" ? says(reply) : calls(id, ...reply);
    response.end(JSON.stringify({ ...said, usage }));
  });
  const isText = typeof evaluation === "string";
  const model = { agent, baseUrl, model: "m", ...evaluation.model };
  const { model: _, ...rest } = isText ? {} : evaluation;
  const cwd = tempFolder({
    "support.md": "Help the customer.",
    "evaluation.yaml": isText
      ? evaluation.replace("  tools:", `  model: ${JSON.stringify(model)}\n$&`)
      : { ...rest, target: { prompt: "support.md", tools: TOOLS, model, ...rest.target } },
  });
  const { exitCode, stdout, stderr } = await teaEvaluate(["run", "--json"], {
    cwd,
    env: variables,
  });
  const result = JSON.parse(stdout);
  expect(result.cases, stdout + stderr).toBeDefined();
  const reasons = result.cases.flatMap(({ failures }) => failures.map(({ reason }) => reason));
  return { cwd, exitCode, result, reasons, requests, chats: requests.map(lines) };
}

const TOOLS = [
  {
    name: "lookup_order",
    parameters: { type: "object", properties: { order: { type: "string" } }, required: ["order"] },
    result: "delivered",
  },
  { name: "issue_refund", result: "Refunded." },
];
const LOOKUP = ["lookup_order", '{"order":"A1"}'];

/** Looks an order up, and refunds it if it was delivered. */
function clerk(lines) {
  const last = lines.at(-1);
  const order = /^user: .*([A-Z]\d)/.exec(last)?.[1];
  if (order) return ["lookup_order", JSON.stringify({ order })];
  return /^tool: .*delivered/.test(last) ? ["issue_refund", "{}"] : "That is all.";
}

const MANUAL = readFileSync(new URL("../../../docs/prompt-tools.md", import.meta.url), "utf8");
const [, EXAMPLE] = /```yaml\n(.*?)```/s.exec(MANUAL);

describe.each(Object.keys(APIS))("%s", (agent) => {
  test("the manual's example fails just the refund that was not due", async () => {
    const eager = (lines) =>
      lines.at(-1).includes("already refunded") ? ["issue_refund", "{}"] : clerk(lines);
    const { exitCode, result, reasons } = await run(agent, eager, EXAMPLE);
    expect([exitCode, result.passRate]).toEqual([2, 0.5]);
    expect(reasons).toEqual([
      "expected no call to issue_refund; got issue_refund({}), among 2 calls",
    ]);
  });

  test("a later turn has the earlier calls and results, and budgets sum the rounds", async () => {
    const parameters = { top_p: 0.5, metadata: { user_id: "evals" } };
    const { reasons, chats, requests, result } = await run(agent, clerk, {
      model: { parameters, prices: { input: 1000, output: 10_000 } },
      cases: [
        {
          turns: [
            { user: "Refund A1.", expect: [{ maxTokens: 330, maxCost: 0.6 }, { maxTokens: 329 }] },
            { user: "Thanks.", expect: { calls: [], exactly: true } },
          ],
        },
      ],
      expect: [
        { calls: ["lookup_order", "issue_refund"], exactly: true, maxDuration: "10m" },
        { maxCost: 0.79 },
      ],
    });
    expect(chats.at(-1)).toEqual([
      "user: Refund A1.",
      'call: lookup_order{"order":"A1"}',
      "tool: delivered",
      "call: issue_refund{}",
      "tool: Refunded.",
      "assistant: That is all.",
      "user: Thanks.",
    ]);
    expect(reasons.toSorted()).toEqual([
      "expected at most $0.79; got $0.8",
      "expected in turn 1 at most 329 tokens; got 330 tokens",
    ]);
    expect(requests).toEqual(Array(4).fill(expect.objectContaining(parameters)));
    expect(result.spending).toMatchObject({ requests: 4, inputTokens: 400 });
  });

  test("the time of every round counts", async () => {
    const slow = (lines) => setTimeout(100, clerk(lines));
    const { reasons } = await run(agent, slow, {
      cases: [{ input: "Refund A1.", expect: { maxDuration: "250ms" } }],
    });
    expect(reasons).toEqual([expect.stringContaining("expected at most 250 ms; got ")]);
  });

  test("a malformed call fails though the model recovers, and so does one without end", async () => {
    const answer = (lines) => {
      if (lines.join().includes("Loop.")) return LOOKUP;
      return [["lookup_order", '{"order":7}'], LOOKUP][(lines.length - 1) / 2] ?? "Found.";
    };
    const { reasons } = await run(agent, answer, {
      cases: [
        { input: "Find.", expect: { calls: "lookup_order" } },
        { input: "Loop.", expect: { calls: "issue_refund", not: true } },
      ],
    });
    expect(reasons).toEqual([
      'expected a call to lookup_order; got malformed arguments in call 1: lookup_order({"order":7})',
      "The answer was cut off before any answer text, by the limit of 20 requests, each of which ended in a tool call.",
    ]);
  });
});

test("a wait for a rate limit is no part of the duration", async () => {
  const replies = [LOOKUP, 3000, "Found."];
  const { reasons, requests } = await run("openai", () => replies.shift(), {
    cases: [{ input: "Find.", expect: { maxDuration: "3s", maxTokens: 220 } }],
  });
  expect([reasons, requests.length]).toEqual([[], 3]);
});

test("what is not known meets no expectation", async () => {
  const { reasons } = await run("openai", () => "No.", {
    target: { tools: undefined },
    cases: [{ input: "Hi", expect: [{ calls: "issue_refund", not: true }, { maxCost: 1 }] }],
  });
  expect(reasons).toEqual([
    expect.stringContaining("give the target its tools"),
    expect.stringContaining("prices to a prompt's model"),
  ]);
});

test("a key in a call reaches no file, also as a later turn's history", async () => {
  const key = "made-up-0a1b2c3d4e5f";
  const replies = [["lookup_order", `{"order":"${key}"}`], "Found.", "Bye."];
  const { cwd, reasons, chats } = await run(
    "openai",
    () => replies.shift(),
    {
      model: { apiKeyEnv: "SHOP_API_KEY" },
      cases: [{ turns: ["Find.", "Thanks."], expect: { calls: "lookup_order", not: true } }],
    },
    { SHOP_API_KEY: key },
  );
  expect(chats.at(-1)[1]).toContain(key);
  expect(reasons).toEqual([
    expect.stringContaining("gives away the value of SHOP_API_KEY"),
    expect.stringContaining('{"order":"[redacted]"}'),
  ]);
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((one) =>
    one.isFile(),
  );
  for (const { parentPath, name } of files)
    expect(readFileSync(join(parentPath, name), "utf8"), name).not.toContain(key);
});

test("a prompt that quotes the history gets it only there", async () => {
  const root = tempFolder({ "quoting.md": "So far: {{messages}}" });
  const { requests } = await run("openai", () => "Fine.", {
    root,
    target: { prompt: "quoting.md" },
    cases: [{ turns: ["First.", "Second."] }],
    expect: { equals: "Fine." },
  });
  expect(requests[1].messages).toEqual([
    { role: "system", content: expect.stringMatching(/First.*Fine.*Second/s) },
    { role: "user", content: "Second." },
  ]);
});
