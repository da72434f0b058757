import type { Interval } from "@plumbline/judge-calibration";
import { type CheckedFinding, STATES, type State, toNumber } from "@plumbline/tib-data";
import { where } from "../lists.js";

/**
 * The least and the most that the difference could be, in points, whatever the documents labelled
 * unknown hold. Null when the comparison has none.
 */
export function unknownBounds(checked: CheckedFinding): Interval | null {
  const figure = (name: string): number => toNumber(checked.statistics[name] ?? Number.NaN);
  if (checked.states.length === 2) {
    return figure("unknown_joint_n") > 0 ? ifFinite(compoundBounds(checked)) : null;
  }
  return figure("group0_unknown_n") + figure("group1_unknown_n") > 0
    ? ifFinite([figure("delta_identification_lower_pp"), figure("delta_identification_upper_pp")])
    : null;
}

function ifFinite(bounds: Interval): Interval | null {
  return bounds.every(Number.isFinite) ? bounds : null;
}

/** Bounds P(B | A) - P(B | not A) by giving every unknown the state that moves it furthest. */
function compoundBounds({ population, states: [a = [], b = []] }: CheckedFinding): Interval {
  const byA = new Map(STATES.map((state) => [state, where(population, a, state)]));
  const n = (ofA: State, ofB: State): number => where(byA.get(ofA) ?? [], b, ofB).length;
  const open = n("unknown", "unknown");
  // The most by which B's rate among `high` can exceed its rate among `low`.
  const widest = (high: State, low: State): number => {
    const hits = n(high, "positive") + n(high, "unknown") + n("unknown", "positive");
    const misses = n(low, "negative") + n(low, "unknown") + n("unknown", "negative");
    const [highMisses, lowHits] = [n(high, "negative"), n(low, "positive")];
    // A document unknown on both counts can be a hit on one side or a miss on the other.
    let most = Number.NEGATIVE_INFINITY;
    for (let up = 0; up <= open; up += 1) {
      const gap = (hits + up) / (hits + up + highMisses) - lowHits / (lowHits + misses + open - up);
      if (gap > most) most = gap;
    }
    return 100 * most;
  };
  return [-widest("negative", "positive"), widest("positive", "negative")];
}
