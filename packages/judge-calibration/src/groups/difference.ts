import { normalReach } from "../math/distributions.js";
import type { Interval } from "../math/proportion.js";
import {
  confidenceOf,
  type Draw,
  exactInterval,
  extremes,
  type GroupCounts,
  type IntervalOptions,
  knownRate,
  wholeGroup,
} from "./rate.js";

/** Where the second group stands beside the first. */
export type Direction = "higher" | "lower" | "no-clear-difference";

export type Difference = {
  /** The second group's rate less the first's. Null when either has none. */
  estimate: number | null;
  interval: Interval;
  /** `higher` or `lower` exactly when the interval leaves out zero. */
  result: Direction;
};

export type Measured = { rate: number; interval: Interval };
/** `rounding` is how much of each side of the interval may be due to counts being whole. */
export type Counted = Measured & { rounding: number };

/** Below this variance of either count, the normal approximation covers under 94% at some rates. */
const LEAST_VARIANCE_FOR_NORMAL = 40;

/**
 * The second group's rate less the first's. The interval holds whichever way the unknowns fall.
 *
 * @example compareGroups(basic, pro).result // "higher"
 */
export function compareGroups(
  first: GroupCounts,
  second: GroupCounts,
  options: IntervalOptions = {},
): Difference {
  const [a, b] = [extremes(first, options), extremes(second, options)];
  const lower = differenceInterval(a.most, b.fewest, options);
  const hasUnknowns = first.unknown + second.unknown > 0;
  const upper = hasUnknowns ? differenceInterval(a.fewest, b.most, options) : lower;
  const [from, to] = [knownRate(first), knownRate(second)];
  return withResult(from === null || to === null ? null : to - from, [lower[0], upper[1]]);
}

/**
 * The second rate less the first, for independent items.
 *
 * @example differenceOfRates({ positives: 114, total: 1349 }, { positives: 51, total: 485 })
 */
export function differenceOfRates(
  first: { positives: number; total: number },
  second: { positives: number; total: number },
): { estimate: number | null; interval95: Interval; result: Direction } {
  const { interval, ...rest } = compareGroups(
    wholeGroup(first.positives, first.total),
    wholeGroup(second.positives, second.total),
    { finiteCorpus: false },
  );
  return { ...rest, interval95: interval };
}

export function withResult(estimate: number | null, [lower, upper]: Interval): Difference {
  const result = lower > 0 ? "higher" : upper < 0 ? "lower" : "no-clear-difference";
  return { estimate, interval: [Math.max(-1, lower), Math.min(1, upper)], result };
}

function differenceInterval(first: Draw, second: Draw, options: IntervalOptions): Interval {
  const isLarge = ({ hits, drawn, size }: Draw): boolean =>
    hits * (1 - hits / drawn) * (1 - drawn / size) >= LEAST_VARIANCE_FOR_NORMAL;
  const method = isLarge(first) && isLarge(second) ? agrestiCaffo : joinExactIntervals;
  return method(first, second, options);
}

function agrestiCaffo(first: Draw, second: Draw, options: IntervalOptions): Interval {
  const smooth = ({ hits, drawn, size }: Draw): { rate: number; variance: number } => {
    const unseen = 1 - drawn / size;
    const rate = (hits + unseen) / (drawn + 2 * unseen);
    return { rate, variance: (unseen * rate * (1 - rate)) / (drawn + 2 * unseen) };
  };
  const [a, b] = [smooth(first), smooth(second)];
  const reach = normalReach(confidenceOf(options)) * Math.sqrt(a.variance + b.variance);
  return [b.rate - a.rate - reach, b.rate - a.rate + reach];
}

function joinExactIntervals(first: Draw, second: Draw, options: IntervalOptions): Interval {
  if (first.drawn === 0 || second.drawn === 0) return [-1, 1];
  const measure = (draw: Draw): Counted => ({
    rate: draw.hits / draw.drawn,
    interval: exactInterval(draw, options),
    // Towards a complete sample, the true rate too moves in whole documents.
    rounding: 0.5 / draw.drawn + 1 / draw.size,
  });
  return joinIntervals(measure(first), measure(second));
}

/**
 * The MOVER method: on each side, the two rates' distances to their bounds add as independent errors
 * do. Rounding is no such error, so it adds in full. Without that,
 * two nearly complete samples would miss most of the time.
 */
export function joinIntervals(a: Counted, b: Counted): Interval {
  const reach = (inA: number, inB: number): number => {
    const [wholeA, wholeB] = [Math.min(inA, a.rounding), Math.min(inB, b.rounding)];
    return wholeA + wholeB + Math.hypot(inA - wholeA, inB - wholeB);
  };
  const difference = b.rate - a.rate;
  return [
    difference - reach(a.interval[1] - a.rate, b.rate - b.interval[0]),
    difference + reach(a.rate - a.interval[0], b.interval[1] - b.rate),
  ];
}
