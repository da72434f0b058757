import { sum } from "@plumbline/helpers";
import {
  type Interval,
  type PairedDifference,
  pairedDifference,
} from "@plumbline/judge-calibration";
import { meanOfAll } from "../lists.js";
import { MAX_SCORE } from "../score/formula.js";
import {
  isAudited,
  type JudgeHistory,
  judgeHistory,
  loadReports,
  type OutdatedReport,
  outdatedReports,
} from "./stored-reports.js";
import {
  type Coverage,
  coverageOf,
  type Measure,
  scoresByTask,
  taskIdsOf,
  type Zeroed,
  zeroedOf,
} from "./task-scores.js";

/** `unsettled`: the result would be another if the open tasks counted as 0. */
type Result = "a-ahead" | "b-ahead" | "no-clear-difference" | "unsettled";

type TaskScores = { task_id: string; a: number | null; b: number | null }[];

export type Difference = {
  paired_tasks: number;
  /** Tasks left out because they have no score on one side. */
  open_tasks: number;
  mean_a: number | null;
  mean_b: number | null;
  /** The mean of A - B over the paired tasks, with its 95% interval and sign-flip test. */
  difference: number | null;
  interval: Interval | null;
  p: number;
  more_than_noise: boolean;
  result: Result;
  a_higher: number;
  b_higher: number;
  /** The mean over all tasks, were every open score 0 on one side and 100 on the other. */
  bounds: Interval;
};

export type Comparison = JudgeHistory & {
  version: 1;
  tasks: number;
  coverage: Record<"a" | "b", Coverage>;
  counted_as_zero: Record<"a" | "b", Zeroed>;
  quality: Difference;
  /** The one to go by. Null when a report is of the original program, which does not give it. */
  audited_quality: Difference | null;
  outdated_reports: OutdatedReport[];
  task_scores: TaskScores;
  audited_task_scores: TaskScores | null;
};

/**
 * Compares two agents task by task. Each side is one report, or several of repeated runs, which
 * are averaged within each task. Reports that were judged differently are refused.
 */
export async function compareReports(
  filesA: readonly string[],
  filesB: readonly string[],
): Promise<Comparison> {
  const all = await loadReports([...filesA, ...filesB]);
  const [a, b] = [all.slice(0, filesA.length), all.slice(filesA.length)];
  const ids = taskIdsOf(all);
  const scores = (measure: Measure): TaskScores => {
    const [ofA, ofB] = [scoresByTask(a, measure), scoresByTask(b, measure)];
    return ids.map((id) => ({ task_id: id, a: meanOfAll(ofA(id)), b: meanOfAll(ofB(id)) }));
  };
  const quality = scores("quality");
  const audited = all.every(isAudited) ? scores("audited_quality") : null;
  return {
    version: 1,
    tasks: ids.length,
    coverage: { a: coverageOf(a), b: coverageOf(b) },
    counted_as_zero: { a: zeroedOf(a), b: zeroedOf(b) },
    quality: differenceOf(quality),
    audited_quality: audited && differenceOf(audited),
    outdated_reports: outdatedReports(all),
    ...judgeHistory(all),
    task_scores: quality,
    audited_task_scores: audited,
  };
}

function differenceOf(scores: TaskScores): Difference {
  const pairs = scores.flatMap(({ a, b }) => (a === null || b === null ? [] : [{ a, b }]));
  const paired = pairedDifference({ pairs, range: MAX_SCORE });
  const assuming = (openA: number, openB: number): number =>
    sum(scores.map(({ a, b }) => (a ?? openA) - (b ?? openB))) / scores.length;
  return {
    paired_tasks: pairs.length,
    open_tasks: scores.length - pairs.length,
    mean_a: meanOfAll(pairs.map(({ a }) => a)),
    mean_b: meanOfAll(pairs.map(({ b }) => b)),
    difference: paired.meanDifference,
    interval: paired.interval95,
    p: paired.p,
    more_than_noise: paired.moreThanNoise,
    result: isSettled(scores, paired) ? resultOf(paired) : "unsettled",
    a_higher: paired.aHigher,
    b_higher: paired.bHigher,
    bounds: [assuming(0, MAX_SCORE), assuming(MAX_SCORE, 0)],
  };
}

function resultOf({ moreThanNoise, meanDifference }: PairedDifference): Result {
  if (!moreThanNoise) return "no-clear-difference";
  return (meanDifference ?? 0) > 0 ? "a-ahead" : "b-ahead";
}

/** An agent may have provoked a failure, such as a refusal, on the tasks where it is weak. */
function isSettled(scores: TaskScores, paired: PairedDifference): boolean {
  if (paired.n === scores.length) return true;
  const pairs = scores.map(({ a, b }) => ({ a: a ?? 0, b: b ?? 0 }));
  return (
    paired.n > 0 && resultOf(pairedDifference({ pairs, range: MAX_SCORE })) === resultOf(paired)
  );
}
