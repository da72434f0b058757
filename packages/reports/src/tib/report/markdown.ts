import {
  excerpt,
  formatInterval,
  formatNumber,
  type Markdown,
  markdown,
  markdownTable,
  numeric,
} from "@plumbline/display";
import type { ExplainedTask, Report, Summary } from "@plumbline/tib-judge";
import { factList, findingMarkdown, list } from "./finding-markdown.js";
import { type Facts, outlineFinding } from "./finding-outline.js";
import { firstItems, headline, methodFacts } from "./headline.js";
import { groupTable } from "./tables.js";
import {
  AUDIT_NOTE,
  CAVEAT,
  findingsOf,
  formatScore,
  QUOTING_NOTE,
  REPORT_TITLE,
  taskVerdict,
} from "./wording.js";

const REASON_IN_TABLE = 300;

const FIGURES: readonly (keyof Summary)[] = [
  "tasks",
  "audited_scored_tasks",
  "audited_quality_mean",
  "conditional_audited_quality_mean",
  "audited_quality_mean_bounds",
  "scored_tasks",
  "pending_tasks",
  "unresolved_tasks",
  "abstained_tasks",
  "invalid_tasks",
  "missing_tasks",
  "valid_submission_rate",
  "abstention_rate",
  "quality_mean",
  "conditional_quality_mean",
  "quality_mean_bounds",
  "reference_coverage_mean",
];

/** The findings come last, so that what stands above them can serve as a CI job's summary. */
export function reportMarkdown(report: Report): string {
  const { result, summary, items } = headline(report);
  const facts: Facts = [
    ...methodFacts(report),
    ["Tasks SHA-256", report.tasks_sha256],
    ["Difficulty", report.difficulty],
  ];
  const figures = FIGURES.map((name) => [name, formatFigure(report[name])]);
  const taskColumns = [
    "Task",
    "Status",
    ...numeric("Audited quality", "Benchmark quality"),
    "Reason",
  ];
  return markdown`# ${REPORT_TITLE}

**${result}.** ${summary}

${list(firstItems(items))}## By task

${markdownTable(taskColumns, report.task_scores.map(taskRow))}
## By kind

${markdownTable(...groupTable("Kind", report.by_kind))}
## By source

${markdownTable(...groupTable("Source", report.by_source))}
## Method and coverage

${factList(facts)}${markdownTable(["Figure", ...numeric("Value")], figures)}
${CAVEAT}

## Findings

${AUDIT_NOTE}

${report.task_scores.map(taskSection)}${QUOTING_NOTE}
`.toString();
}

function formatFigure(value: Summary[keyof Summary]): string {
  if (Array.isArray(value)) return formatInterval(value, formatNumber);
  return Number.isInteger(value) ? String(value) : formatNumber(value);
}

function taskRow(record: ExplainedTask): string[] {
  return [
    record.task_id,
    taskVerdict(record).word,
    formatScore(record.audited_quality),
    formatScore(record.quality),
    excerpt(record.reason ?? "", REASON_IN_TABLE),
  ];
}

function taskSection(record: ExplainedTask): Markdown {
  const { task_id, question, claims, reason } = record;
  const findings = claims.map((claim, at) => outlineFinding(claim, findingsOf(record)[at]));
  return markdown`### ${task_id}: ${taskVerdict(record).word}

Question: ${question}

${!("findings" in record) && markdown`Reason: ${reason}\n\n`}${findings.map(findingMarkdown)}`;
}
