import { groupBy, sum } from "@plumbline/helpers";
import { InputError } from "@plumbline/io";
import { seededRandom } from "@plumbline/judge-calibration";
import type { RawCorpus } from "@plumbline/tib-data";
import type { Group, Population } from "../check/groups.js";
import { lastInDraw } from "../check/sample.js";
import { MAX_SHOWN, type Pair } from "./request.js";

/** Two groups in which no text occurs twice. */
export type DistinctGroups = Population & { groups: [Group, Group]; repeats: number };

const FEWEST_TEXTS = 20;
const FEWEST_SHOWN = 5;
/**
 * Where two groups are exactly equal, a chance gap in the part that the proposer reads leaves the
 * opposite gap in the rest. A small part keeps that well below what counts as a difference.
 */
const SHOWN_SHARE = 1 / 8;

/**
 * Keeps one copy of each text, since a form letter sent fifty times is not fifty pieces of evidence.
 * The copy is drawn from both groups together: one for each would weigh more in the smaller group.
 */
export function withoutRepeats(population: Population, seed: string): DistinctGroups {
  const { corpus, groups } = population;
  const [first, second] = groups;
  if (!first || !second || groups.length > 2) throw notTwoGroups(population);

  const repeated = repeatedDigests(corpus, groups);
  const copies = groups.flatMap(({ positions }) =>
    positions
      .filter((position) => repeated.has(corpus.digest(position)))
      .sort((a, b) => (corpus.id(a) < corpus.id(b) ? -1 : 1)),
  );
  const dropped = new Set(copies);
  for (const [digest, same] of groupBy(copies, corpus.digest)) {
    dropped.delete(same[Math.floor(seededRandom(`${seed}\0${digest}`)() * same.length)] ?? -1);
  }
  const distinct = ({ value, positions }: Group): Group => {
    const kept = positions.filter((position) => !dropped.has(position));
    if (kept.length >= FEWEST_TEXTS) return { value, positions: kept };
    const size = kept.length < positions.length ? `${kept.length} without repeated texts` : "";
    throw new InputError({
      file: corpus.file,
      place: population.by ?? undefined,
      message: `has too few documents in the group ${JSON.stringify(value)} to propose from some and measure on others: ${[positions.length, size].filter(Boolean).join(", or ")}. It takes ${FEWEST_TEXTS}; tib check measures a condition of your own in groups of any size`,
    });
  };
  return { ...population, groups: [distinct(first), distinct(second)], repeats: dropped.size };
}

/**
 * The documents that the proposer may read, in random order. They are the last that `tib check`
 * would draw, so that what is measured is the sample that it draws, and it has nothing to pay for.
 */
export function proposingPart(population: DistinctGroups, seed: string): Pair<number[]> {
  const part = ({ positions }: Group): number[] => {
    const share = Math.floor(SHOWN_SHARE * positions.length);
    const size = Math.min(MAX_SHOWN, Math.max(FEWEST_SHOWN, share));
    return lastInDraw(population, positions, { size, seed });
  };
  return [part(population.groups[0]), part(population.groups[1])];
}

/** The documents whose texts the proposer has not read. `read` holds digests. */
export function measuringPart(population: DistinctGroups, read: ReadonlySet<string>): Population {
  const groups = population.groups.map(({ value, positions }) => ({
    value,
    positions: positions.filter((position) => !read.has(population.corpus.digest(position))),
  }));
  return { ...population, groups };
}

/** Sorted as numbers, a million digests take 8 MB. */
function repeatedDigests(corpus: RawCorpus, groups: readonly Group[]): Set<string> {
  const digests = new BigUint64Array(sum(groups.map(({ positions }) => positions.length)));
  let next = 0;
  for (const { positions } of groups) {
    for (const position of positions) digests[next++] = BigInt(`0x${corpus.digest(position)}`);
  }
  const repeated = new Set<string>();
  digests.sort().forEach((digest, at) => {
    if (digest === digests[at + 1]) repeated.add(digest.toString(16).padStart(16, "0"));
  });
  return repeated;
}

function notTwoGroups({ by, groups }: Population): InputError {
  const held = groups.map(
    ({ value, positions }) => `${JSON.stringify(value)} (${positions.length})`,
  );
  const message =
    by === null
      ? "is missing; name two groups with --by COLUMN A B, or two periods with --before DATE"
      : `must make two groups, as in --by COLUMN A B, and makes ${groups.length}: ${held.join(", ")}`;
  return new InputError({ file: "--by", message });
}
