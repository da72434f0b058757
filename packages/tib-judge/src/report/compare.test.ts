import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { fileForm, loadCorpus, parseExact } from "@plumbline/tib-data";
import { expect, test } from "vitest";
import { setUpAudit } from "../audit.fixtures.js";
import { mergeReviews } from "../folder/merge.js";
import { storedReport, times } from "../reports.fixtures.js";
import { compareReports } from "./compare.js";

function compare(a, b) {
  const folder = tempFolder({ "a.json": a, "b.json": b });
  return compareReports([join(folder, "a.json")], [join(folder, "b.json")]);
}
const steady = storedReport(times(20, 60));
const hiding = (task) => storedReport([...times(7, 80), ...times(13, task)]);

test.for([
  ["a vague finding", "unresolved"],
  ["a finding that only the audit leaves uncertain", { quality: 80 }],
  ["an oversized submission", { status: "pending_review", oversized: true }],
])("%s counts as 0 in audited quality", async ([, task]) => {
  const { audited_quality } = await compare(hiding(task), steady);
  expect(audited_quality).toMatchObject({ paired_tasks: 20, mean_a: 28, result: "b-ahead" });
});

test("a task that the judge failed on is left out, but cannot decide the result", async () => {
  const { audited_quality } = await compare(hiding("pending_review"), steady);
  expect(audited_quality).toMatchObject({ paired_tasks: 7, mean_a: 80, result: "unsettled" });
  const nearlyAll = await compare(storedReport([...times(19, 80), "pending_review"]), steady);
  expect(nearlyAll.audited_quality).toMatchObject({ open_tasks: 1, result: "a-ahead" });
});

test("reports under older rules are compared, and named", async () => {
  const older = storedReport(times(20, 60), { audit_rules_version: undefined });
  expect(await compare(steady, older)).toMatchObject({
    audited_quality: { paired_tasks: 20 },
    outdated_reports: [{ file: expect.stringMatching(/b.json$/), audit_rules_version: 1 }],
  });
  expect(
    await compare({ ...hiding("unresolved"), report_version: undefined }, steady),
  ).toMatchObject({
    quality: { result: "unsettled" },
    audited_quality: null,
    outdated_reports: [{ audit_rules_version: null }],
  });
});

/** Fills each finding's evidence, with other documents in each. */
function quoteMore(submission, rows) {
  const unquoted = rows.slice(100);
  for (const { evidence } of submission.findings) {
    for (const { doc_id, text } of unquoted.splice(0, 15 - evidence.length)) {
      evidence.push({ doc_id, start: 0, end: 3, quote: text.slice(0, 3), role: "context" });
    }
  }
  return fileForm(submission);
}

test("a report tells submissions too large to judge from the judge's own failures", async () => {
  const tooLong = { error: { code: "context_length_exceeded", message: "Too many tokens." } };
  const audit = await setUpAudit([{}, {}, {}, {}], ({ task }) => {
    if (task?.task_id === "t3") return Response.json(tooLong, { status: 400 });
    return task?.task_id === "t4" ? new Response("", { status: 500 }) : undefined;
  });
  const edit = (name, change) => {
    const file = join(audit.submissions, name);
    writeFileSync(file, change(readFileSync(file, "utf8")));
  };
  edit("t1.json", (text) => text.replace("unevenly", "x".repeat(800_000)));
  const { data } = audit.options();
  const { rows } = await loadCorpus(data, data.tasks[1]);
  edit("t2.json", (text) => quoteMore(parseExact(text), rows));
  await audit.judge({ selection: { shard: { index: 1, count: 1 } } });
  const merged = join(audit.folder, "merged");
  expect(await mergeReviews([audit.output], merged)).toMatchObject({ reviews: 0 });
  const { report } = await audit.evaluate(merged);
  expect(report.task_scores.map(({ error }) => error)).toEqual([
    expect.stringContaining("over the limit"),
    expect.stringContaining("over half of the audit budget"),
    expect.stringContaining("context"),
    undefined,
  ]);
  const { audited_quality } = await compare(fileForm(report), fileForm(report));
  expect(audited_quality).toMatchObject({ paired_tasks: 3, mean_a: 0, open_tasks: 1 });

  await audit.judge({
    ...{ output: merged, maxRequests: 0, selection: { taskId: "t1" } },
    judge: { maxInputChars: 2_000_000 },
  });
  expect((await audit.evaluate(merged)).report.task_scores[0].oversized).toBeUndefined();
});
