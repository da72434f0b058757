import { leaderboardScreen, writeLeaderboard } from "@plumbline/reports/tib";
import { parseEntry, rankReports } from "@plumbline/tib-judge";
import type { Context, Ending } from "../handler.js";
import { printLine } from "../output.js";

type Flags = { output: string };

export default async function leaderboard(flags: Flags, context: Context): Promise<Ending> {
  const board = await rankReports(context.operands.map(parseEntry));
  const screen = leaderboardScreen(board, await writeLeaderboard(flags.output, board));
  if (context.json) return { line: board, ...screen };
  for (const { rank, name, audited_quality, interval95, rank_range } of board.agents) {
    printLine({ rank, name, audited_quality, interval95, rank_range });
  }
  return screen;
}
