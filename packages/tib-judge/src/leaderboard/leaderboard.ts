import { groupBy, sum } from "@plumbline/helpers";
import { InputError } from "@plumbline/io";
import { type Interval, rankByTasks, type ScoreBounds } from "@plumbline/judge-calibration";
import { compareCodePoints } from "@plumbline/tib-data";
import { meanOfAll } from "../lists.js";
import {
  type JudgeHistory,
  judgeHistory,
  type LoadedReport,
  loadReports,
  type OutdatedReport,
  outdatedReports,
} from "../report/stored-reports.js";
import {
  type Coverage,
  coverageOf,
  scoresByTask,
  taskIdsOf,
  type Zeroed,
  zeroedOf,
} from "../report/task-scores.js";
import { MAX_SCORE } from "../score/formula.js";
import { type Entry, nameReports } from "./entries.js";

/** Every pair of agents is tested, so the work grows with the square of this. */
const MAX_REPORTS = 200;

export type RankedAgent = {
  name: string;
  /** Equal scores share a rank. */
  rank: number;
  /** The best and the worst rank that the clear differences allow. */
  rank_range: [best: number, worst: number];
  cannot_be_told_from: string[];
  /** The mean over all tasks that the agent is sure of: an open task counts as 0. */
  audited_quality: number;
  /** The same, and what it would be if every open task scored 100. */
  audited_quality_bounds: Interval;
  /** The mean with the open tasks left out. */
  conditional_audited_quality: number | null;
  /** For the mean on tasks like these, however the open ones fall. */
  interval95: Interval;
  /** Tasks that the judge has not answered in some run. */
  open_tasks: number;
  coverage: Coverage;
  counted_as_zero: Zeroed;
  /** Whether every run was made with `tib run --confine`. */
  confined: boolean;
  reports: string[];
  outdated_reports: OutdatedReport[];
  task_scores: { task_id: string; audited_quality: number | null }[];
};

export type Leaderboard = JudgeHistory & {
  version: 1;
  ranked_by: "audited_quality";
  tasks: number;
  tasks_sha256: string | null;
  benchmark_version: string | null;
  /** Null when no report has a review. */
  judge: string | null;
  audit_documents: number | null;
  /** Best first, and by name among equals. */
  agents: RankedAgent[];
};

/**
 * Ranks agents by audited quality over all tasks. Reports that were judged differently are refused.
 *
 * @example
 * const { agents } = await rankReports([{ report: "new/report.json" }, { name: "base", report: "old.json" }]);
 */
export async function rankReports(entries: readonly Entry[]): Promise<Leaderboard> {
  if (entries.length === 0 || entries.length > MAX_REPORTS) {
    const message = `takes from 1 to ${MAX_REPORTS} reports, not ${entries.length}`;
    throw new InputError({ file: "leaderboard", message });
  }
  const named = nameReports(entries);
  const all = await loadReports(named.map(({ file }) => file));
  const ids = taskIdsOf(all);
  const reports = all.map((report, at) => ({ ...report, name: named[at]?.name ?? report.file }));
  const agents = [...groupBy(reports, ({ name }) => name)]
    .sort(([a], [b]) => compareCodePoints(a, b))
    .map(([name, runs]) => ({
      name,
      runs,
      scores: ids.map(scoresByTask(runs, "audited_quality")),
    }));

  const standings = rankByTasks(
    agents.map(({ scores }) => scores.map(boundsOf)),
    MAX_SCORE,
  );
  const ranked = standings.flatMap((standing): RankedAgent[] => {
    const agent = agents[standing.entrant];
    if (agent === undefined) return [];
    const { name, runs } = agent;
    const scores = agent.scores.map(meanOfAll);
    const answered = scores.filter((score) => score !== null);
    return [
      {
        name,
        rank: standing.rank,
        rank_range: standing.rankRange,
        cannot_be_told_from: standing.level.flatMap((other) => agents[other]?.name ?? []),
        audited_quality: standing.bounds[0],
        audited_quality_bounds: standing.bounds,
        conditional_audited_quality: meanOfAll(answered),
        interval95: standing.interval95,
        open_tasks: scores.length - answered.length,
        coverage: coverageOf(runs),
        counted_as_zero: zeroedOf(runs),
        confined: runs.every(({ run }) => run?.confined === true),
        reports: runs.map(({ file }) => file),
        outdated_reports: outdatedReports(runs, all),
        task_scores: ids.map((task_id, at) => ({ task_id, audited_quality: scores[at] ?? null })),
      },
    ];
  });
  return {
    version: 1,
    ranked_by: "audited_quality",
    tasks: ids.length,
    ...sharedTerms(all),
    agents: ranked,
  };
}

function boundsOf(runs: readonly (number | null)[]): ScoreBounds {
  const assuming = (open: number): number => sum(runs.map((score) => score ?? open)) / runs.length;
  return [assuming(0), assuming(MAX_SCORE)];
}

function sharedTerms(
  reports: readonly LoadedReport[],
): Omit<Leaderboard, "version" | "ranked_by" | "tasks" | "agents"> {
  const first = <T>(of: (report: LoadedReport) => T | undefined): T | null =>
    reports.map(of).find((value) => value !== undefined) ?? null;
  return {
    tasks_sha256: first((report) => report.tasks_sha256),
    benchmark_version: first((report) => report.benchmark_version),
    judge: first((report) => report.reviewer_methods[0]),
    audit_documents: first((report) => report.audit?.audit_documents),
    ...judgeHistory(reports),
  };
}
