import { OUTSIDE, type State } from "@plumbline/tib-data";
import { type Cell, effectiveCount, weightOf } from "../sample/cells.js";
import { type CapReason, reasonsOf } from "./caps.js";
import {
  type ConditionLabels,
  countLabels,
  GATE_THRESHOLDS,
  isUnclear,
  labelsCap,
} from "./gate.js";
import type { Support } from "./support.js";

/** Weights can make a large share of one or two documents, which any blind pass may misread. */
const MIN_DOCUMENTS = 3;

/** A share of the population, estimated from an effective number of sampled documents. */
type Share = { share: number; sample: number };

/** The benchmark's limits again, where true quotations cannot cover for the other documents. */
export function reasonsBeyondQuotations(
  { id, claimed, blind }: ConditionLabels,
  cells: readonly Cell[],
): CapReason[] {
  const shareRead = (state: State, documents: Cell["sampled"]): Share => {
    const read = documents.filter(({ at }) => blind[at] === state);
    const share = read.length < MIN_DOCUMENTS ? 0 : weightOf(read) / weightOf(documents);
    return { share, sample: effectiveCount(documents) };
  };
  const sampled = cells.flatMap((cell) => cell.sampled);
  const positives = sampled.filter(({ at }) => claimed[at] === "positive");
  const isUnsure = isAbove(shareRead("unknown", sampled), GATE_THRESHOLDS.uncertain_fraction);

  const unquoted = [...claimed];
  for (const { at } of cells.flatMap((cell) => (cell.quoted ? cell.sampled : []))) {
    unquoted[at] = OUTSIDE;
  }
  return reasonsOf(id, {
    positives_contradicted: positivesCap(shareRead("negative", positives)),
    labels_contradicted: labelsCap(countLabels({ id, claimed: unquoted, blind })),
    blind_pass_unsure: isUnsure ? "uncertain" : "supported",
  });
}

/**
 * The sample takes a full quota of claimed unknowns, however rare they are, so a few honest ones
 * can pass the benchmark's limit for unsure readings. The cap is lifted if the limit holds both for
 * the population and for the documents that the participant did label.
 */
export function isUnsureByQuota(own: ConditionLabels, cells: readonly Cell[]): boolean {
  const sampled = cells.flatMap((cell) => cell.sampled);
  const unsure = sampled.filter(({ at }) => own.blind[at] === "unknown");
  const claimed = own.claimed.map((claim) => (claim === "unknown" ? OUTSIDE : claim));
  return (
    weightOf(unsure) <= GATE_THRESHOLDS.uncertain_fraction * weightOf(sampled) &&
    !isUnclear(countLabels({ ...own, claimed }))
  );
}

function positivesCap(contradicted: Share): Support {
  if (contradicted.share >= GATE_THRESHOLDS.severe_positive_disagreement) return "unsupported";
  const isNoisy = isAbove(contradicted, GATE_THRESHOLDS.partial_positive_disagreement);
  return isNoisy ? "partial" : "supported";
}

/** By a standard error, so that a finding just inside a limit does not run the same risk twice. */
function isAbove({ share, sample }: Share, limit: number): boolean {
  return share > limit + Math.sqrt((limit * (1 - limit)) / sample);
}
