import { OUTSIDE, type State } from "@plumbline/tib-data";
import type { Annotation } from "../blind/reply.js";
import type { CheckedReview } from "../folder/review-file.js";
import type { Audit, AuditCondition } from "../sample/audit.js";

const DISPUTES_SHOWN = 20;
const CONTEXT_CHARACTERS = 400;

/**
 * The sampled documents on which a finding's score rests. They show what the secret seed drew, so
 * they are kept apart from the report.
 */
export type FindingExhibit = { findingId: string; conditions: ConditionExhibit[] };

export type ConditionExhibit = {
  id: string;
  /** How many sampled documents the blind pass read otherwise than claimed. */
  disputeCount: number;
  /** The first of them, outright contradictions before unknowns. */
  disputes: Dispute[];
};

/** A document, or its passage around the cited segment. `cited` is empty if none was. */
export type Dispute = {
  docId: string;
  claimed: State;
  blind: State;
  before: string;
  cited: string;
  after: string;
};

export function findingExhibits({ audit, check }: CheckedReview): FindingExhibit[] {
  return audit.findings.map(({ id: findingId, conditions }) => ({
    findingId,
    conditions: conditions.map((condition) => {
      const all = disputesOf(condition, audit, check.annotations);
      return { id: condition.id, disputeCount: all.length, disputes: all.slice(0, DISPUTES_SHOWN) };
    }),
  }));
}

function disputesOf(
  { claimed: claims, column }: AuditCondition,
  audit: Audit,
  annotations: readonly Annotation[],
): Dispute[] {
  const disputes = audit.documents.flatMap(({ doc_id: docId, text }, at) => {
    const claimed = claims[at] ?? OUTSIDE;
    const blind = annotations[at]?.states[column];
    if (claimed === OUTSIDE || blind === undefined || blind === claimed) return [];
    return [{ docId, claimed, blind, ...passage(text, annotations[at]?.quotes[column] ?? "") }];
  });
  const unknowns = ({ claimed, blind }: Dispute): number =>
    Number(claimed === "unknown") + 2 * Number(blind === "unknown");
  return disputes.sort((first, second) => unknowns(first) - unknowns(second));
}

function passage(text: string, cited: string): Pick<Dispute, "before" | "cited" | "after"> {
  const start = text.indexOf(cited);
  const end = start + cited.length;
  const from = Math.max(0, start - CONTEXT_CHARACTERS);
  const to = end + (cited === "" ? 3 : 1) * CONTEXT_CHARACTERS;
  const whole = (piece: string): string => piece.replace(/\p{Surrogate}/gu, "");
  return {
    before: (from > 0 ? "…" : "") + whole(text.slice(from, start)),
    cited,
    after: whole(text.slice(end, to)) + (to < text.length ? "…" : ""),
  };
}
