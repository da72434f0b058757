import { sumBy } from "@plumbline/helpers";
import { reachesFloor } from "./policy.js";
import type { ProbeScore } from "./probes.js";
import { ProbeClass, type Score } from "./result.js";

/** `a` is the baseline and `b` the current run. */
export type Dominance = "a-dominates-b" | "b-dominates-a" | "equivalent" | "incomparable";

export type Pair<T> = readonly [baseline: T, current: T];

/** Which of two runs catches more planted defects, class by class. */
export function dominanceOf(pairs: Pair<ProbeScore>[], { contract }: Score): Dominance {
  const planted = pairs.filter(([a]) => a.expects === "fail");
  if (planted.length === 0 || planted.flat().some(({ comparable }) => !comparable)) {
    return "incomparable";
  }
  const gain = ([a, b]: Pair<ProbeScore>): number =>
    Number(b.state === "caught") - Number(a.state === "caught");
  const gains = ProbeClass.options.map((name) =>
    sumBy(planted, (pair) => (pair[0].class === name ? gain(pair) : 0)),
  );
  const direction = Math.sign(gains.find((total) => total !== 0) ?? 0);
  if (direction === 0) return "equivalent";
  // More catches do not make up for a serious defect that only the other side caught.
  const losesSerious = planted.some(
    (pair) =>
      gain(pair) === -direction && (!contract || reachesFloor(pair[0], contract.thresholds)),
  );
  if (losesSerious || gains.some((total) => Math.sign(total) === -direction)) return "incomparable";
  return direction > 0 ? "b-dominates-a" : "a-dominates-b";
}
