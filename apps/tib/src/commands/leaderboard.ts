import { parseEntry, rankReports } from "@plumbline/tib-judge";
import { ExitCode } from "../exit-code.js";
import { printLine, terminal } from "../output.js";
import { writeLeaderboard } from "../ranking/files.js";
import { coverageLine, headline, rankTable } from "../ranking/wording.js";
import type { Context } from "../usage/define.js";

type Flags = { output: string; json?: boolean };

export default async function leaderboard(flags: Flags, { operands }: Context): Promise<ExitCode> {
  const board = await rankReports(operands.map(parseEntry));
  const files = await writeLeaderboard(flags.output, board);
  if (flags.json) printLine(board);
  else {
    for (const { rank, name, audited_quality, interval95, rank_range } of board.agents) {
      printLine({ rank, name, audited_quality, interval95, rank_range });
    }
  }
  terminal.err.heading("Ranks: ≈ cannot be told from another, = has an equal score");
  terminal.err.table(...rankTable(board));
  terminal.err.heading(
    "Coverage: open tasks await the judge, and others that are not scored get 0",
  );
  terminal.err.facts(board.agents.map((agent) => [agent.name, coverageLine(agent)]));
  terminal.err.closing({ ...headline(board), facts: [["Written", files.join(", ")]] });
  return ExitCode.ok;
}
