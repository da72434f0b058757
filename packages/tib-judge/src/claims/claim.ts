import { differenceOfRates, type Interval } from "@plumbline/judge-calibration";
import type { CheckedFinding, Corpus, Definition, Span } from "@plumbline/tib-data";
import { inPoints, type PointDifference } from "./difference.js";
import { type ClaimGroup, describeFilter, groupsOf } from "./groups.js";
import { shorten } from "./shorten.js";
import { type ClaimAxis, compareStrata } from "./strata.js";
import { unknownBounds } from "./unknown-bounds.js";

const LIMITATIONS_LISTED = 10;

/** What a finding says, and by how much, on the participant's own labels. It needs no review. */
export type Claim = {
  finding_id: string;
  claim: string;
  scope: string;
  population: { filters: string[]; documents: number; corpus_documents: number };
  /** Two make a compound finding. */
  conditions: Definition[];
  /** The field that makes the groups. Null in a compound finding. */
  compared_field: string | null;
  groups: [ClaimGroup, ClaimGroup];
  /** In the population and in neither group. */
  ungrouped_documents: number;
  /** Null if a group has no known label. */
  difference_pp: PointDifference | null;
  /** What the unknown labels could make of the difference. Null if there are none. */
  unknown_bounds_pp: Interval | null;
  within: ClaimAxis[];
  quotations: Pick<Span, "doc_id" | "role" | "quote">[];
  limitations: string[];
  unlisted_limitations: number;
};

export function describeClaim(checked: CheckedFinding, corpus: Corpus): Claim {
  const { finding, population, axes } = checked;
  const [first, second] = groupsOf(checked);
  const { estimate, interval95, result } = differenceOfRates(
    { positives: first.positives, total: first.known },
    { positives: second.positives, total: second.known },
  );
  const difference = inPoints(estimate, interval95, result);
  const isTemporal = finding.comparison !== null && "cutoff" in finding.comparison;
  const overall = { difference, known: first.known + second.known, isTemporal };
  const prose = (text: string): string => shorten(text, "prose");
  return {
    finding_id: finding.finding_id,
    claim: prose(finding.claim),
    scope: prose(finding.scope),
    population: {
      filters: finding.population.filters.map(describeFilter),
      documents: population.length,
      corpus_documents: corpus.rows.length,
    },
    conditions: finding.definitions.map(({ condition_id, inclusion, exclusion }) => ({
      condition_id: shorten(condition_id, "name"),
      inclusion: prose(inclusion),
      exclusion: prose(exclusion),
    })),
    compared_field: finding.comparison && String(finding.comparison.field),
    groups: [first, second],
    ungrouped_documents: population.length - first.documents - second.documents,
    difference_pp: difference,
    unknown_bounds_pp: unknownBounds(checked),
    within: axes.map((axis) => compareStrata(axis, corpus, overall)),
    quotations: finding.evidence.map(({ doc_id, role, quote }) => ({
      doc_id: shorten(doc_id, "name"),
      role,
      quote: shorten(quote, "quotation"),
    })),
    limitations: finding.limitations.slice(0, LIMITATIONS_LISTED).map(prose),
    unlisted_limitations: Math.max(0, finding.limitations.length - LIMITATIONS_LISTED),
  };
}
