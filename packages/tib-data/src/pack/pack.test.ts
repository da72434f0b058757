import { existsSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { loadCorpus } from "../data/corpus.js";
import { packData } from "./pack.js";

const QUESTION = "kind,question\ncompound,What goes together?";
const CLEAN =
  "id,date,plan,price,text\n007,2024-03-04,Pro,1234.5,One\n008,2024-12-31,Pro,2,Two\n009,2024-12-30,Pro,,Three\n010,,Free,2,Four";

async function pack(
  corpus: string | Buffer,
  { questions = QUESTION, file = "corpus.csv", ...options } = {},
) {
  const folder = tempFolder({ [file]: corpus, "questions.csv": questions });
  const output = join(folder, "data");
  const paths = { corpus: join(folder, file), questions: join(folder, "questions.csv"), output };
  const result = await packData({ ...paths, name: "test", ...options });
  const path = options.output ?? output;
  return { ...result, output, rows: (await loadCorpus({ path }, result.tasks[0])).rows };
}

describe("a corpus", () => {
  test("gives the same bytes as a spreadsheet saves it, as gzipped JSON Lines and as a JSON list", async () => {
    const saved =
      "\ufeffTicket export;;;;\r\n\r\nText;ID;Date;PLAN;Price\r\nOne;007;04.03.2024 09:30;Pro;1.234,50 €\r\n;;;;\r\nTwo;008;31.12.2024;pro ;2\r\nThree;009;30.12.2024;Pro;\r\nFour;010;n/a;Free;2,00 €\r\n";
    const clean = await pack(CLEAN);
    const lines = gzipSync(clean.rows.map((row) => JSON.stringify(row)).join("\n"));
    expect(clean.rows[0]).toEqual({
      doc_id: "007",
      text: "One",
      plan: "Pro",
      price: 1234.5,
      timestamp: "2024-03-04",
    });
    expect((await pack(saved)).tasks).toEqual(clean.tasks);
    expect((await pack(lines, { file: "corpus.jsonl.gz" })).tasks).toEqual(clean.tasks);
    expect((await pack(JSON.stringify(clean.rows), { file: "c.json" })).tasks).toEqual(clean.tasks);
  });

  test("keeps columns that no task can use away from the judge", async () => {
    const corpus = "body,email,shop\nOne,a@example.com,X\nTwo,b@example.com,Y\n,c@example.com,Y";
    const { rows, notes } = await pack(corpus, { textColumn: "Body", entityColumn: "shop" });
    expect(rows[0]).toEqual({ doc_id: "doc-1", text: "One", entity_id: "X" });
    expect(notes).toEqual([
      expect.stringContaining("without text"),
      expect.stringContaining("email"),
    ]);
  });

  test("has its faults listed together with those of the questions, and nothing written", async () => {
    const output = join(tempFolder(), "data");
    const packing = pack("id,date,text\n1,2024-02-30,a\n1,2024-01-01,b", {
      questions: "kind,question\ntrend,Why?",
      output,
    });
    await expect(packing).rejects.toThrow(
      /corpus.csv:3: id: "1" is also the id on line 2.*\n.*corpus.csv:2: date: "2024-02-30" is not a real date.*\n.*questions.csv:2: kind: must be one of/,
    );
    expect(existsSync(output)).toBe(false);
  });

  test("may not repeat an id, even within one line", async () => {
    const packing = pack('[{"id": 1, "text": "a"}, {"id": 1, "text": "b"}]', { file: "c.json" });
    await expect(packing).rejects.toThrow('"1" is also the id on line 1');
  });

  test("keeps every digit of an id that JSON writes as a number", async () => {
    const { rows } = await pack('{"id": 1234567890123456789, "text": "a"}', { file: "c.jsonl" });
    expect(rows[0].doc_id).toBe("1234567890123456789");
  });

  test("can be packed again, but never over other data", async () => {
    const { output } = await pack(CLEAN);
    await pack(CLEAN, { output });
    await expect(pack(CLEAN.replace("One", "Uno"), { output })).rejects.toThrow(
      "fresh output folder",
    );
  });
});

describe("a question", () => {
  test("may narrow the documents and the fields", async () => {
    const { tasks } = await pack(CLEAN, {
      questions: "kind,where,fields,question\ncompound,Plan = pro,Price; date,Why?",
    });
    expect(tasks[0]).toMatchObject({
      n_documents: 3,
      allowed_metadata_fields: ["price", "timestamp"],
    });
  });

  test("that nothing could answer is refused", async () => {
    const questions =
      "kind,where,fields,question\ntemporal,,,A\ncompound,plan=Gold,,B\ncompound,,size,C";
    await expect(pack(CLEAN, { questions })).rejects.toThrow(
      /:2: kind: needs dates.*\n.*:3: where: .*no value "Gold".*"Pro" \(3\), "Free" \(1\)\n.*:4: fields: .*no field "size"/,
    );
  });
});

describe("a task's rows", () => {
  const corpus = [
    "Case ID,Date received,Vendor,stars,plan,region,title,email,size,text",
    ...Array.from({ length: 8 }, (_, n) =>
      [
        `c${n}`,
        `2024-01-0${n + 1}`,
        `V${n % 2}`,
        1 + (n % 3),
        "AB"[n % 2],
        "NS"[n >> 2],
        `T${n}`,
        `${n}@example.com`,
        `"1,23${n}"`,
        "Hi",
      ].join(),
    ),
  ].join("\n");
  const header = "task_id,kind,where,fields,question\n";
  const keysOf = async (output, task) =>
    Object.keys((await loadCorpus({ path: output }, task)).rows[0]).join(" ");

  test("hold the fields that its own question names, and the robustness axes", async () => {
    const questions = `${header}a,compound,region=N,plan,A\nb,compound,,Email; title,B\nc,compound,,,C`;
    const options = { entityColumn: "vendor", dateColumn: "Date received", decimalMark: "point" };
    const { tasks, output, kept } = await pack(corpus, { questions, ...options });
    expect(await Promise.all(tasks.map((task) => keysOf(output, task)))).toEqual([
      "doc_id text entity_id plan rating timestamp",
      "doc_id text email entity_id rating timestamp title",
      "doc_id text entity_id plan rating region size timestamp title vendor",
    ]);
    expect(kept.a).toEqual(["entity_id", "plan", "rating", "timestamp"]);
  });

  test("hold no e-mail address that the question does not name, however often it repeats", async () => {
    const rows = Array.from(
      { length: 8 },
      (_, n) => `Hi,Ann <a${n % 2}@example.com>,sdk@2.${n % 2}`,
    );
    const { kept } = await pack(["text,from,client", ...rows].join("\n"), {
      questions: `${header}a,compound,,,A`,
    });
    expect(kept.a).toEqual(["client"]);
  });

  test("are not held up by a fault in a column that no question uses", async () => {
    const { notes } = await pack(corpus, { questions: `${header}a,compound,,plan,A` });
    expect(notes).toEqual([
      expect.stringContaining('--id-column "Case ID"'),
      expect.stringContaining('--date-column "Date received"'),
      expect.stringMatching(/left out.*email, region, size, title, vendor$/),
    ]);
    await expect(pack(corpus)).rejects.toThrow("--decimal-mark");
  });

  test("need dates for a question about time", async () => {
    const packing = pack(corpus, { questions: `${header}a,temporal,,plan,A` });
    await expect(packing).rejects.toThrow(/needs dates.*--date-column "Date received"/);
  });
});
