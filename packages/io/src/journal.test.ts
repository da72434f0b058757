import { spawnSync } from "node:child_process";
import fs, { appendFileSync, readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { repositoryRoot, tempFolder } from "@plumbline/test-support";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { openJournal, readJournal } from "./index.js";

afterEach(() => vi.useRealTimers());

const format = { name: "numbers", version: 2, entry: z.object({ n: z.int() }) };
const pathHolding = (content) => join(tempFolder(content ? { file: content } : {}), "file");

function append(path, entry, as = format) {
  const journal = openJournal(path, as);
  journal.append(entry);
  journal.close();
}

async function entries(path, as = format) {
  const all = [];
  for await (const entry of readJournal(path, as)) all.push(entry);
  return all;
}

test.each([
  '{"n":2',
  '{"a":1}\n',
  '{"n":"two"}\n',
  "7\n[]\nnull\n",
  "<<<<<<< HEAD\n",
  '{"journal":"diary","version":9}\n',
  "\0\0\0\0",
])("the entries on both sides of the foreign line %j are kept", async (line) => {
  const path = pathHolding();
  append(path, { n: 1 });
  appendFileSync(path, line);
  append(path, { n: 3 });
  expect(await entries(path)).toEqual([{ n: 1 }, { n: 3 }]);
});

test.each([
  ["a foreign first line", 'oops\n{"journal":"numbers","version":2}\n{"n":1}\n'],
  ["no header", '{"n":1}\n'],
  ["a torn header", '{"journal":"num\n{"n":1}\n'],
])("a journal with %s is continued", async (_, content) => {
  const path = pathHolding(content);
  append(path, { n: 2 });
  expect(await entries(path)).toEqual([{ n: 1 }, { n: 2 }]);
});

test("a later version is refused, also where it follows an earlier one", async () => {
  const path = pathHolding();
  const earlier = { ...format, version: 1 };
  append(path, { n: 1 }, earlier);
  append(path, { n: 2 });
  expect(await entries(path)).toEqual([{ n: 1 }, { n: 2 }]);
  await expect(entries(path, earlier)).rejects.toThrow("holds numbers version 2");
});

test.each(['{"question":"Why?","answer":"Because."}\n', "notes", '{\n  "a": 1\n}\n'])(
  "a user's own file, holding %j, is left as it is",
  async (content) => {
    const path = pathHolding(content);
    expect(() => openJournal(path, format)).toThrow("a file of your own");
    await expect(entries(path)).rejects.toThrow("a file of your own");
    expect(readFileSync(path, "utf8")).toBe(content);
  },
);

test("entries are synced together within a second, even while no timer can fire", () => {
  vi.useFakeTimers();
  const fdatasync = vi.spyOn(fs, "fdatasync");
  syncBuiltinESMExports();
  onTestFinished(() => {
    fdatasync.mockRestore();
    syncBuiltinESMExports();
  });
  const journal = openJournal(pathHolding(), format);
  for (let n = 0; n < 100; n++) journal.append({ n });
  expect(fdatasync).toHaveBeenCalledTimes(0);
  vi.advanceTimersByTime(1000);
  expect(fdatasync).toHaveBeenCalledTimes(1);
  vi.advanceTimersByTime(5000);
  expect(fdatasync).toHaveBeenCalledTimes(1);

  journal.append({ n: 1 });
  vi.setSystemTime(Date.now() + 1000);
  journal.append({ n: 2 });
  expect(fdatasync).toHaveBeenCalledTimes(2);
  journal.close();
});

test("an open journal keeps no process alive", () => {
  const script = `const { openJournal } = await import("./packages/io/dist/index.js");
    const entry = (await import("zod")).any();
    openJournal(process.argv[1], { name: "numbers", version: 1, entry }).append({ n: 1 });
    console.log(process.getActiveResourcesInfo().join());`;
  const args = ["--input-type=module", "-e", script, pathHolding()];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: repositoryRoot });
  expect(status).toBe(0);
  expect(String(stdout)).not.toContain("Timeout");
});
