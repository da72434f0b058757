import { sum } from "@plumbline/helpers";
import { type McNemar, mcnemar } from "../agreement/mcnemar.js";
import { type Proportion, proportion } from "../math/proportion.js";
import type { Calibration } from "./calibrate.js";
import { applyGate, type Gate, type Measured } from "./gate.js";

export type Candidate = {
  name: string;
  /** One for each criterion, in the same order for every candidate. */
  calibrations: readonly (Calibration & Measured)[];
  /** In one unit for all candidates, such as tokens or dollars. Null when it is not known. */
  cost: number | null;
};

export type JudgeComparison = {
  /** `passed` needs every criterion to pass; `agreement` is over all their labels. */
  judges: { name: string; cost: number | null; passed: boolean; agreement: Proportion }[];
  pairs: (McNemar & { a: string; b: string })[];
  /** Null when none passes, or when several do and the cost of one of them is not known. */
  cheapestPassing: string | null;
};

/** Compares judges that were calibrated on the same labels. */
export function compareJudges(candidates: readonly Candidate[], gate: Gate): JudgeComparison {
  const judges = candidates.map(({ name, cost, calibrations }) => ({
    name,
    cost,
    passed: calibrations.length > 0 && calibrations.every((one) => applyGate(one, gate).passed),
    agreement: proportion(
      sum(calibrations.map(({ statistics }) => statistics.agreement.k)),
      sum(calibrations.map(({ statistics }) => statistics.n)),
    ),
  }));
  const answers = ({ calibrations }: Candidate): Calibration["items"] =>
    calibrations.flatMap(({ items }) => items);
  const pairs = candidates.flatMap((a, position) =>
    candidates
      .slice(position + 1)
      .map((b) => ({ a: a.name, b: b.name, ...mcnemar(answers(a), answers(b)) })),
  );
  return { judges, pairs, cheapestPassing: cheapest(judges.filter(({ passed }) => passed)) };
}

function cheapest(judges: JudgeComparison["judges"]): string | null {
  if (judges.length > 1 && judges.some(({ cost }) => cost === null)) return null;
  const ranked = judges.toSorted(
    (a, b) => (a.cost ?? 0) - (b.cost ?? 0) || b.agreement.k - a.agreement.k,
  );
  return ranked[0]?.name ?? null;
}
