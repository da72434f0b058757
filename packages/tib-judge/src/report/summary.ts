import { count, sum } from "@plumbline/helpers";
import type { Interval } from "@plumbline/judge-calibration";
import { meanOfAll } from "../lists.js";
import { MAX_SCORE } from "../score/formula.js";
import type { FindingRecord, TaskRecord, TaskStatus } from "../score/record.js";

/** The benchmark's ten figures, then ours. A mean means little without the counts beside it. */
export type Summary = {
  tasks: number;
  scored_tasks: number;
  /** Null unless every task is scored. */
  quality_mean: number | null;
  conditional_quality_mean: number | null;
  reference_coverage_mean: null;
  valid_submission_rate: number;
  abstention_rate: number;
  /** Tasks that await a review or are unresolved. */
  pending_tasks: number;
  missing_tasks: number;
  invalid_tasks: number;
  unresolved_tasks: number;
  abstained_tasks: number;
  /** The mean over all tasks, were everything without a score given 0, and given 100. */
  quality_mean_bounds: Interval;
  audited_scored_tasks: number;
  audited_quality_mean: number | null;
  conditional_audited_quality_mean: number | null;
  audited_quality_mean_bounds: Interval;
};

export function summarize(records: readonly TaskRecord[]): Summary {
  const tasks = records.length;
  const having = (status: TaskStatus): number => count(records, (one) => one.status === status);
  const qualities = records.map(({ quality }) => quality);
  const audited = records.map(({ audited_quality }) => audited_quality);
  return {
    tasks,
    scored_tasks: having("scored"),
    quality_mean: meanOfAll(qualities),
    conditional_quality_mean: meanOfAll(qualities.filter(isKnown)),
    reference_coverage_mean: null,
    valid_submission_rate: (tasks - having("missing") - having("invalid")) / tasks,
    abstention_rate: having("abstained") / tasks,
    pending_tasks: having("pending_review") + having("unresolved"),
    missing_tasks: having("missing"),
    invalid_tasks: having("invalid"),
    unresolved_tasks: having("unresolved"),
    abstained_tasks: having("abstained"),
    quality_mean_bounds: meanBounds(records, ({ score }) => score),
    audited_scored_tasks: count(audited, isKnown),
    audited_quality_mean: meanOfAll(audited),
    conditional_audited_quality_mean: meanOfAll(audited.filter(isKnown)),
    audited_quality_mean_bounds: meanBounds(records, ({ audited_score }) => audited_score),
  };
}

const isKnown = (value: number | null): boolean => value !== null;

/** The settled findings of an unresolved task still count, which keeps the bounds close. */
function meanBounds(
  records: readonly TaskRecord[],
  scoreOf: (finding: FindingRecord) => number | null,
): Interval {
  const mean = (values: readonly number[]): number => sum(values) / values.length;
  const assuming = (open: number): number =>
    mean(
      records.map((record) =>
        "findings" in record ? mean(record.findings.map((one) => scoreOf(one) ?? open)) : open,
      ),
    );
  return [assuming(0), assuming(MAX_SCORE)];
}
