import { excerpt, formatInterval, formatPercent, plural } from "@plumbline/display";
import type { ExplainedTask, Report, Summary } from "@plumbline/tib-judge";
import { briefLine, cautions } from "./difference-wording.js";
import type { Facts } from "./finding-outline.js";
import {
  formatScore,
  type Headline,
  judgeCautions,
  scorePhrase,
  TASK_VERDICTS,
  taskVerdict,
  tellingReason,
  type Verdict,
} from "./wording.js";

const ITEMS_IN_HEADLINE = 6;
const NOTE_LENGTH = 240;

const PROTOCOL_WORDS = {
  plumbline: "Plumbline's prompts",
  original: "the original tib's prompts",
  custom: "custom prompts",
} as const;

/** How many tasks ended in each way. */
export function countVerdicts({ task_scores }: Report): (Verdict & { count: number })[] {
  return Object.values(TASK_VERDICTS).map((verdict) => ({
    ...verdict,
    count: task_scores.filter((record) => taskVerdict(record) === verdict).length,
  }));
}

/** The result, coverage first, as the terminal, the page and the Markdown all give it. */
export function headline(report: Report): Headline {
  const { tasks, audited_scored_tasks: scored, audited_quality_mean: mean } = report;
  const shortfalls = countVerdicts(report)
    .filter(({ tone, count }) => tone !== "good" && count > 0)
    .map(({ word, count }) => `${count} ${word}`);
  const quality =
    mean === null
      ? `Audited quality over all tasks can only be bounded: ${formatInterval(report.audited_quality_mean_bounds, formatScore)} out of 100.`
      : `Audited quality is ${formatScore(mean)} out of 100.`;
  const items = [
    ...judgeCautions({
      failed_calibration: report.audit?.calibration?.passed === false,
      served_models: report.audit?.served_models ?? [],
    }),
    ...report.task_scores.flatMap(scoreNote),
    ...report.task_scores.flatMap(differenceNotes),
  ];
  const isClean = shortfalls.length === 0 && items.length === 0;
  return {
    tone: mean === 0 ? "bad" : isClean ? "good" : "warn",
    result: `${scored} of ${plural(tasks, "task")} scored`,
    summary: shortfalls.length === 0 ? quality : `${quality} Tasks: ${shortfalls.join(", ")}.`,
    items,
  };
}

/** As many of a headline's items as a reader takes in at a glance. */
export function firstItems(items: readonly string[]): readonly string[] {
  const hidden = items.length - ITEMS_IN_HEADLINE;
  return hidden > 1 ? [...items.slice(0, ITEMS_IN_HEADLINE), `and ${hidden} more`] : items;
}

export function meanFacts(summary: Summary): Facts {
  const mean = (value: number | null, scored: number): string =>
    `${formatScore(value)} over ${scored} of ${plural(summary.tasks, "task")}`;
  return [
    ["Audited", mean(summary.conditional_audited_quality_mean, summary.audited_scored_tasks)],
    ["Quality", mean(summary.conditional_quality_mean, summary.scored_tasks)],
  ];
}

/** How the agent was run, and how it was judged. */
export function methodFacts(report: Report): Facts {
  return [["Agent", confinement(report)], ...judgeFacts(report)];
}

export function confinement({ confined, run }: Report): string {
  if (!confined) return "not confined";
  const hosts = Array.isArray(run?.network) ? run.network.join(", ") : "";
  return `confined, ${hosts === "" ? "with no network" : `with network access to ${hosts}`}`;
}

function judgeFacts({ audit, reviewer_methods: [judge] }: Report): Facts {
  if (audit === null || judge === undefined) return [];
  const { calibration } = audit;
  return [
    ["Judge", judge],
    ["Protocol", `${PROTOCOL_WORDS[audit.protocol]}, ${audit.audit_documents} documents a task`],
    [
      "Calibration",
      calibration
        ? `${calibration.passed ? "passed" : "failed"}, agreeing with ${formatPercent(calibration.agreement)} of ${plural(calibration.labels, "label")} (${formatInterval(calibration.agreement_interval)})`
        : "none recorded",
    ],
  ];
}

function scoreNote(record: ExplainedTask): string[] {
  const reason = tellingReason(record);
  if (reason === null) return [];
  const outcome =
    "findings" in record
      ? `has ${scorePhrase(record.audited_quality, record.quality)}.`
      : `${record.status === "abstained" ? "" : "is "}${taskVerdict(record).word}:`;
  return [`Task ${record.task_id} ${outcome} ${excerpt(reason, NOTE_LENGTH)}`];
}

function differenceNotes({ task_id: id, claims }: ExplainedTask): string[] {
  return claims.flatMap((claim) => {
    const place = claims.length > 1 ? `${id}, finding ${claim.finding_id}` : id;
    return cautions(claim).length > 0 ? [`Task ${place}: ${briefLine(claim)}.`] : [];
  });
}
