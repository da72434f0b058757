/** `text` is all that the judge would be shown of it. */
export type PossibleExample = { text: string; response: string; level: number; judged: number };

/** The judge is sent them with every response, so they are few and short. */
const MOST_CHARACTERS = 8_000;
const MOST_CONTRASTS = 2;

/**
 * Picks up to `most` worked examples: misses that are unlike each other, and then their closest
 * likenesses that the judge got right. Without those, it would learn to give one level to all.
 */
export function pickExamples<One extends PossibleExample>(
  misses: readonly One[],
  matches: readonly One[],
  most: number,
): One[] {
  const words = new Map([...misses, ...matches].map((one) => [one, wordsOf(one.text)]));
  const likeness = (a: One, b: One): number => overlap(words.get(a), words.get(b));
  const picked: One[] = [];
  let room = MOST_CHARACTERS;
  const take = (pool: readonly One[], merit: (one: One) => number, upTo: number): void => {
    while (picked.length < upTo) {
      const [best] = pool
        .filter(
          (one) => !picked.some((other) => isAlike(one, other)) && one.text.length <= room * 0.75,
        )
        .map((one) => ({ one, merit: merit(one) }))
        .sort((a, b) => b.merit - a.merit);
      if (!best) return;
      picked.push(best.one);
      room -= best.one.text.length;
    }
  };

  const isSameMiss = (a: One, b: One): boolean => a.level === b.level && a.judged === b.judged;
  const novelty = (one: One): number =>
    -Math.max(0, ...picked.map((other) => likeness(one, other) + Number(isSameMiss(one, other))));
  take(misses, novelty, most - MOST_CONTRASTS);
  const taught = [...picked];
  const contrastsOf = (one: One): One[] => taught.filter(({ judged }) => judged === one.level);
  take(
    matches.filter((one) => contrastsOf(one).length > 0),
    (one) => Math.max(...contrastsOf(one).map((miss) => likeness(one, miss))),
    Math.min(most, taught.length + MOST_CONTRASTS),
  );
  return picked;
}

function isAlike(a: PossibleExample, b: PossibleExample): boolean {
  return a.response === b.response && a.level === b.level;
}

function wordsOf(text: string): Set<string> {
  return new Set(
    text
      .slice(0, MOST_CHARACTERS)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  );
}

function overlap(a = new Set<string>(), b = new Set<string>()): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / Math.max(1, a.size + b.size - shared);
}
