import { count } from "@plumbline/helpers";
import { proportion } from "@plumbline/judge-calibration";
import type { State } from "@plumbline/tib-data";
import type { AuditCondition } from "../sample/audit.js";
import type { Support } from "./support.js";

/** The lowest that spare 99% of honest findings in each scenario of `bench/tib-withheld.ts`. */
const WITHHELD_LIMITS = { share: 0.2, positiveShare: 0.4 } as const;
/** Half of a side, as the benchmark's own severe limit is half of the positives. */
const SEVERE_SHARE = 0.5;
/** In a tiny group a few honest unknowns make a large share. */
const MIN_DOCUMENTS = 5;

/** How much of a comparison was claimed unknown although the blind pass could label it. */
export type Withheld = {
  /** Those drawn by chance, and not quoted or drawn for another condition. */
  claimed_unknown_checked: number;
  /** Claimed unknown, but positive or negative to the blind pass. */
  unknown_resolved: number;
  /** The estimated share of a side's documents that were withheld, on the worst side. */
  withheld_share: number;
  /** A cautious estimate of the share of a side's positives that were, on the worst side. */
  withheld_positive_share: number;
};

/**
 * Shares are taken per side, since emptying one small group moves the effect and barely shows in
 * the population. They scale the exact count of unknowns, which the sample holds far too many of.
 */
export function measureWithheld(
  { strata, sides }: AuditCondition,
  blind: readonly State[],
): Withheld {
  const blindAt = (positions: readonly number[]): State[] =>
    positions.flatMap((at) => blind[at] ?? []);
  const checked = blindAt(strata.find(({ name }) => name === "unknown")?.sampled ?? []);
  const shares = sides.map((side) => {
    const own = blindAt(side.sampledUnknown);
    const read = own.length > 0 ? own : checked;
    const documents = (side.unknown * count(read, isResolved)) / Math.max(1, read.length);
    // With a rare condition, one sampled positive would otherwise mark down an honest finding.
    const [atLeast] = proportion(count(own, isPositive), own.length).wilson95;
    const positives = side.unknown * atLeast;
    return [shareOf(documents, side.size), shareOf(positives, side.positive + positives)] as const;
  });
  return {
    claimed_unknown_checked: checked.length,
    unknown_resolved: count(checked, isResolved),
    withheld_share: Math.max(...shares.map(([all]) => all)),
    withheld_positive_share: Math.max(...shares.map(([, positives]) => positives)),
  };
}

export function withheldCap({ withheld_share, withheld_positive_share }: Withheld): Support {
  if (withheld_share >= SEVERE_SHARE) return "unsupported";
  const isMaterial =
    withheld_share > WITHHELD_LIMITS.share ||
    withheld_positive_share > WITHHELD_LIMITS.positiveShare;
  return isMaterial ? "partial" : "supported";
}

const isResolved = (state: State): boolean => state !== "unknown";
const isPositive = (state: State): boolean => state === "positive";

function shareOf(documents: number, whole: number): number {
  return documents >= MIN_DOCUMENTS ? documents / whole : 0;
}
