import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scanTable } from "../index.js";

async function scan(content: string) {
  const rows: string[][] = [];
  const path = join(tempFolder({ "t.csv": content }), "t.csv");
  const { notes } = await scanTable(path, { required: ["text"], name: "t" }, ({ cells }) =>
    rows.push([...cells.values()] as string[]),
  );
  return { rows, notes };
}
const rowsOf = async (content: string) => (await scan(content)).rows;
const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const times = (count: number, row: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => row(index)).join("");

describe.each([",", ";", "\t", "|"])("with %j between cells", (delimiter) => {
  const table = (text: string) => text.replaceAll("~", delimiter);

  test.each([
    ["last", 'shop~text\nN~ok\nS~"Too small\nN~fine\nS~it is 7"\nN~good\n'],
    ["first", 'text~shop\nok~N\n"Too small~S\nfine~N\nit is 7"~S\n'],
    ["middle", 'id~text~shop\n1~ok~N\n2~"Too small~S\n3~fine~N\n4~it is 7"~S\n'],
    ["last, with new names", 'name~text\nAl~ok\nBo~"Too small\nCy Day~fine\n~it is 7"\n'],
    ["last, beside true quotes", 'id~text\n1~"a~ b"\n2~"Too small\n\n3~fine\n4~it is 7"\n'],
  ])("a quote that an inch mark closes is named, where the text comes %s", async (_, text) => {
    await expect(rowsOf(table(text))).rejects.toThrow(
      /^t:3: opens a cell with a quote .* line [56]/,
    );
  });

  test("spaces of any kind around a quoted cell are dropped", async () => {
    const text = table('text~shop\n "a ""b"" "\u00a0~\u3000"N" \n"c\nd"\u3000~S\n');
    expect(await rowsOf(text)).toEqual([
      ['a "b" ', "N"],
      ["c\nd", "S"],
    ]);
  });

  test.each([
    "Dear team,\nI was billed twice, again.\nRegards, Al",
    "Hello\nThanks,",
    "My bill:\nitem~cost\nfee~5",
    "My bill:\n1~fee~5\n2~tax~1",
    "My bill:\n1~fee\n2~tax\nPlease check",
    "Hello\nI paid $1,200 for this",
  ])("the cell %j is read", async (text) => {
    const content = `id~text\n1~ok\n2~${quoted(text)}\n3~fine\n`;
    expect((await rowsOf(table(content)))[1]).toEqual(["2", table(text)]);
  });

  test("lines that look like rows are one cell where every cell is in quotes", async () => {
    const rows = await rowsOf(table('id~text\n"1"~"a\n2~b"\n'));
    expect(rows).toEqual([["1", table("a\n2~b")]]);
  });

  test("any cells that are put in quotes come back, across the pieces of a long file", async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'a é😀\u00a0",;\t|\n'), maxLength: 9 });
    const rows = fc
      .sample(fc.tuple(cell, cell), { seed: 3, numRuns: 1100 })
      .map(([a, b], index) => [a, `${index}${"é\n".repeat(index % 9)}${"x".repeat(1100)}`, b]);
    const lines = rows.map((cells) => `${cells.map(quoted).join(delimiter)}\n`);
    expect(await rowsOf(table("a~text~b\n") + lines.join("").replaceAll("\n", "\r\n"))).toEqual(
      rows,
    );
  });
});

test("a comma in a text is no row where the other columns say otherwise", async () => {
  const others = times(40, (index) => `${index % 2 ? "Car loan" : "Credit card"},"a, b"\n`);
  const rows = await rowsOf(`product,text\n${others}Car loan,"Hello\nI paid $1,200 for this"\n`);
  expect(rows).toHaveLength(41);
});

test.each([
  'import {\n  table,\n  tiles,\n} from "./page.js";',
  '{"a": 1,\n  "b": 2\n}',
  "call(a,\nb)",
])("the code %j is one cell in a file that quotes others", async (code) => {
  const rows = await rowsOf(`text,expected\n"a, b",no\n${quoted(code)},yes\n`);
  expect(rows[1]).toEqual([code, "yes"]);
});

test.each([
  'text,shop\n"a, b",N\n"Too small,S\n  fine,N\ngood,S\nit is 7",N\n',
  'text,shop\n"a, b",\n"Too small,\nfine,\nit is 7",N\n',
])("rows that look a little like code are not joined: %j", (content) =>
  expect(rowsOf(content)).rejects.toThrow("t:3: opens a cell"),
);

test("in one column, an inch mark is doubted and another line break is not", async () => {
  await expect(rowsOf('text\n"Too small\nfine\nit is 7"\n')).rejects.toThrow("t:2: opens a cell");
  expect(await rowsOf('text\n"Too small\nand late"\n')).toHaveLength(1);
});

test("a quote that another column closes is named", async () => {
  await expect(rowsOf('text,shop\n"Too small,N\nfine,7"\n')).rejects.toThrow(
    /t:2: .*closing quote/,
  );
});

test.each([
  [['"Great" they said', 'a 7" screen', "ok"]],
  [['"Never closed', "ok", "fine"]],
  [['"One', "ok", '"Two', "fine", 'it is 7"']],
  [['"Hi" there', '"Too small', "fine", 'it is 7"']],
])("a database's dump of %j keeps its quotes", async (texts) => {
  const rows = texts.map((text, index) => [`${index}`, text, "N"]);
  const lines = rows.map((cells) => `${cells.join("\t")}\n`);
  expect(await rowsOf(`id\ttext\tshop\n${lines.join("")}`)).toEqual(rows);
});

test("any dump is read row for row, or a quote is named", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab "'), maxLength: 4 });
  const dumps = fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 5 });
  for (const rows of fc.sample(dumps, { seed: 5, numRuns: 150 })) {
    const lines = rows.map(([a, b], index) => `${a}\t${index}\t${b}\n`);
    const read = await rowsOf(`text\tid\tnote\n${lines.join("")}`).catch((error) => error);
    if (read instanceof Error) expect(read.message, lines.join("")).toMatch(/quote/);
    else
      expect(
        read.map(([, id]) => id),
        lines.join(""),
      ).toEqual(rows.map((_, index) => `${index}`));
  }
});

test.each([
  ["2024-01-05,late again\ndate,text\n2024-01-06,very good\n", /t:1: .*header is on line 2/],
  ["Mine\n\n1,a\n2,b c\n3,d\nid,text\nx,9", /t:3: .*header is on line 6/],
  ["id,text\n1,a\ntext,id\nb,2\n", /t:3: repeats the header in another order/],
])("%j is refused", async (content, message) => {
  await expect(rowsOf(content)).rejects.toThrow(message);
});

test("titles and repeated headers are left out with a note", async () => {
  expect(await scan('Exported,2024-01-05\nid,text\n1,so late\n\uFEFF"ID",Text\n2,text')).toEqual({
    rows: [
      ["1", "so late"],
      ["2", "text"],
    ],
    notes: [
      "rows above the header on line 2 are left out: 1",
      "rows that repeat the header are left out: 1",
    ],
  });
});

test("paragraphs with a comma in a number are no rows, though the other column is free text", async () => {
  const letter =
    "Hello\nI was told by the agent on the phone that I would have to pay $1,200 at once";
  const rows = await rowsOf(`company,text\nAcme Bank,"a, b"\nFirst Loans,${quoted(letter)}\n`);
  expect(rows[1]).toEqual(["First Loans", letter]);
});

test("a letter's greeting is no row with an empty cell, though every row is a letter", async () => {
  const letter = "Dear Sam,\n\nDone.\n\nBest,\nAl";
  const rows = await rowsOf(`text,level\n${times(3, (level) => `${quoted(letter)},${level}\n`)}`);
  expect(rows).toEqual(["0", "1", "2"].map((level) => [letter, level]));
});
