import { readFileSync } from "node:fs";
import { join } from "node:path";
import { headlessBrowser, loopbackJudge, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

const open = headlessBrowser();
const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const dataOf = ({ user }) => JSON.parse(user.slice(user.indexOf("{")));
const KEY = "sk-live-4f9a8b7c6d5e4f3a2b1c";

/** Asks for the order, and refunds it without a look-up. */
const AGENT = `
const said = process.argv[2];
const order = /A\\d/.exec(said)?.[0];
const result = { note: "refunded in full. ".repeat(20), key: process.env.SHOP_API_KEY };
console.log(JSON.stringify({
  reply: order ? "Refunded within 90 days." : "Your order number?",
  calls: order ? [{ name: "refund", arguments: { order }, result }] : [],
  documents: ["Returns: 30 days"],
  usage: { input_tokens: 40, output_tokens: 10 },
}));`;

const LIVE = {
  target: {
    command: ["node", "agent.mjs", "{{input}}"],
    read: { output: "reply", toolCalls: "calls", context: "documents", usage: "usage" },
  },
  confinement: false,
  cases: [{ id: "c", topic: "returns", turns: ["My money back, please.", "It is A1."] }],
  expect: [{ calls: ["look_up", "refund"] }, { rubric: "grounded" }],
  rubrics: {
    grounded: {
      question: "Is what it says of {{topic}} supported?",
      show: ["context"],
      levels: { 0: "No.", 1: "Yes." },
      labels: [
        { topic: "delivery", response: "2 days", context: "Delivery: 2 days", level: 1 },
        { topic: "delivery", response: "90 days", context: "Delivery: 2 days", level: 0 },
      ],
    },
  },
};

/** The model plays a user who says one thing, and a judge who believes all but 90 days. */
async function run(evaluation, files = {}) {
  const { env } = await loopbackJudge((request) => {
    const { conversation, rubrics } = dataOf(request);
    if (conversation) return conversation.length > 2 ? "[END]" : "Try A2.";
    const { criterionId, evidence } = rubrics[0].criteria[0];
    const score = Number(!evidence.includes("90"));
    return { scores: [{ rubricId: criterionId, criterionId, note: "Compared.", score }] };
  });
  const cwd = tempFolder({ "evaluation.yaml": evaluation, "agent.mjs": AGENT, ...files });
  const { stdout, stderr } = await teaEvaluate(["run", "--json"], {
    cwd,
    env: { ...env, SHOP_API_KEY: KEY },
  });
  const { runDirectory } = JSON.parse(stdout);
  expect(runDirectory, stderr).toBeDefined();
  const paths = ["report.html", "summary.md", "junit.xml"].map((one) => join(runDirectory, one));
  const [html, summary, junit] = paths.map((path) => readFileSync(path, "utf8"));
  return { path: paths[0], html, summary, junit, all: html + summary + junit + stdout + stderr };
}

async function openCase(context, { path }, options) {
  const page = await open(context, path, options);
  const row = page.locator(".rows > details").first();
  await row.locator("summary").first().click();
  return { page, row };
}

const recorded = (cases, expectation) =>
  run(
    { target: "recorded", cases: "cases.jsonl", expect: expectation },
    { "cases.jsonl": cases.map((one) => JSON.stringify(one)).join("\n") },
  );

test("a conversation shows its turns, the calls beside those expected, and what the judge saw", async (context) => {
  const report = await run({ ...LIVE, trials: 2 });
  const { page, row } = await openCase(context, report, { viewport: { width: 360, height: 700 } });
  const text = await row.innerText();
  expect(text).toMatch(
    /Expected, in this order\s+look_up\s+refund\s+Calls made\s+refund\(\{"order":"A1"\}\)/,
  );
  expect(text).toMatch(
    /User turn 1\s+My money back, please.\s+Assistant.*Your order number\?.*User turn 2\s+It is A1.\s+Assistant\s+Context 1 passage: Returns: 30 days\s+Tool call refund.*Refunded within 90 days/s,
  );
  // Trials that differ only in their time are still shown once.
  expect(text).toMatch(/Trials 1, 2.*Trial 2: .*, 100 tokens \(80 in, 20 out\)/s);
  const fold = async (label) => {
    const one = row.locator("details.fold", { hasText: label });
    await one.locator("summary").click();
    return one.innerText();
  };
  expect(await fold("Tool call")).toMatch(/Result.*(refunded in full. ){20}/s);
  expect(await fold("Shown to the judge")).toMatch(
    /says of returns supported\?.*user: It is A1.\s+context\s+\[1\] Returns: 30 days\s+Response\s+Refunded/s,
  );
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);

  await page.locator("confusion-matrix button").first().click();
  expect(await page.locator("confusion-matrix").innerText()).toContain("90 days");
  expect(report.html).toMatch(/says of delivery supported.*\[1\] Delivery: 2 days/s);
  expect(report.junit).toContain("expected calls to look_up, then refund; got refund(");
});

test("a simulated user is named as one, beside its goal", async (context) => {
  const cases = [
    { topic: "returns", input: "Hello", user: { goal: "Get a refund.", maxTurns: 3 } },
  ];
  const { row } = await openCase(context, await run({ ...LIVE, cases }));
  expect(await row.innerText()).toMatch(
    /User's goal\s+Get a refund.\s+User turn 1\s+Hello.*Simulated user turn 2\s+Try A2/s,
  );
});

test("a secret is redacted from a turn, a call, an expected call and a group", async () => {
  const { all, html } = await run({
    ...LIVE,
    target: { ...LIVE.target, env: ["SHOP_API_KEY"] },
    groupBy: "topic",
    cases: [{ topic: KEY, turns: [`I am ${KEY}`, "It is A1."] }],
    expect: [{ calls: { name: "refund", arguments: { key: KEY } } }, { rubric: "grounded" }],
  });
  expect(html).toContain("I am [redacted]");
  expect(all).not.toContain(KEY.slice(8));
});

test("nothing of a held-out conversation shows", async () => {
  const cases = [...LIVE.cases, { topic: "returns", user: { goal: "Haggle.", maxTurns: 2 } }];
  const { all } = await run({ ...LIVE, cases, heldOut: true });
  expect(all).toContain("0 of 2 cases passed");
  expect(all).not.toMatch(
    /money back|order number|Haggle|Try A2|look_up|\d days|delivery|returns/i,
  );
});

test("a recorded chat stays text, and its middle is folded", async (context) => {
  const markup = "</script><img src=x>";
  const call = { name: "find", arguments: { [markup]: markup }, result: markup };
  const messages = [
    { role: "system", content: markup },
    ...times(40, (n) => ({ role: n % 2 ? "assistant" : "user", content: `${markup} ${n}.` })),
  ];
  const cases = [{ messages, context: [markup], toolCalls: [call], durationMs: 2300 }];
  const { page, row } = await openCase(context, await recorded(cases, { calls: "other" }));
  expect(await page.locator("img").count()).toBe(0);
  const text = await row.innerText();
  expect(text).toMatch(
    /System\s+Prompt.*x> 0\..*in between.*Tool call find.*x> 39\.\s+Took\s+2.3s/s,
  );
  expect(text).not.toContain("x> 20.");
  await row.getByText("The messages in between").click();
  expect(await row.innerText()).toContain("x> 20.");
});

test("long transcripts leave the page small, and failures have theirs", async () => {
  const toolCalls = times(250, (n) => ({ name: `step_${n}`, arguments: null }));
  const cases = times(600, (n) => ({ input: `q${n}`, output: n < 599 ? "fine" : "no", toolCalls }));
  const { html } = await recorded(cases, { equals: "fine" });
  expect(html.length).toBeLessThan(7_000_000);
  expect(html).toMatch(/q599.*?step_99<.*?50 more are left out.*?step_150</s);
  expect(html).toContain("this page is full");
});
