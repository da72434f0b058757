import { allFinished, count } from "@plumbline/helpers";
import { mcnemar } from "../agreement/mcnemar.js";
import type { Pair } from "../agreement/measure-agreement.js";
import { randomSample, type Seed } from "../math/random.js";
import { type Comparing, levelDistance } from "./choices.js";
import type { Gate } from "./gate.js";
import { askAll } from "./judge.js";
import { type Graded, isRepaired, meetsGate, type StoredCalibration } from "./spot-check-rounds.js";

export const SPOT_CHECK_SIZE = 20;
/** A label is asked about this often at most, until the stored level comes back. */
export const SPOT_CHECK_ASKS = 3;
/** Fewer differences than this may be a noisy judge's luck, whatever their pattern. */
const MANY = 4;
const SIGNIFICANCE = 0.05;

export type { StoredCalibration };

export type SpotCheck = {
  /** Of a judge that had failed the gate: it is shown to be repaired. */
  changed: boolean;
  /** Set where a judge that had failed got some of its misses right, which may be luck. */
  unproven?: true;
  /** The labels that were asked about again. */
  checked: number;
  /** Those that got no level. A judge's failure shows neither that it changed nor that it did not. */
  unanswered: number;
  /** Those whose first new level was not the stored one. */
  differing: number;
};

type Options = {
  gate: Gate;
  seed: Seed;
  size?: number;
  signal?: AbortSignal;
  /** Called before a failed judge is tested for a repair. Says which such test this is, from 1. */
  countAttempt?: () => Promise<number>;
};

/** A label's new levels: one, or more while they differ from the stored one. */
type Recheck = Comparing & { stored: Pair; passLevel: number; levels: number[] };

/**
 * Grades a few labels again, from both sides of every criterion, to tell whether a judge is still
 * the one that was calibrated. A difference that goes away on asking again is noise. The
 * stored misses of a noisy judge go away too, so one that had failed must then show a repair.
 *
 * @example
 * const { changed } = await spotCheck([{ levels: [0, 1], passLevel: 1, items, judge }], { gate, seed });
 */
export async function spotCheck<Example>(
  criteria: readonly StoredCalibration<Example>[],
  options: Options,
): Promise<SpotCheck> {
  const { gate, seed, size = SPOT_CHECK_SIZE, signal } = options;
  const sample = new Set(drawFromBothSides(criteria, size, seed));
  const pending = criteria.map((criterion) => recheck(criterion, sample, signal));
  const rechecks = (await allFinished(pending)).flat().filter(({ levels }) => levels.length > 0);
  const failed = criteria.filter((criterion) => !meetsGate(criterion, gate));
  const looksBetter = failed.length > 0 && rechecks.some((one) => drift(one) === "better");
  const changed =
    isChange(rechecks, criteria, gate) &&
    (failed.length === 0 || (looksBetter && (await areRepaired(failed, options))));
  return {
    changed,
    ...(looksBetter && !changed && { unproven: true }),
    checked: sample.size,
    unanswered: sample.size - rechecks.length,
    differing: count(rechecks, differs),
  };
}

/**
 * Whether two calibrations on the same labels, in the same order, are those of different judges:
 * the gate decides otherwise, or the answers differ by more than chance.
 */
export function isAnotherJudge(
  before: readonly Graded[],
  now: readonly Graded[],
  gate: Gate,
): boolean {
  const pairsOf = (criteria: readonly Graded[]): Pair[] => criteria.flatMap(({ items }) => items);
  return (
    passesGate(before, gate, []) !== passesGate(now, gate, []) ||
    mcnemar(pairsOf(before), pairsOf(now)).p < SIGNIFICANCE
  );
}

async function areRepaired<Example>(
  failed: readonly StoredCalibration<Example>[],
  { gate, signal, countAttempt }: Options,
): Promise<boolean> {
  const attempt = (await countAttempt?.()) ?? 1;
  const asking = { gate, signal, attempt, firstRepeat: SPOT_CHECK_ASKS + 1 };
  for (const criterion of failed) if (!(await isRepaired(criterion, asking))) return false;
  return true;
}

/** In turn from each side, failing ones first, so that the rarer side is checked as often. */
function drawFromBothSides<Example>(
  criteria: readonly StoredCalibration<Example>[],
  size: number,
  seed: Seed,
): Pair[] {
  const sides = [false, true].flatMap((passes) =>
    randomSample(criteria, criteria.length, seed).map(({ items, passLevel }) =>
      items.filter(
        ({ example, expected }) => example !== undefined && expected >= passLevel === passes,
      ),
    ),
  );
  return sides
    .flatMap((side, at) =>
      randomSample(side, size, `${seed}/${at}`).map((item, turn) => ({ item, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
    .slice(0, size)
    .map(({ item }) => item);
}

async function recheck<Example>(
  { items, levels, passLevel, compares, judge }: StoredCalibration<Example>,
  sample: ReadonlySet<Pair>,
  signal: AbortSignal | undefined,
): Promise<Recheck[]> {
  const rechecks = items.flatMap((stored): (Recheck & { example: Example })[] =>
    stored.example !== undefined && sample.has(stored)
      ? [{ stored, passLevel, compares, example: stored.example, levels: [] }]
      : [],
  );
  for (let repeat = 1; repeat <= SPOT_CHECK_ASKS; repeat++) {
    const calls = rechecks.filter(isLasting).map((one) => ({ ...one, repeat }));
    for (const call of await askAll(calls, { levels, judge, signal }))
      if (call.actual !== null) call.levels.push(call.actual);
  }
  return rechecks;
}

function isChange<Example>(
  rechecks: readonly Recheck[],
  criteria: readonly StoredCalibration<Example>[],
  gate: Gate,
): boolean {
  const lasting = rechecks.filter(isLasting);
  const noise = count(rechecks, differs) - lasting.length;
  const passedBefore = passesGate(criteria, gate, []);
  // A better answer takes nothing from a judge that passed, and is what an unlucky stored one gives.
  const contrary = count(lasting, (one) => drift(one) === (passedBefore ? "worse" : "better"));
  const firstAnswers = mcnemar(
    rechecks.map(({ stored }) => stored),
    rechecks.map(renewed),
  );
  return (
    contrary > noise ||
    lasting.length >= noise + MANY ||
    [false, true].some((passes) => lostSide(rechecks, passes)) ||
    passesGate(criteria, gate, lasting) !== passedBefore ||
    firstAnswers.p < SIGNIFICANCE
  );
}

/** Whether half of one side's labels, which the judge used to put there, went to the other. */
function lostSide(rechecks: readonly Recheck[], passes: boolean): boolean {
  const isOnSide = (level: number | null, { passLevel, compares, stored }: Recheck): boolean =>
    // To choose the other answer is no near miss.
    level !== null && level >= passLevel === passes && (!compares || level === stored.expected);
  const held = rechecks.filter(
    (one) => isOnSide(one.stored.expected, one) && isOnSide(one.stored.actual, one),
  );
  const lost = count(held, (one) => !isOnSide(renewed(one).actual, one));
  return lost >= Math.max(MANY, held.length / 2);
}

function passesGate(
  criteria: readonly Graded[],
  gate: Gate,
  replaced: readonly Recheck[],
): boolean {
  const newer = new Map(replaced.map((one) => [one.stored, renewed(one)]));
  return criteria.every((criterion) =>
    meetsGate(
      { ...criterion, items: criterion.items.map((item) => newer.get(item) ?? item) },
      gate,
    ),
  );
}

function renewed({ stored: { expected }, levels }: Recheck): Pair {
  return { expected, actual: levels[0] ?? null };
}

function differs({ stored, levels: [first] }: Recheck): boolean {
  return first !== stored.actual;
}

function isLasting({ stored, levels }: Recheck): boolean {
  return levels.every((level) => level !== stored.actual);
}

/** Whether every new level is nearer to the label than the stored one, or every one further. */
function drift({ stored, levels, compares }: Recheck): "better" | "worse" | undefined {
  const distance = (level: number | null): number =>
    level === null ? Infinity : levelDistance({ compares }, level, stored.expected);
  if (levels.every((level) => distance(level) < distance(stored.actual))) return "better";
  return levels.every((level) => distance(level) > distance(stored.actual)) ? "worse" : undefined;
}
