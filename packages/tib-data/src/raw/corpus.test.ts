import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { openRawCorpus } from "./corpus.js";
import { valueAt } from "./field.js";

const CORPUS = `id,date,Plan,stars,Product line,Wait,version,Price,Closed,Paid?,odd,text
a,2023-12-31,Basic,1,"Loan, lease, or card",>60 days,2.9,$5.00,3 May 2024,yes,"1,234",One
b,2024-01-15 09:30,Pro,2.0,Loan,60 days,2.10,"$1,200.00",4 May 2024,no,"1,234",Two
x,2024-01-16,Pro,2,Loan,,2.10,,,,,
c,2024-02-01,pro,5,Macy's; Sears,<30 days,3.1,$20.50,n/a,no,"1,234",Three
d,2024-03-04,Team,4,Card,mW,2.1,$200.00,1 June 2024,yes,"1,234",Four
e,,,,"Card,Loan",MW,2.1,$1.00,,yes,"1,234",Five
`;

const fileOf = (content = CORPUS, name = "corpus.csv") =>
  join(tempFolder({ [name]: content }), name);

async function filtered(...where: string[]) {
  const corpus = await openRawCorpus(fileOf(), { where });
  const ids = Array.from({ length: corpus.size }, (_, at) => corpus.id(at)).join("");
  return { ids, notes: corpus.notes.join("\n") };
}

describe("a filter", () => {
  test.each(
    Object.entries({
      "plan=pro": "bc",
      "PLAN == 'Pro'": "bc",
      "plan != Basic": "bcd",
      "plan<>Basic": "bcd",
      "plan=Basic|Team": "ad",
      "plan = Basic, Team": "ad",
      "plan=Basic;Team": "ad",
      "plan=Basic or Team": "ad",
      'plan in ("Basic", Team)': "ad",
      "plan not in [Basic, Team]": "bc",
      "plan!=Basic|Team": "bc",
      'plan=""': "e",
      'plan!=""': "abcd",
      'plan=Team|""': "de",
      "stars<2": "a",
      "rating<=2": "ab",
      "rating>4": "c",
      "rating ≥ 4": "cd",
      "rating=5.0": "c",
      "rating=1,2": "ab",
      "price>$20.50": "bd",
      "price>=1,000": "b",
      "price=1,200": "b",
      "date>=2024-01-15": "bcd",
      "date<15 Jan 2024": "a",
      "date=January 15, 2024": "b",
      "date<=2024-02": "abc",
      "date>2023": "bcd",
      "timestamp=2024-01|2024-03": "bd",
      "report_year=2024": "bcd",
      "closed>2024-05-03": "bd",
      "plan!=Basic; rating<=4": "bd",
      "rating>1 and rating<5, paid?=no": "b",
      "plan=Basic, Team && Paid=yes;": "ad",
      "product_line=Loan, lease, or card": "a",
      "Product line!=Loan, lease, or card|Card": "bce",
      'product line="Loan, lease, or card", Loan': "ab",
      "product line=Macy's; Sears; plan=Pro": "c",
      "product line=Card,Loan": "e",
      'product line="Card","Loan"': "bd",
      "wait=>60 days": "a",
      "wait!=<30 days": "abde",
      "wait=MW": "e",
      "version=2.10": "b",
      "version=2.1": "de",
      "version>=3": "c",
    }),
  )("%s keeps %s", async (where, ids) => expect((await filtered(where)).ids).toBe(ids));

  test.each(
    Object.entries({
      "plan!=Basik": /no value "Basik"; it holds "Pro" \(2\), "Basic" \(1\)/,
      "plan=Pro|Teem": /no value "Teem"/,
      "plan=Pro|": /no value ""/,
      "plan=!Pro": /write field=value/,
      "plan!==Pro": /write field=value/,
      "!plan=Pro": /no field "!plan"/,
      "plan~=Pro": /no field "plan~"/,
      "not plan=Pro": /no field/,
      "plan=Pro; regoin=N": /no field "regoin"/,
      "plan=Pro or rating=1": /joins conditions with "or"/,
      'plan="Pro': /write field=value/,
      "plan=": /is no condition/,
      "": /is no condition/,
      "plan>Basic": /no certain order/,
      "wait>60 days": /no certain order/,
      "wait=mw": /could be "mW" or "MW"/,
      "version>2.9": /no certain order/,
      "rating=>2": /write field=value/,
      "rating=<2": /write field=value/,
      "rating<=1,2": /not plainly one/,
      "rating>50%": /not plainly one/,
      "rating!=3": /no value "3"/,
      "1<rating<4": /no field "1"/,
      "price=1,200.5": /no value/,
      "date<03/04/2024": /ambiguous/,
      "date<2024-02-30": /not a real date/,
      "date<20240": /not a real date/,
      "date>2024-01-15 12:00": /time of day/,
      "rating>5": /matches no row/,
      "plan=Pro, plan=Team": /matches no row that passes/,
      "text=One": /documents' text/,
      "odd>5": /--decimal-mark/,
    }),
  )("%s is refused", (where, message) => expect(filtered(where)).rejects.toThrow(message));

  test("says what it did where a user could expect otherwise", async () => {
    expect((await filtered("plan!=Basic")).notes).toContain("leaves out the rows with no Plan: 1");
    expect((await filtered("product line=Card,Loan")).notes).toContain("read as one value");
  });

  test("reads a number as its column writes it, or as a program does", async () => {
    const file = fileOf("fee;text\n1,5;a\n2,25;b\n1.000,5;c");
    const size = async (where: string) => (await openRawCorpus(file, { where: [where] })).size;
    expect([await size("fee>1,6"), await size("fee>1.6")]).toEqual([2, 2]);
    await expect(size("fee>1.200")).rejects.toThrow("write it like 1234.5");
  });
});

describe("a raw corpus", () => {
  test("gives the fields, ids and texts of the rows that pass, and reads no other column", async () => {
    const where = ["date>=2024", "plan!=Team"];
    const corpus = await openRawCorpus(fileOf(), { fields: ["STARS", "timestamp"], where });
    expect(corpus.field("stars")).toMatchObject({ name: "rating", values: [2, 5], counts: [1, 1] });
    expect(corpus.field("timestamp").values).toEqual(["2024-01-15", "2024-02-01"]);
    expect([corpus.id(1), await corpus.texts([1, 0, 1])]).toEqual(["c", ["Three", "Two", "Three"]]);
    expect(corpus.findValue(corpus.field("stars"), "5.0")).toBe(1);
    expect(() => corpus.findValue(corpus.field("stars"), "4")).toThrow("it holds 2 (1), 5 (1)");
    expect(corpus.readDay("4 March 2024", "--before")).toBe("2024-03-04");
    expect(() => corpus.readDay("3/4/2024", "--before")).toThrow(/^--before: .*ambiguous/);
  });

  test("takes a header for its own column before a field of a like name", async () => {
    const file = fileOf("date,Report Year,text\n2024-01-01,2023,a");
    const corpus = await openRawCorpus(file, { fields: ["report year", "report_year"] });
    expect(corpus.field("report year").values).toEqual([2023]);
    expect(corpus.field("report_year").values).toEqual([2024]);
  });

  test("takes `date` for the date column, and `id` beside `doc_id` for a field", async () => {
    const file = fileOf(
      "id,doc_id,created_at,text\nu,a,2024-01-01,x\nu,b,2024-02-01,y\nv,c,2024-02-01,z",
    );
    const corpus = await openRawCorpus(file, { where: ["id=u; date>2024-01"] });
    expect([corpus.size, corpus.id(0)]).toEqual([1, "b"]);
  });

  test("fails on an optional field only when it is used", async () => {
    const corpus = await openRawCorpus(fileOf(), { optionalFields: ["odd", "month"] });
    expect([corpus.has("odd"), corpus.has("month")]).toEqual([true, false]);
    expect(() => corpus.field("odd")).toThrow("--decimal-mark");
  });

  test("keeps JSON's numbers as they are written, in a key that comes late", async () => {
    const lines = '{"text":"a"}\n{"text":"b","build":2.1}\n{"text":"a","build":2.10}\n{"text":"d"}';
    const corpus = await openRawCorpus(fileOf(lines, "c.jsonl"), { fields: ["build"] });
    expect([0, 1, 2, 3].map((at) => valueAt(corpus.field("build"), at))).toEqual([
      null,
      "2.1",
      "2.10",
      null,
    ]);
    expect([corpus.hasIds, corpus.id(2), corpus.digest(2)]).toEqual([
      false,
      "doc-3",
      corpus.digest(0),
    ]);
    expect(corpus.digest(1)).not.toBe(corpus.digest(0));
  });

  test.each([
    CORPUS.replace("Two", "Owt"),
    CORPUS.replace("Five", "Fifth"),
    CORPUS.replace(/e,,.*\n/, ""),
  ])("%#: notices that its file has changed", async (changed) => {
    const corpus = await openRawCorpus(fileOf());
    writeFileSync(corpus.file, changed);
    await expect(corpus.texts([1])).rejects.toThrow("changed while it was in use");
  });

  test("refuses a pipe, which could not be read twice, without waiting for its writer", async () => {
    const pipe = join(tempFolder(), "corpus.csv");
    execFileSync("mkfifo", [pipe]);
    await expect(openRawCorpus(pipe)).rejects.toThrow("save the pipe's output as a file");
  });

  test.each([
    [
      "Date sent,Date received,Issue,Consumer complaint narrative,Company ID,Complaint ID\n2024-01-02,2024-01-01,Fees or interest,I was charged twice,7,1\n2024-01-03,2024-01-02,Other trouble,,7,2",
      '--text-column "Consumer complaint narrative", and perhaps --id-column "Complaint ID" --date-column "Date received"',
    ],
    [
      "CMPLID\tFAILDATE\tDATEA\tCDESCR\n1\t20231201\t20240101\tDOOR FELL OFF",
      "--text-column CDESCR, and perhaps --id-column CMPLID --date-column DATEA",
    ],
    ["$(what) happened,n\nIt broke again,1", /with --text-column$/],
  ])("%#: suggests the flags that its headers need", (content, flags) =>
    expect(openRawCorpus(fileOf(content))).rejects.toThrow(flags),
  );
});
