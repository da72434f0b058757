import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { lineReader, readLines } from "./read-lines.js";

test("lines are read back in any order, across blocks and after the file has grown", async () => {
  const lines = Array.from(
    { length: 300 },
    (_, n) => `${n}${"é".repeat(n % 100 ? n * 7 : 40_000)}`,
  );
  const path = join(tempFolder({ file: `${lines.join("\n")}\n` }), "file");
  const spans = [];
  for await (const { span } of readLines(path)) spans.push(span);
  const lineAt = lineReader(path);
  expect(spans.map(lineAt)).toEqual(lines);
  expect(spans.toReversed().map(lineAt)).toEqual(lines.toReversed());
  const [offset, length] = spans.at(-1);
  lineAt([offset, length]);
  appendFileSync(path, "later\n");
  expect(lineAt([offset + length + 1, 5])).toBe("later");
});
