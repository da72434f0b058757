import { groupBy, sum } from "@plumbline/helpers";
import type { State, Tally } from "@plumbline/tib-data";
import { effectiveCount, type Outcome, weightOf } from "../sample/cells.js";
import {
  type Comparison,
  claimsOf,
  isKnown,
  possibleOutcomes,
  type ReadCell,
  tallyOf,
} from "./readings.js";
import { tailScore } from "./tail-score.js";

/** For each claimed state, how often the blind pass gives each state. */
type Confusion = Record<State, Record<State, number>>;

/**
 * Documents added to the sample's own: a blind pass that errs 2% of the time. Without them, hidden
 * positives would pass for a noisy blind pass, and a sample with no error for a perfect one.
 * Negatives are mostly silent and easy to agree on, so far less is assumed of the other states.
 */
const PRIOR: Confusion = {
  negative: { negative: 97.5, positive: 2, unknown: 0.5 },
  positive: { positive: 9.75, negative: 0.2, unknown: 0.05 },
  unknown: { positive: 1, negative: 1, unknown: 1 },
};

/**
 * Tests whether the blind pass's corrections work against an effect of this sign more than they
 * would if they fell on both sides alike. The result is a one-sided standard normal score.
 *
 * A blind pass that is stricter or looser everywhere shrinks every effect, and that much is allowed
 * for. Nothing is allowed for unknowns: an effect that needs them to stay unknown is not there.
 */
export function shortfallScore(comparison: Comparison, sign: number): number {
  const { cells, isCompound } = comparison;
  const claimed = tallyOf(cells.map(claimsOf));
  const compared = cells.filter((cell) => isCompound || cell.claimed.side !== "unknown");
  const [sides, states] = [confusionOf(compared, "side"), confusionOf(compared, "state")];

  const parts = compared.map((cell) => {
    const from = cell.claimed;
    const lossAt = (to: Outcome): number =>
      sign * (influence(claimed, from) - influence(claimed, to));
    const outcomes = possibleOutcomes(comparison, cell).map((to) => ({
      loss: lossAt(to),
      chance: (isCompound ? sides[from.side][to.side] : 1) * states[from.state][to.state],
      isAllowed: isKnown(from) && isKnown(to),
    }));
    const mean = sum(outcomes.map(({ loss, chance }) => loss * chance));
    const allowed = sum(
      outcomes.map(({ loss, chance, isAllowed }) => (isAllowed ? loss * chance : 0)),
    );
    const alike = groupBy(cell.readings, ({ weight }) => String(weight));
    return {
      excesses: cell.readings.map((reading) => reading.weight * (lossAt(reading) - allowed)),
      byChance: [...alike].map(([weight, { length: count }]) => ({
        count,
        values: outcomes.map(({ loss, chance }) => ({
          value: Number(weight) * (loss - mean),
          chance,
        })),
      })),
    };
  });

  const excesses = parts.flatMap((part) => part.excesses);
  const largest = Math.max(0, ...excesses);
  const rest = sum(excesses) - largest;
  // One document may stand for half of a small group. It never counts for more than all the others.
  return tailScore(
    parts.flatMap(({ byChance }) => byChance),
    rest + Math.min(largest, rest),
  );
}

/** How far one document with this outcome moves the difference of rates. */
function influence({ n0, n1, hits0, hits1 }: Tally, outcome: Outcome): number {
  if (!isKnown(outcome)) return 0;
  const hit = outcome.state === "positive" ? 1 : 0;
  return outcome.side === "positive" ? (hit - hits1 / n1) / n1 : (hits0 / n0 - hit) / n0;
}

/** Pooled over both sides. Quoted documents are left out, as they were chosen for being clear. */
function confusionOf(cells: readonly ReadCell[], label: keyof Outcome): Confusion {
  return byState((from) => {
    const readings = cells
      .filter(({ quoted, claimed }) => !quoted && claimed[label] === from)
      .flatMap((cell) => cell.readings);
    const scale = readings.length === 0 ? 0 : effectiveCount(readings) / weightOf(readings);
    const counts = byState(
      (to) => PRIOR[from][to] + scale * weightOf(readings.filter((one) => one[label] === to)),
    );
    const total = sum(Object.values(counts));
    return byState((to) => counts[to] / total);
  });
}

function byState<T>(make: (state: State) => T): Record<State, T> {
  return { positive: make("positive"), negative: make("negative"), unknown: make("unknown") };
}
