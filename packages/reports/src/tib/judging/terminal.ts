import { type Closing, formatCommand, formatCount, plural } from "@plumbline/display";
import { countBy } from "@plumbline/helpers";
import type { Shard } from "@plumbline/io";
import type {
  JudgeLine,
  JudgePlan,
  JudgeResult,
  MergedReviews,
  PlanLine,
} from "@plumbline/tib-judge";
import { evaluateNext, type Paths } from "../next-steps.js";
import type { Screen } from "../screen.js";
import { calibrationClosing } from "./calibration.js";
import { costFacts, usageFacts } from "./spending.js";

type Line = JudgeLine | PlanLine;

export function isUnfinished({ status }: Line): boolean {
  return status === "error" || status === "deferred";
}

/** `again` is the command that goes on with what is unfinished. */
export function judgeScreen(
  result: JudgeResult,
  { output, shard, ...paths }: Paths & { output: string; shard?: Shard },
  again: string,
): Screen {
  if (result.calibration?.passed === false) {
    const closing = calibrationClosing(result.calibration, output, result.usage);
    return { closing: { ...closing, summary: `${closing.summary} No task was judged.` } };
  }
  const onward = shard
    ? formatCommand("tib", "merge", output, "OTHER_SHARDS", "--output", "reviews")
    : evaluateNext({ ...paths, reviews: output });
  const next = result.tasks.some(isUnfinished) ? again : onward;
  return { closing: { ...judgeClosing(result, output), next } };
}

function judgeClosing({ tasks, usage }: JudgeResult, output: string): Closing {
  const items = errorsOf(tasks);
  const isStopped = tasks.some(({ status }) => status === "deferred");
  const advice = [
    isStopped && "--max-requests is spent.",
    tasks.some(isUnfinished) && "Paid answers are kept; running again asks only for the rest.",
    items.some((item) => item.includes("was made for")) &&
      "Changed inputs need a new output folder.",
  ];
  const summary = [`${statusCounts(tasks)}.`, ...advice.filter(Boolean)].join(" ");
  const facts = [...usageFacts(usage), ["Reviews", output] as const];
  if (items.length > 0) return { tone: "bad", result: "INCOMPLETE", summary, items, facts };
  if (isStopped) return { tone: "warn", result: "STOPPED", summary, facts };
  return { tone: "good", result: "JUDGED", summary, facts };
}

export function judgePlanScreen(plan: JudgePlan, next: string): Screen {
  const { tasks } = plan;
  const items = errorsOf(tasks);
  const largest = Math.max(
    0,
    ...tasks.map((t) => (t.status === "planned" ? t.largest_request_chars : 0)),
  );
  const closing: Closing = {
    tone: items.length > 0 ? "warn" : "neutral",
    result: "DRY RUN",
    summary: `${statusCounts(tasks)}. Nothing was sent or written.`,
    items,
    facts: costFacts(
      plan,
      [
        "Input",
        `${formatCount(plan.input_chars)} characters, ${formatCount(largest)} in the largest request`,
      ],
      [
        "Context",
        `about ${formatCount(plan.context_tokens)} tokens for the largest quality request, input plus --max-output-tokens`,
      ],
    ),
    next,
  };
  return { closing };
}

export function mergedReviewsScreen(
  { shards, reviews, failed }: MergedReviews,
  { data = "data", output }: { data?: string; output: string },
): Screen {
  return {
    closing: {
      tone: failed.length > 0 ? "warn" : "good",
      result: "MERGED",
      summary: `${plural(reviews, "review")} from ${plural(shards, "shard")}, in ${output}.`,
      items: failed.map((id) => `${id} failed; judging into ${output} tries it again`),
      next: evaluateNext({ data, submissions: "submissions", reviews: output }),
    },
  };
}

function errorsOf(lines: readonly Line[]): string[] {
  return lines.flatMap((line) => (line.status === "error" ? `${line.task_id}: ${line.error}` : []));
}

function statusCounts(lines: readonly Line[]): string {
  const counts = countBy(lines, ({ status }) => status);
  const parts = [...counts].map(([status, n]) => `${n} ${status === "error" ? "failed" : status}`);
  return [plural(lines.length, "task"), parts.join(", ")].filter(Boolean).join(": ");
}
