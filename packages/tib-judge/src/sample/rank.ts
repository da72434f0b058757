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
  return firstRanked(
    ids,
    limit,
    (id) => rank(seed, key, id),
    (a, b) => a < b,
  );
}

/** The other end of the same draw, highest first. */
export function highestRanked(
  ids: readonly string[],
  limit: number,
  seed: string,
  key: string,
): string[] {
  return firstRanked(
    ids,
    limit,
    (id) => rank(seed, key, id),
    (a, b) => a > b,
  );
}

function firstRanked(
  ids: readonly string[],
  limit: number,
  rankOf: (id: string) => string,
  precedes: (a: string, b: string) => boolean,
): string[] {
  let kept: { id: string; rank: string }[] = [];
  let cutoff: string | undefined;
  const prune = (): void => {
    kept = kept.sort((a, b) => (precedes(a.rank, b.rank) ? -1 : 1)).slice(0, limit);
    cutoff = kept.at(-1)?.rank;
  };
  for (const id of ids) {
    const candidate = rankOf(id);
    if (cutoff !== undefined && precedes(cutoff, candidate)) continue;
    if (kept.push({ id, rank: candidate }) === 2 * limit) prune();
  }
  prune();
  return kept.map(({ id }) => id);
}
