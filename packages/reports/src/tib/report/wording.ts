import { formatInterval, formatNumber, plural, type Tone } from "@plumbline/display";
import type { ExplainedFinding, ExplainedTask, Summary, TaskStatus } from "@plumbline/tib-judge";

export const REPORT_TITLE = "TextInsightBench audit report";

export const CAVEAT =
  "A task without a score is not a zero: it is left out of the mean over scored tasks, and the bounds count it as 0 and as 100. Abstaining can therefore raise that mean, so quote it only with the coverage. Scores rest on a model's reading of a sample, and do not certify the labels.";

export const AUDIT_NOTE =
  "The audit checks a finding's labels and reasoning, not whether its difference is real. Rates and intervals come from the agent's labels, and do not allow for how many comparisons it tried.";

export const QUOTING_NOTE =
  "This report quotes documents of the corpus. Check their terms before you publish it.";

/** How a finding or a task fared. Only full marks are `good`. */
export type Verdict = { tone: Tone; word: string };

/** The result in a few lines, for the terminal, a page and Markdown alike. */
export type Headline = { tone: Tone; result: string; summary: string; items: string[] };

export const STATUS_WORDS: Record<TaskStatus, string> = {
  scored: "scored",
  unresolved: "unresolved",
  pending_review: "unreviewed",
  abstained: "abstained",
  invalid: "invalid",
  missing: "missing",
};

/** In the order in which they are counted off. */
export const TASK_VERDICTS: Record<TaskStatus | "marked_down" | "zero", Verdict> = {
  scored: { tone: "good", word: STATUS_WORDS.scored },
  marked_down: { tone: "warn", word: "marked down" },
  zero: { tone: "bad", word: "scored zero" },
  unresolved: { tone: "warn", word: STATUS_WORDS.unresolved },
  pending_review: { tone: "warn", word: STATUS_WORDS.pending_review },
  abstained: { tone: "neutral", word: STATUS_WORDS.abstained },
  invalid: { tone: "bad", word: STATUS_WORDS.invalid },
  missing: { tone: "bad", word: STATUS_WORDS.missing },
};

/** Not "supported", which would read as "the difference is real". */
export const PASSED: Verdict = { tone: "good", word: "passed the audit" };

/** Reasons to doubt the judge behind some scores. */
export function judgeCautions(judge: {
  failed_calibration: boolean;
  served_models: readonly string[];
}): string[] {
  const { failed_calibration: hasFailed, served_models: models } = judge;
  return [
    hasFailed && "This judge failed its calibration.",
    models.length > 1 && `The service ran more than one model: ${models.join(", ")}.`,
  ].filter((caution) => caution !== false);
}

export const formatScore = (score: number | null): string => formatNumber(score, 1);

/** One number where nothing is left open. */
export function formatBounds(bounds: Summary["quality_mean_bounds"]): string {
  return bounds[0] === bounds[1] ? formatScore(bounds[0]) : formatInterval(bounds, formatScore);
}

/** A task that only waits for its review, or has no submission, needs no more than its status. */
export function tellingReason(record: ExplainedTask): string | null {
  const isPlain = ["missing", "pending_review"].includes(record.status) && !("error" in record);
  return isPlain ? null : record.reason;
}

export function findingsOf(record: ExplainedTask): ExplainedFinding[] {
  return "findings" in record ? record.findings : [];
}

export function taskVerdict(record: ExplainedTask): Verdict {
  if ("findings" in record) return verdictOf(record.audited_quality, record.reason);
  return TASK_VERDICTS[record.status];
}

export function findingVerdict(finding: ExplainedFinding | undefined): Verdict {
  if (finding === undefined) return TASK_VERDICTS.pending_review;
  const verdict = verdictOf(finding.audited_score, finding.reason);
  return verdict === TASK_VERDICTS.scored ? PASSED : verdict;
}

function verdictOf(audited: number | null, reason: string | null): Verdict {
  if (audited === null) return TASK_VERDICTS.unresolved;
  if (audited === 0) return TASK_VERDICTS.zero;
  return reason === null ? TASK_VERDICTS.scored : TASK_VERDICTS.marked_down;
}

/** The audited score, and the benchmark's where that differs. */
export function scorePhrase(audited: number | null, benchmark: number | null): string {
  const score = audited === null ? "no score" : `${formatScore(audited)} of 100`;
  if (audited === benchmark) return score;
  return `${score} when audited (${benchmark === null ? "none" : formatScore(benchmark)} by the benchmark's rules)`;
}

/** `88.8% to 97.8%, on 40 labels`, to stand under a judge's agreement. */
export function agreementDetail(calibration: {
  agreement_interval: readonly [number, number];
  labels: number;
}): string {
  return `${formatInterval(calibration.agreement_interval)}, on ${plural(calibration.labels, "label")}`;
}
