import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tib } from "@plumbline/test-support";
import { lostScores } from "@plumbline/tib-judge";
import { expect, test } from "vitest";
import { readJson, setUpAudit } from "../../../../tib-judge/src/audit.fixtures.js";
import { answerByRule } from "../../../../tib-judge/src/synthetic/rule-judge.js";
import { claimReportFiles } from "./files.js";
import { refuseToLoseScores } from "./lost-scores.js";
import { reportMarkdown } from "./markdown.js";
import { reportPage } from "./page.js";

const FILES = ["report.json", "report.md", "report.html"];
const honest = { conditions: [{ phrase: "nobody answered" }] };
const one = (finding = honest) => ({ documents: 200, medianLength: 1, findings: [finding] });

/** Changes the grades of the last finding of the tasks named. */
const grading = (changes) => (payload) => {
  const change = changes[payload.task?.task_id];
  if (!change) return undefined;
  const reply = answerByRule(JSON.stringify(payload));
  Object.assign(reply.findings.at(-1), change);
  return reply;
};

test("every lost mark has its reason in all three forms, and no tick", async () => {
  const invent = (truth, _, at) => (truth === "negative" && at % 4 > 0 ? "positive" : truth);
  const plans = [
    ...[one(), one(), one(), one()],
    { ...one(), findings: [honest, honest] },
    one({ conditions: [{ phrase: "nobody answered", claim: invent }] }),
    { ...one(), findings: [] },
  ];
  const audit = await setUpAudit(
    plans,
    grading({
      t1: { task_fulfilled: false, support: "partial" },
      t2: { support: "unsupported" },
      t3: { support: "partial" },
      t4: { support: "uncertain" },
      t5: { duplicate_of: "f1" },
    }),
  );
  await audit.judge();
  const { report, tasks } = await audit.evaluate();
  const reasons = report.task_scores.map(({ reason }) => reason);
  expect(reasons).toEqual([
    "It does not fulfil the task.",
    "The grader finds the claim unsupported by its evidence.",
    "The grader finds the claim only partly supported.",
    "The grader cannot tell whether the evidence supports the claim.",
    "Finding f2: It repeats finding f1.",
    expect.stringContaining("The blind pass contradicts too many claimed positives."),
    "Nothing stood out.",
  ]);

  const [page, markdown] = [reportPage(report, tasks), reportMarkdown(report)];
  const rows = page.split("<details data-status").slice(1);
  reasons.forEach((reason, at) => {
    expect(rows[at].split("</summary>")[0]).toContain(reason);
    expect(markdown.split("\n").find((line) => line.startsWith(`| t${at + 1} `))).toContain(reason);
  });
  // The first finding of t5 is the only one that passed.
  expect(rows.map((row) => row.includes("✓"))).toEqual(reasons.map((_, at) => at === 4));
  expect(page.split('id="section-1"')[0]).not.toContain("✓");
});

test("an unreviewed finding is shown in full, with cautions only where they apply", async () => {
  const known = (truth) => (truth === "unknown" ? "negative" : truth);
  const finding = { conditions: [{ phrase: "nobody answered", claim: known }] };
  const audit = await setUpAudit([one(finding)]);
  writeFileSync(join(audit.submissions, "run.json"), '{"difficulty": "discovery"}');
  const { report, tasks } = await audit.evaluate(audit.folder);
  const [{ groups, quotations, difference_pp }] = report.task_scores[0].claims;
  const [lower, upper] = difference_pp.interval95.map((bound) => bound.toFixed(1));

  for (const text of [reportPage(report, tasks), reportMarkdown(report)]) {
    for (const part of [
      ...groups.map(({ name, positives, known }) => `(${name}, ${positives} of ${known})`),
      ...quotations.map(({ doc_id }) => doc_id.slice(4)),
      "rating 1 or 2",
      `${lower} to +${upper}`,
      "Counterexamples",
      "The texts are generated.",
      "Not checked within ratings: the groups are made of ratings.",
      "Agent: not confined",
    ]) {
      expect(text).toContain(part);
    }
    expect(text.includes("No clear difference")).toBe(lower < 0);
    expect(text).not.toContain("whatever the unknowns hold");
  }
  const confined = { ...report, confined: true, run: { network: ["example.org:443"] } };
  expect(reportMarkdown(confined)).toContain("confined, with network access to example.org:443");
});

test("a report may gain scores or be scored again, but loses none", async () => {
  const audit = await setUpAudit([one(), one()], grading({ t2: { support: "uncertain" } }));
  const cwd = audit.folder;
  const inputs = "evaluate --data data --submissions submissions --output report.json".split(" ");
  const evaluate = (...more) => tib([...inputs, ...more], { cwd });
  const written = () => FILES.map((name) => readFileSync(join(cwd, name), "utf8"));
  await evaluate();
  await audit.judge();
  const scored = await evaluate("--reviews", "reviews");
  expect(readJson(cwd, "report.json").scored_tasks).toBe(1);
  expect(scored.stderr.replace(/\s+/g, " ")).toContain("Task t2 has no score. The grader cannot");

  const before = written();
  const forgotten = await evaluate();
  expect(forgotten).toMatchObject({ exitCode: 1, stdout: "" });
  expect(forgotten.stderr).toMatch(/2 tasks \(t1, t2\).*Add\s+--reviews/s);
  expect(written()).toEqual(before);

  const file = join(cwd, "report.json");
  const replace = async (reviews) =>
    refuseToLoseScores(
      file,
      await lostScores(file, (await audit.evaluate(reviews)).report),
      reviews,
    );
  await replace(audit.output);
  await expect(replace(cwd)).rejects.toThrow("Check --reviews");
  await expect(claimReportFiles(join(cwd, "report"))).rejects.toThrow("belongs to");
  rmSync(join(audit.submissions, "t2.json"));
  await expect(replace(audit.output)).rejects.toThrow(/\(t2\).*--submissions.*now missing/);
});
