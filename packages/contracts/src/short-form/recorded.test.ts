import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { Folder } from "../folder.js";
import { readCaseRows } from "./case-rows.js";
import { casesOf, refusalOf } from "./load.fixtures.js";
import { isRecordedColumn, recordedAnswer } from "./recorded.js";
import { readYaml } from "./yaml.js";

const RECORDED = { target: "recorded", cases: "c.txt", expect: { contains: "ok" } };
const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const REFUND = { name: "refund", arguments: { order: 7 }, result: "done" };
const CHAT = [
  { role: "system", content: "Be brief." },
  user("Refund 7"),
  {
    role: "assistant",
    tool_calls: [{ id: "a", function: { name: "refund", arguments: '{"order":7}' } }],
  },
  { role: "tool", tool_call_id: "a", content: "done" },
  assistant("ok"),
];

const jsonl = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");
const csv = (...rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((cells) => cells.map((cell) => (typeof cell === "string" ? cell : JSON.stringify(cell))))
    .map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join())
    .join("\n");

async function read(content, details = [], more = {}) {
  const files = { "evaluation.yaml": { ...RECORDED, ...more }, "c.txt": content };
  const folder = new Folder(tempFolder(files));
  const top = await readYaml(folder, "evaluation.yaml");
  const [rows] = await readCaseRows(
    top,
    [{ needs: ["output"], others: [], isRecorded: true }],
    folder,
  );
  const answers = rows.map((row) => recordedAnswer(row, new Set(details)));
  const inputs = rows.map(({ columns }) => columns.get("input")?.json);
  return {
    rows,
    answers,
    inputs,
    faults: folder.problems.map((one) => `${one.line} ${one.message}`),
  };
}

describe.each([
  ["JSONL", jsonl],
  ["CSV", csv],
])("recorded cases in %s", (_, table) => {
  test("details go into the answer, and a blank is not an empty list", async () => {
    const usage = { prompt_tokens: 3, completion_tokens: 4 };
    const { answers } = await read(
      table(
        { output: "a", tool_calls: [REFUND], Context: ["x"], "Duration ms": 12.5, usage },
        { output: "b", tool_calls: "", Context: " ", "Duration ms": "", usage: null },
        { output: "c", tool_calls: [], Context: null, "Duration ms": 0, usage: "" },
      ),
    );
    expect(answers).toStrictEqual([
      {
        output: "a",
        toolCalls: [REFUND],
        context: ["x"],
        durationMs: 12.5,
        usage: { inputTokens: 3, outputTokens: 4 },
      },
      { output: "b" },
      { output: "c", toolCalls: [], durationMs: 0 },
    ]);
  });

  test("a chat gives the output, the input and the calls", async () => {
    const longer = [user("Hi"), assistant("Hello"), user("Bye"), assistant("ok")];
    const { answers, inputs } = await read(table({ messages: CHAT }, { messages: longer }));
    expect(answers).toMatchObject([
      { output: "ok", toolCalls: [REFUND] },
      { output: "ok", toolCalls: [] },
    ]);
    expect(inputs).toEqual(["Refund 7", longer.slice(0, 3)]);
  });

  test("a chat that ends with the user has no answer", async () => {
    const { answers } = await read(table({ messages: [...CHAT, user("And?")] }, { messages: [] }));
    const failed = { output: "", stderr: { value: "The chat does not end with an answer." } };
    expect(answers).toMatchObject([failed, failed]);
  });

  test("a history says nothing of the calls that the answer took", async () => {
    const { answers } = await read(
      table(
        { input: "Again", output: "No", messages: [...CHAT, user("Again")] },
        { input: "Again", output: "No", messages: CHAT },
        { input: "Refund 7", output: "OK!", messages: CHAT },
      ),
    );
    expect(answers.map(({ toolCalls }) => toolCalls)).toEqual([undefined, undefined, [REFUND]]);
    expect(answers.map(({ stderr }) => stderr)).toEqual([undefined, undefined, undefined]);
  });

  test("what cannot be read is a note, unless something looks at it", async () => {
    const content = table({ output: "a", usage: "internal", context: "x", messages: "three" });
    const { rows, answers, faults } = await read(content);
    expect([answers, faults]).toEqual([[{ output: "a", context: ["x"] }], []]);
    expect(rows[0].names.filter((name) => !isRecordedColumn(rows[0], name))).toEqual([
      "usage",
      "messages",
    ]);
    expect((await read(content, ["usage", "toolCalls"])).faults).toEqual([
      expect.stringMatching(/^\d messages must be a list/),
      expect.stringMatching(/^\d usage must give its tokens/),
    ]);
  });

  test("a chat that cannot be read is a fault where it would give the output", async () => {
    const content = table({ messages: CHAT }, { messages: [{ text: "ok" }] });
    expect(await refusalOf(RECORDED, { "c.txt": content })).toMatch(
      /:[23]: .*messages\[0\] needs a role/,
    );
  });

  test("columns takes names, paths and lists", async () => {
    const row = {
      Question: "Why?",
      output: "not this",
      response: { choices: [{ text: "no" }, { text: "ok" }], docs: [{ text: "a" }, { text: "b" }] },
    };
    const columns = {
      input: "question",
      output: "response.choices[-1].text",
      context: '$["response"].docs[*].text',
    };
    const { rows, answers, inputs } = await read(table(row), [], { columns });
    expect([inputs, answers]).toEqual([["Why?"], [{ output: "ok", context: ["a", "b"] }]]);
    expect(rows[0].names).toEqual(["input", "output", "context", "response"]);
  });

  test("a path that no row has is refused with those that they have", async () => {
    const files = { "c.txt": table({ id: "a", response: { docs: [{ text: "a" }], reply: "ok" } }) };
    expect(await refusalOf({ ...RECORDED, columns: { output: "response.rply" } }, files)).toMatch(
      /columns.output: no case has response.rply; they hold: response.reply, response.docs\[\*\].text, id$/,
    );
  });

  test("a row that lacks the path gets its line, though it has a column of our name", async () => {
    const content = table({ output: "ok", r: { text: "ok" } }, { output: "ok", r: { text: null } });
    expect(
      await refusalOf({ ...RECORDED, columns: { output: "r.text" } }, { "c.txt": content }),
    ).toMatch(/^c.txt:[23]: \[column\] has no r.text, from which columns takes its output$/);
  });
});

test("the header is found by the mapped names, which may hold dots", async () => {
  const columns = { input: "Q", output: "model.reply", expect: "checks" };
  const content = 'Input,Output\n\nQ,model.reply,checks\nWhy?,ok,"{""contains"":""o""}"';
  const [one] = await casesOf({ ...RECORDED, columns }, { "c.txt": content });
  expect(one).toMatchObject({ input: "Why?", expectations: { length: 2 } });
});

test("inline cases take details and columns, and no other key", async () => {
  const cases = [{ log: { chat: CHAT }, usage: { total_tokens: 9 } }];
  const evaluation = { ...RECORDED, cases, columns: { messages: "log.chat" } };
  expect(await casesOf(evaluation)).toMatchObject([{ input: "Refund 7" }]);
  expect(await refusalOf({ ...RECORDED, cases: [{ output: "ok", toolCall: [] }] })).toMatch(
    /did you mean toolCalls\?/,
  );
  expect(
    await refusalOf({ ...RECORDED, target: { command: "cat" }, cases: [{ input: "a", usage: 1 }] }),
  ).toMatch(/usage: unknown key/);
});

test("placeholders take [*] and [-1], and keep the spelling of numbers", async () => {
  const evaluation = {
    ...RECORDED,
    expect: [{ contains: "{{lines[*].price}}" }, { contains: "{{lines[-1].price}}" }],
  };
  const files = { "c.txt": '{"output":"a","lines":[{"price":4.10},{"price":905118273645509871}]}' };
  const [{ expectations }] = await casesOf(evaluation, files);
  expect(expectations.map(({ description }) => description).join(" ")).toMatch(
    /4\.10.*905118273645509871.*905118273645509871/,
  );
  expect(await refusalOf({ ...RECORDED, expect: { contains: "{{lines[*].sku}}" } }, files)).toMatch(
    /no case gives the column lines\[\*\].sku/,
  );
});
