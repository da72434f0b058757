import { type Case, type Evaluation, withCases } from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import { randomSample } from "@plumbline/judge-calibration";
import type { Manifest } from "../store/manifest.js";

/** A case without a cluster is one by itself. */
export function clustersAmong(cases: readonly Case[]): Case[][] {
  return [...groupBy(cases, (one) => one.cluster ?? one).values()];
}

/** The clusters in the order in which `--until-decided` takes them. */
export function clustersInOrder({ cases }: Evaluation, seed: string): Case[][] {
  // A file is often sorted, and the order must not depend on how.
  const byId = cases.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const clusters = clustersAmong(byId);
  return randomSample(clusters, clusters.length, seed);
}

/** The evaluation with only the cases that count for each variant, however many more have run. */
export function asStopped(evaluation: Evaluation, { seed, stoppedAfter }: Manifest): Evaluation {
  const { variants } = evaluation;
  if (!variants || !stoppedAfter) return evaluation;
  const order = clustersInOrder(evaluation, seed).flat();
  const places = new Map(order.map(({ id }, place) => [id, place]));
  const within =
    (count = 0) =>
    ({ id }: Case): boolean =>
      (places.get(id) ?? Infinity) < count;
  const others = variants.others.map((one) => ({
    ...one,
    cases: one.cases.filter(within(stoppedAfter[one.id])),
  }));
  const most = Math.max(...Object.values(stoppedAfter));
  return withCases({ ...evaluation, variants: { ...variants, others } }, within(most));
}
