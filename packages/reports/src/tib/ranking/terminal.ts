import type { Leaderboard } from "@plumbline/tib-judge";
import type { Screen } from "../screen.js";
import { coverageLine, headline, rankTable } from "./wording.js";

export function leaderboardScreen(board: Leaderboard, files: readonly string[]): Screen {
  return {
    details: [
      { heading: "Ranks: ≈ cannot be told from another, = has an equal score" },
      { table: rankTable(board) },
      { heading: "Coverage: open tasks await the judge, and others that are not scored get 0" },
      { facts: board.agents.map((agent) => [agent.name, coverageLine(agent)]) },
    ],
    closing: { ...headline(board), facts: [["Written", files.join(", ")]] },
  };
}
