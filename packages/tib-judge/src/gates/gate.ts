import { count } from "@plumbline/helpers";
import { type ClaimedState, OUTSIDE, type State } from "@plumbline/tib-data";
import { type CapReason, capOf, reasonsOf } from "./caps.js";
import type { Support } from "./support.js";

/** The benchmark's limits on disagreement, named as in its protocol. */
export const GATE_THRESHOLDS = {
  severe_positive_disagreement: 0.5,
  partial_disagreement: 0.1,
  partial_positive_disagreement: 0.15,
  uncertain_fraction: 0.2,
} as const;

const MIN_CONFIRMED_DOCUMENTS = 3;

/** One condition's labels of the sampled documents: the participant's, and the blind pass's. */
export type ConditionLabels = {
  id: string;
  claimed: readonly ClaimedState[];
  blind: readonly State[];
};

export type ConditionCounts = {
  condition_id: string;
  checked: number;
  known_compared: number;
  disagreements: number;
  claimed_positive_checked: number;
  positive_contradictions: number;
  checker_unknown: number;
};

/** How a finding's labels fared against the blind pass, and the best support that leaves it. */
export type Gate = {
  support_cap: Support;
  conditions: ConditionCounts[];
  supporting_documents: number;
  blind_supported_documents: number;
  blind_contradicted_documents: number;
  interpretation: string;
};

/** Applies the benchmark's gate. `supporting` holds distinct positions in the sample. */
export function evidenceGate(
  labels: readonly ConditionLabels[],
  supporting: readonly number[],
): Gate {
  const conditions = labels.map(countLabels);
  const confirmed = count(supporting, (at) => labels.every((c) => c.blind[at] === "positive"));
  const contradicted = count(supporting, (at) => labels.some((c) => c.blind[at] === "negative"));
  const counts = {
    conditions,
    supporting_documents: supporting.length,
    blind_supported_documents: confirmed,
    blind_contradicted_documents: contradicted,
  };
  return {
    support_cap: capOf(gateReasons(counts)),
    ...counts,
    interpretation: "A model's agreement on a sample. It does not certify the labels as accurate.",
  };
}

/** The benchmark's rules that these counts meet. */
export function gateReasons(gate: Omit<Gate, "support_cap" | "interpretation">): CapReason[] {
  const isContradicted = gate.blind_contradicted_documents === gate.supporting_documents;
  const isUnconfirmed = gate.blind_supported_documents < MIN_CONFIRMED_DOCUMENTS;
  return [
    ...gate.conditions.flatMap((counts) =>
      reasonsOf(counts.condition_id, {
        positives_contradicted: positivesCap(counts),
        labels_contradicted: labelsCap(counts),
        blind_pass_unsure: isUnclear(counts) ? "uncertain" : "supported",
      }),
    ),
    ...reasonsOf(null, {
      support_contradicted: isContradicted ? "unsupported" : "supported",
      support_unconfirmed: isUnconfirmed && !isContradicted ? "uncertain" : "supported",
    }),
  ];
}

export function countLabels({ id, claimed, blind }: ConditionLabels): ConditionCounts {
  const checked = claimed
    .map((claim, at) => ({ claim, read: blind[at] }))
    .filter(({ claim }) => claim !== OUTSIDE);
  const known = checked.filter(({ claim, read }) => claim !== "unknown" && read !== "unknown");
  const positives = checked.filter(({ claim }) => claim === "positive");
  return {
    condition_id: id,
    checked: checked.length,
    known_compared: known.length,
    disagreements: count(known, ({ claim, read }) => claim !== read),
    claimed_positive_checked: positives.length,
    positive_contradictions: count(positives, ({ read }) => read === "negative"),
    checker_unknown: count(checked, ({ read }) => read === "unknown"),
  };
}

function positivesCap(counts: ConditionCounts): Support {
  const { claimed_positive_checked: positives, positive_contradictions: wrong } = counts;
  const share = wrong / positives;
  if (positives >= 5 && share >= GATE_THRESHOLDS.severe_positive_disagreement) return "unsupported";
  const isNoisy = positives >= 8 && share > GATE_THRESHOLDS.partial_positive_disagreement;
  return isNoisy ? "partial" : "supported";
}

export function isUnclear({ checked, checker_unknown }: ConditionCounts): boolean {
  return checked === 0 || checker_unknown / checked > GATE_THRESHOLDS.uncertain_fraction;
}

export function labelsCap({ known_compared: known, disagreements }: ConditionCounts): Support {
  const isNoisy = known >= 20 && disagreements / known > GATE_THRESHOLDS.partial_disagreement;
  return isNoisy ? "partial" : "supported";
}
