import { appendFileSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { sha256 } from "../json/write.js";
import { ticketData } from "../tickets.fixtures.js";
import { loadCorpus } from "./corpus.js";
import { dayOf } from "./day.js";
import { openData, selectTasks } from "./folder.js";
import { referenceSha256 } from "./references.js";
import { verifyData } from "./verify.js";

const row = (id: string, text = "t") => JSON.stringify({ doc_id: id, text });

function load(members: (string | Buffer)[], rows: number, changes = {}) {
  const bytes = Buffer.concat(
    members.map((one) => (typeof one === "string" ? gzipSync(one) : one)),
  );
  const task = {
    task_id: "t",
    corpus_path: "c.gz",
    corpus_sha256: sha256(bytes),
    n_documents: rows,
  };
  return loadCorpus({ path: tempFolder({ "c.gz": bytes }) }, { ...task, ...changes });
}

describe("a corpus", () => {
  test("may have several members, any line ends, blank lines and lines that span chunks", async () => {
    const long = "é😀\u2028".repeat(300_000);
    const { rows, positions } = await load(
      [`${row("a")}\r\n \n${row("b", long)}\r`, row("__proto__")],
      3,
    );
    expect(rows[1].text === long).toBe(true);
    expect([...positions.keys()]).toEqual(["a", "b", "__proto__"]);
  });

  test("has each bad row named by its line", async () => {
    const lines = [row("a"), "{oops}", row("a"), '{"doc_id": 1}'].join("\r\n");
    await expect(load([lines], 4)).rejects.toThrow(
      /:2: is not JSON.*\n.*:3: repeats the doc_id "a"\n.*:4: must be/,
    );
  });

  test.each([
    ["expects 0", [row("a")], 1, { corpus_sha256: "0" }],
    ["holds 1 rows, but n_documents is 2", [row("a")], 2, {}],
    ["not a whole gzip file", [gzipSync(row("a")).subarray(0, 20)], 1, {}],
    [":1: is not UTF-8", [gzipSync(Buffer.of(0xff))], 1, {}],
    ["limit of 4000000 lines", Array(4).fill(gzipSync("\n".repeat(2 ** 20))), 1, {}],
    ["limit of 16 MiB a line", Array(17).fill(gzipSync("x".repeat(2 ** 20))), 1, {}],
  ])("is refused: %s", async (message, members, rows, changes) => {
    await expect(load(members, rows, changes)).rejects.toThrow(message);
  });

  test("may not be a link out of the data folder", async () => {
    const folder = tempFolder({ "data/x": "", secret: "" });
    symlinkSync(join(folder, "secret"), join(folder, "data/c.gz"));
    const loading = loadCorpus({ path: join(folder, "data") }, { corpus_path: "c.gz" });
    await expect(loading).rejects.toThrow("leads outside the data folder");
  });
});

describe("a data folder", () => {
  test("has all its damaged files named by verify", async () => {
    const { path, tasks } = await ticketData();
    for (const name of [tasks[0].corpus_path, "release.json"])
      appendFileSync(join(path, name), " ");
    const { problems } = await verifyData(path).catch((error) => error);
    expect(problems.map(({ file }) => file)).toEqual([
      join(path, tasks[0].corpus_path),
      join(path, "release.json"),
    ]);
  });

  test.each([
    [{ difficulty: "hard" }, '"one" is a legacy task'],
    [{ task_id: "../x" }, "must be usable as a file name"],
    [{ task_id: "run" }, "reserved"],
    [{ task_id: "two" }, "also the id of task [0]"],
  ])("refuses a task with %o", async (change, message) => {
    const { path, tasks } = await ticketData();
    writeFiles(path, { "tasks.json": [{ ...tasks[0], ...change }, tasks[1]] });
    await expect(openData(path)).rejects.toThrow(message);
  });

  test("gives a task to the same shard whatever else is selected", async () => {
    const data = await ticketData();
    const ids = (selection) => selectTasks(data, selection).map((task) => task.task_id);
    expect(ids({ shard: { index: 1, count: 2 } })).toEqual(["one", "three"]);
    expect(ids({ shard: { index: 1, count: 2 }, taskId: "two" })).toEqual([]);
    expect(() => ids({ taskId: "four" })).toThrow('has no task "four"');
    expect(() => ids({ shard: { index: 0, count: 2 } })).toThrow("--shard");
  });

  test("takes only references made for its tasks", async () => {
    const data = await ticketData();
    const good = {
      benchmark_version: "tickets",
      tasks_sha256: data.tasksSha256,
      tasks: data.tasks,
    };
    const folder = tempFolder({ good, bad: { ...good, benchmark_version: "v2", tasks: [] } });
    const file = join(folder, "good");
    expect(await referenceSha256(data, file)).toBe(sha256(readFileSync(file)));
    await expect(referenceSha256(data, join(folder, "bad"))).rejects.toThrow(
      /version.*\n.*3 tasks once/,
    );
  });
});

test.each([
  ["2024-02-29T23:00:00-11:00", "2024-02-29"],
  ["2023-02-29", undefined],
  ["20240304T120000", "2024-03-04"],
  ["2026-W01-1", "2025-12-29"],
  ["2025-W53-1", undefined],
  ["04/03/2024", undefined],
])("the day of %s is %s", (timestamp, day) => expect(dayOf(timestamp)).toBe(day));
