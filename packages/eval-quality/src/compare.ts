import { caseChanges, type PairedResults, pairResults } from "./case-changes.js";
import type { OutcomeState, ProbeScore, Score } from "./score/result.js";
import { ClassStrength } from "./score/result.js";
import { reachesFloor } from "./score/verdict.js";

/** `a` is the baseline and `b` the current run. */
export type Dominance = "a-dominates-b" | "b-dominates-a" | "equivalent" | "incomparable";

export type Change = { probeId: string; caseId?: string; expectationId?: string; message: string };

/** The share of a case's trials that passed on a clean control, in each run. */
export type PairedCase = { probeId: string; caseId: string; baseline: number; current: number };

export type Comparison =
  | { status: "refused"; reasons: string[] }
  | {
      status: "compared";
      /** Which run's evaluation catches more planted defects. */
      dominance: Dominance;
      probes: {
        probeId: string;
        baseline: OutcomeState;
        current: OutcomeState;
        dominance: Dominance;
      }[];
      regressions: Change[];
      improvements: Change[];
      /** Only the cases that both runs have. */
      cases: PairedCase[];
    };

type Pair<T> = readonly [baseline: T, current: T];

/**
 * What changed since the baseline, over the probes and cases that both have, or why the two scores
 * cannot be compared. Cases and their expectations are paired by ID, unless `results` pairs them.
 */
export function compareScores(
  baseline: Score,
  current: Score,
  results?: readonly PairedResults[],
): Comparison {
  const now = new Map(current.probes.map((probe) => [probe.probeId, probe]));
  const pairs = baseline.probes.flatMap((was): Pair<ProbeScore>[] => {
    const match = now.get(was.probeId);
    return match?.expects === was.expects ? [[was, match]] : [];
  });
  const reasons = refusals(baseline, current, pairs);
  if (reasons.length > 0) return { status: "refused", reasons };

  // A defect's cases stop at its first catch, so only a control's cases can be paired.
  const cases = results ?? pairs.filter(([a]) => a.expects === "pass").flatMap(pairResults);
  const { worse, better } = caseChanges(cases, current.thresholds.catchThreshold);
  return {
    status: "compared",
    dominance: dominanceOf(pairs, current),
    probes: pairs.map(([a, b]) => ({
      probeId: a.probeId,
      baseline: a.state,
      current: b.state,
      dominance: dominanceOf([[a, b]], current),
    })),
    regressions: [...worse, ...pairs.filter(([a, b]) => isOnlyCaughtIn(a, b)).map(stateChange)],
    improvements: [...better, ...pairs.filter(([a, b]) => isOnlyCaughtIn(b, a)).map(stateChange)],
    cases: cases.map(({ expectations, ...shares }) => shares),
  };
}

function refusals(baseline: Score, current: Score, pairs: Pair<ProbeScore>[]): string[] {
  const settings = ({ partition, thresholds }: Score): Record<string, unknown> => ({
    partition,
    ...thresholds,
  });
  const now = settings(current);
  return [
    baseline.verdict === "Invalid" && "the baseline is Invalid",
    current.verdict === "Invalid" && "the run is Invalid",
    pairs.length === 0 && "they have no probe in common",
    ...Object.entries(settings(baseline)).map(
      ([name, value]) => value !== now[name] && `${name} was ${value} and is now ${now[name]}`,
    ),
  ].filter((text) => text !== false);
}

function isOnlyCaughtIn(one: ProbeScore, other: ProbeScore): boolean {
  return one.state === "caught" && other.state !== "caught";
}

function stateChange([was, now]: Pair<ProbeScore>): Change {
  return { probeId: was.probeId, message: `was ${was.state} and is now ${now.state}` };
}

function dominanceOf(pairs: Pair<ProbeScore>[], { thresholds }: Score): Dominance {
  const planted = pairs.filter(([a]) => a.expects === "fail");
  if (planted.length === 0 || planted.flat().some(({ comparable }) => !comparable)) {
    return "incomparable";
  }
  const gain = ([a, b]: Pair<ProbeScore>): number =>
    Number(b.state === "caught") - Number(a.state === "caught");
  const gains = ClassStrength.shape.class.options.map((name) =>
    planted.filter(([a]) => a.class === name).reduce((sum, pair) => sum + gain(pair), 0),
  );
  const direction = Math.sign(gains.find((total) => total !== 0) ?? 0);
  if (direction === 0) return "equivalent";
  // More catches do not make up for a serious defect that only the other side caught.
  const losesSerious = planted.some(
    (pair) => gain(pair) === -direction && reachesFloor(pair[0], thresholds),
  );
  if (losesSerious || gains.some((total) => Math.sign(total) === -direction)) return "incomparable";
  return direction > 0 ? "b-dominates-a" : "a-dominates-b";
}
