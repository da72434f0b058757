import { count } from "@plumbline/helpers";
import {
  codePointLength,
  compareCodePoints,
  type Finding,
  messageForm,
  parseExact,
  STATES,
  type ValidSubmission,
} from "@plumbline/tib-data";
import type { Annotation } from "../blind/reply.js";
import type { BlindBatch } from "../blind/request.js";
import { benchmarkGate } from "../gates/finding-gates.js";
import { type Audit, claimsByKey, conditionsOf } from "../sample/audit.js";

export function semanticAudit(audit: Audit, corpusDocuments: number): object {
  return {
    method: "stratified_assignment_and_corpus_sample",
    corpus_documents: corpusDocuments,
    sample_documents: audit.documents.length,
    participant_evidence_documents: count(audit.documents, ({ quoted }) => quoted),
    full_arithmetic_verified: true,
    exhaustive_semantic_verification: false,
  };
}

/**
 * The part of the quality request that is known before the blind pass. It is JSON text because a
 * copy between threads would forget which numbers were written as floats.
 */
export function qualityMaterial(valid: ValidSubmission, audit: Audit): string {
  const { task, corpus, submission, findings } = valid;
  const claims = [...claimsByKey(audit)].sort(([a], [b]) => compareCodePoints(a, b));
  return messageForm({
    task,
    documents: audit.documents.map(({ doc_id, quoted }, at) => ({
      ...corpus.rows[corpus.positions.get(doc_id) ?? -1],
      participant_assignments: new Map(claims.map(([key, claimed]) => [key, claimed[at]])),
      participant_evidence: quoted,
    })),
    submission: { ...submission, findings: submission.findings.map(withCounts) },
    semantic_audit: semanticAudit(audit, corpus.rows.length),
    robustness_audits: new Map(findings.map(({ finding, audits }) => [finding.finding_id, audits])),
  });
}

export function qualityPayload(
  material: string,
  audit: Audit,
  annotations: readonly Annotation[],
): object {
  return {
    ...Object(parseExact(material)),
    blind_evidence_diagnostics: new Map(
      audit.findings.map((finding) => [finding.id, benchmarkGate(audit, finding, annotations)]),
    ),
    blind_annotations: annotations,
  };
}

/**
 * Stands in for the blind pass when a quality request is sized before anything is paid for. It
 * errs on the long side: whatever is not claimed negative cites its document's longest segment.
 */
export function expectedAnnotations(audit: Audit, batches: readonly BlindBatch[]): Annotation[] {
  const conditions = conditionsOf(audit);
  return batches
    .flatMap(({ documents }) => documents)
    .map(({ doc_id, segments }, at) => {
      const longest = segments.reduce(
        (a, b) => (codePointLength(b) > codePointLength(a) ? b : a),
        "",
      );
      const cites = conditions.map(({ claimed }) => claimed[at] !== "negative");
      return {
        doc_id,
        states: cites.map((isCited) => (isCited ? "positive" : "negative")),
        quotes: cites.map((isCited) => (isCited ? longest : "")),
      };
    });
}

function withCounts({ assignments, ...finding }: Finding): object {
  const counts = assignments.map((assignment): [string, object] => [
    assignment.condition_id,
    new Map(STATES.map((state) => [state, assignment[`${state}_doc_ids`].length])),
  ]);
  return { ...finding, assignment_counts: new Map(counts) };
}
