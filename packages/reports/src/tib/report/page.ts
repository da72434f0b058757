import {
  banner,
  callout,
  coverageBar,
  facts,
  formatPercent,
  type Html,
  html,
  plural,
  type Row,
  renderPage,
  rowList,
  type Tile,
  table,
  textBlock,
  tiles,
  trialMarks,
} from "@plumbline/display";
import type { EvaluatedTask, Report } from "@plumbline/tib-judge";
import { briefLine } from "./difference-wording.js";
import { outlineFinding } from "./finding-outline.js";
import { findingView } from "./finding-view.js";
import { confinement, countVerdicts, firstItems, headline, methodFacts } from "./headline.js";
import { overview } from "./overview.js";
import { groupTable } from "./tables.js";
import {
  AUDIT_NOTE,
  agreementDetail,
  CAVEAT,
  findingsOf,
  findingVerdict,
  formatScore,
  PASSED,
  QUOTING_NOTE,
  REPORT_TITLE,
  taskVerdict,
  tellingReason,
} from "./wording.js";

/**
 * The `report.html` of `tib evaluate`.
 *
 * @example
 * const { report, tasks } = await evaluateSubmissions({ data, submissions, reviews });
 * writeFileSync("report.html", reportPage(report, tasks));
 */
export function reportPage(report: Report, tasks: readonly EvaluatedTask[]): string {
  const chart = overview(report);
  return renderPage({
    program: "tib evaluate",
    title: REPORT_TITLE,
    details: [
      `Benchmark: ${report.benchmark_version}`,
      ...report.reviewer_methods.map((judge) => `Judge: ${judge}`),
      `Agent: ${confinement(report)}`,
    ],
    lead: lead(report),
    sections: [
      chart && { title: "Differences, in percentage points", note: AUDIT_NOTE, body: chart },
      {
        title: "Tasks",
        note: "Each square is a finding. Open a task for the counts, strata, quotations and audit of each. The score is the audited one.",
        body: rowList(
          "tasks",
          tasks.map((task) => ({ ...taskRow(task), open: tasks.length === 1 })),
        ),
      },
      { title: "By kind", body: table(...groupTable("Kind", report.by_kind)) },
      { title: "By source", body: table(...groupTable("Source", report.by_source)) },
      {
        title: "Method",
        note: CAVEAT,
        body: facts([
          ...methodFacts(report),
          [
            "Audited quality",
            "The benchmark's formula, under further checks of the labels and of the claimed effect against the blind sample.",
          ],
          ["Tasks SHA-256", report.tasks_sha256],
          ["Protocol SHA-256", report.audit?.protocol_sha256],
        ]),
      },
    ],
    footer: QUOTING_NOTE,
  });
}

function lead(report: Report): Html {
  const { items, ...result } = headline(report);
  const coverage = countVerdicts(report).flatMap(({ word, tone, count }) =>
    count > 0 ? [{ label: tone === "good" ? PASSED.word : word, count, tone }] : [],
  );
  const over = (scored: number): string => `mean over ${scored} of ${plural(report.tasks, "task")}`;
  const audited = {
    label: "Audited quality",
    value: formatScore(report.conditional_audited_quality_mean),
    detail: over(report.audited_scored_tasks),
  };
  const benchmark = {
    label: "Benchmark quality",
    value: formatScore(report.conditional_quality_mean),
    detail: over(report.scored_tasks),
  };
  return html`${banner({ ...result, items: firstItems(items) })}
${report.tasks > 1 && html`<div class="card">${coverageBar(coverage)}</div>`}
${tiles([audited, benchmark, ...trustFigures(report)])}`;
}

/** How the findings fared, and how far the judge who says so can be believed. */
function trustFigures({ audit, task_scores }: Report): Tile[] {
  if (audit === null) return [];
  const findings = task_scores.flatMap(findingsOf);
  const passed = findings.filter((finding) => findingVerdict(finding) === PASSED);
  const { calibration } = audit;
  const label = "Judge agreement";
  return [
    {
      label: "Findings passed",
      value: `${passed.length} of ${findings.length}`,
      detail: "neither marked down nor 0",
    },
    calibration
      ? {
          label,
          value: formatPercent(calibration.agreement),
          detail: agreementDetail(calibration),
          tone: calibration.passed ? "good" : "bad",
        }
      : { label, value: "unknown", detail: "the judge was not calibrated", tone: "warn" },
  ];
}

function taskRow({ task, record, exhibits }: EvaluatedTask): Row {
  const { audited_quality: audited, claims, reason } = record;
  const { tone, word } = taskVerdict(record);
  const findings = findingsOf(record);
  const marks = findings.map((finding) => {
    const verdict = findingVerdict(finding);
    return { tone: verdict.tone, label: `Finding ${finding.finding_id}: ${verdict.word}` };
  });
  return {
    tone,
    status: word,
    title: task.task_id,
    preview: tellingReason(record) ?? claims.map(briefLine).join(" · "),
    aside: [
      trialMarks(marks),
      audited !== null && html` <b class="score">${formatScore(audited)}</b>`,
    ],
    details: [
      facts([
        ["Question", record.question],
        ["Corpus", `${task.source}, ${plural(task.n_documents, "document")}`],
      ]),
      findings.length === 0 &&
        callout(tone, record.status === "invalid" ? textBlock(reason) : reason),
      claims.map((claim, at) => findingView(outlineFinding(claim, findings[at]), exhibits[at])),
    ],
  };
}
