import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { findEvaluationFiles } from "../hidden/find-evaluation-files.js";
import { loadEvaluation } from "../load-evaluation.js";

const FILES = { "a.md": "Answer.", "b.md": "Answer briefly.", "rag.md": "Use {{docs}}. {{input}}" };
const CASES = { cases: [{ input: "Hi." }], expect: { contains: "x" } };

async function load(keys, files = {}) {
  const folder = tempFolder({ ...FILES, ...files, "evaluation.yaml": { ...CASES, ...keys } });
  return (await loadEvaluation(folder)).evaluation;
}

const faultOf = (keys, files) => load(keys, files).then(String, ({ message }) => message);

const targetOf = async (target, b) =>
  (await load({ target, variants: { a: {}, b } })).variants.others[0].targets[0];

const SMALL = {
  model: "small",
  baseUrl: "https://one.example/v1",
  apiKeyEnv: "ONE_KEY",
  temperature: 0,
  prices: { input: 1, output: 2 },
};
const { prices, apiKeyEnv, ...PLAIN } = SMALL;

test.each([
  ["another prompt keeps the model", { prompt: "b.md" }, SMALL],
  ["a setting keeps the others", { model: { temperature: 1 } }, { ...SMALL, temperature: 1 }],
  ["another model loses the prices", { model: "large" }, { ...PLAIN, apiKeyEnv, model: "large" }],
  [
    "another service is not sent the key",
    { model: { baseUrl: "https://two.example/v1" } },
    { ...PLAIN, baseUrl: "https://two.example/v1" },
  ],
  [
    "another provider has its own address",
    { model: { agent: "anthropic", model: "c" } },
    { agent: "anthropic", model: "c", temperature: 0 },
  ],
  [
    "the same service keeps its key, however it is written",
    { model: { agent: "openai-responses", baseUrl: `${SMALL.baseUrl}/` } },
    { ...SMALL, agent: "openai-responses", baseUrl: `${SMALL.baseUrl}/` },
  ],
  ["null removes a key", { model: { temperature: null } }, { ...SMALL, temperature: undefined }],
])("%s, wherever the target has its model", async (_, variant, model) => {
  for (const target of [{ prompt: "a.md", model: SMALL }, { prompt: { file: "a.md", ...SMALL } }]) {
    const { file, model: found } = await targetOf(target, variant);
    expect([file, found]).toEqual([variant.prompt ?? "a.md", model]);
  }
});

test("a variant of another kind stands alone, and a block is laid over key by key", async () => {
  const http = { url: "http://localhost:1/a", body: { q: "{{input}}" }, answer: "text" };
  expect(await targetOf({ http }, { prompt: "a.md" })).toMatchObject({ kind: "prompt" });
  expect(await targetOf({ http }, { http: { url: "http://localhost:2/a" } })).toMatchObject({
    origin: { port: 2 },
    answerPointer: "/text",
  });
});

test("a judge is shown one input, whichever variant answered", async () => {
  const { cases, variants } = await load({
    target: { prompt: "a.md" },
    variants: { plain: {}, rag: { prompt: "rag.md" } },
    cases: [{ input: "Hi.", docs: "A page." }],
  });
  const [rag] = variants.others[0].cases;
  expect([cases[0].input, rag.input]).toEqual(Array(2).fill({ input: "Hi.", docs: "A page." }));
  expect(JSON.stringify(cases[0].steps)).not.toContain("A page.");
  expect(JSON.stringify(rag.steps)).toContain("A page.");
});

test("a recorded variant has its own columns, and none of another's calls", async () => {
  const calls = (name) => `"[{""name"": ""${name}""}]"`;
  const csv = `Input;Output;Tool calls;Answer B;Calls B;Answer C\nHi;a;${calls("one")};b;${calls("two")};c\n`;
  const variants = {
    a: {},
    b: { column: "answer_b", columns: { toolCalls: "calls_b" } },
    c: { column: "answer_c" },
  };
  const evaluation = await load({ target: "recorded", cases: "c.csv", variants }, { "c.csv": csv });
  const forms = [evaluation, ...evaluation.variants.others];
  const answers = forms.map(({ arms }) => arms[0].source.answers["case-1"].call);
  expect(answers.map(({ output, toolCalls }) => [output, toolCalls?.[0].name])).toEqual([
    ["a", "one"],
    ["b", "two"],
    ["c", undefined],
  ]);
  expect(forms.map(({ cases }) => cases[0].columns)).toEqual(Array(3).fill({ input: "Hi" }));
});

test("an evaluation with variants and no target is hidden from its neighbours' targets", async () => {
  const evaluation = { cases: "c.csv", variants: { a: { column: "a" }, b: { column: "b" } } };
  const folder = tempFolder({ "other.yaml": evaluation });
  expect(await findEvaluationFiles([join(folder, "other.yaml")])).toContain(join(folder, "c.csv"));
});

test("a trace that failed has failed under any of its columns", async () => {
  const attributes = Object.entries({ "input.value": "Hi", "output.value": "x", shadow: "x" }).map(
    ([key, stringValue]) => ({ key, value: { stringValue } }),
  );
  const kind = { key: "openinference.span.kind", value: { stringValue: "CHAIN" } };
  const span = {
    traceId: "a".repeat(32),
    spanId: "b".repeat(16),
    name: "chat",
    attributes: [kind, ...attributes],
    status: { code: 2 },
  };
  const { variants } = await load(
    { target: "recorded", cases: "t.json", variants: { a: {}, b: { column: "shadow" } } },
    { "t.json": JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }) },
  );
  expect(Object.values(variants.others[0].arms[0].source.answers)[0].call).toHaveProperty("stderr");
});

test("more answers than memory can hold are refused", async () => {
  const variants = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`v${n}`, {}]));
  const keys = { target: { prompt: "a.md" }, cases: "c.csv", variants };
  expect(await faultOf(keys, { "c.csv": `input\n${"Hi\n".repeat(15_001)}` })).toContain(
    "limit of 300,000",
  );
});

const RECORDED = { target: "recorded", cases: [{ output: "x", other: "y" }, { output: "x" }] };

test.each([
  [{ variants: { a: {} } }, "must give 2 to 20 variants"],
  [{ variants: ["a", "b"] }, "must give 2 to 20 variants"],
  [{ variants: { a: {}, 70: {} } }, "write v70"],
  [{ variants: { a: {}, b: "b.md" } }, "variants.b: must hold the keys of target that differ"],
  [{ variants: { a: {}, b: { promt: "b.md" } } }, /variants\.b\.promt: unknown key.*prompt/],
  [{ variants: { a: {}, b: { prompt: "no.md" } } }, "variants.b.prompt: no.md does not exist"],
  [{ ...RECORDED, variants: { a: {}, b: {} } }, "has the same answers as a"],
  [{ ...RECORDED, variants: { a: {}, b: { column: "othr" } } }, "no case has othr"],
  [{ ...RECORDED, variants: { a: {}, b: { column: "other" } } }, "has no other"],
  [
    { ...RECORDED, variants: { a: {}, b: { column: "other", columns: { input: "other" } } } },
    "is no part of an answer",
  ],
  [
    {
      preferences: {
        p: { question: "?", labels: [{ input: "a", first: "b", second: "c", better: "first" }] },
      },
    },
    "add at least two variants",
  ],
])("%j is refused", async (keys, message) => {
  expect(await faultOf({ target: { prompt: "a.md" }, ...keys })).toMatch(message);
});
