import {
  type Change,
  caseChanges,
  type PairedCase,
  type PairedResults,
  pairResults,
} from "./case-changes.js";
import { type Dominance, dominanceOf, type Pair } from "./contract/dominance.js";
import { type ProbeScore, probeStateOf, probesOf } from "./contract/probes.js";
import type { Score } from "./contract/result.js";

export type Comparison =
  | { status: "refused"; reasons: string[] }
  | {
      status: "compared";
      /** Which run's evaluation catches more planted defects. */
      dominance: Dominance;
      probes: {
        probeId: string;
        baseline: string;
        current: string;
        dominance: Dominance;
      }[];
      regressions: Change[];
      improvements: Change[];
      /** Only the cases that both runs have. */
      cases: PairedCase[];
    };

/**
 * What changed since the baseline, over the probes and cases that both have, or why the two scores
 * cannot be compared. Cases and their expectations are paired by ID, unless `results` pairs them.
 */
export function compareScores(
  baseline: Score,
  current: Score,
  results?: readonly PairedResults[],
): Comparison {
  const now = new Map(probesOf(current).map((probe) => [probe.id, probe]));
  const pairs = probesOf(baseline).flatMap((was): Pair<ProbeScore>[] => {
    const match = now.get(was.id);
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
      probeId: a.id,
      baseline: probeStateOf(a.state),
      current: probeStateOf(b.state),
      dominance: dominanceOf([[a, b]], current),
    })),
    regressions: [...worse, ...pairs.filter(([a, b]) => isOnlyCaughtIn(a, b)).map(stateChange)],
    improvements: [...better, ...pairs.filter(([a, b]) => isOnlyCaughtIn(b, a)).map(stateChange)],
    cases: cases.map(({ expectations, ...shares }) => shares),
  };
}

function refusals(baseline: Score, current: Score, pairs: Pair<ProbeScore>[]): string[] {
  const settings = ({ partition, thresholds, contract }: Score): Record<string, unknown> => ({
    partition,
    ...thresholds,
    ...contract?.thresholds,
  });
  const now = settings(current);
  return [
    baseline.verdict === "Invalid" && "the baseline is Invalid",
    current.verdict === "Invalid" && "the run is Invalid",
    pairs.length === 0 && "they have no case or defect in common",
    ...Object.entries(settings(baseline)).map(
      ([name, value]) => value !== now[name] && `${name} was ${value} and is now ${now[name]}`,
    ),
  ].filter((text) => text !== false);
}

function isOnlyCaughtIn(one: ProbeScore, other: ProbeScore): boolean {
  return one.state === "caught" && other.state !== "caught";
}

function stateChange([was, now]: Pair<ProbeScore>): Change {
  return { probeId: was.id, message: `was ${was.state} and is now ${now.state}` };
}
