import { sumBy } from "@plumbline/helpers";

/** Items that share a `cluster`, such as one customer's cases, are not independent. */
export type Clustered = { cluster?: string };

/** One item's result. For a pass rate it is the share of a case's trials that passed. */
export type ClusteredValue = Clustered & { value: number };

export type Cluster = { size: number; total: number };

/** In order of first appearance. An item without a cluster is one by itself. */
export function clustersOf(items: readonly ClusteredValue[]): Cluster[] {
  const clusters = new Map<string | number, Cluster>();
  for (const [position, { cluster = position, value }] of items.entries()) {
    const { size, total } = clusters.get(cluster) ?? { size: 0, total: 0 };
    clusters.set(cluster, { size: size + 1, total: total + value });
  }
  return [...clusters.values()];
}

export function countClusters(items: readonly Clustered[]): number {
  return sizesOf(items).length;
}

/** Kish's effective sample size: what the items are worth if those of a cluster are all alike. */
export function leastSize(items: readonly Clustered[]): number {
  return items.length && items.length ** 2 / sumBy(sizesOf(items), (size) => size ** 2);
}

/** The chance that two draws give different items of one cluster. */
export function sharing(items: readonly Clustered[]): number {
  return items.length && sumBy(sizesOf(items), (size) => size * (size - 1)) / items.length ** 2;
}

function sizesOf(items: readonly Clustered[]): number[] {
  return clustersOf(items.map(({ cluster }) => ({ cluster, value: 0 }))).map(({ size }) => size);
}

/**
 * The mean of all items, and its variance by leaving out each of two or more clusters in turn. The
 * usual sandwich estimate is too small where a large cluster pulls the mean towards itself.
 */
export function jackknife(clusters: readonly Cluster[]): { mean: number; variance: number } {
  const n = sumBy(clusters, ({ size }) => size);
  const mean = sumBy(clusters, ({ total }) => total) / n;
  const variance = sumBy(clusters, ({ size, total }) => ((total - size * mean) / (n - size)) ** 2);
  return { mean, variance };
}

/**
 * How many independent items would tell as much about the mean of these values, each from 0 to 1.
 * It lies between `leastSize` and their number, which it is where none share a cluster.
 *
 * @example
 * const interval95 = correctedWilson(rate, effectiveSize([{ cluster: "ann", value: 1 }, ...more]));
 */
export function effectiveSize(items: readonly ClusteredValue[]): number {
  const clusters = clustersOf(items);
  if (clusters.length === items.length || clusters.length === 1) return clusters.length;
  const { mean, variance } = jackknife(clusters);
  const least = leastSize(items);
  // A sample often holds none of the rare clusters that fail throughout, so one is added to it.
  const unseen = 1 / least;
  const size = (mean * (1 - mean) + unseen) / (variance + unseen ** 2);
  return Math.min(items.length, Math.max(least, size));
}
