import {
  banner,
  disclosure,
  facts,
  type Html,
  intervalChart,
  numeric,
  plural,
  renderPage,
  table,
} from "@plumbline/display";
import type { Leaderboard } from "@plumbline/tib-judge";
import { formatScore } from "../report/wording.js";
import {
  COVERAGE_NOTE,
  coverageTable,
  fullRankTable,
  headline,
  labelOf,
  RANKS_NOTE,
  SCOPE_NOTE,
  TITLE,
  termFacts,
} from "./wording.js";

export const PROGRAM = "tib leaderboard";

export function leaderboardPage(board: Leaderboard): string {
  const { agents } = board;
  const estimates = agents.map((agent) => ({
    label: labelOf(agent),
    estimate: agent.audited_quality,
    interval: agent.interval95,
  }));
  return renderPage({
    program: PROGRAM,
    title: TITLE,
    details: [plural(agents.length, "agent"), plural(board.tasks, "task")],
    lead: banner(headline(board)),
    sections: [
      { title: "Ranks", note: RANKS_NOTE, body: table(...fullRankTable(board)) },
      {
        title: "Audited quality",
        body: intervalChart(estimates, { domain: [0, 100], format: formatScore }),
      },
      {
        title: "Coverage",
        note: COVERAGE_NOTE,
        body: [table(...coverageTable(board)), disclosure("Scores by task", taskTable(board))],
      },
      { title: "Method", note: SCOPE_NOTE, body: facts(termFacts(board)) },
    ],
  });
}

function taskTable({ agents }: Leaderboard): Html {
  const rows = (agents[0]?.task_scores ?? []).map(({ task_id }, at) => [
    task_id,
    ...agents.map(({ task_scores }) => {
      const score = task_scores[at]?.audited_quality ?? null;
      return score === null ? "open" : formatScore(score);
    }),
  ]);
  return table(["Task", ...numeric(...agents.map(({ name }) => name))], rows);
}
