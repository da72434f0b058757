import { join } from "node:path";
import { headlessBrowser } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { setUpAudit } from "../../../../tib-judge/src/audit.fixtures.js";
import { claimReportFiles, writeReportFiles } from "./files.js";

const open = headlessBrowser();
const HOSTILE = '<img src="x" onerror="document.title=1"></script>';

test("the page leads with coverage, and opens by keyboard to the disputed segment", async (context) => {
  const miss = (truth, _, at) => (truth === "positive" && at % 2 === 0 ? "negative" : truth);
  const finding = {
    conditions: [{ phrase: "nobody answered", claim: miss }],
    draft: { claim: HOSTILE },
  };
  const audit = await setUpAudit([{ findings: [finding] }, { findings: [] }, { findings: null }]);
  await audit.judge();
  const { report, tasks } = await audit.evaluate();
  const files = await claimReportFiles(join(audit.folder, "report.json"));
  await writeReportFiles(files, report, tasks);

  const page = await open(context, files.html, { viewport: { width: 390, height: 800 } });
  expect(await page.locator(".banner").innerText()).toMatch(
    /1 of 3 tasks scored.*1 abstained, 1 missing/s,
  );
  expect(await page.locator(".tiles").innerText()).toContain("mean over 1 of 3 tasks");
  expect(await page.locator(".tiles").innerText()).toContain("the judge was not calibrated");
  expect(await page.locator("mark").first().isVisible()).toBe(false);

  await page.locator("summary", { hasText: "t1" }).press("Enter");
  await page.locator("summary", { hasText: "read differently" }).press("Enter");
  expect(await page.locator("mark:visible").first().innerText()).toBe("Then nobody answered.");
  const text = await page.locator("article").innerText();
  for (const part of [
    HOSTILE,
    "whatever the unknowns hold",
    "The blind pass confirmed",
    "Graded by a rule",
  ]) {
    expect(text).toContain(part);
  }
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});
