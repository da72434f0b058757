import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, readText, writeAtomic } from "@plumbline/io";
import type { Leaderboard } from "@plumbline/tib-judge";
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
  const isFolder = /[\\/]$/.test(output) || (existsSync(output) && statSync(output).isDirectory());
  const stem = isFolder ? join(output, "leaderboard") : output.replace(/\.(html|md|json)$/i, "");
  const formats = !isFolder && /\.json$/i.test(output) ? [PAGE, MARKDOWN, DATA] : [PAGE, MARKDOWN];
  const files = formats.map((format) => ({ ...format, file: stem + format.ending }));

  const message = "exists and is not an earlier leaderboard; move it, or choose another --output";
  const problems = [];
  for (const { file, mark } of files.filter((one) => existsSync(one.file))) {
    if (!(await readText(file).catch(() => "")).includes(mark)) problems.push({ file, message });
  }
  if (problems.length > 0) throw new InputError(problems);
  for (const { file, render } of files) await writeAtomic(file, render(board));
  return files.map(({ file }) => file);
}
