import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { appendToTable, MissingColumnsError, readTable, scanTable } from "../index.js";
import { numberReader } from "./xlsx/numbers.js";

const fixture = (name: string) => join(import.meta.dirname, "fixtures", name);
const fileOf = (name: string, content: string | Uint8Array) =>
  join(tempFolder({ [name]: content }), name);
const [number, date, nested, boolean] = ["number", "date", "nested", "boolean"].map(
  (type) => (text: string) => ({ type, text }),
);

async function scan(path: string, options = {}) {
  const rows: Record<string, unknown>[] = [];
  const summary = await scanTable(path, { required: ["text"], name: "t", ...options }, (row) =>
    rows.push({ line: row.line, ...Object.fromEntries(row.cells) }),
  );
  return { rows, ...summary };
}

describe("text", () => {
  test("JSON's values come as they are written", async () => {
    const row =
      '{"text":"a\\":,}", "v": 2.10,"id":1234567890123456789,"o":{"v":[1.0]},"b":true,"n":null}';
    expect((await scan(fileOf("t.jsonl", row))).rows).toEqual([
      {
        line: 1,
        text: 'a":,}',
        v: number("2.10"),
        id: number("1234567890123456789"),
        o: nested('{"v":[1.0]}'),
        b: boolean("true"),
        n: null,
      },
    ]);
  });

  test("a key is one column however it is spelled, and only selected ones are read", async () => {
    const path = fileOf("t.jsonl", '{"text":"a","Plan":"x"}\n{"text":"b","plan":"y"}');
    expect(await scan(path, { select: (name) => name === "Plan" })).toMatchObject({
      columns: ["text", "Plan"],
      rows: [{ Plan: "x" }, { Plan: "y" }],
    });
  });

  const texts = Array.from({ length: 3000 }, (_, index) => `${index}${'é"],😀'.repeat(60)}`);
  const objects = texts.map((text) => JSON.stringify({ text }));
  test.each([
    ["t.jsonl.gz", gzipSync(objects.join("\r\n"))],
    ["t.json", `[${objects.join(",\n")}]\n`],
    ["t.txt", Buffer.from(`\uFEFF\`\`\`json\n${objects.join("\n")}\n\`\`\`\n`, "utf16le")],
  ])("a long %s is read whole", async (name, content) => {
    const { rows } = await scan(fileOf(name, content));
    expect(rows.map(({ text }) => text)).toEqual(texts);
    expect(rows.at(-1).line - rows[0].line).toBe(2999);
  });

  test.each([
    ["t.json", '[{"text":"a"},\n{"text":"b"}', "t:2: is not valid JSON: the list does not end"],
    ["t.json", '[{"text":"a"},]', "lacks an item"],
    ["t.json", '[{"text":"a"}]\n[{"text":"b"}]', "t:2: is not valid JSON: text follows the list"],
    ["t.csv.gz", gzipSync("text\na\n").subarray(0, 20), "t: is not a whole gzip file"],
    [
      "t.csv.gz",
      gzipSync(`text\n${"x".repeat(2 ** 20)}`),
      "t: unpacks to more than the limit of 1 MiB",
    ],
    ["t.csv", Buffer.from("text\né").subarray(0, -1), "t: is not UTF-8"],
    ["t.xls", Buffer.from("d0cf11e0a1b11ae1", "hex"), "save .xls, .ods and the like as .xlsx"],
    ["t.xlsx", readFileSync(fixture("openpyxl.xlsx")).subarray(0, 999), "is not a whole workbook"],
    [
      "t.parquet",
      readFileSync(fixture("types.parquet")).subarray(0, 999),
      "cannot be read as Parquet",
    ],
  ])("a faulty %s is refused (%#)", async (name, content, message) => {
    await expect(scan(fileOf(name, content), { maxBytes: 2 ** 20 })).rejects.toThrow(message);
  });
});

describe("Parquet", () => {
  test("pyarrow's types keep every digit", async () => {
    expect((await scan(fixture("types.parquet"))).rows).toEqual([
      {
        line: 1,
        text: "Café 😀",
        plan: "Pro",
        id: number("9007199254740993123"),
        price: number("12345678901234567890.10"),
        share: number("0.1"),
        day: date("2024-03-01"),
        ms: date("2024-03-01T23:30:00.250"),
        us: date("2024-03-01T23:30:00.250Z"),
        ns: date("2024-03-01T23:30:00.250"),
        time: "09:05:00",
        paid: boolean("true"),
        tags: nested('["a","b"]'),
        user: nested('{"id":9007199254740993123,"since":"2024-03-01"}'),
      },
      {
        line: 2,
        text: null,
        plan: "Pro",
        id: null,
        price: number("-0.05"),
        share: null,
        day: date("1969-12-31"),
        ms: null,
        us: null,
        ns: date("2024-03-01"),
        time: null,
        paid: boolean("false"),
        tags: nested("[]"),
        user: null,
      },
    ]);
  });

  test("DuckDB's types are read", async () => {
    expect((await scan(fixture("duckdb.parquet"))).rows).toMatchObject([
      {
        d: number("2.10"),
        iv: "P0M1DT0S",
        m: nested('{"a":1}'),
        j: '{"a":2.10}',
        inf: { type: "error" },
        bl: "ab",
      },
    ]);
  });

  test("durations are in milliseconds, and a struct has no field that its row lacked", async () => {
    const [first, second] = (await scan(fixture("durations.parquet"))).rows;
    expect(first).toEqual({
      line: 1,
      text: "a",
      calls: nested('[{"order":"A1","took":1.5},{"amount":5}]'),
      notes: nested('{"kept":null}'),
      count: number("9"),
      s: number("9000"),
      ns: number("200.5"),
    });
    expect(second).toMatchObject({ calls: null, s: null });
  });

  test("pandas' periods are read as it writes them in CSV, or refused", async () => {
    const path = fixture("pandas.parquet");
    expect((await scan(path, { select: (column) => column !== "h" })).rows).toEqual([
      {
        line: 1,
        text: "a",
        d: "2024-03-05",
        w: "2024-03-04/2024-03-10",
        m: "2024-03",
        q: "2024Q1",
        y: "2024",
      },
      {
        line: 2,
        text: "b",
        d: "1969-11-01",
        w: "1969-10-27/1969-11-02",
        m: "1969-11",
        q: "1969Q4",
        y: "1969",
      },
      { line: 3, text: "c", d: null, w: null, m: null, q: null, y: null },
    ]);
    await expect(scan(path)).rejects.toThrow("periods of h in the column h");
  });

  test("too many rows are refused before any is read", async () => {
    const scanning = scanTable(fixture("types.parquet"), { required: [], maxRows: 1 }, () =>
      expect.unreachable(),
    );
    await expect(scanning).rejects.toThrow("the limit of 1 rows");
  });
});

describe("xlsx", () => {
  test("a code keeps the zeros and dashes of its format", () => {
    expect(numberReader("00000\\-0000", false)("21341234")).toBe("02134-1234");
    expect(numberReader("000-00-0000", false)("1.5")).toEqual(number("1.5"));
  });

  test.each(["openpyxl.xlsx", "libreoffice.xlsx"])(
    "%s reads as it is shown, unrounded",
    async (name) => {
      const { rows, notes } = await scan(fixture(name), { select: (column) => column !== "total" });
      expect(rows).toEqual([
        {
          line: 4,
          text: "Café <late> & 😀",
          version: number("2.10"),
          zip: number("00123"),
          share: number("0.256"),
          opened: date("2024-03-01"),
          paid: boolean("true"),
        },
        {
          line: 6,
          text: "two\nlines",
          version: number("2.104"),
          zip: number("98765"),
          share: number("0.3"),
          opened: date("2024-03-01T23:30:00"),
          paid: boolean("false"),
        },
        { line: 7, text: "last", version: "", zip: "", share: "", opened: "09:05:00", paid: "" },
      ]);
      expect(notes).toEqual([
        'only the sheet "Tickets" is read',
        "rows above the header on line 3 are left out: 1",
      ]);
    },
  );

  test("a formula gives its saved result, and without one it is refused", async () => {
    const { rows } = await scan(fixture("libreoffice.xlsx"));
    expect(rows.map(({ total }) => total)).toEqual([
      number("4.2"),
      { type: "error", text: "#DIV/0!" },
      "",
    ]);
    await expect(scan(fixture("openpyxl.xlsx"))).rejects.toThrow("t:4: total: has a formula");
  });

  test("of several sheets that fit, one must be chosen", async () => {
    const path = fixture("xlsxwriter.xlsx");
    await expect(scan(path)).rejects.toThrow(/could be meant: "March", "R&D"$/);
    await expect(scan(path, { sheet: "May" })).rejects.toThrow('no sheet "May"; it has "March"');
    expect(await scan(path, { sheet: "r&d" })).toMatchObject({
      rows: [{ text: "in R&D", opened: date("2024-03-01") }, { text: "a\nb_x000D_" }],
      notes: [expect.stringContaining("to the right of the header")],
    });
  });

  test("a duration that pandas saved in days is refused in cases", async () => {
    const path = fixture("durations.xlsx");
    await expect(scan(path, { lossless: true })).rejects.toThrow(
      "t:2: took: shows 0 and holds 0.000104166666666667, as when pandas saves a duration",
    );
    expect((await scan(path)).rows).toMatchObject([{ took: number("0.000104166666666667") }]);
  });

  test("a zip bomb is refused", async () => {
    await expect(scan(fixture("bomb.xlsx"))).rejects.toThrow("300 times its size");
  });
});

describe.each([
  ["csv", () => fileOf("t.csv", "text,id\na,1")],
  ["jsonl", () => fileOf("t.jsonl", '{"text":"a"}')],
  ["parquet", () => fixture("types.parquet")],
  ["xlsx", () => fixture("libreoffice.xlsx")],
])("in %s", (_, path) => {
  test("a missing column is named, with those that there are", async () => {
    const error = await scan(path(), { required: ["text", "body"] }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(MissingColumnsError);
    expect(error.missing).toContain("body");
    expect(error.found).toContain("text");
  });

  test("the caller's error and its signal end the scan", async () => {
    const error = new Error("enough");
    const fail = () => {
      throw error;
    };
    await expect(scanTable(path(), { required: ["text"] }, fail)).rejects.toBe(error);
    await expect(scan(path(), { signal: AbortSignal.abort(error) })).rejects.toBe(error);
  });
});

test("readTable gives a sheet as CSV, and Parquet as JSON Lines", async () => {
  const options = { required: ["text"], lossless: true };
  const sheet = await readTable(fixture("libreoffice.xlsx"), options);
  expect(sheet.rows[0].cells.get("version")).toBe("2.10");
  const [row] = (await readTable(fixture("duckdb.parquet"), options)).rows;
  expect(row.cells.get("d")).toBe(2.1);
  expect(row.source).toContain('"d":2.10');
});

test("no text is written into a workbook or a Parquet file, or under its name", async () => {
  const bytes = readFileSync(fixture("types.parquet"));
  const disguised = fileOf("labels.csv", bytes);
  for (const path of [disguised, join(tempFolder(), "new.xlsx")]) {
    await expect(appendToTable(path, [{ text: "a" }], { required: [] })).rejects.toThrow(
      "cannot take more rows",
    );
  }
  expect(readFileSync(disguised)).toEqual(bytes);
});
