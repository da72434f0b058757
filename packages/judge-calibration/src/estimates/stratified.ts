import { sum } from "@plumbline/helpers";
import { correctedWilson, type Interval, wilson } from "../math/proportion.js";
import { clip } from "../math/summaries.js";

/** Items audited by choice, not by chance, belong in a stratum of their own, audited in full. */
export type Stratum = {
  size: number;
  /** Drawn at random without replacement. Unanswered ones are included. */
  audited: number;
  disagreements: number;
  /** Audited items on which the auditor gave no answer. */
  unanswered?: number;
};

export type Disagreement = {
  /** With unanswered items taken to agree. Null when a stratum that holds items has no audit. */
  estimate: number | null;
  /** With unanswered items taken to disagree. */
  worstCaseEstimate: number | null;
  standardError: number | null;
  /** The one to print: `mover95` with a continuity correction in each stratum. */
  interval95: Interval;
  /** Both intervals hold whatever unanswered items and unaudited strata are really like. */
  mover95: Interval;
  /** The share of all items that lie in strata with no audit. */
  unauditedShare: number;
};

/** An audited stratum. `unseen` is the share of it that was not drawn. */
type Part = { weight: number; rate: number; audited: number; unseen: number };

/** The rate at which a whole population would disagree with its auditor, from a stratified sample. */
export function estimateDisagreement(strata: readonly Stratum[]): Disagreement {
  strata.forEach(assertConsistent);
  const total = sum(strata.map(({ size }) => size));
  const parts = (unansweredDisagree: boolean): Part[] =>
    strata
      .filter(({ audited }) => audited > 0)
      .map(({ size, audited, disagreements, unanswered = 0 }) => ({
        weight: size / total,
        rate: (disagreements + (unansweredDisagree ? unanswered : 0)) / audited,
        audited,
        unseen: 1 - audited / size,
      }));
  const [best, worst] = [parts(false), parts(true)];
  const unaudited = sum(strata.map(({ size, audited }) => (audited === 0 ? size : 0)));
  const unauditedShare = total === 0 ? 1 : unaudited / total;
  const bounds = (method: typeof wilson): Interval => [
    clip(mover(best, method)[0]),
    clip(mover(worst, method)[1] + unauditedShare),
  ];
  const isWhole = unauditedShare === 0;
  return {
    estimate: isWhole ? weightedRate(best) : null,
    worstCaseEstimate: isWhole ? weightedRate(worst) : null,
    standardError: isWhole ? standardError(best) : null,
    interval95: bounds(correctedWilson),
    mover95: bounds(wilson),
    unauditedShare,
  };
}

function assertConsistent(stratum: Stratum): void {
  const { size, audited, disagreements, unanswered = 0 } = stratum;
  const fits = disagreements + unanswered <= audited && audited <= size;
  if (!fits || Math.min(disagreements, unanswered) < 0) {
    throw new RangeError(`The counts of a stratum do not add up: ${JSON.stringify(stratum)}`);
  }
}

function weightedRate(parts: readonly Part[]): number {
  return clip(sum(parts.map(({ weight, rate }) => weight * rate)));
}

function standardError(parts: readonly Part[]): number | null {
  const sampled = parts.filter(({ unseen }) => unseen > 0);
  if (sampled.some(({ audited }) => audited < 2)) return null;
  const variances = sampled.map(
    ({ weight, rate, audited, unseen }) =>
      (weight ** 2 * unseen * rate * (1 - rate)) / (audited - 1),
  );
  return Math.sqrt(sum(variances));
}

/** Joins the strata's own intervals, so that a stratum with no error seen still adds width. */
function mover(parts: readonly Part[], method: typeof wilson): Interval {
  const reach = (side: 0 | 1): number =>
    Math.hypot(
      ...parts.map(({ weight, rate, audited, unseen }) =>
        unseen === 0 ? 0 : weight * (method(rate, audited / unseen)[side] - rate),
      ),
    );
  return [weightedRate(parts) - reach(0), weightedRate(parts) + reach(1)];
}
