import { numeric, type Table } from "@plumbline/display";
import type { Summary } from "@plumbline/tib-judge";
import { formatBounds, formatScore } from "./wording.js";

/** Scores by kind or by source. Every mean has its coverage beside it. */
export function groupTable(title: string, groups: Record<string, Summary>): Table {
  return [
    [title, ...numeric("Scored", "Audited quality", "Over all tasks", "Benchmark quality")],
    Object.entries(groups).map(([name, summary]) => [
      name.replaceAll("_", " "),
      `${summary.audited_scored_tasks} of ${summary.tasks}`,
      formatScore(summary.conditional_audited_quality_mean),
      formatBounds(summary.audited_quality_mean_bounds),
      formatScore(summary.conditional_quality_mean) +
        (summary.scored_tasks === summary.audited_scored_tasks
          ? ""
          : ` (of ${summary.scored_tasks})`),
    ]),
  ];
}
