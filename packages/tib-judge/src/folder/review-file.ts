import { checkShape, InputError, type Problem } from "@plumbline/io";
import { readExact, type ValidSubmission } from "@plumbline/tib-data";
import * as z from "zod";
import { StoredJudge } from "../asking/reviewer.js";
import { Annotation } from "../blind/reply.js";
import { SCORING_VERSION } from "../protocol.js";
import { type Assessment, assessmentsOf, Prose } from "../quality/assessment.js";
import { type Audit, type Binding, bindingOf, conditionsOf, drawAudit } from "../sample/audit.js";
import { MAX_BUDGET, MIN_BUDGET } from "../sample/draw.js";

/** What a review must have been made with, beside its own task and submission. */
export type ReviewTerms = { referenceSha256: string; protocols: readonly string[] };

export type BlindCheck = {
  protocol_sha256: string;
  seed: string;
  budget: number;
  annotations: Annotation[];
};

/** A review that fits its inputs. The annotations are in sample order. */
export type CheckedReview = {
  binding: Binding;
  reviewerMethod: string;
  /** The models that the service said it ran. */
  servedModels: string[];
  assessments: Assessment[];
  check: BlindCheck;
  audit: Audit;
};

const AnyReview = z.custom(
  (value) => Object.hasOwn(Object(value), "scoring_version"),
  "is not a review; those are in the output folder of `tib judge`",
);

/** Reads a review and redraws its sample. Throws an `InputError` if it is broken or stale. */
export async function readReview(
  file: string,
  valid: ValidSubmission,
  terms: ReviewTerms,
): Promise<CheckedReview> {
  const binding = bindingOf(valid);
  const Bound = z.object({
    task_id: madeFor(valid.task.task_id, "another task"),
    task_sha256: madeFor(binding.task_sha256, "other data: the task has changed"),
    submission_sha256: madeFor(binding.submission_sha256, "another submission"),
    corpus_sha256: madeFor(binding.corpus_sha256, "other data: the corpus has changed"),
    reference_sha256: madeFor(
      terms.referenceSha256,
      "other data (the tasks or their version have changed), or another choice of --references",
    ),
    scoring_version: madeFor(SCORING_VERSION, "another way of scoring"),
  });
  const Content = z.object({
    reviewer_method: Prose.pipe(StoredJudge),
    findings: assessmentsOf(valid.findings.map(({ finding }) => finding.finding_id)),
    blind_check: blindCheck(terms.protocols),
    provider_receipts: z.array(z.object({ model: z.string() })).catch([]),
  });
  // In stages, so that the wrong file, or a stale one, is not also faulted for all that follows.
  const written = await readExact(file);
  checkShape(written, AnyReview, { file });
  checkShape(written, Bound, { file });
  const review = checkShape(written, Content, { file });

  const audit = redraw(valid, review.blind_check, file);
  const annotations = alignAnnotations(audit, review.blind_check.annotations, file);
  return {
    binding,
    reviewerMethod: review.reviewer_method,
    servedModels: [...new Set(review.provider_receipts.map(({ model }) => model))],
    assessments: review.findings,
    check: { ...review.blind_check, annotations },
    audit,
  };
}

export function madeFor(expected: string, other: string): z.ZodType<string> {
  return z.literal(expected, `was made for ${other}; expected ${expected}`);
}

export function blindCheck(protocols: readonly string[]): z.ZodType<BlindCheck> {
  return z.object({
    protocol_sha256: z.enum(
      protocols,
      `names another protocol; expected ${protocols.join(" or ")}`,
    ),
    seed: z.string().min(1),
    budget: z.int().min(MIN_BUDGET).max(MAX_BUDGET),
    annotations: z.array(Annotation),
  });
}

/** Puts annotations in sample order, if they cover exactly the sample and quote it truly. */
export function alignAnnotations(
  audit: Audit,
  annotations: readonly Annotation[],
  file: string,
): Annotation[] {
  const byId = new Map(annotations.map((annotation) => [annotation.doc_id, annotation]));
  const aligned = audit.documents.flatMap(({ doc_id }) => byId.get(doc_id) ?? []);
  const size = audit.documents.length;
  if (aligned.length !== size || annotations.length !== size) {
    const message = `must cover, once each, the ${size} documents that the seed and budget draw; there are ${annotations.length}, covering ${aligned.length}`;
    throw new InputError({ file, place: "annotations", message });
  }
  const columns = conditionsOf(audit).length;
  const problems = aligned.flatMap((annotation, at): Problem[] => {
    const message = annotationFault(annotation, audit.documents[at]?.text ?? "", columns);
    const place = `annotation of ${JSON.stringify(annotation.doc_id)}`;
    return message === undefined ? [] : [{ file, place, message }];
  });
  if (problems.length > 0) throw new InputError(problems);
  return aligned;
}

function annotationFault(
  { states, quotes }: Annotation,
  text: string,
  columns: number,
): string | undefined {
  if (states.length !== columns || quotes.length !== columns) {
    return `must hold ${columns} states and ${columns} quotes`;
  }
  // `includes` alone would let half of a surrogate pair match.
  if (quotes.some((quote) => !text.includes(quote) || !quote.isWellFormed())) {
    return "has a quote that is not in the document";
  }
  const isUncited = states.some((state, at) => state === "positive" && quotes[at] === "");
  return isUncited ? "has a positive state without a quote" : undefined;
}

function redraw(valid: ValidSubmission, check: BlindCheck, file: string): Audit {
  try {
    return drawAudit(valid, check);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError({ file, place: "blind_check.budget", message: error.message });
  }
}
