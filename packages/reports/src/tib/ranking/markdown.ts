import { markdown, markdownTable } from "@plumbline/display";
import type { Leaderboard } from "@plumbline/tib-judge";
import { factList, list } from "../report/finding-markdown.js";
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
  return `${markdown`# ${TITLE}

**${result}.** ${summary}

${list(items)}${markdownTable(...fullRankTable(board))}
${RANKS_NOTE}

## Coverage

${markdownTable(...coverageTable(board))}
${COVERAGE_NOTE}

## Method

${factList(termFacts(board))}${SCOPE_NOTE}
`}\n${MARKDOWN_MARK}\n`;
}
