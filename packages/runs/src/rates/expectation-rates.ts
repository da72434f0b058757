import type { ExpectationRate } from "@plumbline/eval-quality";
import { correctedWilson, type Interval } from "@plumbline/judge-calibration";
import type { Run } from "../run/stored-run.js";

export type ExpectationResult = ExpectationRate & { interval95: Interval };

/** Each expectation's pass rate on the target as it stands, with its 95% interval. */
export function expectationResults({ score }: Run): ExpectationResult[] {
  const seen = new Set<string>();
  return (score?.unchanged ?? []).flatMap(({ armId, expectations = [] }) => {
    // Several controls of a contract may answer for one oracle.
    const own = expectations.filter(({ expectationId }) => !seen.has(`${armId} ${expectationId}`));
    for (const { expectationId } of own) seen.add(`${armId} ${expectationId}`);
    return own.map((rate) => {
      // Trials of one case are alike, so with several cases only those count as the sample.
      const size = rate.cases > 1 ? rate.cases : rate.trials;
      return { ...rate, interval95: correctedWilson(rate.rate ?? 0, size) };
    });
  });
}
