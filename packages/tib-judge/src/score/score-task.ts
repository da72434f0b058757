import { existsSync } from "node:fs";
import { loadSubmission, summarizeProblems, type Task } from "@plumbline/tib-data";
import { readOversized } from "../folder/oversized-file.js";
import { type BlindCheck, type ReviewTerms, readReview } from "../folder/review-file.js";
import { reviewPath } from "../review-paths.js";
import { type FindingExhibit, findingExhibits } from "./exhibits.js";
import { type ExplainedTask, explainTask } from "./explained.js";
import { reviewedRecord, type UnreviewedRecord, unreviewedRecord } from "./record.js";

export type ScoreInput = {
  data: string;
  submissions: string;
  reviews?: string;
  terms: ReviewTerms;
};

export type ReviewMethod = Omit<BlindCheck, "annotations"> & {
  file: string;
  reviewer_method: string;
};

export type ScoredTask = {
  record: ExplainedTask;
  exhibits: FindingExhibit[];
  /** How its review was made. All reviews of a report must agree on this. */
  method?: ReviewMethod;
  servedModels?: string[];
};

/** Validates a task's submission, once, and scores its review. */
export async function scoreTask(task: Task, input: ScoreInput): Promise<ScoredTask> {
  const loaded = await loadSubmission({ path: input.data }, task, input.submissions);
  const unreviewed = (record: UnreviewedRecord): ScoredTask => ({
    record: explainTask(task, record, loaded.status === "valid" ? loaded : undefined),
    exhibits: [],
  });
  if (loaded.status !== "valid") {
    const error = loaded.status === "invalid" ? summarizeProblems(loaded.problems) : undefined;
    return unreviewed(unreviewedRecord(task, loaded.status, error));
  }
  if (loaded.findings.length === 0) return unreviewed(unreviewedRecord(task, "abstained"));
  const file = input.reviews === undefined ? undefined : reviewPath(input.reviews, task);
  if (file === undefined || !existsSync(file)) {
    const error = input.reviews && (await readOversized(input.reviews, task, loaded.sha256));
    const record = unreviewedRecord(task, "pending_review", error);
    return unreviewed(error ? { ...record, oversized: true } : record);
  }
  const review = await readReview(file, loaded, input.terms);
  const { protocol_sha256, seed, budget } = review.check;
  return {
    record: explainTask(task, reviewedRecord(task, review, input.terms.referenceSha256), loaded),
    exhibits: findingExhibits(review),
    method: { file, reviewer_method: review.reviewerMethod, protocol_sha256, seed, budget },
    servedModels: review.servedModels,
  };
}
