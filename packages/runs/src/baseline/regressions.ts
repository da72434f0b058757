import { nameOfExpectation } from "@plumbline/contracts";
import { plural } from "@plumbline/display";
import type { Change } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import { countClusters } from "@plumbline/judge-calibration";
import type { CaseResults } from "./case-results.js";
import { hasDropped, type RateChange, weigh } from "./noise.js";

export type Regressions = {
  regressions: Change[];
  /** What got worse, but by no more than chance explains. None of it is among `regressions`. */
  withinNoise: Change[];
  /** One for each clean control with cases to pair. */
  rateChanges: RateChange[];
};

/** With fewer clusters, not even the failure of them all is beyond chance. */
const FEWEST_CLUSTERS = 6;

/**
 * Sorts all that got worse into regressions and noise. `clusters` holds each case's cluster, if it
 * has one. The notes say where those made a difference, or were too few to be heeded.
 */
export function findRegressions(
  worse: readonly Change[],
  results: readonly CaseResults[],
  mayHaveChanged: boolean,
  clusters: ReadonlyMap<string, string>,
): Regressions & { notes: string[] } {
  const found = sort(worse, results, mayHaveChanged, clusters);
  if (clusters.size === 0) return { ...found, notes: [] };
  const singly = sort(worse, results, mayHaveChanged, new Map());
  const hidesSome =
    singly.withinNoise.length < found.withinNoise.length ||
    (singly.regressions.length > 0 && found.regressions.length === 0);
  if (!hidesSome) return { ...found, notes: [] };

  const count = countClusters(results.map(({ caseId }) => ({ cluster: clusters.get(caseId) })));
  if (count < FEWEST_CLUSTERS) {
    const note = `it takes ${FEWEST_CLUSTERS} clusters to tell a change from chance, and the cases form ${count}, so regressions were found by counting each case singly`;
    return { ...singly, rateChanges: found.rateChanges, notes: [note] };
  }
  const note =
    "counted singly, the cases that got worse would be a regression, but too few clusters hold them to rule out chance; read their answers";
  return { ...found, notes: [note] };
}

function sort(
  worse: readonly Change[],
  results: readonly CaseResults[],
  mayHaveChanged: boolean,
  clusters: ReadonlyMap<string, string>,
): Regressions {
  const weighings = new Map(
    [...groupBy(results, ({ probeId }) => probeId)].map(([probeId, cases]) => [
      probeId,
      weigh(probeId, cases, mayHaveChanged, clusters),
    ]),
  );
  const isNoise = (change: Change): boolean =>
    weighings.get(change.probeId)?.isNoise(change) ?? false;
  const rateChanges = [...weighings.values()].map(({ rateChange }) => rateChange);
  const regressions = worse.filter((change) => !isNoise(change));
  return {
    rateChanges,
    regressions: [...rateChanges.flatMap((rate) => dropsBeside(regressions, rate)), ...regressions],
    withinNoise: worse.filter(isNoise),
  };
}

/** A rate can fall while no case turns. Where one did, that case stands for the fall. */
function dropsBeside(regressions: Change[], rate: RateChange): Change[] {
  const { probeId } = rate;
  const turned = new Set(
    regressions.filter((one) => one.probeId === probeId).map((one) => one.expectationId),
  );
  const fell = ({ worse, better }: Pick<RateChange, "worse" | "better">): string =>
    `fell by more than chance explains, with ${plural(worse, "case")} passing less often and ${better} more often`;
  const drops = rate.expectations
    .filter((one) => hasDropped(one) && !turned.has(one.expectationId))
    .map(({ expectationId, ...one }) => ({
      probeId,
      expectationId,
      message: `the pass rate of ${nameOfExpectation({ id: expectationId, description: one.description })} ${fell(one)}`,
    }));
  const isTold = turned.size + drops.length > 0;
  return hasDropped(rate) && !isTold
    ? [{ probeId, message: `its pass rate ${fell(rate)}` }]
    : drops;
}
