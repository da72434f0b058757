import { markdown, markdownTable } from "@plumbline/display";
import type { Leaderboard } from "@plumbline/tib-judge";
import {
  COVERAGE_NOTE,
  coverageTable,
  fullRankTable,
  headline,
  RANKS_NOTE,
  SCOPE_NOTE,
  TITLE,
  termFacts,
} from "./wording.js";

/** A title would not tell our file from a leaderboard that the user wrote. */
export const MARKDOWN_MARK = "<!-- Written by tib leaderboard, which replaces this file. -->";

export function leaderboardMarkdown(board: Leaderboard): string {
  const { result, summary, items } = headline(board);
  const cautions = items.map((item) => markdown`- ${item}\n`);
  return `${markdown`# ${TITLE}

**${result}.** ${summary}

${cautions}${items.length > 0 && markdown`\n`}${markdownTable(...fullRankTable(board))}
${RANKS_NOTE}

## Coverage

${markdownTable(...coverageTable(board))}
${COVERAGE_NOTE}

## Method

${termFacts(board).map(([label, value]) => markdown`- ${label}: ${value}\n`)}
${SCOPE_NOTE}
`}\n${MARKDOWN_MARK}\n`;
}
