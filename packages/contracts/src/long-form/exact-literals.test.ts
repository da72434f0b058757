import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exampleWith } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { loadEvaluation } from "../index.js";

test("a long number in a contract's check keeps every digit", async () => {
  const folder = exampleWith();
  const file = join(folder, "contract.json");
  const written = readFileSync(file, "utf8").replace(
    /"literal": ?0\b/g,
    '"literal":72057594037927937',
  );
  writeFileSync(file, written);
  const { evaluation } = await loadEvaluation(folder);
  expect(JSON.stringify(evaluation.cases)).toContain('"exact":"72057594037927937"');
});
