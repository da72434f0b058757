import { groupBy } from "@plumbline/helpers";
import { InputError, type Problem } from "@plumbline/io";
import {
  type DataFolder,
  type JsonObject,
  readRunRecord,
  referenceSha256,
  requireFolder,
  type Task,
} from "@plumbline/tib-data";
import { runOnOtherData } from "../folder/changed-data.js";
import { AUDIT_RULES_VERSION } from "../gates/caps.js";
import { SCORING_VERSION } from "../protocol.js";
import type { FindingExhibit } from "../score/exhibits.js";
import type { ExplainedTask } from "../score/explained.js";
import type { ScoredTask, ScoreInput } from "../score/score-task.js";
import { openPool } from "../threads/pool.js";
import { diagnoseReviews } from "./diagnose.js";
import { type AuditMethod, acceptedProtocols, describeMethod, mixedMethods } from "./method.js";
import { type Summary, summarize } from "./summary.js";

export const REPORT_VERSION = 1;

export type EvaluateOptions = {
  data: DataFolder;
  submissions: string;
  /** Without it, every submission that has findings is `pending_review`. */
  reviews?: string;
  /** The path of the organizer's `references.json`, if `judge` was given it. */
  references?: string;
  signal?: AbortSignal;
  onProgress?(progress: { done: number; total: number }): void;
  /** Called with what is wrong but changes no score. */
  onWarning?(problem: Problem): void;
};

export type Report = Summary & {
  by_kind: Record<string, Summary>;
  by_source: Record<string, Summary>;
  task_scores: ExplainedTask[];
  difficulty: "discovery";
  scoring_version: string;
  benchmark_version: string;
  tasks_sha256: string;
  reference_sha256: string;
  reviewer_methods: string[];
  run: JsonObject | null;
  report_version: typeof REPORT_VERSION;
  /** Null when no task has a review. */
  audit: AuditMethod | null;
  /** The rules behind `audited_quality`. A report without it was made under version 1. */
  audit_rules_version: number;
  /** Whether `run.json` says that the agent ran under `--confine`. */
  confined: boolean;
};

export type EvaluatedTask = { task: Task; record: ExplainedTask; exhibits: FindingExhibit[] };

/** Scores every task, offline. Throws one `InputError` naming every bad corpus and review. */
export async function evaluateSubmissions(
  options: EvaluateOptions,
): Promise<{ report: Report; tasks: EvaluatedTask[] }> {
  const { data, submissions, reviews } = options;
  await requireFolder(submissions);
  if (reviews !== undefined) await requireFolder(reviews);
  const run = await readRunRecord(submissions);
  const terms = {
    referenceSha256: await referenceSha256(data, options.references).catch(async (error) => {
      // References stop fitting when the data changes, and that is then the fault to name.
      await diagnoseReviews(options, { problems: [], accepted: 0 });
      throw error;
    }),
    protocols: await acceptedProtocols(reviews),
  };

  const { tasks, problems } = await scoreAll(
    { data: data.path, submissions, reviews, terms },
    options,
  );
  const methods = tasks.flatMap(({ method }) => method ?? []);
  problems.push(...mixedMethods(methods));
  const warnings = await diagnoseReviews(options, { problems, accepted: methods.length });
  for (const one of [...warnings, ...runOnOtherData(submissions, run, data)])
    options.onWarning?.(one);

  const [method] = methods;
  const servedModels = [...new Set(tasks.flatMap((task) => task.servedModels ?? []))];
  const summaryOf = (some: readonly EvaluatedTask[]): Summary =>
    summarize(some.map(({ record }) => record));
  const summariesBy = (key: "kind" | "source"): Record<string, Summary> =>
    Object.fromEntries(
      Array.from(
        groupBy(tasks, ({ task }) => task[key]),
        ([name, some]) => [name, summaryOf(some)],
      ),
    );
  const report: Report = {
    ...summaryOf(tasks),
    by_kind: summariesBy("kind"),
    by_source: summariesBy("source"),
    task_scores: tasks.map(({ record }) => record),
    difficulty: "discovery",
    scoring_version: SCORING_VERSION,
    benchmark_version: data.version,
    tasks_sha256: data.tasksSha256,
    reference_sha256: terms.referenceSha256,
    reviewer_methods: method ? [method.reviewer_method] : [],
    run,
    report_version: REPORT_VERSION,
    audit: method ? await describeMethod(method, servedModels) : null,
    audit_rules_version: AUDIT_RULES_VERSION,
    confined: run?.confined === true,
  };
  return { report, tasks: tasks.map(({ task, record, exhibits }) => ({ task, record, exhibits })) };
}

async function scoreAll(
  input: ScoreInput,
  { data, signal, onProgress }: EvaluateOptions,
): Promise<{ tasks: (ScoredTask & { task: Task })[]; problems: Problem[] }> {
  const pool = openPool(data.tasks, signal);
  let done = 0;
  const outcomes = await Promise.allSettled(
    data.tasks.map(async (task) => {
      const scored = await pool
        .run("score", task, input)
        .finally(() => onProgress?.({ done: ++done, total: data.tasks.length }));
      return { task, ...scored };
    }),
  );
  await pool.close();
  const failures = outcomes.flatMap((one) => (one.status === "rejected" ? [one.reason] : []));
  return {
    tasks: outcomes.flatMap((one) => (one.status === "fulfilled" ? [one.value] : [])),
    problems: failures.flatMap((error) => {
      if (error instanceof InputError) return error.problems;
      throw error;
    }),
  };
}
