import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import fc from "fast-check";
import { expect, test } from "vitest";
import { appendToTable, readTable, unguardCell } from "../index.js";

const columns = { required: ["response", "level"], aliases: { level: ["expectedLevel"] } };
const fileOf = (content: string | Uint8Array, name = "t.csv") =>
  join(tempFolder({ [name]: content }), name);
async function rowsOf(path: string, options = columns) {
  const { rows } = await readTable(path, { ...options, name: "t" });
  return rows.map(({ cells }) => Object.fromEntries(cells));
}

test.each<[string, string | Uint8Array]>([
  ["clean", 'response,level\n"é, a\nb",1\nno,0\n'],
  ["semicolons and CRLF", 'response;level\r\n"é, a\r\nb";1\r\nno;0'],
  ["tabs in UTF-16", Buffer.from('\uFEFFresponse\tlevel\n"é, a\nb"\t1\nno\t0\n', "utf16le")],
  ["a sep line and a BOM", '\uFEFFsep=;\nresponse;level\n"é, a\nb";1\nno;0\n'],
  ["header case and spacing", ' Response , "Expected Level"\n"é, a\nb", 1\nno , 0\n'],
  ["titles and empty rows", 'Our "labels,\nlevel\n\nresponse,level\n,\n"é, a\nb",1\n \nno,0\n,\n'],
  ["trailing delimiters", 'response,level\n"é, a\nb",1,\nno,0,\n'],
  ["an index column", ',response,level,\n0,"é, a\nb",1,\n1,no,0,\n'],
  ["a repeated header", 'response,level\n"é, a\nb",1\nresponse,level\nno,0\n'],
  ["JSON Lines", '{"Response":"é, a\\nb","level":"1"}\r\n\r\n{"response":"no","level":"0"}'],
  ["a JSON list", '[\n {"Response": "é, a\\nb",\n "level": "1"}, {"response":"no","level":"0"}\n]'],
  ["a code fence", '```csv\nresponse,level\n"é, a\nb",1\nno,0\n```\n'],
])("%s reads as the clean file does", async (_name, content) => {
  expect(await rowsOf(fileOf(content))).toEqual([
    { response: "é, a\nb", level: "1" },
    { response: "no", level: "0" },
  ]);
});

test("a row knows the line on which it starts", async () => {
  const path = fileOf('Title\r\n\r\nresponse,level\r\n"a\r\nb",1\r\n \r\nc,0\r\n');
  expect((await readTable(path, columns)).rows.map(({ line }) => line)).toEqual([4, 7]);
});

test("in a file of one column, a comma is text", async () => {
  const { rows } = await readTable(fileOf('input\nHi, you\n"a, b"\n5" nail'), {
    required: ["input"],
  });
  expect(rows.map(({ cells }) => cells.get("input"))).toEqual(["Hi, you", "a, b", '5" nail']);
});

test.each([
  ["response,level\na, b,1\nc\n", /t:2: has 3 cells.*\nt:3: has 1 cell /],
  ["level,response,note\n1,a, b,\n0,c,\n", /t:2: has 4 cells/],
  ["response,level,Level\na,1,0\n", /t:1: has the column level twice/],
  ["response;score\na;1\n", /t:1: has no column level \(this row holds: response, score\)/],
  ['response,level\na,1\n"b,0\nc,1\n', /t:3: a quoted cell does not end/],
  ["", /t: is empty/],
  ['{"response":"a","level":1}\n{"response":\n7', /t:2: is not valid JSON.*\nt:3: must be one/],
  ['{"response":"a","level":1,"Level":0}', /t:1: has the key level twice/],
  ['[\n{"response":"\\"],","level":[1]},\n7]', /^t:3: must be one JSON object$/],
])("%j is refused with its cause", async (content, message) => {
  await expect(rowsOf(fileOf(content))).rejects.toThrow(message);
});

test("nothing is appended to a JSON list, which a line would break", async () => {
  const path = fileOf('[{"response":"a","level":1}]');
  await expect(appendToTable(path, [{ level: 0 }], columns)).rejects.toThrow("JSON Lines");
});

test("appending keeps the title, separator, line ends and byte order mark", async () => {
  const path = fileOf('\uFEFFMine\r\nLevel;Response\r\n1;"a\r\nb"\r\n\r\n0; c');
  await appendToTable(path, [{ response: "=1+1", level: -1, run: "r" }], columns);
  expect(readFileSync(path, "utf8")).toBe(
    '\uFEFFMine\r\nLevel;Response;run\r\n1;"a\r\nb";\r\n\r\n0; c;\r\n-1;\'=1+1;r\r\n',
  );
});

test("any appended text reads back unchanged", async () => {
  const unit = fc.constantFrom(..."a é\",;\t\n'=-@|");
  const responses = fc.sample(fc.string({ unit, maxLength: 6 }), { seed: 1, numRuns: 2000 });
  const path = join(tempFolder(), "new.csv");
  await appendToTable(
    path,
    responses.map((response) => ({ response, level: 1 })),
    columns,
  );
  const rows = await rowsOf(path);
  expect(rows.map(({ response }) => unguardCell(String(response)))).toEqual(responses);
});

test.each([
  ["a.csv", `input\n${"x\n".repeat(4)}`, "a.csv: passes the limit of 3 rows"],
  ["a.jsonl", '{"input":1}\n'.repeat(4), "a.jsonl: passes the limit of 3 rows"],
  ["a.json", `[${'{"input":1},'.repeat(4)} cut short`, "a.json: passes the limit of 3 rows"],
  ["a.csv", `input,b\n${",".repeat(20_000)}`, "a.csv:2: passes the limit of 16,384 columns"],
  ["a.jsonl", `\n${"x".repeat(2 ** 24 + 1)}`, "a.jsonl:2: passes the limit of 16,777,216 char"],
  ["a.csv", "\n".repeat(4_000_000), "a.csv: passes the limit of 4,000,000 lines"],
  ["a.jsonl", "x\n".repeat(1000), /a.jsonl:100: [^\n]*$/],
])("%s past a limit is refused (%#)", async (name, content, message) => {
  const path = join(tempFolder({ [name]: content }), name);
  await expect(readTable(path, { required: ["input"], maxRows: 3 })).rejects.toThrow(message);
});

test("only a lossless reading keeps an empty cell of one column, and a JSON row's source", async () => {
  const read = async (content, lossless) =>
    (await readTable(fileOf(content), { required: ["text"], lossless })).rows;
  expect(await read('text\n""\na', false)).toHaveLength(1);
  expect(await read('text\n""\na', true)).toHaveLength(2);
  expect(await read('{"text": 1.0}', false)).toEqual([{ line: 1, cells: new Map([["text", 1]]) }]);
  expect(await read('{"text": 1.0}', true)).toMatchObject([{ source: '{"text": 1.0}' }]);
});
