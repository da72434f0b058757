import type { Case } from "@plumbline/contracts";

/** Enough of a word that "accept", "accepts" and "accepted" are one. */
const STEM_LENGTH = 5;

/** Orders cases by the words they share with an instruction. The rarer a word, the more it counts. */
export function rankerOf(cases: readonly Case[]): (instruction: string) => Case[] {
  const holders = new Map<string, Case[]>();
  for (const theCase of cases) {
    const { id, input, reference, expectations } = theCase;
    const texts = [id, input, reference, expectations.map(({ description }) => description)];
    for (const stem of stemsOf(JSON.stringify(texts).replace(/\\[nrt]/g, " "))) {
      const known = holders.get(stem) ?? [];
      known.push(theCase);
      holders.set(stem, known);
    }
  }
  return (instruction) => {
    const weights = new Map<Case, number>();
    for (const stem of stemsOf(instruction)) {
      const sharing = holders.get(stem) ?? [];
      const weight = Math.log(cases.length / sharing.length);
      for (const theCase of sharing) weights.set(theCase, (weights.get(theCase) ?? 0) + weight);
    }
    return cases.toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
  };
}

function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
  return new Set(words.map((word) => word.slice(0, STEM_LENGTH)));
}
