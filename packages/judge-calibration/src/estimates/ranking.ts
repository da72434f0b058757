import { count, mean } from "@plumbline/helpers";
import type { Interval } from "../math/proportion.js";
import { paddedP, ROUNDING, tInterval } from "./paired.js";

/** The chance that any two entrants are separated wrongly. */
const ERROR_RATE = 0.05;

/** The least and the most that a task can have scored. They differ only while it is open. */
export type ScoreBounds = readonly [low: number, high: number];

export type Standing = {
  /** Its position among the entrants as they were given. */
  entrant: number;
  /** By the lower bound, so that an open task lifts nobody. Equal scores share a rank. */
  rank: number;
  /** The best and the worst rank that the clear differences allow. */
  rankRange: [best: number, worst: number];
  /** The mean over all tasks, with open ones at their least and at their most. */
  bounds: [low: number, high: number];
  /** For the mean on tasks like these, however the open ones fall. */
  interval95: Interval;
  /** The entrants from which it cannot be told apart, best first. */
  level: number[];
};

type Entrant = { entrant: number; lows: number[]; highs: number[]; score: number };

/**
 * Ranks entrants that were scored from 0 to `range` on the same tasks, best first. Each pair is
 * tested task by task, with Holm's correction for the number of pairs.
 *
 * @example
 * const settled = (scores: number[]) => scores.map((score): ScoreBounds => [score, score]);
 * rankByTasks([settled([40, 55]), settled([70, 60])], 100); // entrant 1, then 0; both could be first
 */
export function rankByTasks(
  scores: readonly (readonly ScoreBounds[])[],
  range: number,
): Standing[] {
  if (scores.some((tasks) => tasks.length === 0 || tasks.length !== scores[0]?.length)) {
    throw new RangeError("Every entrant needs a score for each task, and there must be a task");
  }
  const entrants = scores
    .map((tasks, entrant): Entrant => {
      const lows = tasks.map(([low]) => low);
      return { entrant, lows, highs: tasks.map(([, high]) => high), score: mean(lows) };
    })
    .sort((a, b) => (Math.abs(a.score - b.score) > ROUNDING ? b.score - a.score : 0));
  const clear = clearDifferences(entrants, range);
  return entrants.map((one) => {
    const above = entrants.filter((other) => clear.get(other)?.has(one));
    const below = clear.get(one) ?? new Set();
    return {
      entrant: one.entrant,
      rank: 1 + count(entrants, ({ score }) => score > one.score + ROUNDING),
      rankRange: [1 + above.length, entrants.length - below.size],
      bounds: [one.score, mean(one.highs)],
      interval95: meanInterval(one, range),
      level: entrants
        .filter((other) => other !== one && !below.has(other) && !above.includes(other))
        .map(({ entrant }) => entrant),
    };
  });
}

/** Each end allows for one more task at that extreme, which a few tasks may well have missed. */
function meanInterval({ lows, highs }: Entrant, range: number): Interval {
  const [low] = tInterval([...lows, 0], 0);
  const [, high] = tInterval([...highs, range], 0);
  return [Math.max(0, low), Math.min(range, high)];
}

/** For each entrant, those that it beats even if every open task goes against it. */
function clearDifferences(ranked: readonly Entrant[], range: number): Map<Entrant, Set<Entrant>> {
  const tests = ranked
    .flatMap((upper, at) =>
      ranked.slice(at + 1).map((lower) => {
        const leads = upper.lows.map((low, task) => low - (lower.highs[task] ?? range));
        return { upper, lower, p: mean(leads) > 0 ? paddedP(leads, range) : 1 };
      }),
    )
    .sort((a, b) => a.p - b.p);
  const beaten = new Map(ranked.map((entrant) => [entrant, new Set<Entrant>()]));
  for (const [passed, { upper, lower, p }] of tests.entries()) {
    if (p >= ERROR_RATE / (tests.length - passed)) break;
    beaten.get(upper)?.add(lower);
  }
  return beaten;
}
