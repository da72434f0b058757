import { nameOfExpectation } from "@plumbline/contracts";
import { plural } from "@plumbline/display";
import type { Change } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import type { CaseResults } from "./case-results.js";
import { hasDropped, type RateChange, weigh } from "./noise.js";

export type Regressions = {
  regressions: Change[];
  /** What got worse, but by no more than chance explains. None of it is among `regressions`. */
  withinNoise: Change[];
  /** One for each clean control with cases to pair. */
  rateChanges: RateChange[];
};

/** Sorts all that got worse into regressions and noise. `clusters` holds each case's cluster, if it has one. */
export function findRegressions(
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
