import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { headlessBrowser, loopbackJudge, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { namesOneVerdict, RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const open = headlessBrowser();
const pageOf = ({ json }) => join(json.runDirectory, "report.html");
const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const row = (page, title) => page.locator(`.rows > details:has(> summary > b:text-is("${title}"))`);
const failuresIn = (folder) => Number(/failures="(\d+)"/.exec(read(folder, "junit.xml"))?.[1]);

async function runRecorded(cases, settings = {}) {
  const folder = tempFolder({
    "evaluation.yaml": {
      target: "recorded",
      cases: "cases.jsonl",
      expect: [{ contains: "fine" }],
      ...settings,
    },
    "cases.jsonl": cases.map((one) => JSON.stringify(one)).join("\n"),
  });
  const reports = join(tempFolder(), "reports");
  return { reports, ...(await teaEvaluate(["run", "--report-dir", reports], { cwd: folder })) };
}

test("a failing case opens by keyboard to what happened, beside the baseline's change", async (context) => {
  const judge = { prices: { input: 3, output: 15 } };
  const project = refundProject({ ...RUBRIC, judge, defects: [] });
  await withJudge(project);
  await project.tea("run");
  await project.tea("compare", "--accept");
  project.write({ "limit.txt": "4" });
  const run = await project.tea("run");
  expect(run.stderr).toContain("Next: tea-evaluate run --case c5 c100");
  expect(run.stderr).toMatch(/tokens, \$0\.\d+\n/);
  // The last line is for scripts, and is never wrapped.
  const lines = run.stderr.trimEnd().split("\n").slice(0, -1);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);

  const page = await open(context, pageOf(run), { viewport: { width: 360, height: 700 } });
  expect(await page.locator(".banner").innerText()).toMatch(/FAIL\s+1 of 3 cases passed/);
  const failing = row(page, "c5").first();
  await failing.locator("summary").focus();
  await page.keyboard.press("Enter");
  expect(await failing.innerText()).toMatch(
    /Expected\s+the answer to contain "accepted"\s+Actual\s+"declined 5"\s+Input\s+5\s+Output\s+declined 5.*level 1 fits/s,
  );
  const text = await page.locator("main").innerText();
  expect(text).toContain('`contains: "accepted"` passed and now fails');
  expect(text).toMatch(/Judged\s+100%/);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
});

test("a run stopped by calibration has a matrix whose cells open their examples", async (context) => {
  const project = refundProject(RUBRIC);
  await withJudge(project, () => 1);
  for (const command of ["run", "calibrate"]) {
    const run = await project.tea(command);
    expect(failuresIn(run.json.runDirectory)).toBe(2);
    const page = await open(context, pageOf(run), { colorScheme: "dark" });
    expect(await page.locator(".banner").innerText()).toContain("one-verdict: agreement 50%");
    await page.getByRole("button", { name: "2 examples labelled 0 and judged 1" }).focus();
    await page.keyboard.press("Enter");
    await row(page, "labels.csv:5").locator("summary").press("Enter");
    expect(await row(page, "labels.csv:5").innerText()).toMatch(/who knows.*level 1 fits/s);
  }
});

test("mutants stand under the lines that they change", async (context) => {
  const project = refundProject({ defects: [] });
  project.write({ "rules.md": "# Rules\n\nNever refund <b>gift cards</b>.\n\nDo not guess.\n" });
  const run = await project.tea("mutate", "rules.md", "--minimum-score", "1");
  expect(failuresIn(run.json.runDirectory)).toBe(1 + run.json.mutants.length);
  const page = await open(context, pageOf(run));
  expect(await page.locator(".source > li").nth(2).innerText()).toMatch(
    /^Never refund <b>gift cards<\/b>\..*survived.*“Never” → “Always”/s,
  );
  expect(await page.locator(".source > li").nth(4).innerText()).toContain(
    "“Do not guess” → “Guess”",
  );
});

test("hostile outputs stay text everywhere", async (context) => {
  const output = "</script><img src=x onerror=alert(1)>]]> @team [a](b) | \x1b[2J\0";
  const { reports, stdout } = await runRecorded([{ id: "<i>x</i>", input: output, output }]);
  expect(stdout).not.toContain("\x1b");
  const outsideCode = read(reports, "summary.md").replace(/^```text\n.*\n```$/m, "");
  expect(outsideCode).not.toMatch(/(?<!\\)<(img|i>)|@team|(?<!\\)\[a\]/);

  const page = await open(context, join(reports, "report.html"));
  await page.locator(".rows summary").click();
  expect(await page.locator("main").innerText()).toContain("<img src=x onerror=alert(1)>]]>");
  expect(await page.locator("img, i").count()).toBe(0);
  const names = await page.evaluate(
    `[...new DOMParser().parseFromString(${JSON.stringify(read(reports, "junit.xml"))}, "text/xml")
      .querySelectorAll("testcase, parsererror, img")].map((one) => one.getAttribute("name"))`,
  );
  expect(names).toEqual(["verdict", "<i>x</i>", 'contains: "fine"']);
});

test("a judge's hostile note and a hostile label stay text everywhere", async (context) => {
  const note = "</template><img src=x>\n# @team [a](b) \x1b]0;title\x07 \u202e";
  const project = refundProject(RUBRIC);
  project.write({ "labels.csv": "response,level\naccepted,1\n<img src=y>,0\n" });
  const judge = await loopbackJudge(({ user }) => {
    const [{ rubricId, criteria }] = JSON.parse(user.split("(JSON):").at(-1)).rubrics;
    return { scores: [{ rubricId, criterionId: criteria[0].criterionId, score: 1, note }] };
  });
  Object.assign(project.env, judge.env);
  const run = await project.tea("run");
  const { runDirectory } = run.json;
  expect(run.stderr).toContain("\\u001b]0;title");
  const files = ["report.html", "junit.xml", "summary.md"].map((name) => read(runDirectory, name));
  for (const text of [run.stdout, run.stderr, ...files]) expect(text).not.toContain("\x1b");
  for (const text of files) expect(text).not.toMatch(/(?<!\\)<img/);
  expect(read(runDirectory, "summary.md")).not.toMatch(/^# |@team|(?<!\\)\[a\]/m);

  const page = await open(context, pageOf(run));
  await page.getByRole("button", { name: "labelled 0 and judged 1" }).click();
  await row(page, "labels.csv:3").locator("summary").click();
  expect(await row(page, "labels.csv:3").innerText()).toContain("</template><img src=x>");
  expect(await page.locator("img").count()).toBe(0);
});

test("a cost that leaves out an unpriced model says so", async () => {
  const project = refundProject({
    ...RUBRIC,
    target: { prompt: "prompt.md" },
    judge: { prices: { input: 3, output: 15 } },
    defects: [],
  });
  project.write({ "prompt.md": "Decide." });
  const judge = await loopbackJudge(({ user }) => {
    if (!user.includes("(JSON):")) return "accepted";
    const [{ rubricId, criteria }] = JSON.parse(user.split("(JSON):").at(-1)).rubrics;
    const [{ criterionId, evidence }] = criteria;
    return { scores: [{ rubricId, criterionId, score: namesOneVerdict(evidence), note: "" }] };
  });
  Object.assign(project.env, judge.env);
  const { stderr, json } = await project.tea("run");
  expect(stderr).toMatch(/\$0\.\d+\s+plus\s+3\s+unpriced\s+replies/);
  expect(read(json.runDirectory, "summary.md")).toContain("Cost, at least");
});

test("a dry run offers the very command that it counted", async () => {
  const { stderr } = await refundProject().tea("run", "--case", "c5", "--dry-run");
  expect(stderr).toContain("Next: tea-evaluate run --case c5 --json\n");
});

test("a large run stays small: rows are paged, outputs cut, and the summary fits a comment", async (context) => {
  const cases = Array.from({ length: 1500 }, (_, n) => ({ id: `n${n}`, output: "*".repeat(300) }));
  const { reports } = await runRecorded([...cases, { id: "huge", output: "x".repeat(500_000) }]);
  expect(Buffer.byteLength(read(reports, "summary.md"))).toBeLessThan(65_536);
  expect(read(reports, "summary.md")).toContain("And 1,481 more.");

  const page = await open(context, join(reports, "report.html"));
  expect(await page.locator(".rows > details").count()).toBe(25);
  await page.getByRole("searchbox").fill("huge");
  await row(page, "huge").locator("summary").click();
  expect(await row(page, "huge").innerText()).toMatch(/Cut to [\d,]+ of 500,000 characters/);
});

test("a page that cannot list every case says so, and keeps the failures", async () => {
  const cwd = tempFolder({
    "evaluation.yaml": { target: "recorded", cases: "cases.csv", expect: [{ equals: "a" }] },
    "cases.csv": `output\n${"a\n".repeat(10_000)}the-last-answer\n`,
  });
  const { runDirectory } = JSON.parse((await teaEvaluate(["run", "--json"], { cwd })).stdout);
  const page = readFileSync(join(runDirectory, "report.html"), "utf8");
  const parts = ["10,000 of 10,001 cases are shown", "the-last-answer", "case-10000<"];
  expect(parts.map((part) => page.includes(part))).toEqual([true, true, false]);
});

test("JUnit is green when the failures are allowed", async () => {
  const cases = [{ output: "fine" }, { output: "poor" }];
  const { reports, exitCode } = await runRecorded(cases, { minimumPassRate: 0.5 });
  expect(exitCode).toBe(0);
  expect(read(reports, "junit.xml")).toContain('failures="0" errors="0" skipped="1"');
});

test("JUnit is red for an incomplete run, and for one that never started", async () => {
  const project = refundProject({ defects: [] });
  const reports = tempFolder();
  project.env.DOWN = project.folder;
  expect((await project.tea("run", "--report-dir", reports)).exitCode).toBe(12);
  expect(read(reports, "junit.xml")).toContain('failures="1" errors="1"');
  expect(read(reports, "report.html")).toContain("the target was ended by SIGKILL");

  project.edit({ trails: 3 });
  expect((await project.tea("run", "--report-dir", reports)).exitCode).toBe(10);
  expect(read(reports, "junit.xml")).toContain('failures="1" errors="0"');
  expect(read(reports, "summary.md")).toContain("trails");
});

test("a broken baseline costs a run no report", async () => {
  const project = refundProject({ defects: [] });
  project.write({ "baseline/evaluation.snapshot.json": "{", "baseline/run.json": "{" });
  const run = await project.tea("run");
  expect(run.exitCode).toBe(0);
  expect(read(run.json.runDirectory, "report.html")).toContain("not compared");
});

test("a tier and the run that it made each have reports", async () => {
  const project = refundProject({ defects: [{ file: "limit.txt", find: "100", replace: "101" }] });
  const check = { kind: "evaluate", id: "twin-run", placement: { tier: "release" } };
  project.write({ "ci/evaluation-ci-plan.json": { checks: [check] } });
  const { json } = await project.tea("ci", "--tier", "release");
  for (const folder of [json.runDirectory, json.checks[0].runDirectory]) {
    expect(failuresIn(folder)).toBe(2);
    expect(existsSync(join(folder, "report.html"))).toBe(true);
  }
});
