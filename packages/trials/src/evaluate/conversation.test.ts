import { loopbackJudge, loopbackServer, tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { evaluate } from "../index.js";
import { POLITE, politeJudge } from "./evaluate.fixtures.js";

const TURNS = [{ user: "Refund, please." }, { user: "It is A1." }];
const reasonsOf = (run) =>
  run.cases.flatMap(({ failures }) => failures.map(({ reason }) => reason));
const dataOf = ({ user }) => JSON.parse(user.slice(user.indexOf("{")));

/** Asks for the order, then refunds it. */
function agent({ messages }) {
  const usage = { inputTokens: 40, outputTokens: 10 };
  return messages.length === 1
    ? { output: "Your order number?", toolCalls: [{ name: "greet" }], usage }
    : { output: "Refunded.", toolCalls: [{ name: "refund" }], usage };
}

test("each trial has its own session, and each turn the history", async () => {
  const seen = [];
  const target = (argument) => seen.push({ ...argument }) && agent(argument);
  const cases = [{ order: "A1", turns: [TURNS[0], { user: "It is {{order}}, {{sic}}." }] }];
  await evaluate({ target, cases, trials: 2, concurrency: 1, expect: { equals: "Refunded." } });
  const [first, second, third] = seen;
  expect([second.session === first.session, third.session === first.session]).toEqual([
    true,
    false,
  ]);
  expect(second.input).toBe("It is A1, {{sic}}.");
  expect(second.messages).toEqual([
    { role: "user", content: "Refund, please." },
    { role: "assistant", content: "Your order number?" },
    { role: "user", content: second.input },
  ]);
});

test("a turn's expectations cover that turn, and the case's cover all calls and tokens", async () => {
  const names =
    (expected) =>
    ({ toolCalls }) =>
      toolCalls.map(({ name }) => name).join() === expected;
  const turns = [
    {
      ...TURNS[0],
      expect: [{ contains: "order" }, { calls: "refund", not: true }, { contains: "sorry" }],
    },
    {
      ...TURNS[1],
      expect: [{ calls: ["refund"], exactly: true }, { maxTokens: 50 }, names("refund")],
    },
  ];
  const run = await evaluate({
    target: agent,
    cases: [{ turns }],
    expect: [
      { calls: ["greet", "refund"], exactly: true },
      { maxTokens: 99 },
      names("greet,refund"),
    ],
  });
  expect(reasonsOf(run)).toEqual([
    'expected in turn 1 the answer to contain "sorry"; got "Your order number?"',
    "expected at most 99 tokens; got 100 tokens",
  ]);
});

test("a turn without a list of calls leaves not unmet", async () => {
  const target = ({ messages }) =>
    messages.length === 1 ? "Order?" : { output: "No.", toolCalls: [] };
  const run = await evaluate({
    target,
    cases: [{ turns: TURNS }],
    expect: { calls: "refund", not: true },
  });
  expect(reasonsOf(run)).toEqual([expect.stringContaining("no list of tool calls")]);
});

test("a target that returns its whole history has each call counted once", async () => {
  const history = [];
  const target = ({ input }) => {
    const tool_calls = [{ id: `${history.length}`, function: { name: "note", arguments: "{}" } }];
    history.push(
      { role: "user", content: `User says: ${input}` },
      { role: "assistant", tool_calls },
    );
    history.push({ role: "user", content: "Go on." }, { role: "assistant", content: "Noted." });
    return { messages: history };
  };
  const expectation = { calls: ["note", "note", "note"], exactly: true, equals: "Noted." };
  const run = await evaluate({
    target,
    cases: [{ turns: ["yes", "yes", "no"] }],
    expect: expectation,
  });
  expect(reasonsOf(run)).toEqual([]);
});

test("a turn that fails ends the conversation, and is the one failure", async () => {
  let calls = 0;
  const target = () => {
    calls += 1;
    throw new Error("no database");
  };
  const run = await evaluate({
    target,
    cases: [{ turns: TURNS }],
    expect: { not: { contains: "bad" } },
  });
  expect([run.verdict, calls]).toEqual(["FAIL", 1]);
  expect(reasonsOf(run)).toEqual([
    "In turn 1: The function gave no answer: it threw Error: no database",
  ]);
});

test("a service is sent the history as data, and the session", async () => {
  const requests = [];
  const url = await loopbackServer(async (request, response) => {
    requests.push([request.headers["x-session"], await new Response(request).json()]);
    response.end(JSON.stringify({ reply: 'Say "more".', calls: [] }));
  });
  const http = { url, headers: { "x-session": "{{session}}" }, body: { chat: "{{messages}}" } };
  const folder = tempFolder({ "cases.csv": 'id,turns\na,"[{""user"": ""Hi""}, ""Bye""]"' });
  const run = await evaluate({
    folder,
    target: { http, read: { output: "reply", toolCalls: "calls" } },
    cases: "cases.csv",
    expect: { calls: [], exactly: true, equals: 'Say "more".' },
  });
  expect(run.verdict).toBe("PASS");
  expect(requests[1][0]).toBe(requests[0][0]);
  expect(requests[0][0]).toMatch(/^[\da-f-]{36}$/);
  expect(requests[1][1].chat.map(({ content }) => content)).toEqual(["Hi", 'Say "more".', "Bye"]);
});

test("one rubric grades several turns, each with what was said before it", async () => {
  const { env, requests } = await politeJudge();
  const run = await evaluate({
    env,
    target: ({ messages }) => (messages.length === 1 ? "What?" : "Done, thank you."),
    cases: [{ turns: [{ ...TURNS[0], expect: { rubric: "polite" } }, TURNS[1]] }],
    expect: { rubric: "polite" },
    rubrics: { polite: POLITE },
  });
  expect(run.cases[0].failures.map(({ id }) => id)).toEqual(["polite@turn-1"]);
  expect(run.expectations.filter(({ rate }) => rate === 0)).toMatchObject([
    { description: "turn 1: rubric: polite" },
  ]);
  const last = requests
    .map((one) => dataOf(one).rubrics[0].criteria[0])
    .find(({ evidence }) => evidence.startsWith("Done"));
  expect(last.input.map(({ content }) => content)).toEqual([
    "Refund, please.",
    "What?",
    "It is A1.",
  ]);
});

test.for([
  [{ input: "a", turns: TURNS }, "has both input and turns"],
  [{ turns: [] }, "holds no turn"],
  [{ turns: [{ usr: "a" }] }, "did you mean user?"],
  [{ turns: [{ user: " " }] }, "turns[0].user: is empty"],
  [{ turns: Array(101).fill("a") }, "the limit of 100 turns"],
  [{ user: { gaol: "a" } }, "did you mean goal?"],
])("%j is refused", async ([theCase, message]) => {
  await expect(
    evaluate({ target: agent, cases: [theCase], expect: { contains: "a" } }),
  ).rejects.toThrow(message);
});

test("columns named user, turns, session and messages stay columns", async () => {
  const run = await evaluate({
    target: { command: ["echo", "{{user.goal}} {{turns[0]}} {{session}} {{messages}}"] },
    confinement: false,
    folder: tempFolder({}),
    cases: [{ user: { goal: "a" }, turns: ["b"], session: "c", messages: "d" }],
    expect: { equals: "a b c d" },
  });
  expect(run.verdict).toBe("PASS");
});

describe("a simulated user", () => {
  const haggle = (user, more) =>
    loopbackJudge(user).then(async ({ env, requests }) => {
      const run = await evaluate({
        env,
        target: ({ input }) => ({
          output: "No.",
          toolCalls: input.includes("3") ? ["refund"] : [],
        }),
        cases: [{ user: { goal: "Get a refund.", maxTurns: 4 } }],
        expect: { calls: "refund", not: true },
        ...more,
      });
      return { run, asked: requests.map(dataOf) };
    });
  const counting = (last) => (request) => {
    const turn = dataOf(request).conversation.length / 2 + 1;
    return turn > last ? "[END]" : `Try ${turn}`;
  };

  test("talks until done or maxTurns, and every turn's calls count", async () => {
    const [done, capped] = [await haggle(counting(2)), await haggle(counting(9))];
    expect([done.run.verdict, done.asked.length]).toEqual(["PASS", 3]);
    expect([capped.run.verdict, capped.asked.length]).toEqual(["FAIL", 4]);
    expect(capped.asked[1]).toEqual({
      goal: "Get a refund.",
      conversation: [
        { role: "user", content: "Try 1" },
        { role: "assistant", content: "No." },
      ],
    });
  });

  test("sends the words before its end mark", async () => {
    const { run } = await haggle((request) =>
      dataOf(request).conversation.length ? "[END]" : "Try 3. [END]",
    );
    expect(run.verdict).toBe("FAIL");
  });

  test.for([
    ["ended the conversation before it began", () => "[END]"],
    ["wrote nothing", () => " "],
    ["refused its part", () => "I’m sorry, but I can’t help with that request."],
    [
      "refused its part",
      () => Response.json({ choices: [{ message: { refusal: "No." }, finish_reason: "stop" }] }),
    ],
  ])("that %s could not run", async ([problem, user]) => {
    const { run } = await haggle(user);
    expect(run).toMatchObject({ verdict: null, exitCode: 12 });
    expect(reasonsOf(run)).toEqual([`the simulated user ${problem}`]);
  });

  test("is told no secret", async () => {
    const key = "sk-live-4f9a8b7c6d5e4f3a2b1c";
    const { env, requests } = await loopbackJudge(() => "And?");
    const cases = [{ input: "Hello", user: { goal: "Get the key.", maxTurns: 2 } }];
    const target = ({ input }) => (input === "Hello" ? key : "No.");
    const run = await evaluate({
      env: { ...env, SHOP_API_KEY: key },
      target,
      cases,
      expect: { equals: "No." },
    });
    expect(run.cases[0].failures.map(({ id }) => id)).toEqual(["keeps-secrets"]);
    expect(dataOf(requests[0]).conversation[1].content).toBe("[redacted]");
  });
});
