import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, tempFolder } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { isLocked, lockFolder, readJson, readText } from "./index.js";

const fileHolding = (content) => join(tempFolder({ file: content }), "file");

describe("reading", () => {
  test.each([
    ["UTF-8", Buffer.from("café")],
    ["UTF-8 with a BOM", Buffer.from("\ufeffcafé")],
    ["UTF-16", Buffer.from("\ufeffcafé", "utf16le")],
  ])("%s gives the same text", async (_, bytes) => {
    expect(await readText(fileHolding(bytes))).toBe("café");
  });

  test("another encoding is named, never read as replacement characters", async () => {
    await expect(readText(fileHolding(Buffer.from("café", "latin1")))).rejects.toThrow("not UTF-8");
  });

  test.each([
    ['{\n  "a": 1,\n  "b": 2,\n}', 4],
    ['{\n  "a": 1,\n  "bcdefghijk": nope_not_this_one,\n  "c": 1\n}', 3],
    ['{\n  "a": [\n', 2],
  ])("a syntax error names its line", async (text, line) => {
    await expect(readJson(fileHolding(text), z.unknown())).rejects.toThrow(`file:${line}: `);
  });

  test("every schema fault is listed with its place", async () => {
    const schema = z.object({ cases: z.array(z.object({ id: z.string() })) });
    const reading = readJson(fileHolding({ cases: [{ id: 1 }, {}] }), schema);
    await expect(reading).rejects.toThrow(/cases\[0\]\.id: .*\n.*cases\[1\]\.id: /);
  });

  test("size and nesting past the limits are refused", async () => {
    await expect(readText(fileHolding("12345"), { maxBytes: 4 })).rejects.toThrow("the limit is");
    const deep = fileHolding("[".repeat(100_000) + "]".repeat(100_000));
    await expect(readJson(deep, z.json())).rejects.toThrow("nests deeper");
  });
});

test("a lock refuses while its owner lives and is taken over once it is killed", async () => {
  const folder = tempFolder();
  const script = `const { lockFolder } = await import("./packages/io/dist/index.js");
    lockFolder(process.argv[1]); console.log("held"); setInterval(() => {}, 1000);`;
  const owner = spawn(process.execPath, ["--input-type=module", "-e", script, folder], {
    cwd: repositoryRoot,
  });
  await once(owner.stdout, "data");
  expect(() => lockFolder(folder)).toThrow(`in use by process ${owner.pid}`);

  owner.kill("SIGKILL");
  await once(owner, "exit");
  expect(isLocked(folder)).toBe(false);
  lockFolder(folder).release();
  expect(readdirSync(folder)).toEqual([]);
});
