import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { exportSheet } from "./sheet.js";

test("whoever labels a sheet is shown the penalties and the guidance that the judge applies", async () => {
  const criterion = {
    question: "Is it polite?",
    levels: [{ level: 1, anchor: "Polite." }],
    guidance: "Brevity is not rude.",
    penalties: [{ name: "sarcasm", description: "Mock thanks are level 0." }],
  };
  const path = join(tempFolder(), "sheet.csv");
  await exportSheet(path, [{ id: "one", criterion, evidence: "Thanks a lot.", row: {} }]);
  expect(readFileSync(path, "utf8")).toContain("Penalize sarcasm: Mock thanks are level 0.");
  expect(readFileSync(path, "utf8")).toContain("Brevity is not rude.");
});
