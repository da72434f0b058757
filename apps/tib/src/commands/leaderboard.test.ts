import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { storedReport, times } from "../../../../packages/tib-judge/src/reports.fixtures.js";

const REPORTS = {
  "honest/report.json": storedReport(times(20, 70), { run: { confined: true } }),
  "invented/report.json": storedReport(times(20, { quality: 95, audited_quality: 10 })),
  "old/report.json": storedReport(times(20, 40), { audit_rules_version: undefined }),
};

test("a leaderboard is written as text, and replaces only an earlier one", async () => {
  const cwd = tempFolder({ ...REPORTS, "mine.md": "# TextInsightBench leaderboard\n" });
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const command = ["leaderboard", "<b>|x=invented/report.json", "old", "honest/report.json"];
  const { agents } = JSON.parse((await tib([...command, "--json"], { cwd })).stdout);
  expect(agents.map(({ name }) => name)).toEqual(["honest", "old", "<b>|x"]);
  expect(read("leaderboard.md")).toMatch(
    /\| 1 \| honest \| 70.0 .* yes .*old \(older rules\).*\\<b\\>\\\|x/s,
  );
  expect(read("leaderboard.html")).toMatch(/tib evaluate.* again.*&lt;b&gt;/s);

  expect((await tib(["leaderboard", "honest"], { cwd })).exitCode).toBe(0);
  expect(read("leaderboard.md")).not.toContain("older rules");
  const refused = await tib([...command, "--output", "mine.html"], { cwd });
  expect(refused.stderr).toContain("mine.md: exists and is not an earlier leaderboard");
  expect([refused.exitCode, existsSync(join(cwd, "mine.html"))]).toEqual([1, false]);
});

test("the result of compare is that of audited quality", async () => {
  const cwd = tempFolder(REPORTS);
  const { stdout, stderr } = await tib(["compare", "invented/report.json", "old/report.json"], {
    cwd,
  });
  expect(JSON.parse(stdout)).toMatchObject({ measure: "audited_quality", difference: -30 });
  expect(stderr).toMatch(/B IS AHEAD.*old.report.json was scored under older audit rules/s);
});

test("compare warns of a judge that failed its calibration", async () => {
  const audit = {
    ...{ protocol_sha256: "p", quality_prompt_sha256: "q", audit_documents: 160 },
    ...{ served_models: [], calibration: { passed: false } },
  };
  const cwd = tempFolder({ ...REPORTS, "a.json": storedReport(times(20, 90), { audit }) });
  const { stderr } = await tib(["compare", "a.json", "honest/report.json"], { cwd });
  expect(stderr).toMatch(/A IS AHEAD.*This judge failed its calibration/s);
});
