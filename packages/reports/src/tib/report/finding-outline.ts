import {
  type Column,
  formatCount,
  formatInterval,
  formatPercent,
  numeric,
  plural,
  type Table,
} from "@plumbline/display";
import type { Claim, ClaimAxis, ExplainedFinding } from "@plumbline/tib-judge";
import {
  AXIS_WORDS,
  axisSentence,
  boundsSentence,
  cautions,
  differenceLine,
  formatDifference,
  formatPoints,
  outOf,
  ratesLine,
} from "./difference-wording.js";
import { findingVerdict, scorePhrase, type Verdict } from "./wording.js";

export type Facts = [label: string, value: string][];

/** All that is said of one finding, in words that the page and the Markdown lay out alike. */
export type FindingOutline = {
  title: string;
  verdict: Verdict;
  /** With its reason. Null before a review. */
  score: string | null;
  claim: string;
  difference: string;
  rates: string;
  /** Null before a review. */
  auditedEffect: string | null;
  cautions: string[];
  groups: Table;
  facts: Facts;
  axes: { sentence: string; strata: { title: string; table: Table; rest: string | null } | null }[];
  quotations: { title: string; quotes: Claim["quotations"] }[];
  limitations: string[];
  audit: Facts;
};

export const STRATA_NOTE =
  "Each figure is the mean difference within strata, weighted by size. A check that could not be made is no sign of stability.";

const ROLE_TITLES = {
  supporting: "Supporting quotations",
  counterexample: "Counterexamples",
  context: "Context",
} as const;

export function outlineFinding(claim: Claim, finding?: ExplainedFinding): FindingOutline {
  const { limitations, unlisted_limitations: unlisted } = claim;
  return {
    title: `Finding ${claim.finding_id}`,
    verdict: findingVerdict(finding),
    score: finding
      ? `Score: ${scorePhrase(finding.audited_score, finding.score)}. ${scoreNote(finding)}`.trim()
      : null,
    claim: claim.claim,
    difference: differenceLine(claim),
    rates: ratesLine(claim),
    auditedEffect: finding ? auditedEffect(finding) : null,
    cautions: cautions(claim).map(({ sentence }) => sentence),
    groups: groupsTable(claim),
    facts: claimFacts(claim),
    axes: claim.within.map((axis) => ({
      sentence: axisSentence(axis, claim),
      strata: axis.strata > 1 ? strataOutline(axis, claim) : null,
    })),
    quotations: Object.entries(ROLE_TITLES)
      .map(([role, title]) => ({
        title,
        quotes: claim.quotations.filter((one) => one.role === role),
      }))
      .filter(({ quotes }) => quotes.length > 0),
    limitations: unlisted > 0 ? [...limitations, `And ${unlisted} more.`] : limitations,
    audit: finding ? auditFacts(finding) : [],
  };
}

/** For a compound finding this is the two-by-two table of its conditions. */
function groupsTable({ groups, compared_field, conditions: [, counted] }: Claim): Table {
  const states = counted
    ? [`With ${counted.condition_id}`, `Without ${counted.condition_id}`]
    : ["Positive", "Negative"];
  return [
    [compared_field ?? "Group", ...numeric("Rate", ...states, "Unknown")],
    groups.map(({ name, positives, negatives, unknown, rate }) => [
      name,
      formatPercent(rate),
      ...[positives, negatives, unknown].map(formatCount),
    ]),
  ];
}

function claimFacts(claim: Claim): Facts {
  const { population, conditions, ungrouped_documents: ungrouped } = claim;
  const { filters, documents, corpus_documents: corpus } = population;
  const selection =
    filters.length === 0
      ? `All ${plural(corpus, "document")} of the task`
      : `${formatCount(documents)} of ${plural(corpus, "document")}, where ${filters.join(", and ")}`;
  const outside =
    conditions.length === 2 ? `unknown for ${conditions[0]?.condition_id}` : "in neither group";
  const facts: [string, string | null][] = [
    ["Unknown labels", boundsSentence(claim)],
    ...conditions.map(({ condition_id: id, inclusion, exclusion }): [string, string] => [
      `Condition ${id}`,
      `${inclusion} Excludes: ${exclusion}`,
    ]),
    ["Population", `${selection}${ungrouped > 0 ? `; ${formatCount(ungrouped)} ${outside}` : ""}.`],
    ["Scope", claim.scope],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== null);
}

function scoreNote({ reason, score }: ExplainedFinding): string {
  if (reason !== null || score !== null) return reason ?? "";
  return "The benchmark's sample has a far larger share of unknowns than the population.";
}

function auditedEffect({ audited_effect: effect }: ExplainedFinding): string {
  const { claimed, estimate, interval95 } = effect;
  if (estimate === null || interval95 === null)
    return "The blind sample cannot give an audited effect.";
  return `Audited effect, from the blind sample: ${formatDifference({ estimate, interval95 })}, against ${formatPoints(claimed)} claimed.`;
}

function strataOutline(axis: ClaimAxis, claim: Claim): FindingOutline["axes"][number]["strata"] {
  const [one, many] = AXIS_WORDS[axis.axis];
  const columns: Column[] = [
    axis.axis,
    ...numeric(...claim.groups.map(({ name }) => name), "Points (95% interval)"),
  ];
  const rows = axis.listed.map(({ name, groups, difference_pp: difference }) => [
    name,
    ...groups.map(outOf),
    difference
      ? `${formatPoints(difference.estimate)} (${formatInterval(difference.interval95, formatPoints)})`
      : "too few",
  ]);
  const { unlisted_strata: unlisted } = axis;
  return {
    title: `Positives by ${one}`,
    table: [columns, rows],
    rest: unlisted > 0 ? `And ${plural(unlisted, `more ${one}`, `more ${many}`)}.` : null,
  };
}

function auditFacts(finding: ExplainedFinding): Facts {
  const { evidence_gate: gate, audited_gate: audited, disagreement } = finding;
  const samples = audited.conditions.map((counts, at): [string, string] => {
    const { estimate = null, interval = null } = disagreement[at] ?? {};
    return [
      `Labels of ${counts.condition_id}`,
      `${counts.disagreements} of ${counts.known_compared} sampled labels contradicted, among them ${counts.positive_contradictions} of ${counts.claimed_positive_checked} positives. The blind pass resolved ${counts.unknown_resolved} of ${counts.claimed_unknown_checked} claimed unknowns, and was unsure of ${counts.checker_unknown} of ${counts.checked} documents. It would label ${formatPercent(estimate)} of the population otherwise (95% interval ${formatInterval(interval)}).`,
    ];
  });
  return [
    [
      "Quotations",
      `The blind pass confirmed ${gate.blind_supported_documents} of ${plural(gate.supporting_documents, "supporting document")} and contradicted ${gate.blind_contradicted_documents}.`,
    ],
    ...samples,
    [
      "Grades, of 1",
      `Statistics ${finding.statistical_validity}, entailment ${finding.evidence_entailment}, depth ${finding.analytical_depth}, calibration ${finding.calibration}.`,
    ],
    ["Grader's rationale", finding.rationale],
  ];
}
