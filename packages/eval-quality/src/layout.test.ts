import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

test.each(["trial", "score", "catch"])("%s/ knows nothing of contracts", (folder) => {
  const path = join(import.meta.dirname, folder);
  const mentions = readdirSync(path)
    .filter((name) => !name.endsWith(".test.ts"))
    .filter((name) =>
      /probe|clean.control|oracle|\bform\b|\bcontract\b/i.test(
        readFileSync(join(path, name), "utf8"),
      ),
    );
  expect(mentions).toEqual([]);
});
