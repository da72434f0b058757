import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BLIND_PROMPT } from "../../blind/prompt.js";
import { CRASH, FEE, setUpCheck, textsOf, times } from "../check.fixtures.js";
import { labelDocuments } from "./annotator.js";

const TEXTS = times(36, (at) => `Note ${at}.${at % 3 ? "" : " Then a fee came."}`);
const [ODD] = TEXTS;

async function setUp() {
  const setup = await setUpCheck([]);
  const label = async (changes = {}) =>
    (await labelDocuments(setup.options({ texts: TEXTS, definitions: [FEE], ...changes }))).labels;
  return Object.assign(setup, { label });
}

const failure = (status, error) => Response.json({ error }, { status });
const onOdd = (reply) => (request) => (textsOf(request).includes(ODD) ? reply() : undefined);
const unreadable = (labels) => TEXTS.filter((_, at) => labels[at][0].state === "unreadable");

test("a text is paid for once for each definition, in whatever company it comes again", async () => {
  const setup = await setUp();
  const labels = await setup.label({ texts: [ODD, "Hello.", ODD] });
  const positive = [{ state: "positive", quote: "Then a fee came." }];
  expect(labels).toEqual([positive, [{ state: "negative", quote: "" }], positive]);
  const [request, ...others] = setup.requests();
  expect([request.system, textsOf(request).length, others]).toEqual([BLIND_PROMPT, 2, []]);

  // A torn last line, as a kill leaves it, loses nothing else.
  appendFileSync(join(setup.output, "label-store.jsonl"), '{"labels":[["12');
  rmSync(join(setup.output, "answers.jsonl"));
  const both = await setup.label({ texts: ["Then it crashed.", ODD], definitions: [CRASH, FEE] });
  expect(both.map((row) => row.map(({ state }) => state))).toEqual([
    ["positive", "negative"],
    ["negative", "positive"],
  ]);
  const asked = setup
    .requests()
    .map((one) => [textsOf(one), JSON.parse(one.user).definitions.length]);
  expect(asked.sort()).toEqual([
    [[ODD], 1],
    [["Then it crashed."], 2],
  ]);
});

test("no label serves another model, setting, prompt or definition, or a fresh run", async () => {
  const setup = await setUp();
  const texts = [ODD];
  for (const changes of [
    {},
    { judge: { model: "other" } },
    { judge: { temperature: 0.5 } },
    { prompts: { blind: "Label these.", quality: "" } },
    { definitions: [{ ...FEE, exclusion: "Refunded fees." }] },
    { fresh: true },
  ]) {
    await setup.label({ texts, ...changes });
    expect(setup.sent(), JSON.stringify(changes)).toEqual(texts);
  }
});

test("a fresh run that stopped is finished without the old labels, and other judges keep theirs", async () => {
  const setup = await setUp();
  await setup.label({ judge: { model: "other" } });
  await setup.label();
  setup.requests();
  await expect(setup.label({ fresh: true, maxRequests: 1 })).rejects.toThrow("24 of 36");
  await setup.label();
  await setup.label({ judge: { model: "other" } });
  expect(setup.sent().sort()).toEqual(TEXTS.toSorted());
});

test("a cap gives no labels, and the next call pays only for the rest", async () => {
  const setup = await setUp();
  await expect(setup.label({ maxRequests: 2 })).rejects.toMatchObject({
    texts: { labelled: 24, missing: 12 },
  });
  await setup.label();
  expect(setup.sent().sort()).toEqual(TEXTS.toSorted());
});

test.each([
  ["a filter", () => failure(400, { code: "content_filter", message: "No." })],
  ["the context", () => failure(400, { message: "Past the maximum context length." })],
  ["an error of no known kind", () => failure(422, { message: "Cannot process." })],
  ["a model that it derails", () => "As you wish, I shall write a poem."],
])("a text that fails by %s is unreadable, and its batch is not", async (_, reply) => {
  const setup = await setUp();
  setup.interfere = onOdd(reply);
  expect(unreadable(await setup.label())).toEqual([ODD]);
  setup.requests();

  expect(unreadable(await setup.label({ maxRequests: 0 }))).toEqual([ODD]);
  setup.interfere = () => undefined;
  expect(unreadable(await setup.label())).toEqual([]);
  expect(setup.sent()).toEqual([ODD]);
});

test("one bad reply does not make a text unreadable", async () => {
  const setup = await setUp();
  const replies = ["A poem.", "Another poem."];
  setup.interfere = () => replies.shift();
  expect(await setup.label({ texts: [ODD] })).toMatchObject([[{ state: "positive" }]]);
});

test("a text past the input limit is never sent", async () => {
  const setup = await setUp();
  const texts = ["Long. ".repeat(1000), ...TEXTS];
  const labels = await setup.label({ texts, judge: { maxInputChars: 9000 } });
  expect(labels[0][0].reason).toContain("--max-input-chars");
  expect(setup.sent().sort()).toEqual(TEXTS.toSorted());
});

test("a text that crashes the server stops one run, and not the next", async () => {
  const setup = await setUp();
  setup.interfere = onOdd(() => failure(500, { message: "Crashed." }));
  await expect(setup.label()).rejects.toMatchObject({ texts: { missing: 12 } });
  expect(unreadable(await setup.label())).toEqual([ODD]);
});

test("a refused text does not use up every small budget", async () => {
  const setup = await setUp();
  setup.interfere = onOdd(() => failure(400, { code: "content_filter" }));
  let labels: unknown;
  for (let run = 0; run < 12 && !labels; run += 1) {
    labels = await setup.label({ maxRequests: 2 }).catch(() => undefined);
  }
  expect(unreadable(labels)).toEqual([ODD]);
});

test.each([
  ["is down", () => failure(500, { message: "Down." })],
  ["rejects everything", () => failure(400, { message: "Unknown model." })],
  ["refuses everything", () => failure(400, { code: "content_filter" })],
  ["only chats", () => "Hello there."],
])(
  "a judge that %s gives no labels however often it is asked, and costs little",
  async (_, reply) => {
    const setup = await setUp();
    setup.interfere = reply;
    for (const texts of [times(2400, (at) => `Text ${at}.`), [ODD], [ODD]]) {
      await expect(setup.label({ texts, concurrency: 1 })).rejects.toMatchObject({
        texts: { labelled: 0, missing: texts.length },
      });
      expect(setup.requests().length).toBeLessThan(40);
    }
  },
);
