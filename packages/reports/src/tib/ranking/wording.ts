import { formatInterval, formatList, numeric, plural, type Table } from "@plumbline/display";
import type { Leaderboard, RankedAgent } from "@plumbline/tib-judge";
import { formatBounds, formatScore, type Headline, judgeCautions } from "../report/wording.js";
import { outdatedNote, oversizedNote } from "./notes.js";

export const TITLE = "TextInsightBench leaderboard";

export const RANKS_NOTE =
  "Ranks that cannot be told apart are marked ≈, and equal scores =. Agents are compared task by task, allowing for the number of pairs, so two can differ clearly though their intervals overlap.";

export const COVERAGE_NOTE =
  "Every task counts. One that is abstained, invalid, missing, too large to judge, or left uncertain by a vague finding scores 0. One that the judge has not answered is open: the score is then a range, the agent is ranked by its lower end, and a difference is clear only if it holds at both ends.";

export const SCOPE_NOTE =
  "Scores rest on one judge's reading of a sample, and intervals speak for tasks like these. An agent that was not confined could have read reviews, references or other submissions.";

const NAMES_SHOWN = 3;

export function headline(board: Leaderboard): Headline {
  const items = cautions(board);
  const [first] = board.agents;
  if (first === undefined || board.judge === null) {
    return { tone: "warn", result: "NO RANKING", summary: "No report has a review.", items };
  }
  const score = `${formatBounds(first.audited_quality_bounds)} out of 100 over ${plural(board.tasks, "task")}`;
  const close = first.cannot_be_told_from;
  const tone = items.length > 0 ? "warn" : "neutral";
  if (board.agents.length === 1) {
    return { tone, result: "ONE AGENT", summary: `${first.name} scores ${score}.`, items };
  }
  if (close.length > 0) {
    const summary = `${first.name} scores ${score}, and cannot be told from ${formatList(close, NAMES_SHOWN)}.`;
    return { tone, result: "NO CLEAR LEADER", summary, items };
  }
  const summary = `${first.name} scores ${score}, and is ahead of every other agent by more than noise.`;
  return { tone: items.length > 0 ? "warn" : "good", result: "CLEAR LEADER", summary, items };
}

export function rankTable({ agents }: Leaderboard): Table {
  const columns = [
    "Rank",
    "Agent",
    ...numeric("Audited quality", "95% interval", "Could be rank"),
    "Confined",
  ];
  const rows = agents.map((agent) => [
    rankOf(agent, agents),
    labelOf(agent),
    formatBounds(agent.audited_quality_bounds),
    formatInterval(agent.interval95, formatScore),
    [...new Set(agent.rank_range)].join(" to "),
    agent.confined ? "yes" : "no",
  ]);
  return [columns, rows];
}

/** The ranks, with the names behind each mark. It is too wide for a terminal. */
export function fullRankTable(board: Leaderboard): Table {
  const [columns, rows] = rankTable(board);
  return [
    [...columns, "Cannot be told from"],
    board.agents.map((agent, at) => [
      ...(rows[at] ?? []),
      formatList(agent.cannot_be_told_from, NAMES_SHOWN),
    ]),
  ];
}

export function coverageTable({ agents }: Leaderboard): Table {
  const titles = agents.slice(0, 1).flatMap((agent) => Object.keys(taskCounts(agent)));
  const rows = agents.map((agent) => [
    agent.name,
    ...[agent.reports.length, ...Object.values(taskCounts(agent))].map(String),
  ]);
  return [["Agent", ...numeric("runs", ...titles)], rows];
}

/** The coverage in a few words, for a terminal. */
export function coverageLine(agent: RankedAgent): string {
  const counts = Object.entries(taskCounts(agent)).filter(([, count]) => count > 0);
  const runs = agent.reports.length > 1 ? ` in ${agent.reports.length} runs` : "";
  return counts.map(([word, count]) => `${count} ${word}`).join(", ") + runs;
}

function taskCounts({ coverage, counted_as_zero: zeroed }: RankedAgent): Record<string, number> {
  const { scored, unresolved, pending_review, ...others } = coverage;
  return {
    scored: scored + unresolved - zeroed.uncertain,
    uncertain: zeroed.uncertain,
    "too large": zeroed.oversized,
    open: pending_review - zeroed.oversized,
    ...others,
  };
}

export function termFacts(board: Leaderboard): [label: string, value: string][] {
  const terms = {
    Benchmark: board.benchmark_version,
    Judge: board.judge,
    Sample: board.audit_documents && `${plural(board.audit_documents, "document")} a task`,
    "Tasks SHA-256": board.tasks_sha256,
  };
  return Object.entries(terms).flatMap(([label, value]) => (value ? [[label, value]] : []));
}

export function labelOf({ name, outdated_reports: outdated }: RankedAgent): string {
  if (outdated.length === 0) return name;
  const isUnaudited = outdated.some(({ audit_rules_version }) => audit_rules_version === null);
  return `${name} (${isUnaudited ? "not audited" : "older rules"})`;
}

function rankOf(agent: RankedAgent, agents: readonly RankedAgent[]): string {
  if (agents.some((other) => other !== agent && other.rank === agent.rank))
    return `${agent.rank} =`;
  return agent.cannot_be_told_from.length > 0 ? `${agent.rank} ≈` : `${agent.rank}`;
}

function cautions(board: Leaderboard): string[] {
  const { agents } = board;
  return [
    ...judgeCautions(board),
    ...agents.flatMap(({ outdated_reports }) => outdated_reports.map(outdatedNote)),
    ...agents.flatMap(openNote),
    ...agents.flatMap(({ name, counted_as_zero }) => oversizedNote(name, counted_as_zero)),
  ];
}

function openNote({ name, open_tasks, conditional_audited_quality: mean }: RankedAgent): string[] {
  if (open_tasks === 0) return [];
  const rest = mean === null ? "" : ` It averages ${formatScore(mean)} on the rest.`;
  return [
    `The judge has not answered ${plural(open_tasks, "task")} of ${name}, whose rank may rise.${rest} Run \`tib judge\` and \`tib evaluate\` again.`,
  ];
}
