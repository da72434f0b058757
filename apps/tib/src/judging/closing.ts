import { type Closing, formatCost, formatCount, plural } from "@plumbline/display";
import type {
  CostEstimate,
  JudgeLine,
  JudgePlan,
  JudgeResult,
  PlanLine,
} from "@plumbline/tib-judge";
import { usageFacts } from "./traffic.js";

type Line = JudgeLine | PlanLine;
type Facts = NonNullable<Closing["facts"]>;

export function isUnfinished({ status }: Line): boolean {
  return status === "error" || status === "deferred";
}

export function judgeClosing({ tasks, usage }: JudgeResult, output: string): Closing {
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

export function planClosing(plan: JudgePlan): Closing {
  const { tasks } = plan;
  const items = errorsOf(tasks);
  const largest = Math.max(
    0,
    ...tasks.map((t) => (t.status === "planned" ? t.largest_request_chars : 0)),
  );
  return {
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
  };
}

/** A dry run's requests, tokens and cost, with any `sizes` among them. */
export function costFacts(estimate: CostEstimate, ...sizes: Facts): Facts {
  const { estimated_cost_usd: cost, cost_at_output_limit_usd: most } = estimate;
  return [
    ["Requests", `${formatCount(estimate.requests)}, repairs and retries aside`],
    ...sizes,
    [
      "Tokens",
      `about ${formatCount(estimate.estimated_input_tokens)} in and ${formatCount(estimate.estimated_output_tokens)} out, reasoning aside`,
    ],
    [
      "Cost",
      cost === null || most === null
        ? "give --input-price and --output-price to see it"
        : `about ${formatCost(cost)}; ${formatCost(most)} if every reply ran to --max-output-tokens`,
    ],
  ];
}

function errorsOf(lines: readonly Line[]): string[] {
  return lines.flatMap((line) => (line.status === "error" ? `${line.task_id}: ${line.error}` : []));
}

function statusCounts(lines: readonly Line[]): string {
  const counts = new Map<string, number>();
  for (const { status } of lines) counts.set(status, (counts.get(status) ?? 0) + 1);
  const parts = [...counts].map(([status, n]) => `${n} ${status === "error" ? "failed" : status}`);
  return [plural(lines.length, "task"), parts.join(", ")].filter(Boolean).join(": ");
}
