import { readFileSync } from "node:fs";
import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import ExcelJS from "exceljs";
import { expect, test } from "vitest";

async function run(cases, content, more) {
  const cwd = tempFolder({
    "evaluation.yaml": { target: "recorded", cases, ...more },
    [cases]: content,
  });
  const { exitCode, stdout, stderr } = await teaEvaluate(["run"], { cwd });
  return { exitCode, said: stdout + stderr };
}

async function workbookOf(...rows) {
  const workbook = new ExcelJS.Workbook();
  const sheet = workbook.addWorksheet("Refunds");
  sheet.addRows([
    ["Support answers, March"],
    [],
    ["Reply", "Due", "Total", "Order", "Code", "Note"],
    ...rows,
  ]);
  sheet.mergeCells("A1:E1");
  sheet.getColumn(3).numFmt = "0.00";
  sheet.getColumn(5).numFmt = "00000";
  workbook.addWorksheet("Notes").addRow(["Exported by hand"]);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

const SHEET = {
  columns: { output: "Reply" },
  expect: { equals: "{{due}} {{total}} {{order}} {{code}}" },
};
const DUE = new Date("2031-03-04");

test("a workbook's dates, formulas and long numbers are read as they show, below its title", async () => {
  const richText = [
    { text: "2031-03-04T09:30:00 " },
    { text: "2.00 905118273645509871 00042", font: { bold: true } },
  ];
  const workbook = await workbookOf(
    [
      "2031-03-04 0.30 123456789012345 00007",
      DUE,
      { formula: "0.1+0.2", result: 0.1 + 0.2 },
      123456789012345,
      7,
    ],
    [{ richText }, new Date("2031-03-04T09:30Z"), 2, "905118273645509871", 42, { error: "#N/A" }],
    [
      { formula: 'A1&""', result: "2031-03-04 1.50 1 00001" },
      { formula: "B4", result: DUE },
      1.5,
      1,
      1,
    ],
  );
  const { exitCode, said } = await run("cases.xlsx", workbook, SHEET);
  expect(said).toMatch(/3 of 3 cases/);
  expect(exitCode).toBe(0);
});

test("a workbook that cannot be read for certain is refused, with the place", async () => {
  const whole = await workbookOf(["a", DUE, 1, 1, 1]);
  const refusals = [
    [
      await workbookOf(["a", DUE, { formula: "1+1" }, 1, 1]),
      /cases.xlsx:4: .*total: has a formula whose result is not saved/,
    ],
    [
      await workbookOf([{ formula: "X1/0", result: { error: "#DIV/0!" } }, DUE, 1, 1, 1]),
      /cases.xlsx:4: .*#DIV\/0!/,
    ],
    [await workbookOf(["a", DUE, 1, 2 ** 60, 1]), /cases.xlsx:4: .*order: .*only 15 digits/],
    [whole.subarray(0, whole.length / 2), /cases.xlsx: .*workbook/],
  ];
  for (const [workbook, message] of refusals)
    expect(await run("cases.xlsx", workbook, SHEET)).toEqual({
      exitCode: 10,
      said: expect.stringMatching(message),
    });
  const misnamed = await run("cases.xlsx", whole, { ...SHEET, columns: { output: "Answer" } });
  expect(misnamed.said).toMatch(
    /cases.xlsx:3: .*"Refunds": has no column Answer \(this row holds: Reply, /i,
  );
});

test("Parquet's structs and lists are read by path, with every digit", async () => {
  const table = readFileSync(new URL("fixtures/answers.parquet", import.meta.url));
  const evaluation = {
    columns: {
      input: "request.question",
      output: "response.choices[-1].text",
      context: "response.documents[*].text",
    },
    expect: { contains: "order {{request.order}} " },
  };
  const { exitCode, said } = await run("answers.parquet", table, evaluation);
  expect(said).toMatch(/1 of 2 cases/);
  expect(said).toContain("905118273645509873");
  expect(exitCode).toBe(2);
});

test("nested JSONL is read by [*] and [-1] in columns, placeholders, paths and groups", async () => {
  const rowOf = (sku, tier) =>
    JSON.stringify({
      order: { lines: [{ sku: "A1" }, { sku }], tiers: ["none", tier] },
      replies: ["Let me look.", { items: [{ sku: "A1" }, { sku: "B2" }] }],
    });
  const rows = `${rowOf("B2", "gold")}\n${rowOf("C3", "basic")}\n`;
  for (const check of [
    { contains: "{{order.lines[*].sku}}" },
    { path: "items[-1].sku", equals: "{{order.lines[-1].sku}}" },
    { path: "items[*].sku", equals: "{{order.lines[*].sku}}" },
  ]) {
    const evaluation = { columns: { output: "replies[-1]" }, groupBy: "order.tiers[-1]" };
    const { said } = await run("cases.jsonl", rows, { ...evaluation, expect: check });
    expect(said).toMatch(/1 of 2 cases/);
    expect(said).toContain("C3");
  }
});
