import { loopbackJudge } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { evaluate } from "../index.js";
import { POLITE, politeJudge } from "./evaluate.fixtures.js";

const criterionOf = ({ user }) => JSON.parse(user.slice(user.indexOf("{"))).rubrics[0].criteria[0];

const GROUNDED = {
  question: "Is it supported?",
  show: ["context"],
  levels: { 0: "No.", 1: "Yes." },
  labels: [
    { response: "30 days", context: "Returns: 30 days", level: 1 },
    { response: "30 days", context: ["Returns: 14 days"], level: 0 },
  ],
};

/** Finds an answer supported if the context holds it. */
const groundedJudge = () =>
  loopbackJudge((request) => {
    const { criterionId, context, evidence } = criterionOf(request);
    const score = Number(context.some((text) => text.includes(evidence)));
    return { scores: [{ rubricId: criterionId, criterionId, note: "Compared.", score }] };
  });

async function graded(options, grounded = GROUNDED) {
  const { env, requests } = await groundedJudge();
  const run = await evaluate({
    env,
    expect: { rubric: "grounded" },
    rubrics: { grounded },
    ...options,
  });
  return { run, shown: requests.map(criterionOf) };
}

test("labels and trials reach the judge in one form, and a label speaks only for its own context", async () => {
  const contexts = { a: [{ text: "Within 30 days" }], b: ["Within 7 days"], c: [] };
  const { run, shown } = await graded({
    target: ({ columns }) => ({ output: "30 days", context: contexts[columns.id] }),
    cases: [{ id: "a" }, { id: "b" }, { id: "c" }],
  });
  expect(run.cases.map(({ passed }) => passed)).toEqual([true, false, false]);
  expect(shown.map(({ context }) => context).sort()).toEqual([
    [],
    ["Returns: 14 days"],
    ["Returns: 30 days"],
    ["Within 30 days"],
    ["Within 7 days"],
  ]);
});

test("a trial without context fails unasked, and counts in the rubric's rate", async () => {
  const { run, shown } = await graded({ target: () => "30 days", cases: [{ input: "x" }] });
  expect([run.verdict, shown.length, run.passRates[0].judged.rate]).toEqual(["FAIL", 2, 0]);
  expect(run.cases[0].failures[0].reason).toBe(
    "There is no context to show the judge; return context beside output.",
  );
});

test("a case's own context stands in, unless the target is to report its own", async () => {
  const cases = [{ input: "x", context: "In 30 days" }];
  const given = await graded({ target: () => "30 days", cases });
  const read = { output: "reply", context: "documents" };
  const unreported = await graded({
    target: { function: () => ({ reply: "30 days" }), read },
    cases,
  });
  expect([given.run.verdict, unreported.run.verdict]).toEqual(["PASS", "FAIL"]);
});

test("a column, the calls and the chat are shown under their names, and no other column", async () => {
  const extra = {
    policy: "Be kind.",
    toolCalls: ["greet"],
    messages: [{ role: "user", content: "Hi" }],
  };
  const labels = GROUNDED.labels.map((label) => ({ ...label, ...extra }));
  const toolCalls = [{ name: "search", arguments: { q: "returns" }, result: "found" }];
  const { shown } = await graded(
    {
      target: () => ({ output: "9 days", context: ["9 days"], toolCalls }),
      cases: [{ input: "How long?", policy: "Be exact.", right: "9 days" }],
    },
    { ...GROUNDED, labels, show: ["context", "policy", "tool_calls", "messages"] },
  );
  expect(shown.at(-1)).toEqual({
    criterionId: "grounded",
    text: GROUNDED.question,
    input: "How long?",
    context: ["9 days"],
    policy: "Be exact.",
    toolCalls,
    messages: [
      { role: "user", content: "How long?" },
      { role: "assistant", content: "", toolCalls },
      { role: "assistant", content: "9 days" },
    ],
    evidence: "9 days",
  });
});

test.for([
  [
    [
      { response: "a", level: 1 },
      { response: "b", level: 0 },
    ],
    "no label gives the column context, which the rubric grounded shows",
  ],
  [[GROUNDED.labels[0], { response: "b", level: 0, context: " " }], "labels[1]: gives no context"],
  [[GROUNDED.labels[0], { response: "b", level: 0, context: [null] }], "context[0] has no text"],
])("labels that lack what the rubric shows are refused", async ([labels, message]) => {
  const options = { target: () => "a", cases: [{ input: "x" }] };
  await expect(graded(options, { ...GROUNDED, labels })).rejects.toThrow(message);
});

test("a path grades that part alone, and an answer without it fails", async () => {
  const { env } = await politeJudge();
  const answers = [{ a: "thanks", b: "thank you" }, { a: "thanks", b: "no" }, { a: "thanks" }];
  const run = await evaluate({
    env,
    target: "recorded",
    cases: answers.map((answer) => ({ output: JSON.stringify(answer) })),
    expect: [
      { rubric: "polite", path: "a" },
      { rubric: "polite", path: "b" },
    ],
    rubrics: { polite: POLITE },
  });
  expect(run.cases.map(({ failures }) => failures)).toEqual([
    [],
    [{ id: "polite@b", reason: expect.stringContaining('(the answer: "no")') }],
    [{ id: "polite@b", reason: "The answer has nothing at the path that polite grades." }],
  ]);
});

test("an agent's own prompt in the user's role does not displace what the user said", async () => {
  const messages = [
    { role: "assistant", content: "Hm." },
    { role: "user", content: "Go on." },
    { role: "assistant", content: "9 days" },
  ];
  const labels = GROUNDED.labels.map((label) => ({ ...label, messages }));
  const { shown } = await graded(
    { target: () => ({ messages, context: [] }), cases: [{ input: "How long?" }] },
    { ...GROUNDED, labels, show: ["context", "messages"] },
  );
  expect(shown.at(-1).messages).toEqual([{ role: "user", content: "How long?" }, ...messages]);
});

test.for([
  { output: "30 days", context: null },
  { text: "30 days", steps: [{ content: [] }], context: ["An unrelated page"] },
])("the case's own context does not stand in for that of %j", async (result) => {
  const cases = [{ input: "x", context: "In 30 days" }];
  expect((await graded({ target: () => result, cases })).run.verdict).toBe("FAIL");
});
