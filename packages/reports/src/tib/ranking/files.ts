import { join } from "node:path";
import { isFolder, writeAtomic } from "@plumbline/io";
import type { Leaderboard } from "@plumbline/tib-judge";
import { checkReplaceable } from "../own-files.js";
import { leaderboardMarkdown, MARKDOWN_MARK } from "./markdown.js";
import { leaderboardPage, PROGRAM } from "./page.js";

type Format = { ending: string; mark: string; render(board: Leaderboard): string };

const PAGE: Format = { ending: ".html", mark: `${PROGRAM}</title>`, render: leaderboardPage };
const MARKDOWN: Format = { ending: ".md", mark: MARKDOWN_MARK, render: leaderboardMarkdown };
const DATA: Format = {
  ending: ".json",
  mark: '"ranked_by": "audited_quality"',
  render: (board) => `${JSON.stringify(board, null, 2)}\n`,
};

/**
 * Writes the page and the Markdown, and JSON too if `output` ends so, and returns their paths. It
 * writes none if one would replace a file that is not of an earlier leaderboard.
 */
export async function writeLeaderboard(output: string, board: Leaderboard): Promise<string[]> {
  const namesFolder = /[\\/]$/.test(output) || isFolder(output);
  const stem = namesFolder ? join(output, "leaderboard") : output.replace(/\.(html|md|json)$/i, "");
  const formats =
    !namesFolder && /\.json$/i.test(output) ? [PAGE, MARKDOWN, DATA] : [PAGE, MARKDOWN];
  const files = formats.map(({ ending, mark, render }) => ({
    file: stem + ending,
    isOurs: (text: string) => text.includes(mark),
    render,
  }));
  await checkReplaceable("leaderboard", files);
  for (const { file, render } of files) await writeAtomic(file, render(board));
  return files.map(({ file }) => file);
}
