import { count } from "@plumbline/helpers";
import { measureAgreement, type Pair } from "../agreement/measure-agreement.js";
import { binomialCdf, hypergeometricCdf } from "../math/distributions.js";
import type { Comparing } from "./choices.js";
import { applyGate, type Gate } from "./gate.js";
import { askAll, type Judge } from "./judge.js";

/** One criterion's calibration, and the judge as it is now. */
export type StoredCalibration<Example> = Comparing & {
  levels: readonly number[];
  /** Parts the labels into two sides. Among choices, those are the ties and the others. */
  passLevel: number;
  /** Only an item with an `example` may be asked again. */
  items: readonly (Pair & { example?: Example })[];
  /** For a spot check, it must give no stored answer. */
  judge: Judge<Example>;
};

export type Graded = Omit<StoredCalibration<unknown>, "judge">;

/** Further grades of a criterion's labels. */
export type Confirmation = {
  matched: number;
  grades: number;
  /** Set where they fail the gate: a repeat whose grades fail it alone. */
  failedRepeat?: number;
};

type Asking = { gate: Gate; signal?: AbortSignal };

const SIGNIFICANCE = 0.01;
/** A noisy judge that failed had bad luck more often than not, so it needs stronger evidence. */
const NOISY_SIGNIFICANCE = 0.0001;
const FIRST_REPEAT = 2;
const MOST_ROUNDS = 20;
/** Rounds end with the one that reaches this many grades, or with the second. */
const GRADES = { confirmation: 200, steady: 150, repair: 400 };

/**
 * Whether a judge that passed on one set of grades passes on further ones, from repeat 2 on. Where
 * `judge` stores its answers, the result is the same however often it is asked for.
 */
export async function confirmPass<Example>(
  criterion: StoredCalibration<Example>,
  { gate, signal }: Asking,
): Promise<Confirmation> {
  const rounds: Pair[][] = [];
  for (;;) {
    rounds.push(await gradeRound(criterion, FIRST_REPEAT + rounds.length, signal));
    const { length: grades } = rounds.flat();
    const matched = grades - count(rounds.flat(), isMiss);
    const passed = passesRounds(criterion, rounds, gate);
    const atMost = (k: number): number => binomialCdf(k, grades, gate.minimumAgreement);
    const chance = passed ? 1 - atMost(matched - 1) : atMost(matched);
    if (chance > SIGNIFICANCE && rounds.length < mostRounds(criterion, GRADES.confirmation))
      continue;
    if (passed) return { matched, grades };
    const failed = rounds.findIndex((items) => !meetsGate({ ...criterion, items }, gate));
    return { matched, grades, failedRepeat: FIRST_REPEAT + failed };
  }
}

/**
 * Whether a judge that failed now passes, and misses fewer labels than luck explains. `attempt`
 * counts from 1 and tightens the test, so that the chances of all attempts have a bounded sum.
 */
export async function isRepaired<Example>(
  criterion: StoredCalibration<Example>,
  { gate, signal, attempt, firstRepeat }: Asking & { attempt: number; firstRepeat: number },
): Promise<boolean> {
  const isEvidence = (rounds: readonly Pair[][]): boolean => {
    const isSteady =
      rounds.length >= mostRounds(criterion, GRADES.steady) &&
      rounds.every((round) => round.every(({ actual }, at) => actual === rounds[0]?.[at]?.actual));
    const limit = isSteady ? SIGNIFICANCE : NOISY_SIGNIFICANCE;
    return chanceOfLuck(criterion, rounds) <= limit / attempt ** 2;
  };
  const rounds: Pair[][] = [];
  const most = mostRounds(criterion, GRADES.repair);
  const flawless = criterion.items.map(({ expected }) => ({ expected, actual: expected }));
  // Nothing more is paid for where further rounds like these could not show a repair.
  const projected = (): Pair[][] =>
    Array.from({ length: most }, (_, at) => rounds[at % rounds.length] ?? flawless);
  while (rounds.length < most && isEvidence(projected())) {
    rounds.push(await gradeRound(criterion, firstRepeat + rounds.length, signal));
    if (!passesRounds(criterion, rounds, gate)) return false;
    if (isEvidence(rounds)) return true;
  }
  return false;
}

export function meetsGate({ levels, passLevel, compares, items }: Graded, gate: Gate): boolean {
  const statistics = measureAgreement({ levels, pairs: items });
  return applyGate({ levels: [...levels], passLevel, compares, statistics }, gate).passed;
}

/** The gate's other rules depend on the number of labels, so they are put to each round alone. */
function passesRounds(criterion: Graded, rounds: readonly Pair[][], gate: Gate): boolean {
  const { minimumAgreement } = gate;
  const others = { ...gate, minimumAgreement: 0 };
  return (
    meetsGate({ ...criterion, items: rounds.flat() }, { minimumAgreement, everyLevel: false }) &&
    count(rounds, (items) => meetsGate({ ...criterion, items }, others)) > rounds.length / 2
  );
}

/** Fisher's exact test of the stored misses against the new ones, on all labels and on each side. */
function chanceOfLuck({ items, passLevel }: Graded, rounds: readonly Pair[][]): number {
  const chances = [[false, true], [false], [true]].map((sides) => {
    const isCounted = ({ expected }: Pair, at: number): boolean =>
      items[at]?.example !== undefined && sides.includes(expected >= passLevel);
    const stored = items.filter(isCounted);
    const fresh = rounds.flatMap((round) => round.filter(isCounted));
    const [before, now] = [count(stored, isMiss), count(fresh, isMiss)];
    if (before === 0) return 1;
    return hypergeometricCdf(now, fresh.length, stored.length + fresh.length, before + now);
  });
  return Math.min(...chances);
}

async function gradeRound<Example>(
  { items, levels, judge }: StoredCalibration<Example>,
  repeat: number,
  signal: AbortSignal | undefined,
): Promise<Pair[]> {
  const calls = items.flatMap(({ example }, at) =>
    example === undefined ? [] : { example, repeat, at },
  );
  const answers = await askAll(calls, { levels, judge, signal });
  const byPlace = new Map(answers.map((answer) => [answer.at, answer]));
  return items.map((item, at) => ({
    expected: item.expected,
    actual: (byPlace.get(at) ?? item).actual,
  }));
}

function mostRounds({ items }: Graded, grades: number): number {
  return Math.max(2, Math.min(MOST_ROUNDS, Math.ceil(grades / items.length)));
}

function isMiss({ expected, actual }: Pair): boolean {
  return actual !== expected;
}
