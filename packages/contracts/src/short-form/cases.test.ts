import { describe, expect, test } from "vitest";
import { casesOf, refusalOf } from "./load.fixtures.js";

const FROM_FILE = { target: { command: "cat" }, cases: "c.txt", expect: { contains: "ok" } };
const RECORDED = { ...FROM_FILE, target: "recorded" };
const inputsOf = async (content, evaluation = FROM_FILE) =>
  (await casesOf(evaluation, { "c.txt": content })).map(({ input }) => input);

describe("no row is lost", () => {
  test.each([
    ['input,note\na,\n"b\nid,input,output\nc",\n', ["a", "b\nid,input,output\nc"]],
    ['input\na\n"b\n| id | input |\n| 1 | 2 |"\n', ["a", "b\n| id | input |\n| 1 | 2 |"]],
    ["input,note\na,b\nid,input\n", ["a", "id"]],
    ['input\na\n""\n" "\n\nb\n', ["a", "", " ", "b"]],
    ["Refunds, spring\ninput,note\na,b\n", ["a"]],
    ["Input\n\nid,input\n1,a\n", ["a"]],
    ["Input,spring\n,\nid,input\n1,a\n", ["a"]],
    ["Saved,2031-05-04\ninput,note\na,b\n", ["a"]],
    ['"Net, in\neuros",input\n1,a\n', ["a"]],
    ['input,note\n5" nail,"a\nb"\n', ['5" nail']],
  ])("%j", async (content, inputs) => {
    expect(await inputsOf(content)).toEqual(inputs);
  });

  test.each([
    ['question,note\na,"b\n| input | output |\n| 1 | 2 |"', /c.txt:1: .*no column input/],
    ["apples,1\nbeans,2\ninput,note\npears,3", /c.txt:1: .*header is on line 3/],
    ['input,note\n"a,1\nb,2\n"c",3', /c.txt:2: .*closing quote/],
    ['{"input":"a","input":"b"}', /c.txt:1: .*key input twice/],
    ['{"input":"a"}\n{"input":[{"n":1,"\\u006e":2}]}', /c.txt:2: .*key n twice/],
    ['[{"input":"a"},\n{"input":"a","INPUT":"b"}]', /c.txt:2: .*key input twice/],
    ['input,expect\na,"{""contains"":""a"",""contains"":""b""}"', /c.txt:2: .*key contains twice/],
  ])("%j is refused", async (content, message) => {
    expect(await refusalOf(FROM_FILE, { "c.txt": content })).toMatch(message);
  });

  test("a blank line among recorded answers may be one, but not after them", async () => {
    expect(await refusalOf(RECORDED, { "c.txt": "output\nok\n\nok" })).toMatch(/:3: .*is blank/);
    expect(await casesOf(RECORDED, { "c.txt": 'output\n""\nok\n\n\n' })).toHaveLength(2);
  });

  test("an input that repeats a key is only text to a command", async () => {
    expect(await inputsOf('input\n{"a":1,"a":2}')).toEqual(['{"a":1,"a":2}']);
  });

  test.each([
    ["{ input: a, Input: b }", /twice, as input and Input/],
    ['{ input: { 1: a, "1": b } }', /keys must be unique/],
  ])("inline, %s is refused", async (row, message) => {
    const yaml = `target: { command: cat }\nexpect: { equals: a }\ncases: [${row}]`;
    expect(await refusalOf(yaml)).toMatch(message);
  });

  test("YAML's merge key still shares settings", async () => {
    const yaml = `target: { command: cat }\ncases:\n- &a { input: a, expect: { equals: a } }\n- { <<: *a, input: b }`;
    expect((await casesOf(yaml)).map(({ input }) => input)).toEqual(["a", "b"]);
  });
});

describe("no column of checks is passed over", () => {
  test.each([
    "__expected",
    "__expected2",
    "__prefix",
    "Expect 2",
    "assertions",
    "contains",
    "must_not_contain",
    "llm-rubric",
  ])("%s", async (name) => {
    const files = { "c.txt": `input,${name}\na,\nb,refund` };
    expect(await refusalOf(FROM_FILE, files)).toMatch(new RegExp(`^c.txt:3: .*reads ${name};`));
    const reading = { ...FROM_FILE, expect: { equals: `{{${name}}}` } };
    expect(await casesOf(reading, files)).toHaveLength(2);
  });

  test("other columns are notes", async () => {
    expect(await inputsOf("input,expected,status,match\na,b,c,d")).toEqual(["a"]);
  });
});

describe("a rubric's columns", () => {
  const labels = [0, 1].map((level) => ({
    response: `r${level}`,
    level,
    trip: { to: "x" },
    Tone: "y",
  }));
  const evaluation = (question) => ({
    ...RECORDED,
    expect: { rubric: "fits", minimumPassRate: 0.8 },
    rubrics: { fits: { question, levels: { 0: "No.", 1: "It is {{Tone}}." }, labels: "l.json" } },
  });
  const files = (row) => ({ "c.txt": row, "l.json": labels });

  test("are kept with the case, and no others", async () => {
    const row = '{"output":"a","trip":{"to":7.50},"tone":"dry","answer":"secret"}';
    const [{ rubricColumns, expectations }] = await casesOf(
      evaluation("To {{trip.to}}?"),
      files(row),
    );
    expect(rubricColumns).toEqual({ "trip.to": "7.50", Tone: "dry" });
    expect(expectations).toMatchObject([{ id: "fits", minimumPassRate: 0.8 }]);
  });

  test.each([
    [
      "To {{trip.to}}?",
      '{"output":"a","trip":{},"tone":"dry"}',
      /no case gives the column trip.to/,
    ],
    ["Fit?", '{"output":"a","tone":" "}', /c.txt:1: .*Tone is empty/],
    ["To {trip}?", '{"output":"a","trip":"Rome","tone":"dry"}', /write \{\{trip\}\}/],
  ])("%s is refused with %s", async (question, row, message) => {
    expect(await refusalOf(evaluation(question), files(row))).toMatch(message);
  });
});

test("a description is filled, and a shared expectation keeps its unfilled one", async () => {
  const expectations = [
    { contains: "{{city}}", description: "names {{city}}", minimumPassRate: 0.5 },
    { path: "{{city}}", equals: "{{city}}", not: true },
  ];
  const [one] = await casesOf(
    { ...RECORDED, expect: expectations },
    { "c.txt": "output,city\na,Rome" },
  );
  expect(one.expectations).toMatchObject([
    { description: "names Rome", template: "names {{city}}", minimumPassRate: 0.5 },
    { description: 'Rome not equals: "Rome"', template: '{{city}} not equals: "{{city}}"' },
  ]);
});

describe("a case keeps its columns", () => {
  const columnsOf = async (...given) => (await casesOf(...given)).map(({ columns }) => columns);

  test("as text from CSV, without a recorded output", async () => {
    expect(await columnsOf(RECORDED, { "c.txt": "Order No,limit,output\n007,100,yes" })).toEqual([
      { "Order No": "007", limit: "100" },
    ]);
  });

  test("with their types from JSON, unless a number would lose digits", async () => {
    const row = '{"output":"yes","price":1.10,"order":{"no":9007199254740993},"note":null}';
    expect(await columnsOf(RECORDED, { "c.txt": row })).toEqual([
      { price: 1.1, order: { no: "9007199254740993" }, note: null },
    ]);
  });

  test("with their types from YAML, without its expectations", async () => {
    const yaml = `target: { command: "echo {{zip}} {{ok}}" }
cases: [{ id: a, zip: 007, ok: True, input: [.50], expect: { contains: "{{input[0]}}" } }]`;
    expect(await columnsOf(yaml)).toEqual([{ id: "a", zip: "007", ok: true, input: [0.5] }]);
  });
});

test("a list of right answers is refused beside equals, where no answer is a list", async () => {
  const evaluation = { ...RECORDED, expect: { equals: "{{ideal}}" } };
  const row = (output) => JSON.stringify({ output, ideal: ["Rome", "Roma"] });
  expect(await refusalOf(evaluation, { "c.txt": row("Rome") })).toMatch(/holds a list.*oneOf/);
  expect(await casesOf(evaluation, { "c.txt": `${row("Rome")}\n${row("[]")}` })).toHaveLength(2);
});

test("YAML's other spellings stay as typed", async () => {
  const yaml =
    "target: { command: cat }\ncases: [{ input: { 1.10: -007 }, expect: { oneOf: [NULL, True] } }]";
  const [{ input, expectations }] = await casesOf(yaml);
  expect(input).toEqual({ "1.10": "-007" });
  expect(expectations.at(-1).description).toBe("oneOf: [NULL, True]");
});
