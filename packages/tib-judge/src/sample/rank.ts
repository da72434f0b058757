import { hash } from "node:crypto";

/** A document's place in one draw. Each character holds a byte, so ranks compare as bytes do. */
export function rank(seed: string, key: string, id: string): string {
  return hash("sha256", `${seed}\0${key}\0${id}`, "binary");
}

/** The `limit` lowest-ranked ids, lowest first. Most ids cost one hash and one comparison. */
export function lowestRanked(
  ids: readonly string[],
  limit: number,
  seed: string,
  key: string,
): string[] {
  return firstRanked(ids, limit, (id) => rank(seed, key, id), "lowest");
}

/** The `limit` items at one end of a draw, outermost first. `rankOf` sees each item once, in order. */
export function firstRanked<T>(
  items: readonly T[],
  limit: number,
  rankOf: (item: T) => string,
  end: "lowest" | "highest",
): T[] {
  const precedes = (a: string, b: string): boolean => (end === "lowest" ? a < b : a > b);
  let kept: { item: T; rank: string }[] = [];
  let cutoff: string | undefined;
  const prune = (): void => {
    kept = kept.sort((a, b) => (precedes(a.rank, b.rank) ? -1 : 1)).slice(0, limit);
    cutoff = kept.at(-1)?.rank;
  };
  for (const item of items) {
    const candidate = rankOf(item);
    if (cutoff !== undefined && precedes(cutoff, candidate)) continue;
    if (kept.push({ item, rank: candidate }) === 2 * limit) prune();
  }
  prune();
  return kept.map(({ item }) => item);
}
